//! Finding matches.

use diesel::prelude::*;
use diesel::sql_types::BigInt;
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::listed::Listed;
use super::row::ClockRow;
use crate::game::{MatchId, Now, PlayerId, Standing, Status};
use crate::store::postgres::{Id, Statement};
use crate::store::schema::idempotency_keys;
use crate::store::{Store, StoreError};

const WAITING: Standing = Standing::Seated(Status::Waiting);
const PLAYING: Standing = Standing::Seated(Status::Playing);

#[derive(QueryableByName)]
struct OutlookRow {
    #[diesel(embed)]
    clock: ClockRow,
    #[diesel(sql_type = BigInt)]
    open_matches: i64,
}

impl Store {
    /// The time, and how many waiting and running matches a player has, counted up to `most`.
    pub async fn now_and_open_matches(&self, player: PlayerId, most: i64) -> Result<(Now, i64), StoreError> {
        let select = Statement::new("SELECT wall, downtime_ms, cardinality(");
        let select = Listed::all(player, &[WAITING, PLAYING]).page(None, most).ids(select);
        let row: OutlookRow = self.pool.row(select.sql(")::bigint AS open_matches FROM clock")).await?;
        Ok((row.clock.into(), row.open_matches))
    }

    /// A waiting match of this kind: one that the player is in already, or else the oldest.
    pub async fn find_open(&self, kind: &[u8], player: PlayerId) -> Result<Option<MatchId>, StoreError> {
        // The player's own are found from their list, since there may be any number of a kind.
        let select = Statement::new("SELECT id FROM coalesce((SELECT m.id FROM unnest(");
        let select = Listed::all(player, &[Standing::Invited, WAITING])
            .ids(select)
            .sql(") own, LATERAL (SELECT id, open_kind, created_at FROM matches WHERE id = own LIMIT 1) m")
            .sql("WHERE m.open_kind = ? ORDER BY m.created_at LIMIT 1),")
            .sql("(SELECT id FROM matches WHERE open_kind = (SELECT ?) ORDER BY created_at LIMIT 1)) id")
            .sql("WHERE id IS NOT NULL");
        Ok(self.pool.rows::<Id>(select.bind(kind).bind(kind)).await?.pop().map(|row| MatchId(row.id)))
    }

    /// The match that an idempotency key led to, and the hash of the request that it came with.
    pub async fn recall(&self, player: PlayerId, key: &str) -> Result<Option<(MatchId, Vec<u8>)>, StoreError> {
        let select = idempotency_keys::table
            .find((player.0, key))
            .select((idempotency_keys::match_id, idempotency_keys::request_hash));
        let row: Option<(Uuid, Vec<u8>)> = self.pool.run(async |db| select.get_result(db).await.optional()).await?;
        Ok(row.map(|(id, hash)| (MatchId(id), hash)))
    }

    /// Matches that wait or run with this player seated or invited.
    pub async fn unfinished_matches(&self, player: PlayerId) -> Result<Vec<MatchId>, StoreError> {
        let select = Statement::new("SELECT id FROM unnest(");
        let select = Listed::all(player, &[Standing::Invited, WAITING, PLAYING]).ids(select).sql(") id");
        Ok(self.pool.rows::<Id>(select).await?.into_iter().map(|row| MatchId(row.id)).collect())
    }
}
