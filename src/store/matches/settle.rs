//! Settling an ended match: its log is packed and its results applied, in the transaction that takes it off the queue.

use std::collections::BTreeMap;
use std::time::Duration;

use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use crate::game::{Career, MatchId, PlayerId};
use crate::store::players::{Record, lock_records};
use crate::store::postgres::{Id, Statement};
use crate::store::queue::{Queue, Timeline, Wanted};
use crate::store::{Bookmark, Claim, Store, StoreError};

const SETTLEMENTS: Queue = Queue {
    table: "settlements",
    key: "match_id",
    due: "due_at",
    timeline: Timeline::WALL,
    condition: "true",
    claim_lasts: Duration::from_secs(5),
};

impl Store {
    pub async fn claim_settlements(&self, most: u32, bookmark: &mut Bookmark) -> Result<Vec<Claim>, StoreError> {
        self.claim(&SETTLEMENTS, Wanted::up_to(most), bookmark).await
    }

    /// Writes what `decide` makes of the careers of `players`, given the matches that were still to be settled, and
    /// packs the logs of those. It takes the same few round trips for any number of matches.
    pub async fn settle(
        &self,
        packed: &[(MatchId, &[u8])],
        players: Vec<PlayerId>,
        decide: impl FnOnce(&[MatchId], &mut BTreeMap<PlayerId, Career>) + Send,
    ) -> Result<(), StoreError> {
        // Locked in order, so that two servers with the same matches cannot deadlock.
        let take = Statement::new(
            "WITH taken AS (DELETE FROM settlements WHERE match_id = ANY (ARRAY( \
                 SELECT match_id FROM settlements WHERE match_id = ANY (?) ORDER BY match_id FOR UPDATE)) \
                 RETURNING match_id), \
             unpacked AS (DELETE FROM log_entries WHERE match_id = ANY (ARRAY(SELECT match_id FROM taken))) \
             INSERT INTO packed_logs (match_id, entries) \
             SELECT match_id, entries FROM unnest(?, ?) log (match_id, entries) JOIN taken USING (match_id) \
             RETURNING match_id AS id",
        )
        .bind_each(packed, |(id, _)| id.0)
        .bind_each(packed, |(id, _)| id.0)
        .bind_each(packed, |&(_, entries)| entries);
        let settle = async |db: &mut AsyncPgConnection| {
            let taken: Vec<_> = take.load::<Id>(db).await?.into_iter().map(|row| MatchId(row.id)).collect();
            let mut careers = lock_records(db, players).await?.into_iter().map(career_of).collect();
            decide(&taken, &mut careers);
            save_careers(&careers).execute(db).await.map(drop)
        };
        self.pool.run(async |db| db.transaction(settle).await).await
    }
}

fn career_of(Record { player, rating, rated_matches, totals, .. }: Record) -> (PlayerId, Career) {
    (player.id, Career { rating, rated_matches, totals })
}

fn save_careers(careers: &BTreeMap<PlayerId, Career>) -> Statement<'static> {
    Statement::new(
        "UPDATE players SET rating = c.rating, deviation = c.deviation, rated_matches = c.rated_matches, \
             matches = c.matches, wins = c.wins, captures = c.captures, faces = (?::bigint[])[c.n * 6 - 5:c.n * 6] \
         FROM unnest(?, ?, ?, ?, ?, ?, ?) \
             WITH ORDINALITY c (id, rating, deviation, rated_matches, matches, wins, captures, n) \
         WHERE players.id = c.id",
    )
    .bind_each(careers.values().flat_map(|career| career.totals.faces), |count| count)
    .bind_each(careers.keys(), |player| player.0)
    .bind_each(careers.values(), |career| career.rating.value)
    .bind_each(careers.values(), |career| career.rating.deviation)
    .bind_each(careers.values(), |career| career.rated_matches)
    .bind_each(careers.values(), |career| career.totals.matches)
    .bind_each(careers.values(), |career| career.totals.wins)
    .bind_each(careers.values(), |career| career.totals.captures)
}
