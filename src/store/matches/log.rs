//! Reading the log, whether it is still in rows or already packed.

use diesel::QueryableByName;
use diesel::sql_types::{Array, Binary, Nullable, Text};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::packing::{self, Codec, Unpacked};
use super::stored;
use crate::game::{Entry, Log, MatchId};
use crate::store::postgres::Statement;
use crate::store::{Store, StoreError};

/// A log as fetched. Decoding is apart, since that of a very long match belongs off the request thread.
#[derive(QueryableByName)]
pub(crate) struct RawLog {
    #[diesel(sql_type = Nullable<Binary>)]
    pub(in crate::store) packed: Option<Vec<u8>>,
    #[diesel(sql_type = Array<Text>)]
    pub(super) entries: Vec<String>,
}

/// Just enough of an entry to skip it.
#[derive(Deserialize)]
struct Extent {
    #[serde(rename = "s")]
    first_seq: u32,
    #[serde(rename = "e")]
    events: Vec<IgnoredAny>,
}

impl RawLog {
    /// Whether decoding takes more than about a millisecond.
    pub fn is_long(&self) -> bool {
        self.packed.as_ref().is_some_and(|packed| packing::weight(packed) > 160_000) || self.entries.len() > 1500
    }

    /// Roughly the bytes of JSON to decode.
    pub fn weight(&self) -> usize {
        let packed = self.packed.as_ref().map_or(0, |packed| packing::weight(packed));
        packed + self.entries.iter().map(String::len).sum::<usize>()
    }

    /// The packed form of a log that is still in rows.
    pub fn pack(&self, codec: Codec) -> Result<Vec<u8>, StoreError> {
        packing::pack(&self.entries, codec)
    }

    /// The entries that hold the events after `after`, up to `through`.
    pub fn decode(self, after: u32, through: u32) -> Result<Log, StoreError> {
        let packed = self.packed.iter().flat_map(|packed| packing::unpack(packed));
        let mut log = Log::default();
        for unpacked in packed.chain(self.entries.into_iter().map(|line| Ok(Unpacked::Line(line)))) {
            let is_skipped = |first_seq: u32, events: usize| log.0.is_empty() && first_seq + events as u32 - 1 <= after;
            let entry: Entry = match unpacked? {
                Unpacked::Entry(entry) if is_skipped(entry.first_seq, entry.events.len()) => continue,
                Unpacked::Entry(entry) => entry,
                Unpacked::Line(line) => {
                    if after > 0 && log.0.is_empty() {
                        let extent: Extent = stored::read_entry(&line)?;
                        if is_skipped(extent.first_seq, extent.events.len()) {
                            continue;
                        }
                    }
                    stored::read_entry(&line)?
                }
            };
            stored::check_entry(&entry)?;
            if entry.first_seq > through {
                break;
            }
            log.0.push(entry);
        }
        Ok(log)
    }
}

impl Store {
    /// At least the first `limit` events after `after`. One snapshot covers both forms, so packing hides nothing.
    pub async fn read_log(&self, id: MatchId, after: u32, limit: u32) -> Result<RawLog, StoreError> {
        self.pool.row(select_log(id, after, limit)).await
    }

    /// The whole log of each match, in their order.
    pub async fn read_logs(&self, ids: &[MatchId]) -> Result<Vec<RawLog>, StoreError> {
        let select = Statement::new(
            "SELECT (SELECT entries FROM packed_logs WHERE match_id = id) AS packed, \
                 ARRAY(SELECT entry FROM log_entries WHERE match_id = id ORDER BY last_seq) AS entries \
             FROM unnest((SELECT ?::uuid[])) WITH ORDINALITY asked (id, number) ORDER BY number",
        );
        self.pool.rows(select.bind_each(ids, |id| id.0)).await
    }
}

fn select_log(id: MatchId, after: u32, limit: u32) -> Statement<'static> {
    Statement::new(
        "SELECT (SELECT entries FROM packed_logs WHERE match_id = ?) AS packed, \
         ARRAY(SELECT entry FROM log_entries WHERE match_id = ? AND last_seq > ? ORDER BY last_seq LIMIT ?) AS entries",
    )
    .bind(id.0)
    .bind(id.0)
    .bind(i32::try_from(after).unwrap_or(i32::MAX))
    .bind(i64::from(limit))
}

/// Adds the replacing of these entries to the statement that writes their match.
pub(super) fn amend_log(statement: Statement<'static>, entries: &[Entry]) -> Result<Statement<'static>, StoreError> {
    let texts: Result<Vec<String>, _> = entries.iter().map(serde_json::to_string).collect();
    Ok(statement
        .sql(", amended AS (UPDATE log_entries l SET entry = new.entry FROM unnest(?, ?) new (last_seq, entry)")
        .sql("WHERE l.match_id = (SELECT id FROM written) AND l.last_seq = new.last_seq)")
        .bind_each(entries, |entry| entry.first_seq as i32 + entry.events.len() as i32 - 1)
        .bind(texts?))
}
