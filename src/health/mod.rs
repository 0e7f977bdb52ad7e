//! Whether players can get their moves through this server. While they cannot, clocks stand and `/readyz` fails.
//!
//! No list of faults would be complete, so this goes by effects: checks that take a move's path, the heartbeat's own
//! write, and what becomes of real moves.

mod signs;
mod stuck;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use signs::{Proof, Signs};
pub(crate) use stuck::Turn;

/// Marks the server's request to itself, which stays out of the log and the metrics.
pub(crate) const SELF_CHECK_AGENT: &str = "ludo-server-self-check";

#[derive(Default)]
pub(crate) struct Health(Mutex<Signs>);

impl Health {
    pub fn signs(&self) -> MutexGuard<'_, Signs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
