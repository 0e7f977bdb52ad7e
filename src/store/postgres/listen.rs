//! How servers tell each other that a match or a player has news. A missed message delays a stream, no more.

use std::convert::Infallible;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tokio_postgres::{AsyncMessage, Client};

use super::Connector;
use super::connect::Link;

/// A connection that only listens would never notice that its database has hung, or has handed over to another.
const CHECK_EVERY: Duration = Duration::from_secs(5);
const PATIENCE: Duration = Duration::from_secs(4);

pub(crate) struct Listener {
    messages: mpsc::Receiver<String>,
    task: JoinHandle<()>,
}

impl Listener {
    pub async fn connect(connector: &Connector) -> anyhow::Result<Self> {
        let link: Link = connector.connect().await?;
        let (sender, messages) = mpsc::channel(256);
        Ok(Self { messages, task: tokio::spawn(listen(link, sender)) })
    }

    /// None once the connection is lost.
    pub async fn next(&mut self) -> Option<String> {
        self.messages.recv().await
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Ends, and hangs up, as soon as the connection is of no more use.
async fn listen((client, mut connection): Link, sender: mpsc::Sender<String>) {
    let receive = async {
        while let Some(Ok(message)) = std::future::poll_fn(|context| connection.poll_message(context)).await {
            if let AsyncMessage::Notification(notification) = message {
                // A full queue is a missed message. Waiting here would back up into PostgreSQL.
                sender.try_send(notification.payload().to_owned()).ok();
            }
        }
    };
    tokio::select! {
        () = receive => {}
        Err(error) = subscribe(&client) => tracing::debug!(%error, "no longer listening to other servers"),
    }
}

async fn subscribe(client: &Client) -> anyhow::Result<Infallible> {
    timeout(PATIENCE, client.batch_execute("LISTEN ludo_news")).await??;
    loop {
        sleep(CHECK_EVERY).await;
        let answer = timeout(PATIENCE, client.query_typed_one("SHOW transaction_read_only", &[])).await??;
        anyhow::ensure!(answer.try_get::<_, &str>(0)? == "off", "the database has become read-only");
    }
}
