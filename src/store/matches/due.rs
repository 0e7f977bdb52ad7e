//! Matches in which something has fallen due.

use std::time::Duration;

use crate::game::{MatchId, PlayerId};
use crate::store::postgres::Statement;
use crate::store::queue::{Queue, Timeline, Wanted};
use crate::store::{Bookmark, Claim, Store, StoreError};

/// Each has a queue of its own, so that neither busy bots nor a wave of slow deadlines delays a live one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Due {
    LiveClock,
    SlowClock,
    /// The server's own rolls and moves.
    Play,
}

impl Due {
    fn queue(self) -> Queue {
        Queue {
            table: "matches",
            key: "id",
            due: "wake_at",
            timeline: Timeline::UPTIME,
            condition: match self {
                Self::LiveClock => "(status <> 'playing' OR awaited_player IS NOT NULL) AND live",
                Self::SlowClock => "(status <> 'playing' OR awaited_player IS NOT NULL) AND NOT live",
                Self::Play => "status = 'playing' AND awaited_player IS NULL",
            },
            claim_lasts: Duration::from_secs(3),
        }
    }
}

impl Store {
    /// Matches that have been due for at least `due_for`. What makes a deadline fire once is not the claim, but the
    /// revision that its commit names.
    pub async fn claim_due_matches(
        &self,
        due: Due,
        due_for: Duration,
        most: u32,
        bookmark: &mut Bookmark,
    ) -> Result<Vec<Claim>, StoreError> {
        self.claim(&due.queue(), Wanted { due_for, ..Wanted::up_to(most) }, bookmark).await
    }

    /// Keeps every server from firing the deadlines of these matches for some seconds, if it is that player's turn.
    /// It reads no state, so it also works on a match of a later release.
    pub async fn put_off_deadlines(&self, turns: &[(MatchId, PlayerId)]) -> Result<(), StoreError> {
        let put_off = Statement::new(
            "UPDATE matches SET wake_at = (SELECT uptime_ms + 5000 FROM clock) WHERE id = ANY (ARRAY( \
                 SELECT id FROM unnest(?, ?) turn (id, player) JOIN matches USING (id) \
                 WHERE awaited_player = player AND wake_at < (SELECT uptime_ms + 4000 FROM clock) \
                 FOR NO KEY UPDATE OF matches SKIP LOCKED))",
        );
        let put_off = put_off.bind_each(turns, |(id, _)| id.0).bind_each(turns, |(_, player)| player.0);
        self.pool.execute(put_off).await.map(drop)
    }
}
