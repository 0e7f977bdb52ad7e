//! How servers tell each other that a match or a player has news. A missed message delays a stream, no more.

use tokio::sync::mpsc;
use tokio_postgres::{AsyncMessage, Client};

use super::Connector;

pub(crate) struct Listener {
    /// Dropping it closes the connection.
    _client: Client,
    messages: mpsc::Receiver<String>,
}

impl Listener {
    pub async fn connect(connector: &Connector) -> anyhow::Result<Self> {
        let (client, mut connection) = connector.connect().await?;
        let (sender, messages) = mpsc::channel(256);
        tokio::spawn(async move {
            while let Some(Ok(message)) = std::future::poll_fn(|context| connection.poll_message(context)).await {
                if let AsyncMessage::Notification(notification) = message {
                    // A full queue is a missed message. Waiting here would back up into PostgreSQL.
                    sender.try_send(notification.payload().to_owned()).ok();
                }
            }
        });
        client.batch_execute("LISTEN ludo_news").await?;
        Ok(Self { _client: client, messages })
    }

    /// None once the connection is lost.
    pub async fn next(&mut self) -> Option<String> {
        self.messages.recv().await
    }
}
