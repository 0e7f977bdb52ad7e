//! Players: their accounts, sessions, ratings and totals.

mod accounts;
mod names;
mod records;
mod sessions;
mod upkeep;

pub(crate) use accounts::Player;
pub(crate) use names::NameKeys;
pub(crate) use records::Record;
pub(super) use records::{lock_records, records_after};
pub(crate) use upkeep::StoredPlayer;
