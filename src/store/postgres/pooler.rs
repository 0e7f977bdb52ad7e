//! Telling whether a pooler lends sessions out by the transaction. None says so, but its sessions give it away.

use std::time::Duration;

use tokio::time::timeout;
use tokio_postgres::Client;

use super::Connector;

const ROUNDS: usize = 4;
/// A pooler that has only one session to give keeps the second connection waiting.
const PATIENCE: Duration = Duration::from_secs(5);

impl Connector {
    /// True if two connections are seen to share a session, or one to change its own.
    pub(super) async fn shares_sessions(&self) -> bool {
        let watch = async {
            let (one, other) = (self.client().await.ok()?, self.client().await.ok()?);
            let mut seen = Vec::new();
            for _ in 0..ROUNDS {
                seen.push([session_of(&one).await?, session_of(&other).await?]);
            }
            Some(seen.iter().any(|pair| *pair != seen[0] || pair[0] == pair[1]))
        };
        timeout(PATIENCE, watch).await.ok().flatten().unwrap_or(false)
    }
}

async fn session_of(client: &Client) -> Option<i32> {
    client.query_typed_one("SELECT pg_backend_pid()", &[]).await.ok()?.try_get(0).ok()
}
