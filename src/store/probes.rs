//! Asking the database whether it would take a move, without making one.

use diesel::result::Error;
use diesel_async::RunQueryDsl;

use super::postgres::Statement;
use super::{Store, StoreError};
use crate::game::MatchId;

const DISK_FULL: &str = "53100";

impl Store {
    pub async fn ping(&self) -> Result<(), StoreError> {
        self.pool.execute(Statement::new("SELECT FROM heartbeat")).await.map(drop)
    }

    /// Reads as a move does, and runs a write that matches no row on each table that a move or a token's refresh
    /// writes. That takes the same connections, locks and rights, and leaves nothing to clean up.
    pub async fn rehearse_move(&self) -> Result<(), StoreError> {
        self.look_up(MatchId::random(), None).await?;
        let rehearsal = Statement::new(
            "WITH rehearsed AS (UPDATE matches SET revision = revision WHERE false), \
             logged AS (DELETE FROM log_entries WHERE false), \
             listed AS (DELETE FROM participants WHERE false), \
             ended AS (DELETE FROM settlements WHERE false), \
             refreshed AS (DELETE FROM sessions WHERE false) \
             INSERT INTO outbox (match_id, player_id, body) SELECT NULL, NULL, NULL WHERE false",
        );
        self.pool.execute(rehearsal).await.map(drop)
    }

    /// Has PostgreSQL write a temporary file of about 280 kB. On a full disk, writes to tables fail only now and then,
    /// since many find room in a page that exists.
    pub async fn check_disk_room(&self) -> Result<(), StoreError> {
        let spill = Statement::new(
            "SELECT count(*) FROM generate_series(1, \
                 CASE WHEN set_config('work_mem', '64kB', true) IS NOT NULL THEN 20000 END)",
        );
        let is_about_room = |error: &Error| match error {
            Error::DatabaseError(_, info) => info.sqlstate().is_some_and(|state| state.as_str() == DISK_FULL),
            _ => false,
        };
        self.pool
            .run(async |db| match spill.execute(db).await {
                Err(error) if is_about_room(&error) => Err(error),
                // Such as `temp_file_limit`, which stops no move.
                _ => Ok(()),
            })
            .await
    }
}
