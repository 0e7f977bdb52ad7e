//! The unit in which a log is stored.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::Event;

/// The events that one commit added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    #[serde(rename = "v")]
    pub format: u8,
    #[serde(rename = "s")]
    pub first_seq: u32,
    #[serde(rename = "t", with = "chrono::serde::ts_milliseconds")]
    pub at: DateTime<Utc>,
    #[serde(rename = "e")]
    pub events: Vec<Event>,
}

impl Entry {
    pub fn numbered(&self) -> impl Iterator<Item = (u32, &Event)> {
        (self.first_seq..).zip(&self.events)
    }
}
