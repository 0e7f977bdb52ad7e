//! A seat and who is in it.

use serde::{Deserialize, Serialize};

use super::clock::TIMEOUTS_UNTIL_AWAY;
use super::{Entropy, PlayerId};
use crate::bots::{Autoplay, Level};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Occupant {
    #[default]
    #[serde(rename = "free")]
    Free,
    #[serde(rename = "invited")]
    Invited(PlayerId),
    #[serde(rename = "player")]
    Player(PlayerId),
    #[serde(rename = "bot")]
    Bot(Level),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    #[serde(rename = "occupant")]
    pub occupant: Occupant,
    #[serde(rename = "entropy")]
    pub entropy: Entropy,
    #[serde(rename = "autoplay")]
    pub autoplay: Autoplay,
    #[serde(rename = "timeouts")]
    pub timeouts_in_a_row: u8,
    #[serde(rename = "resigned")]
    pub resigned: bool,
}

impl Seat {
    pub fn player(&self) -> Option<PlayerId> {
        match self.occupant {
            Occupant::Player(player) => Some(player),
            _ => None,
        }
    }

    pub fn is_taken(&self) -> bool {
        matches!(self.occupant, Occupant::Player(_) | Occupant::Bot(_))
    }

    pub fn is_away(&self) -> bool {
        self.timeouts_in_a_row >= TIMEOUTS_UNTIL_AWAY
    }
}

impl From<Occupant> for Seat {
    fn from(occupant: Occupant) -> Self {
        Self { occupant, ..Self::default() }
    }
}
