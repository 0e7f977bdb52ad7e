//! Matches in which something has fallen due.

use std::time::Duration;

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
}
