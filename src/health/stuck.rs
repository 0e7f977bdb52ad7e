//! Players whose moves fail. A fault may hit one match alone, and must then neither cost its player the match nor stop
//! everybody's clocks for as long as they retry.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::game::{MatchId, PlayerId};

/// For so long a player's failures are taken as a sign that others' may fail too.
const TELLING_FOR: Duration = Duration::from_secs(30);
/// Longer than a client waits for a 503, and then for its `Retry-After`.
const STILL_TRYING_FOR: Duration = Duration::from_secs(10);
const REMEMBERED_FOR: Duration = Duration::from_secs(300);
/// More than this fail only in an outage, which stops all clocks.
const MOST: usize = 10_000;

pub(crate) type Turn = (MatchId, PlayerId);

struct Failures {
    first: Instant,
    last: Instant,
}

#[derive(Default)]
pub(crate) struct Stuck(HashMap<Turn, Failures>);

impl Stuck {
    /// False if this turn has been failing for so long that it tells nothing of others.
    pub fn note_failure(&mut self, turn: Turn, now: Instant) -> bool {
        if self.0.len() >= MOST && !self.0.contains_key(&turn) {
            return true;
        }
        let failures = self.0.entry(turn).or_insert(Failures { first: now, last: now });
        failures.last = now;
        now - failures.first < TELLING_FOR
    }

    pub fn note_success(&mut self, turn: Turn) {
        self.0.remove(&turn);
    }

    pub fn still_trying(&mut self, now: Instant) -> Vec<Turn> {
        self.0.retain(|_, failures| now - failures.last < REMEMBERED_FOR);
        self.0.iter().filter(|(_, failures)| now - failures.last < STILL_TRYING_FOR).map(|(&turn, _)| turn).collect()
    }
}
