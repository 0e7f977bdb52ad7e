//! The connection pool, and the time limits that turn a database that is away into a prompt error.

use std::time::Duration;

use diesel::pg::Pg;
use diesel::{ConnectionError, QueryableByName};
use diesel_async::pooled_connection::deadpool::{Object, Pool};
use diesel_async::pooled_connection::{AsyncDieselConnectionManager, ManagerConfig, RecyclingMethod};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use futures_util::FutureExt;
use tokio::time::timeout;

use super::statement::Statement;
use super::{Connector, StoreError};

const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(3);
const WAIT_FOR_ANSWER: Duration = Duration::from_secs(4);

#[derive(Clone)]
pub(crate) struct Store {
    pool: Pool<AsyncPgConnection>,
    patience: Duration,
}

pub(crate) struct PoolUse {
    pub open: usize,
    pub idle: usize,
    pub waiting: usize,
}

impl Store {
    /// Connects only when first used.
    pub fn new(connector: &Connector, connections: usize) -> anyhow::Result<Self> {
        let connector = connector.clone();
        let mut config = ManagerConfig::default();
        // The default pings at every checkout, which would double a command's round trips.
        config.recycling_method = RecyclingMethod::Fast;
        config.custom_setup = Box::new(move |_| {
            let connector = connector.clone();
            async move {
                let (client, connection) = connector
                    .connect()
                    .await
                    .map_err(|error| ConnectionError::BadConnection(format!("{:#}", anyhow::Error::from(error))))?;
                AsyncPgConnection::try_from_client_and_connection(client, connection).await
            }
            .boxed()
        });
        let pool = Pool::builder(AsyncDieselConnectionManager::new_with_config("", config)).max_size(connections);
        Ok(Self { pool: pool.build()?, patience: WAIT_FOR_ANSWER })
    }

    /// For work that nobody waits on over HTTP.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    pub fn pool_use(&self) -> PoolUse {
        let status = self.pool.status();
        PoolUse { open: status.size, idle: status.available, waiting: status.waiting }
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        self.execute(Statement::new("SELECT FROM heartbeat")).await.map(drop)
    }

    pub(super) async fn run<T, E: Into<StoreError>>(
        &self,
        work: impl AsyncFnOnce(&mut AsyncPgConnection) -> Result<T, E>,
    ) -> Result<T, StoreError> {
        let mut connection = timeout(WAIT_FOR_CONNECTION, self.pool.get())
            .await
            .map_err(|_| StoreError::Unavailable("no connection came free in time".into()))?
            .map_err(|error| StoreError::Unavailable(error.to_string()))?;
        let result = match timeout(self.patience, work(&mut connection)).await {
            Ok(result) => result.map_err(Into::into),
            Err(_) => Err(StoreError::Unavailable("it did not answer in time".into())),
        };
        if matches!(result, Err(StoreError::Unavailable(_))) {
            // It may be stuck, or lead to a former primary.
            drop(Object::take(connection));
        }
        result
    }

    pub(super) async fn execute(&self, statement: Statement<'_>) -> Result<usize, StoreError> {
        self.run(async |db| statement.execute(db).await).await
    }

    pub(super) async fn rows<T>(&self, statement: Statement<'_>) -> Result<Vec<T>, StoreError>
    where
        T: QueryableByName<Pg> + Send + 'static,
    {
        self.run(async |db| statement.load(db).await).await
    }

    pub(super) async fn row<T>(&self, statement: Statement<'_>) -> Result<T, StoreError>
    where
        T: QueryableByName<Pg> + Send + 'static,
    {
        self.rows(statement).await?.pop().ok_or_else(|| diesel::NotFound.into())
    }
}
