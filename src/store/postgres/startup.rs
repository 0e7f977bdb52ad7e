//! What a server does with its database before it serves.

use super::Connector;

impl Connector {
    pub async fn prepare_database(&self) -> anyhow::Result<()> {
        for migration in self.migrate().await? {
            tracing::info!(migration, "migrated the database");
        }
        Ok(())
    }
}
