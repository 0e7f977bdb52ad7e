//! Players: their accounts, sessions, ratings and totals.

mod accounts;
mod records;
mod sessions;

pub(crate) use accounts::{NameKeys, Player};
pub(crate) use records::Record;
pub(super) use records::{lock_records, records_after};
