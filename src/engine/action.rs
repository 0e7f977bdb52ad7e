//! An action, and what it reports.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Choice, numbers::Numbers};

/// Anything that changes a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Roll(ArrayVec<u8, 2>),
    Move(Choice),
    Resign(u8),
}

/// What an action did that the next position does not show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The dice that it left unplayed.
    pub dropped: Option<Dropped>,
    /// How many trial moves it took.
    pub(crate) trials: u32,
}

/// Dice that were rolled and will not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dropped {
    pub(super) dice: Numbers,
    pub(super) reason: DropReason,
}

impl Dropped {
    /// The dice, in the order rolled.
    pub fn dice(&self) -> &[u8] {
        &self.dice
    }

    /// Why they are not played.
    pub fn reason(&self) -> DropReason {
        self.reason
    }
}

/// Why dice are not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DropReason {
    /// None of them has a legal move.
    NoMove,
    /// It was the third lucky roll in a row.
    ThirdSix,
}
