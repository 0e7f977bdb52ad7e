//! Tells `health` what becomes of commands.

use std::time::{Duration, Instant};

use super::PlayError;
use crate::health::{Health, Turn};
use crate::lane::LaneError;
use crate::store::StoreError;

/// A client that hangs up on a write after this long has been kept waiting by us.
const SLOW_WRITE: Duration = Duration::from_secs(1);

pub(super) fn note_command(health: &Health, turn: Turn, began: Instant, failure: Option<&PlayError>) {
    match failure {
        None => health.signs().note_move_made(turn),
        Some(
            error @ (PlayError::Store(StoreError::Unavailable(_) | StoreError::Failed(_))
            | PlayError::Lane(LaneError::Failed)),
        ) => health.signs().note_move_refused(turn, began, error.to_string(), Instant::now()),
        // These are about the one match, and say nothing of the server.
        Some(PlayError::Store(StoreError::TooNew | StoreError::Unreadable(_))) => {
            health.signs().stuck.note_failure(turn, Instant::now());
        }
        Some(_) => {}
    }
}

/// A write that a client waits for. It is dropped unfinished if the client hangs up.
pub(super) struct AwaitedWrite<'a> {
    health: &'a Health,
    turn: Option<Turn>,
    began: Instant,
}

impl<'a> AwaitedWrite<'a> {
    pub fn begin(health: &'a Health, turn: Option<Turn>) -> Self {
        Self { health, turn, began: Instant::now() }
    }

    pub fn finish(mut self) {
        self.turn = None;
    }
}

impl Drop for AwaitedWrite<'_> {
    fn drop(&mut self) {
        if let Some(turn) = self.turn.filter(|_| self.began.elapsed() >= SLOW_WRITE) {
            let cause = "a player gave up waiting for a move to be written".to_owned();
            self.health.signs().note_move_refused(turn, self.began, cause, Instant::now());
        }
    }
}
