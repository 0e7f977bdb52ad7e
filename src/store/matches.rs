//! A match's row, and finding matches.

use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{self, Array, BigInt, Bool, Nullable, Text, Timestamptz};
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

/// What a `MatchRow` reads from `matches m` and `clock`, up to the array of the players to be named, as `person`.
pub(super) const SELECT_MATCH: &str = "SELECT m.id, m.revision, m.rated, m.setup, m.state, \
    clock.wall, clock.downtime_ms, \
    ARRAY(SELECT (SELECT (id, name, password_hash IS NULL) FROM players WHERE id = person AND name IS NOT NULL) \
          FROM unnest";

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
    #[diesel(sql_type = Array<Nullable<sql_types::Record<(sql_types::Uuid, Text, Bool)>>>)]
    people: Vec<Option<(Uuid, String, bool)>>,
}

impl MatchRow {
    pub fn decode(self) -> Result<Loaded, StoreError> {
        let (setup, state) = (serde_json::from_str(&self.setup)?, serde_json::from_str(&self.state)?);
        Ok(Loaded {
            game: Match { id: MatchId(self.id), rated: self.rated, setup, state },
            revision: self.revision,
            now: self.clock.into(),
            people: self.people.into_iter().flatten().map(Player::from).collect(),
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
struct OutlookRow {
    #[diesel(embed)]
    clock: ClockRow,
    #[diesel(sql_type = BigInt)]
    open_matches: i64,
}

impl Store {
    /// The time, and how many waiting and running matches a player has, counted up to `most`.
    pub async fn now_and_open_matches(&self, player: PlayerId, most: i64) -> Result<(Now, i64), StoreError> {
        let select = Statement::new(
            "SELECT wall, downtime_ms, (SELECT count(*) FROM ( \
                 SELECT FROM participants WHERE player_id = ? AND standing IN ('waiting', 'playing') LIMIT ?) open \
             ) AS open_matches FROM clock",
        );
        let row: OutlookRow = self.pool.row(select.bind(player.0).bind(most)).await?;
        Ok((row.clock.into(), row.open_matches))
    }

    /// A waiting match of this kind: one that the player is in already, or else the oldest.
    pub async fn find_open(&self, kind: &[u8], player: PlayerId) -> Result<Option<MatchId>, StoreError> {
        let select = Statement::new(
            "SELECT id FROM matches WHERE open_kind = ? ORDER BY ? = ANY (people) DESC, created_at LIMIT 1",
        );
        Ok(self.pool.rows::<Id>(select.bind(kind).bind(player.0)).await?.pop().map(|row| MatchId(row.id)))
    }

    /// The match that an idempotency key led to, and the hash of the request that it came with.
    pub async fn recall(&self, player: PlayerId, key: &str) -> Result<Option<(MatchId, Vec<u8>)>, StoreError> {
        let select = idempotency_keys::table
            .find((player.0, key))
            .select((idempotency_keys::match_id, idempotency_keys::request_hash));
        let row: Option<(Uuid, Vec<u8>)> = self.pool.run(async |db| select.get_result(db).await.optional()).await?;
        Ok(row.map(|(id, hash)| (MatchId(id), hash)))
    }

    /// Matches that wait or run with this player seated or invited.
    pub async fn unfinished_matches(&self, player: PlayerId) -> Result<Vec<MatchId>, StoreError> {
        let select = Statement::new(
            "SELECT match_id AS id FROM participants \
             WHERE player_id = ? AND standing IN ('invited', 'waiting', 'playing')",
        );
        Ok(self.pool.rows::<Id>(select.bind(player.0)).await?.into_iter().map(|row| MatchId(row.id)).collect())
    }

    pub async fn unrate_running_matches(&self) -> Result<usize, StoreError> {
        self.pool.execute(Statement::new(UNRATE_RUNNING_MATCHES)).await
    }
}
