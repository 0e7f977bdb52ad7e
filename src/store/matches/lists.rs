//! Pages of matches. Each is one index range, however many matches are stored.

use chrono::{DateTime, Utc};
use diesel::QueryableByName;
use diesel::sql_types::BigInt;
use uuid::Uuid;

use super::{Loaded, MatchRow, select_matches, standing_name, status_name};
use crate::game::{PlayerId, Standing, Status};
use crate::store::postgres::Statement;
use crate::store::{Cursor, Store, StoreError};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Listing {
    Public(Option<Status>),
    /// With no standing: every match in which the player has a seat.
    Own(PlayerId, Option<Standing>),
    PublicOf(PlayerId, Option<Status>),
    /// Matches that wait for the player, nearest deadline first.
    Inbox(PlayerId),
}

#[derive(QueryableByName)]
struct ListedRow {
    #[diesel(embed)]
    found: MatchRow,
    #[diesel(sql_type = BigInt)]
    key: i64,
}

const CREATED_AS_KEY: &str = "(extract(epoch FROM m.created_at) * 1000000)::bigint AS key";

impl Store {
    /// A match that cannot be read is None, and keeps its place so that the next page begins after it.
    pub async fn list_matches(
        &self,
        listing: Listing,
        after: Option<Cursor>,
        limit: u32,
    ) -> Result<Vec<(Cursor, Option<Loaded>)>, StoreError> {
        let select = select_matches("m.people").sql(",");
        let limit = i64::from(limit);
        let select = match listing {
            Listing::Public(status) => public(select, status, after, limit),
            Listing::Own(player, standing) => of_player(select, player, false, standing, after, limit),
            Listing::PublicOf(player, status) => {
                of_player(select, player, true, status.map(Standing::Seated), after, limit)
            }
            Listing::Inbox(player) => inbox(select, player, after, limit),
        };
        let decode = |row: ListedRow| {
            let id = row.found.id();
            let found =
                row.found.decode().inspect_err(|error| tracing::warn!(match_id = %id, %error, "left out of a list"));
            (Cursor { key: row.key, id }, found.ok())
        };
        Ok(self.pool.rows(select).await?.into_iter().map(decode).collect())
    }
}

/// Binds the creation time and id that a newest-first page begins below.
fn bind_start(select: Statement<'_>, after: Option<Cursor>) -> Statement<'_> {
    const YEAR_9999_US: i64 = 253_370_764_800_000_000;
    let Cursor { key, id } = after.unwrap_or(Cursor { key: YEAR_9999_US, id: Uuid::max() });
    select.bind(DateTime::<Utc>::from_timestamp_micros(key.clamp(0, YEAR_9999_US))).bind(id)
}

fn public(select: Statement<'_>, status: Option<Status>, after: Option<Cursor>, limit: i64) -> Statement<'_> {
    let select = select.sql(CREATED_AS_KEY).sql("FROM clock, (SELECT * FROM matches WHERE public");
    let mut select = bind_start(select.sql("AND (created_at, id) < (?, ?)"), after);
    if let Some(status) = status {
        select = select.sql("AND status = ?").bind(status_name(status));
    }
    select.sql("ORDER BY created_at DESC, id DESC LIMIT ?) m ORDER BY m.created_at DESC, m.id DESC").bind(limit)
}

fn of_player(
    select: Statement<'_>,
    player: PlayerId,
    public_only: bool,
    standing: Option<Standing>,
    after: Option<Cursor>,
    limit: i64,
) -> Statement<'_> {
    let select = select
        .sql(CREATED_AS_KEY)
        .sql("FROM clock, matches m WHERE m.id = ANY (ARRAY(SELECT match_id FROM participants WHERE player_id = ?")
        .bind(player.0);
    let select = bind_start(select.sql("AND (created_at, match_id) < (?, ?)"), after);
    let select = if public_only { select.sql("AND public") } else { select };
    let select = match standing {
        Some(standing) => select.sql("AND standing = ?").bind(standing_name(standing)),
        None => select.sql("AND standing <> 'invited'"),
    };
    select.sql("ORDER BY created_at DESC, match_id DESC LIMIT ?)) ORDER BY m.created_at DESC, m.id DESC").bind(limit)
}

/// Sorts the player's running matches, which are few, so that a move need not keep an index up.
fn inbox(select: Statement<'_>, player: PlayerId, after: Option<Cursor>, limit: i64) -> Statement<'_> {
    let Cursor { key, id } = after.unwrap_or(Cursor { key: i64::MIN, id: Uuid::nil() });
    select
        .sql("m.key FROM clock, (SELECT *, coalesce(deadline, 9223372036854775807) AS key FROM matches")
        .sql("WHERE id = ANY (ARRAY(SELECT match_id FROM participants WHERE player_id = ? AND standing = 'playing')))")
        .sql("m WHERE m.awaited_player = ? AND (m.key, m.id) > (?, ?) ORDER BY m.key, m.id LIMIT ?")
        .bind(player.0)
        .bind(player.0)
        .bind(key)
        .bind(id)
        .bind(limit)
}
