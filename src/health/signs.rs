//! What has been seen lately, and what follows from it. Every call is told the time.

use std::time::{Duration, Instant};

use super::stuck::{Stuck, Turn};
use crate::store::Beat;

/// A proof older than this stops the clocks. The `outage_ms` function allows a heartbeat as much.
const TRUSTED_FOR: Duration = Duration::from_secs(2);
/// A server that is only slow should keep its traffic, so `/readyz` allows more.
const READY_FOR: Duration = Duration::from_secs(5);
/// A refused client is told to come back in a second.
const REFUSAL_COUNTS_FOR: Duration = Duration::from_secs(3);
/// Clocks stand this much longer than the trouble, so that a retry arrives before they run again.
const GRACE: Duration = Duration::from_secs(3);
/// By then a load balancer has moved the players to other servers, whose clocks should run.
const LONGEST_HOLD_WITHOUT_PLAYERS: Duration = Duration::from_secs(30);
/// Longer than any command waits for its 503.
const LONGEST_LOOK_BACK: Duration = Duration::from_secs(15);

/// What is tried twice a second.
#[derive(Clone, Copy)]
pub(crate) enum Proof {
    /// A move's way, from the listening socket to the tables.
    Path,
    /// A write that standbys confirm.
    Heartbeat,
}

struct Outcome {
    /// When the last try that passed began.
    passed: Instant,
    failure: Option<String>,
}

struct Refusal {
    began: Instant,
    ended: Instant,
    cause: String,
    /// A move has got through since.
    is_overtaken: bool,
}

#[derive(Clone, Copy)]
struct Trouble {
    since: Instant,
    last_seen: Instant,
}

pub(crate) struct Signs {
    outcomes: [Outcome; 2],
    refusal: Option<Refusal>,
    trouble: Option<Trouble>,
    pub stuck: Stuck,
}

impl Default for Signs {
    fn default() -> Self {
        let untried = |_| Outcome { passed: Instant::now(), failure: None };
        Self { outcomes: std::array::from_fn(untried), refusal: None, trouble: None, stuck: Stuck::default() }
    }
}

impl Signs {
    pub fn note_try(&mut self, proof: Proof, began: Instant, result: Result<(), String>) {
        let outcome = &mut self.outcomes[proof as usize];
        let had_failed = std::mem::replace(&mut outcome.failure, result.err()).is_some();
        if outcome.failure.is_none() {
            outcome.passed = began;
            // The fault that has just ended explains the moves that were refused during it.
            if let Some(refusal) = self.refusal.as_mut().filter(|refusal| had_failed && refusal.began < began) {
                refusal.is_overtaken = true;
            }
        }
    }

    pub fn note_move_made(&mut self, turn: Turn) {
        self.stuck.note_success(turn);
        if let Some(refusal) = &mut self.refusal {
            refusal.is_overtaken = true;
        }
    }

    /// A roll or move has failed for a reason on our side.
    pub fn note_move_refused(&mut self, turn: Turn, began: Instant, cause: String, now: Instant) {
        if self.stuck.note_failure(turn, now) || self.unproven_because(TRUSTED_FOR, now).is_some() {
            self.refusal = Some(Refusal { began, ended: now, cause, is_overtaken: false });
        }
    }

    /// No server was up until now, and clients are still to find this one.
    pub fn note_outage(&mut self, now: Instant) {
        self.trouble = Some(Trouble { since: now, last_seen: now });
    }

    /// Why a load balancer should send players elsewhere.
    pub fn unready_because(&self, now: Instant) -> Option<&str> {
        let refusal = self.recent_refusal(now).filter(|refusal| !refusal.is_overtaken);
        self.unproven_because(READY_FOR, now).or(refusal.map(|refusal| &*refusal.cause))
    }

    /// Why some player may not be getting through. One refused move is enough.
    pub fn troubled_because(&self, now: Instant) -> Option<&str> {
        self.unproven_because(TRUSTED_FOR, now).or(self.recent_refusal(now).map(|refusal| &*refusal.cause))
    }

    /// For how long nothing has shown that players get through. A deadline within that time must not fire.
    pub fn in_doubt_for(&self, now: Instant) -> Duration {
        let proven = self.outcomes.iter().map(|outcome| outcome.passed);
        let refused = self.recent_refusal(now).map(|refusal| refusal.began);
        now - proven.chain(refused).fold(now, Instant::min)
    }

    pub fn next_beat(&mut self, now: Instant) -> Beat {
        let is_troubled = self.troubled_because(now).is_some();
        self.trouble = match self.trouble {
            Some(trouble) if is_troubled => Some(Trouble { last_seen: now, ..trouble }),
            None if is_troubled => Some(Trouble { since: now - self.in_doubt_for(now), last_seen: now }),
            earlier => earlier.filter(|trouble| now - trouble.last_seen < GRACE),
        };
        let Some(lasted) = self.trouble.map(|trouble| now - trouble.since) else { return Beat::Serving };
        let (is_in_grace, has_players) = (!is_troubled, self.recent_refusal(now).is_some());
        if is_in_grace || has_players || lasted < LONGEST_HOLD_WITHOUT_PLAYERS {
            Beat::Holding(lasted.min(LONGEST_LOOK_BACK))
        } else {
            Beat::Absent
        }
    }

    fn unproven_because(&self, allowed: Duration, now: Instant) -> Option<&str> {
        let failure = self.outcomes.iter().find_map(|outcome| outcome.failure.as_deref());
        let is_overdue = self.outcomes.iter().any(|outcome| now - outcome.passed > allowed);
        failure.or(is_overdue.then_some("a check of this server or its database is not answered"))
    }

    fn recent_refusal(&self, now: Instant) -> Option<&Refusal> {
        self.refusal.as_ref().filter(|refusal| now - refusal.ended < REFUSAL_COUNTS_FOR)
    }
}
