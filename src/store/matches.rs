//! Reading a match: its row, its players' names and the time, in one round trip.

use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{self, Array, BigInt, Bool, Text, Timestamptz};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::schema::idempotency_keys;
use super::statement::{Id, Statement};
use super::{Player, Store, StoreError};
use crate::game::{Match, MatchId, Now, PlayerId, SessionId};

/// Players may have seen the dice that follow a backup, also those of a match that was still waiting then.
pub(crate) const UNRATE_RUNNING_MATCHES: &str = "UPDATE matches \
    SET rated = false, quick = false, open_kind = NULL, revision = revision + 1 \
    WHERE rated AND status IN ('waiting', 'playing')";

/// What a `MatchRow` reads from `matches m` and `clock`, up to the array of the players to be named.
pub(super) const SELECT_MATCH: &str = "SELECT m.id, m.revision, m.rated, m.setup, m.state, \
    clock.wall, clock.downtime_ms, \
    ARRAY(SELECT (p.id, p.name, p.password_hash IS NULL) FROM players p WHERE p.name IS NOT NULL AND p.id = ANY";

/// Who an access token says is calling. Whether the session still stands is for the database to say.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caller {
    pub player: PlayerId,
    pub session: SessionId,
}

#[derive(Clone, Debug)]
pub(crate) struct Loaded {
    pub game: Match,
    pub revision: i64,
    pub now: Now,
    /// The match's people and the caller. A deleted player is missing.
    pub people: Vec<Player>,
}

impl Loaded {
    pub fn person(&self, id: PlayerId) -> Option<&Player> {
        self.people.iter().find(|player| player.id == id)
    }
}

pub(crate) struct Lookup {
    pub found: Option<Loaded>,
    pub signed_in: bool,
    /// The caller's waiting and running matches, if asked for.
    pub open_matches: i64,
}

#[derive(QueryableByName)]
pub(super) struct MatchRow {
    #[diesel(sql_type = sql_types::Uuid)]
    id: Uuid,
    #[diesel(sql_type = BigInt)]
    revision: i64,
    #[diesel(sql_type = Bool)]
    rated: bool,
    #[diesel(sql_type = Text)]
    setup: String,
    #[diesel(sql_type = Text)]
    state: String,
    #[diesel(embed)]
    clock: ClockRow,
    #[diesel(sql_type = Array<sql_types::Record<(sql_types::Uuid, Text, Bool)>>)]
    people: Vec<(Uuid, String, bool)>,
}

impl MatchRow {
    pub fn decode(self) -> Result<Loaded, StoreError> {
        let (setup, state) = (serde_json::from_str(&self.setup)?, serde_json::from_str(&self.state)?);
        Ok(Loaded {
            game: Match { id: MatchId(self.id), rated: self.rated, setup, state },
            revision: self.revision,
            now: self.clock.into(),
            people: self.people.into_iter().map(Player::from).collect(),
        })
    }
}

#[derive(QueryableByName)]
struct ClockRow {
    #[diesel(sql_type = Timestamptz)]
    wall: DateTime<Utc>,
    #[diesel(sql_type = BigInt)]
    downtime_ms: i64,
}

impl From<ClockRow> for Now {
    fn from(row: ClockRow) -> Self {
        Self { wall: row.wall, downtime_ms: row.downtime_ms }
    }
}

#[derive(QueryableByName)]
struct LookupRow {
    #[diesel(embed)]
    found: MatchRow,
    #[diesel(sql_type = Bool)]
    signed_in: bool,
    #[diesel(sql_type = BigInt)]
    open_matches: i64,
}

#[derive(QueryableByName)]
struct OutlookRow {
    #[diesel(embed)]
    clock: ClockRow,
    #[diesel(sql_type = BigInt)]
    open_matches: i64,
}

/// Adds the column `open_matches`: the player's waiting and running matches, or 0 for no player.
fn with_open_matches(select: Statement<'_>, player: Option<PlayerId>) -> Statement<'_> {
    let Some(player) = player else { return select.sql("0::bigint AS open_matches") };
    select
        .sql("(SELECT count(*) FROM participants WHERE player_id = ? AND standing IN ('waiting', 'playing'))")
        .sql("AS open_matches")
        .bind(player.0)
}

impl Store {
    pub async fn look_up(&self, id: MatchId, caller: Option<Caller>, count_open: bool) -> Result<Lookup, StoreError> {
        let player = caller.map(|caller| caller.player);
        let select = Statement::new(SELECT_MATCH)
            .sql("(m.people || ?)) AS people, EXISTS (SELECT FROM sessions WHERE id = ?) AS signed_in,")
            .bind(player.map(|player| player.0))
            .bind(caller.map(|caller| caller.session.0));
        let select = with_open_matches(select, player.filter(|_| count_open));
        let row: Option<LookupRow> =
            self.rows(select.sql("FROM matches m, clock WHERE m.id = ?").bind(id.0)).await?.pop();
        let Some(row) = row else {
            let signed_in = match caller {
                Some(caller) => self.signed_in_player(caller).await?.is_some(),
                None => false,
            };
            return Ok(Lookup { found: None, signed_in, open_matches: 0 });
        };
        Ok(Lookup { found: Some(row.found.decode()?), signed_in: row.signed_in, open_matches: row.open_matches })
    }

    /// The time and, if `count_open`, how many waiting and running matches a player has.
    pub async fn now_and_open_matches(&self, player: PlayerId, count_open: bool) -> Result<(Now, i64), StoreError> {
        let select = with_open_matches(Statement::new("SELECT wall, downtime_ms,"), count_open.then_some(player));
        let row: OutlookRow = self.row(select.sql("FROM clock")).await?;
        Ok((row.clock.into(), row.open_matches))
    }

    /// A waiting match of this kind: one that the player is in already, or else the oldest.
    pub async fn find_open(&self, kind: &[u8], player: PlayerId) -> Result<Option<MatchId>, StoreError> {
        let select = Statement::new(
            "SELECT id FROM matches WHERE open_kind = ? ORDER BY ? = ANY (people) DESC, created_at LIMIT 1",
        );
        Ok(self.rows::<Id>(select.bind(kind).bind(player.0)).await?.pop().map(|row| MatchId(row.id)))
    }

    /// The match that an idempotency key led to, and the hash of the request that it came with.
    pub async fn recall(&self, player: PlayerId, key: &str) -> Result<Option<(MatchId, Vec<u8>)>, StoreError> {
        let select = idempotency_keys::table
            .find((player.0, key))
            .select((idempotency_keys::match_id, idempotency_keys::request_hash));
        let row: Option<(Uuid, Vec<u8>)> = self.run(async |db| select.get_result(db).await.optional()).await?;
        Ok(row.map(|(id, hash)| (MatchId(id), hash)))
    }

    /// Matches that wait or run with this player seated or invited.
    pub async fn unfinished_matches(&self, player: PlayerId) -> Result<Vec<MatchId>, StoreError> {
        let select = Statement::new(
            "SELECT match_id AS id FROM participants \
             WHERE player_id = ? AND standing IN ('invited', 'waiting', 'playing')",
        );
        Ok(self.rows::<Id>(select.bind(player.0)).await?.into_iter().map(|row| MatchId(row.id)).collect())
    }

    pub async fn unrate_running_matches(&self) -> Result<usize, StoreError> {
        self.execute(Statement::new(UNRATE_RUNNING_MATCHES)).await
    }
}
