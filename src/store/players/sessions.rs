//! Signed-in devices. Only hashes of their refresh tokens are kept.

use diesel::prelude::*;
use diesel::sql_types::{self, Bool, Text};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use uuid::Uuid;

use super::Player;
use crate::game::{Caller, SessionId};
use crate::store::postgres::Statement;
use crate::store::schema::{heartbeat, players, sessions};
use crate::store::{Store, StoreError};

const LIFE_DAYS: i32 = 90;

#[derive(QueryableByName)]
struct PlayerRow {
    #[diesel(sql_type = sql_types::Uuid)]
    id: Uuid,
    #[diesel(sql_type = Text)]
    name: String,
    #[diesel(sql_type = Bool)]
    guest: bool,
}

impl Store {
    /// False if the password has changed since it was checked, or the player is gone.
    pub async fn open_session(
        &self,
        caller: Caller,
        token_hash: &[u8],
        password_hash: Option<&str>,
    ) -> Result<bool, StoreError> {
        let insert = Statement::new(
            "INSERT INTO sessions (id, player_id, token_hash, expires_at) \
             SELECT ?, id, ?, now() + make_interval(days => ?) FROM players \
             WHERE id = ? AND name IS NOT NULL AND password_hash IS NOT DISTINCT FROM ? FOR SHARE",
        );
        let insert = insert.bind(caller.session.0).bind(token_hash).bind(LIFE_DAYS).bind(caller.player.0);
        Ok(self.pool.execute(insert.bind(password_hash)).await? == 1)
    }

    /// Swaps the token for its successor. None if it is neither the session's current token nor the one before.
    pub async fn rotate_session(&self, id: SessionId, old: &[u8], new: &[u8]) -> Result<Option<Player>, StoreError> {
        let update = Statement::new(
            "UPDATE sessions s SET previous_hash = ?, token_hash = ?, expires_at = now() + make_interval(days => ?) \
             FROM players p \
             WHERE s.id = ? AND ? IN (s.token_hash, s.previous_hash) AND s.expires_at > now() AND p.id = s.player_id \
                 AND p.name IS NOT NULL \
             RETURNING p.id, p.name, p.password_hash IS NULL AS guest",
        );
        let row: Option<PlayerRow> =
            self.pool.rows(update.bind(old).bind(new).bind(LIFE_DAYS).bind(id.0).bind(old)).await?.pop();
        Ok(row.map(|row| (row.id, row.name, row.guest).into()))
    }

    pub async fn close_session(&self, id: SessionId, token_hash: &[u8]) -> Result<(), StoreError> {
        let holds_token = sessions::token_hash.eq(token_hash).or(sessions::previous_hash.eq(token_hash));
        let delete = diesel::delete(sessions::table.find(id.0).filter(holds_token));
        // A retry may find it gone before a synchronous standby knows. The lock is a write, and so waits for that.
        let await_standbys = heartbeat::table.select(heartbeat::only_row).for_key_share();
        let close = async |db: &mut AsyncPgConnection| match delete.execute(db).await? {
            0 => await_standbys.execute(db).await,
            deleted => Ok(deleted),
        };
        self.pool.run(close).await.map(drop)
    }

    pub async fn signed_in_player(&self, caller: Caller) -> Result<Option<Player>, StoreError> {
        let select = sessions::table
            .find(caller.session.0)
            .inner_join(players::table)
            .filter(players::name.is_not_null())
            .select((players::id, players::name.assume_not_null(), players::password_hash.is_null()));
        Ok(self
            .pool
            .run(async |db| select.get_result::<(Uuid, String, bool)>(db).await.optional())
            .await?
            .map(Into::into))
    }
}
