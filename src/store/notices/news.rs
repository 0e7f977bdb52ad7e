//! How far a match's log or a player's notices have got, for waking streams.

use diesel::sql_types::{self, BigInt};
use diesel::{ExpressionMethods, QueryDsl, QueryableByName};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use crate::store::postgres::Statement;
use crate::store::schema::matches;
use crate::store::{Store, StoreError};

/// A match with its version, or a player with their latest notice.
#[derive(QueryableByName)]
pub(crate) struct Mark {
    #[diesel(sql_type = sql_types::Uuid)]
    pub id: Uuid,
    #[diesel(sql_type = BigInt)]
    pub latest: i64,
}

impl Store {
    /// Each message is under 8,000 bytes.
    pub async fn broadcast(&self, messages: Vec<String>) -> Result<(), StoreError> {
        let notify = Statement::new("SELECT FROM unnest(?) message, pg_notify('ludo_news', message)");
        self.pool.execute(notify.bind(messages)).await.map(drop)
    }

    pub async fn match_versions(&self, ids: Vec<Uuid>) -> Result<Vec<Mark>, StoreError> {
        let select = matches::table.filter(matches::id.eq_any(ids)).select((matches::id, matches::version));
        let versions: Vec<(Uuid, i32)> = self.pool.run(async |db| select.load(db).await).await?;
        Ok(versions.into_iter().map(|(id, version)| Mark { id, latest: version.into() }).collect())
    }

    pub async fn latest_notices(&self, players: Vec<Uuid>) -> Result<Vec<Mark>, StoreError> {
        let select = Statement::new(
            "SELECT player AS id, (SELECT coalesce(max(id), 0) FROM notices WHERE player_id = player) AS latest \
             FROM unnest(?) player",
        );
        self.pool.rows(select.bind(players)).await
    }
}
