//! The write of an ordinary roll, move or reminder: one that changes nobody's list of matches.

use diesel::QueryableByName;
use diesel::sql_types::BigInt;
use uuid::Uuid;

use super::change::StateColumns;
use super::{Commit, Write};
use crate::store::StoreError;
use crate::store::postgres::{Pool, Statement};

pub(in crate::store) struct BatchedCommit {
    id: Uuid,
    revision: i64,
    columns: StateColumns,
    by_worker: bool,
    entry: Option<String>,
    notices: Vec<(Uuid, String)>,
}

#[derive(QueryableByName)]
struct Written {
    #[diesel(sql_type = BigInt)]
    index: i64,
}

impl BatchedCommit {
    pub fn of(commit: &Commit<'_>) -> Result<Option<Self>, StoreError> {
        Ok(match *commit {
            Commit { write: Write::Update { revision, by_worker, .. }, entry, key: None, draft }
                if !commit.changes_roster() =>
            {
                Some(Self {
                    id: draft.game.id.0,
                    revision,
                    columns: commit.state_columns()?,
                    by_worker,
                    entry: entry.map(serde_json::to_string).transpose()?,
                    notices: commit.notices()?,
                })
            }
            _ => None,
        })
    }
}

/// Gives the index of each commit that was written. A locked row is passed over, so that one match can neither hold
/// up the others nor deadlock with another server's batch. Of two commits to one match, PostgreSQL applies one.
pub(in crate::store) async fn commit_all(
    pool: Pool,
    commits: Vec<BatchedCommit>,
) -> Result<Vec<(usize, ())>, StoreError> {
    let notices =
        || (1_i64..).zip(&commits).flat_map(|(n, commit)| commit.notices.iter().map(move |notice| (n, notice)));
    // With `=` in place of `= ANY`, the planner reads all of a table that was small when it planned, at every call.
    let write = Statement::new(
        "WITH written AS ( \
             UPDATE matches m SET revision = m.revision + 1, version = c.version, state = c.state, \
                 awaited_player = c.awaited_player, deadline = c.deadline, \
                 wake_at = CASE WHEN c.by_worker THEN c.due ELSE least(m.wake_at, c.due) END \
             FROM unnest((SELECT ?::uuid[]), (SELECT ?::bigint[]), (SELECT ?::integer[]), (SELECT ?::text[]), \
                         (SELECT ?::uuid[]), (SELECT ?::bigint[]), (SELECT ?::bigint[]), (SELECT ?::boolean[]), \
                         (SELECT ?::text[])) \
                 WITH ORDINALITY c (id, revision, version, state, awaited_player, deadline, due, by_worker, entry, \
                                    number) \
             WHERE m.id = ANY (ARRAY[(SELECT id FROM matches WHERE id = c.id AND revision = c.revision \
                                      FOR NO KEY UPDATE SKIP LOCKED)]) \
             RETURNING m.id, m.version, c.entry, c.number), \
         logged AS (INSERT INTO log_entries (match_id, last_seq, entry) \
                    SELECT id, version, entry FROM written WHERE entry IS NOT NULL), \
         noticed AS ( \
             INSERT INTO outbox (match_id, player_id, body) SELECT id, player_id, body \
             FROM unnest((SELECT ?::bigint[]), (SELECT ?::uuid[]), (SELECT ?::text[])) \
                 WITH ORDINALITY n (number, player_id, body, place) \
             JOIN written USING (number) ORDER BY place) \
         SELECT number - 1 AS index FROM written",
    )
    .bind_each(&commits, |commit| commit.id)
    .bind_each(&commits, |commit| commit.revision)
    .bind_each(&commits, |commit| commit.columns.version)
    .bind_each(&commits, |commit| commit.columns.state.as_str())
    .bind_each(&commits, |commit| commit.columns.awaited_player)
    .bind_each(&commits, |commit| commit.columns.deadline)
    .bind_each(&commits, |commit| commit.columns.due)
    .bind_each(&commits, |commit| commit.by_worker)
    .bind_each(&commits, |commit| commit.entry.as_deref())
    .bind_each(notices(), |(number, _)| number)
    .bind_each(notices(), |(_, (player, _))| *player)
    .bind_each(notices(), |(_, (_, body))| body.as_str());
    Ok(pool.rows::<Written>(write).await?.into_iter().map(|row| (row.index as usize, ())).collect())
}
