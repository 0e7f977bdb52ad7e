//! Settling an ended match: its log is packed and its results applied, in the transaction that takes it off the queue.

use diesel::QueryableByName;
use diesel::sql_types::{self, Double};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use uuid::Uuid;

use super::log::select_log;
use super::{MatchRow, RawLog, packing, select_matches};
use crate::game::{Log, Match, MatchId, Table, rate};
use crate::store::players::{Record, lock_records, save_record};
use crate::store::postgres::Statement;
use crate::store::{Store, StoreError};

#[derive(QueryableByName)]
pub(crate) struct Claim {
    #[diesel(sql_type = sql_types::Uuid)]
    pub id: Uuid,
    /// How long it had been due.
    #[diesel(sql_type = Double)]
    pub lag_seconds: f64,
}

impl Store {
    /// Oldest first. A claim lapses after a few seconds, so one that fails holds up no other.
    pub async fn claim_settlements(&self, limit: u32) -> Result<Vec<Claim>, StoreError> {
        let claim = Statement::new(
            "WITH due AS (SELECT match_id, due_at FROM settlements WHERE due_at <= now() \
                          ORDER BY due_at LIMIT ? FOR UPDATE SKIP LOCKED), \
             claimed AS (UPDATE settlements SET due_at = now() + interval '5 seconds' \
                         WHERE match_id = ANY (ARRAY(SELECT match_id FROM due))) \
             SELECT match_id AS id, extract(epoch FROM now() - due_at)::float8 AS lag_seconds FROM due ORDER BY due_at",
        );
        self.pool.rows(claim.bind(i64::from(limit))).await
    }

    /// Does nothing if the match is settled already.
    pub async fn settle(&self, id: MatchId) -> Result<(), StoreError> {
        self.pool.run(async |db| db.transaction(async |db| settle(db, id).await).await).await
    }
}

async fn settle(db: &mut AsyncPgConnection, id: MatchId) -> Result<(), StoreError> {
    if Statement::new("DELETE FROM settlements WHERE match_id = ?").bind(id.0).execute(db).await? == 0 {
        return Ok(());
    }
    let select = select_matches("m.people").sql("FROM matches m, clock WHERE m.id = ?");
    let game = select.bind(id.0).get_result::<MatchRow>(db).await?.decode()?.game;
    let raw: RawLog = select_log(id, 0, u32::MAX).get_result(db).await?;
    let packing = tokio::task::spawn_blocking(|| (packing::pack(&raw.entries), raw.decode(0, u32::MAX)));
    let (packed, log) = packing.await.map_err(|error| StoreError::Failed(error.to_string()))?;
    let (packed, log) = (packed?, log?);

    Statement::new(
        "WITH unpacked AS (DELETE FROM log_entries WHERE match_id = ?) \
         INSERT INTO packed_logs (match_id, entries) VALUES (?, ?)",
    )
    .bind(id.0)
    .bind(id.0)
    .bind(packed)
    .execute(db)
    .await?;

    if let Some(places) = game.state.table.as_ref().and_then(Table::places) {
        let mut records = lock_records(db, game.people().collect()).await?;
        apply_results(&game, &places, &log, &mut records);
        for record in &records {
            save_record(db, record).await?;
        }
    }
    Ok(())
}

fn apply_results(game: &Match, places: &[u8], log: &Log, records: &mut [Record]) {
    let mut field = Vec::new();
    for record in records.iter_mut() {
        let Ok(seat) = game.seat_of(record.player.id) else { continue };
        record.totals.add(log, seat);
        field.push((record.rating, places[usize::from(seat)]));
    }
    if game.rated {
        for (record, rating) in records.iter_mut().zip(rate(&field)) {
            record.rating = rating;
            record.rated_matches += 1;
        }
    }
}
