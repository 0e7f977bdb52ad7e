//! Due work is a column: a row says when it is due, and a worker claims it by making that later. A claim only spares
//! other servers the work. It lapses by itself, so a server that dies, or a row that fails, holds up nothing.

mod bookmark;

use std::time::{Duration, Instant};

pub(crate) use bookmark::Bookmark;
use diesel::QueryableByName;
use diesel::sql_types::{self, Array, BigInt};
use uuid::Uuid;

use super::postgres::Statement;
use super::{Store, StoreError};

pub(super) struct Queue {
    pub table: &'static str,
    pub key: &'static str,
    pub due: &'static str,
    pub timeline: Timeline,
    /// Which of the table's rows belong to the queue.
    pub condition: &'static str,
    pub claim_lasts: Duration,
}

/// What a queue's times count in, as SQL that turns them into microseconds since 1970 and back.
pub(super) struct Timeline {
    now: &'static str,
    to_micros: &'static str,
    from_micros: &'static str,
}

impl Timeline {
    pub const WALL: Self = Self {
        now: "(extract(epoch FROM now()) * 1000000)::bigint",
        to_micros: "(extract(epoch FROM {due}) * 1000000)::bigint",
        from_micros: "* interval '1 microsecond' + timestamptz 'epoch'",
    };
    pub const UPTIME: Self =
        Self { now: "(SELECT uptime_ms * 1000 FROM clock)", to_micros: "{due} * 1000", from_micros: "/ 1000" };
}

pub(crate) struct Claim {
    pub id: Uuid,
    /// How long it had been due.
    pub lag_seconds: f64,
}

#[derive(QueryableByName)]
struct Claimed {
    #[diesel(sql_type = BigInt)]
    now: i64,
    #[diesel(sql_type = Array<sql_types::Record<(sql_types::Uuid, BigInt)>>)]
    rows: Vec<(Uuid, i64)>,
}

/// Which due rows to claim.
pub(super) struct Wanted {
    pub most: u32,
    pub due_for: Duration,
    /// The value of a `?` in the queue's condition.
    pub texts: Option<Vec<String>>,
}

impl Wanted {
    pub fn up_to(most: u32) -> Self {
        Self { most, due_for: Duration::ZERO, texts: None }
    }
}

impl Store {
    /// Oldest first.
    pub(super) async fn claim(
        &self,
        queue: &Queue,
        wanted: Wanted,
        bookmark: &mut Bookmark,
    ) -> Result<Vec<Claim>, StoreError> {
        let (round, most, due_for) = (bookmark.begin_round(Instant::now()), wanted.most, micros(wanted.due_for));
        let mut claim = queue.statement().bind(round.from).bind(due_for);
        if let Some(texts) = wanted.texts {
            claim = claim.bind(texts);
        }
        let Claimed { now, rows } = self.pool.row(claim.bind(i64::from(most)).bind(micros(queue.claim_lasts))).await?;
        let last_of_a_full_round = rows.last().filter(|_| rows.len() >= most as usize);
        bookmark.end_round(&round, last_of_a_full_round.map_or(now - due_for, |&(_, due)| due), Instant::now());
        Ok(rows.into_iter().map(|(id, due)| Claim { id, lag_seconds: (now - due) as f64 / 1e6 }).collect())
    }
}

impl Queue {
    fn statement(&self) -> Statement<'static> {
        Statement::from_template(
            "WITH time AS (SELECT {now} AS micros), \
             due AS (SELECT {key} AS id, {to_micros} AS micros FROM {table} \
                     WHERE {due} BETWEEN (SELECT ?::bigint {from_micros}) \
                         AND (SELECT (micros - ?::bigint) {from_micros} FROM time) AND {condition} \
                     ORDER BY {due} LIMIT (SELECT ?::bigint) FOR NO KEY UPDATE SKIP LOCKED), \
             claimed AS (UPDATE {table} SET {due} = (SELECT (micros + ?::bigint) {from_micros} FROM time) \
                         WHERE {key} = ANY (ARRAY(SELECT id FROM due))) \
             SELECT micros AS now, ARRAY(SELECT (id, micros) FROM due ORDER BY micros) AS rows FROM time",
            &[
                ("{now}", self.timeline.now),
                ("{to_micros}", self.timeline.to_micros),
                ("{from_micros}", self.timeline.from_micros),
                ("{table}", self.table),
                ("{key}", self.key),
                ("{due}", self.due),
                ("{condition}", self.condition),
            ],
        )
    }
}

fn micros(time: Duration) -> i64 {
    time.as_micros().try_into().unwrap_or(i64::MAX)
}
