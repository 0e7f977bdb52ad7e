//! The connection pool, and the time limits that turn a database that is away into a prompt error.

use std::time::Duration;

use diesel::pg::Pg;
use diesel::{ConnectionError, QueryableByName};
use diesel_async::pooled_connection::deadpool::{self, Object};
use diesel_async::pooled_connection::{AsyncDieselConnectionManager, ManagerConfig, RecyclingMethod};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use futures_util::FutureExt;
use tokio::time::timeout;

use super::{Connector, Statement};
use crate::store::StoreError;

const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(in crate::store) struct Pool {
    pool: deadpool::Pool<AsyncPgConnection>,
    connector: Connector,
    patience: Duration,
}

pub(crate) struct PoolUse {
    pub open: usize,
    pub idle: usize,
    pub waiting: usize,
}

impl Pool {
    pub fn new(connector: &Connector, connections: usize, patience: Duration) -> anyhow::Result<Self> {
        let opener = connector.clone();
        let mut config = ManagerConfig::default();
        // The default pings at every checkout, which would double a command's round trips.
        config.recycling_method = RecyclingMethod::Fast;
        config.custom_setup = Box::new(move |_| {
            let connector = opener.clone();
            async move {
                let (client, connection) = connector
                    .connect()
                    .await
                    .map_err(|error| ConnectionError::BadConnection(format!("{:#}", anyhow::Error::from(error))))?;
                AsyncPgConnection::try_from_client_and_connection(client, connection).await
            }
            .boxed()
        });
        let pool =
            deadpool::Pool::builder(AsyncDieselConnectionManager::new_with_config("", config)).max_size(connections);
        Ok(Self { pool: pool.build()?, connector: connector.clone(), patience })
    }

    pub fn longest_wait(&self) -> Duration {
        WAIT_FOR_CONNECTION + self.patience
    }

    pub fn usage(&self) -> PoolUse {
        let status = self.pool.status();
        PoolUse { open: status.size, idle: status.available, waiting: status.waiting }
    }

    pub async fn run<T, E: Into<StoreError>>(
        &self,
        work: impl AsyncFnOnce(&mut AsyncPgConnection) -> Result<T, E>,
    ) -> Result<T, StoreError> {
        let mut connection = timeout(WAIT_FOR_CONNECTION, self.pool.get())
            .await
            .map_err(|_| StoreError::Unavailable("no connection came free in time".into()))?
            .map_err(|error| StoreError::Unavailable(error.to_string()))?;
        let result = match timeout(self.patience, work(&mut connection)).await {
            Ok(result) => result.map_err(Into::into),
            Err(_) => Err(StoreError::silence()),
        };
        if matches!(result, Err(StoreError::Unavailable(_))) {
            // It may be stuck, or lead to a former primary. Hanging up is not enough: a backend that waits for a lock
            // does not notice, and they would pile up until PostgreSQL took no more.
            let (connection, connector) = (Object::take(connection), self.connector.clone());
            tokio::spawn(async move {
                connector.cancel(connection.cancel_token()).await;
                drop(connection);
            });
        }
        result
    }

    pub async fn execute(&self, statement: Statement<'_>) -> Result<usize, StoreError> {
        self.run(async |db| statement.execute(db).await).await
    }

    pub async fn rows<T>(&self, statement: Statement<'_>) -> Result<Vec<T>, StoreError>
    where
        T: QueryableByName<Pg> + Send + 'static,
    {
        self.run(async |db| statement.load(db).await).await
    }

    pub async fn row<T>(&self, statement: Statement<'_>) -> Result<T, StoreError>
    where
        T: QueryableByName<Pg> + Send + 'static,
    {
        self.rows(statement).await?.pop().ok_or_else(|| diesel::NotFound.into())
    }
}
