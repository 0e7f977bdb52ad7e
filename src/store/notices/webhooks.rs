//! Webhooks and their pending deliveries.

use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{self, Double, Integer, Text};
use diesel_async::{AsyncConnection, RunQueryDsl};
use uuid::Uuid;

use crate::game::PlayerId;
use crate::store::players::lock_records;
use crate::store::postgres::Statement;
use crate::store::schema::{deliveries, webhooks};
use crate::store::{Store, StoreError};

#[derive(Queryable, Selectable)]
#[diesel(table_name = webhooks)]
pub(crate) struct Webhook {
    pub id: Uuid,
    pub url: String,
    pub created_at: DateTime<Utc>,
}

#[derive(QueryableByName)]
pub(crate) struct Delivery {
    #[diesel(sql_type = sql_types::Uuid)]
    pub id: Uuid,
    #[diesel(sql_type = Text)]
    pub url: String,
    /// With the port.
    #[diesel(sql_type = Text)]
    pub host: String,
    #[diesel(sql_type = Text)]
    pub secret: String,
    #[diesel(sql_type = Text)]
    pub body: String,
    /// This one included.
    #[diesel(sql_type = Integer)]
    pub attempts: i32,
    #[diesel(sql_type = Double)]
    pub age_seconds: f64,
    #[diesel(sql_type = Double)]
    pub lag_seconds: f64,
}

impl Store {
    /// None if the player has `most` already. A URL sent again keeps its webhook, with the new secret.
    pub async fn add_webhook(
        &self,
        player: PlayerId,
        url: &str,
        secret: &str,
        most: i64,
    ) -> Result<Option<Webhook>, StoreError> {
        let others = webhooks::table.filter(webhooks::player_id.eq(player.0).and(webhooks::url.ne(url)));
        let upsert = diesel::insert_into(webhooks::table)
            .values((
                webhooks::id.eq(Uuid::new_v4()),
                webhooks::player_id.eq(player.0),
                webhooks::url.eq(url),
                webhooks::secret.eq(secret),
            ))
            .on_conflict((webhooks::player_id, webhooks::url))
            .do_update()
            .set(webhooks::secret.eq(secret))
            .returning(Webhook::as_returning());
        self.pool
            .run(async |db| {
                db.transaction(async |db| {
                    lock_records(db, vec![player]).await?;
                    if others.count().get_result::<i64>(db).await? >= most {
                        return Ok(None);
                    }
                    upsert.get_result(db).await.map(Some)
                })
                .await
            })
            .await
    }

    pub async fn webhooks_of(&self, player: PlayerId) -> Result<Vec<Webhook>, StoreError> {
        let select = webhooks::table.filter(webhooks::player_id.eq(player.0)).order(webhooks::created_at.desc());
        self.pool.run(async |db| select.select(Webhook::as_select()).load(db).await).await
    }

    pub async fn remove_webhook(&self, player: PlayerId, id: Uuid) -> Result<bool, StoreError> {
        let delete = diesel::delete(webhooks::table.find(id).filter(webhooks::player_id.eq(player.0)));
        Ok(self.pool.run(async |db| delete.execute(db).await).await? == 1)
    }

    /// The claim outlasts an attempt, and lapses if this server dies during one.
    pub async fn claim_deliveries(&self, limit: usize, busy_hosts: Vec<String>) -> Result<Vec<Delivery>, StoreError> {
        let claim = Statement::new(
            "WITH due AS (SELECT id, due_at FROM deliveries WHERE due_at <= now() \
                          AND (SELECT split_part(url, '/', 3) FROM webhooks WHERE id = webhook_id) <> ALL (?) \
                          ORDER BY due_at LIMIT ? FOR UPDATE SKIP LOCKED) \
             UPDATE deliveries d SET due_at = now() + interval '20 seconds', attempts = attempts + 1 \
             FROM due, webhooks w WHERE d.id = due.id AND w.id = d.webhook_id \
             RETURNING d.id, w.url, split_part(w.url, '/', 3) AS host, w.secret, d.body, d.attempts, \
                       extract(epoch FROM now() - d.created_at)::float8 AS age_seconds, \
                       extract(epoch FROM now() - due.due_at)::float8 AS lag_seconds",
        );
        self.pool.rows(claim.bind(busy_hosts).bind(limit as i64)).await
    }

    pub async fn retry_delivery(&self, id: Uuid, in_seconds: f64) -> Result<(), StoreError> {
        let update = Statement::new("UPDATE deliveries SET due_at = now() + make_interval(secs => ?) WHERE id = ?");
        self.pool.execute(update.bind(in_seconds).bind(id)).await.map(drop)
    }

    pub async fn end_delivery(&self, id: Uuid) -> Result<(), StoreError> {
        self.pool.run(async |db| diesel::delete(deliveries::table.find(id)).execute(db).await).await.map(drop)
    }
}
