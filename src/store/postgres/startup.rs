//! What a command does with its database before it sets to work.

use std::time::{Duration, Instant};

use tokio_postgres::Client;

use super::connect::{ConnectError, Connector};
use super::fitness;

/// A database that starts along with the server gets this long to come up.
const WAIT_FOR_DATABASE: Duration = Duration::from_secs(5);

impl Connector {
    pub async fn prepare_database(&self) -> anyhow::Result<()> {
        self.refuse_standbys();
        let client = self.await_database().await.map_err(ConnectError::with_cure)?;
        fitness::check(&client, self.has_several_hosts()).await?;
        drop(client);
        for migration in self.migrate().await? {
            tracing::info!(migration, "migrated the database");
        }
        Ok(())
    }

    /// Waits out any silent host, which a pool has no patience for. Later connections go straight to the primary.
    pub async fn find_primary(&self) -> anyhow::Result<()> {
        self.refuse_standbys();
        self.connect().await.map(drop).map_err(ConnectError::with_cure)
    }

    async fn await_database(&self) -> Result<Client, ConnectError> {
        let began = Instant::now();
        loop {
            match self.client().await {
                Err(error) if error.may_pass() && began.elapsed() < WAIT_FOR_DATABASE => {
                    tokio::time::sleep(Duration::from_millis(200)).await;
                }
                outcome => return outcome,
            }
        }
    }
}
