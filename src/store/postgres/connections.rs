//! A server's open connections. When PostgreSQL allows fewer than we may use, work queues for those that there are.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ::deadpool::managed::QueueMode;
use diesel::ConnectionError;
use diesel_async::pooled_connection::deadpool::{self, Object};
use diesel_async::pooled_connection::{
    AsyncDieselConnectionManager, ManagerConfig, PoolableConnection, RecyclingMethod,
};
use diesel_async::{AsyncPgConnection, SimpleAsyncConnection};
use futures_util::FutureExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio_postgres::{AsyncMessage, Connection, Socket};

use super::Connector;
use super::stream::Stream;
use crate::store::StoreError;

/// After a connection was refused, its place stays empty for this long.
const REST_AFTER_REFUSAL: Duration = Duration::from_secs(1);
/// An idle connection is then closed, since another server may be short of one.
const LONGEST_IDLE: Duration = Duration::from_secs(60);
/// Every statement counts on this isolation level, and `drive` on warnings, whatever the database's defaults are.
const SETTINGS: &str = "SELECT set_config(name, wanted, false) FROM (VALUES \
    ('default_transaction_isolation', 'read committed'), ('client_min_messages', 'warning')) AS setting (name, wanted) \
    WHERE current_setting(name) NOT IN (wanted, 'notice')";
/// Where PostgreSQL's warning comes from, when a commit stops waiting for its standby. The text may be in any language.
const WAIT_FOR_STANDBY: &str = "SyncRepWaitForLSN";

pub(super) struct Connections {
    pool: deadpool::Pool<AsyncPgConnection>,
    /// A permit for each connection that may be in use. Those of refused connections are held back for a while.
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
    async fn await_durable_write(&self) {
        let now = Instant::now();
        self.durable.subscribe().wait_for(|&began| began > now).await.ok();
    }

    fn close_those_unused_for(&self, time: Duration) {
        self.pool.retain(|_, usage| usage.last_used() < time);
    }

    /// For a statement that was sent at `sent`, and that nobody waits for any more. It may be a commit that waits for a
    /// synchronous standby. Cancelling that would not undo it, but show it to readers while a failover can still lose it.
    /// So the connection stays borrowed until the statement ends, or is overdue while standbys answer.
    pub async fn wait_out(self: Arc<Self>, mut borrowed: Borrowed, sent: Instant, patience: Duration) {
        let is_stuck = async {
            tokio::time::sleep(patience.saturating_sub(sent.elapsed())).await;
            self.await_durable_write().await;
        };
        tokio::select! {
            // This is answered after the statement, or fails with the connection.
            _ = borrowed.connection.batch_execute("") => borrowed.close_if_broken(),
            () = is_stuck => self.cancel_and_close(borrowed),
        }
        if sent.elapsed() >= patience {
            // Those that have not been used since may lead to the same silence, and would each cost a request.
            self.close_those_unused_for(sent.elapsed());
        }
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
    /// As in a transaction that was left half-way, whose locks must not wait for the next borrower.
    fn close_if_broken(mut self) {
        if self.connection.is_broken() {
            self.close();
        }
    }

    pub fn close(self) {
        drop(Object::take(self.connection));
    }
}

async fn open(connector: Connector) -> Result<AsyncPgConnection, ConnectionError> {
    let (client, connection) = connector
        .connect()
        .await
        .map_err(|error| ConnectionError::BadConnection(format!("{:#}", anyhow::Error::from(error))))?;
    tokio::spawn(drive(connection));
    let mut connection = AsyncPgConnection::try_from(client).await?;
    connection.batch_execute(SETTINGS).await.map_err(ConnectionError::CouldntSetupConfiguration)?;
    Ok(connection)
}

/// If somebody cancels a commit's wait for its standby, PostgreSQL warns and then reports success. Hanging up between
/// the two makes the statement fail, so that it is not acknowledged.
async fn drive(mut connection: Connection<Socket, Stream>) {
    while let Some(Ok(message)) = std::future::poll_fn(|context| connection.poll_message(context)).await {
        if matches!(message, AsyncMessage::Notice(warning) if warning.routine() == Some(WAIT_FOR_STANDBY)) {
            return tracing::warn!("a commit's wait for the synchronous standby was cancelled");
        }
    }
}
