//! A server's open connections. When PostgreSQL allows fewer than we may use, work queues for those that there are.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ::deadpool::managed::QueueMode;
use diesel::ConnectionError;
use diesel_async::pooled_connection::deadpool::{self, Object};
use diesel_async::pooled_connection::{AsyncDieselConnectionManager, ManagerConfig, RecyclingMethod};
use diesel_async::{AsyncPgConnection, SimpleAsyncConnection};
use futures_util::FutureExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use super::Connector;
use crate::store::StoreError;

/// After a connection was refused, its place stays empty for this long.
const REST_AFTER_REFUSAL: Duration = Duration::from_secs(1);
/// An idle connection is then closed, since another server may be short of one.
const LONGEST_IDLE: Duration = Duration::from_secs(60);
/// Every statement counts on this level, whatever the database's default is.
const READ_COMMITTED: &str = "SET default_transaction_isolation = 'read committed'";

pub(super) struct Connections {
    pool: deadpool::Pool<AsyncPgConnection>,
    places: Arc<Semaphore>,
    connector: Connector,
    /// When the latest write that is known to be durable began.
    durable: watch::Sender<Instant>,
}

pub(super) struct Borrowed {
    pub connection: Object<AsyncPgConnection>,
    _place: OwnedSemaphorePermit,
}

impl Connections {
    pub fn new(connector: &Connector, most: usize) -> anyhow::Result<Self> {
        let opener = connector.clone();
        let mut config = ManagerConfig::default();
        // The default pings at every checkout, which would double a command's round trips.
        config.recycling_method = RecyclingMethod::Fast;
        config.custom_setup = Box::new(move |_| open(opener.clone()).boxed());
        let pool = deadpool::Pool::builder(AsyncDieselConnectionManager::new_with_config("", config));
        Ok(Self {
            pool: pool.max_size(most).queue_mode(QueueMode::Lifo).build()?,
            places: Arc::new(Semaphore::new(most)),
            connector: connector.clone(),
            durable: watch::Sender::new(Instant::now()),
        })
    }

    pub fn idle(&self) -> usize {
        self.pool.status().available
    }

    /// Fails only if no connection is open and none can be opened.
    pub async fn borrow(&self) -> Result<Borrowed, StoreError> {
        loop {
            let place = Arc::clone(&self.places).acquire_owned().await.map_err(|_| StoreError::silence())?;
            match self.pool.get().await {
                Ok(connection) => return Ok(Borrowed { connection, _place: place }),
                Err(error) if self.pool.status().size == 0 => return Err(StoreError::Unavailable(error.to_string())),
                Err(_) => drop(tokio::spawn(tokio::time::sleep(REST_AFTER_REFUSAL).map(|()| drop(place)))),
            }
        }
    }

    pub fn note_durable_write(&self, began: Instant) {
        self.durable.send_replace(began);
        self.close_those_unused_for(LONGEST_IDLE);
    }

    /// Returns once all that has been committed by now is known to be on the standbys, if there are any.
    pub async fn await_durable_write(&self) {
        let now = Instant::now();
        self.durable.subscribe().wait_for(|&began| began > now).await.ok();
    }

    pub fn close_those_unused_for(&self, time: Duration) {
        self.pool.retain(|_, usage| usage.last_used() < time);
    }

    /// Hanging up is not enough: a backend that waits for a lock does not notice, and they would pile up.
    pub fn cancel_and_close(&self, borrowed: Borrowed) {
        let (connection, connector) = (Object::take(borrowed.connection), self.connector.clone());
        tokio::spawn(async move {
            connector.cancel(connection.cancel_token()).await;
            drop(connection);
        });
    }
}

impl Borrowed {
    pub fn close(self) {
        drop(Object::take(self.connection));
    }
}

async fn open(connector: Connector) -> Result<AsyncPgConnection, ConnectionError> {
    let (client, connection) = connector
        .connect()
        .await
        .map_err(|error| ConnectionError::BadConnection(format!("{:#}", anyhow::Error::from(error))))?;
    let mut connection = AsyncPgConnection::try_from_client_and_connection(client, connection).await?;
    connection.batch_execute(READ_COMMITTED).await.map_err(ConnectionError::CouldntSetupConfiguration)?;
    Ok(connection)
}
