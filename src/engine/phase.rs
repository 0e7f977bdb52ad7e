//! The phases of a turn.

use serde::{Deserialize, Serialize};

/// What the match waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The seat on turn must roll.
    Roll,
    /// The seat on turn must move, and has at least one legal move.
    Move,
    /// Every seat has a place.
    Over,
}
