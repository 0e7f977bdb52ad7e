//! How servers tell each other that a match or a player has news. A missed message delays a stream, no more.

use diesel::QueryableByName;
use diesel::sql_types::{self, BigInt};
use tokio::sync::mpsc;
use tokio_postgres::{AsyncMessage, Client};
use uuid::Uuid;

use super::statement::Statement;
use super::{Connector, Store, StoreError};

/// A match with its version, or a player with their latest notice.
#[derive(QueryableByName)]
pub(crate) struct Mark {
    #[diesel(sql_type = sql_types::Uuid)]
    pub id: Uuid,
    #[diesel(sql_type = BigInt)]
    pub latest: i64,
}

pub(crate) struct Listener {
    /// Dropping it closes the connection.
    _client: Client,
    messages: mpsc::Receiver<String>,
}

impl Listener {
    pub async fn connect(connector: &Connector) -> Result<Self, tokio_postgres::Error> {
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

impl Store {
    /// Each message is under 8,000 bytes.
    pub async fn broadcast(&self, messages: Vec<String>) -> Result<(), StoreError> {
        let notify = Statement::new("SELECT FROM unnest(?) message, pg_notify('ludo_news', message)");
        self.pool.execute(notify.bind(messages)).await.map(drop)
    }

    pub async fn match_versions(&self, ids: Vec<Uuid>) -> Result<Vec<Mark>, StoreError> {
        self.pool
            .rows(Statement::new("SELECT id, version::bigint AS latest FROM matches WHERE id = ANY (?)").bind(ids))
            .await
    }

    pub async fn latest_notices(&self, players: Vec<Uuid>) -> Result<Vec<Mark>, StoreError> {
        let select = Statement::new(
            "SELECT player AS id, (SELECT coalesce(max(id), 0) FROM notices WHERE player_id = player) AS latest \
             FROM unnest(?) player",
        );
        self.pool.rows(select.bind(players)).await
    }
}
