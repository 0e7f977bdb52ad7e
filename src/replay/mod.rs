//! Events as clients get them and people save them, and checking them against the rules and the dice.

mod audit;
mod events;
mod file;
mod verify;

pub(crate) use audit::Audit;
pub(crate) use events::{Event, Move, Next, events_of};
pub(crate) use file::verify_file;

/// The `format` of a replay.
pub(crate) const FORMAT: u32 = 1;
