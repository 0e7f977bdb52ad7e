//! Settling an ended match: its log is packed and its results applied, in the transaction that takes it off the queue.

use std::collections::BTreeSet;
use std::time::Duration;

use diesel::QueryableByName;
use diesel::sql_types::{self, Bool};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use uuid::Uuid;

use super::packing::Codec;
use super::repack::CODEC_IS_ALLOWED;
use crate::game::{Books, MatchId, PlayerId};
use crate::store::players::OpenBooks;
use crate::store::postgres::Statement;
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

/// A match that was still on the queue.
#[derive(QueryableByName)]
pub(crate) struct Unsettled {
    #[diesel(sql_type = sql_types::Uuid)]
    pub id: Uuid,
    /// Whether it was there before the upgrade from the first release.
    #[diesel(sql_type = Bool)]
    pub by_first_model: bool,
}

impl Store {
    pub async fn claim_settlements(&self, most: u32, bookmark: &mut Bookmark) -> Result<Vec<Claim>, StoreError> {
        self.claim(&SETTLEMENTS, Wanted::up_to(most), bookmark).await
    }

    /// Writes what `decide` makes of the careers of `players` and the balances of `pairs`, given the matches that were
    /// still to be settled, and packs the logs of those. It takes the same few round trips for any number of matches.
    pub async fn settle(
        &self,
        (codec, packed): (Codec, &[(MatchId, &[u8])]),
        players: Vec<PlayerId>,
        pairs: BTreeSet<(PlayerId, PlayerId)>,
        decide: impl FnOnce(&[Unsettled], &mut Books) + Send,
    ) -> Result<(), StoreError> {
        // Locked in order, so that two servers with the same matches cannot deadlock.
        let take = Statement::from_template(
            "WITH taken AS (DELETE FROM settlements WHERE match_id = ANY (ARRAY( \
                 SELECT match_id FROM settlements WHERE match_id = ANY (?) AND {allowed} \
                 ORDER BY match_id FOR UPDATE)) \
                 RETURNING match_id, by_first_model), \
             unpacked AS (DELETE FROM log_entries WHERE match_id = ANY (ARRAY(SELECT match_id FROM taken))), \
             packed AS (INSERT INTO packed_logs (match_id, entries) \
                 SELECT match_id, entries FROM unnest(?, ?) log (match_id, entries) JOIN taken USING (match_id)) \
             SELECT match_id AS id, by_first_model FROM taken",
            &[("{allowed}", CODEC_IS_ALLOWED)],
        )
        .bind_each(packed, |(id, _)| id.0)
        .bind(codec == Codec::Compact)
        .bind_each(packed, |(id, _)| id.0)
        .bind_each(packed, |&(_, entries)| entries);
        let settle = async |db: &mut AsyncPgConnection| {
            let taken: Vec<Unsettled> = take.load(db).await?;
            let mut open = OpenBooks::lock(db, players, pairs).await?;
            decide(&taken, &mut open.books);
            open.save(db).await
        };
        self.pool.transaction(settle).await
    }
}
