//! Requests under way, by address. Past a number they wait here and not for the database, where they would hold up
//! everybody's moves, and the server would take that for a fault of its own.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::problem::{Code, Problem};

const MOST: usize = 128;
const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub(super) struct UnderWay {
    on: bool,
    turns: Mutex<HashMap<IpAddr, Arc<Semaphore>>>,
}

impl UnderWay {
    pub fn new(on: bool) -> Self {
        Self { on, turns: Mutex::default() }
    }

    /// The request counts until the permit is dropped.
    pub async fn admit(&self, address: IpAddr) -> Result<Option<OwnedSemaphorePermit>, Problem> {
        if !self.on {
            return Ok(None);
        }
        let turns = Arc::clone(self.turns().entry(address).or_insert_with(|| Semaphore::new(MOST).into()));
        tokio::time::timeout(LONGEST_WAIT, turns.acquire_owned()).await.map(Result::ok).map_err(|_| {
            Code::RateLimited
                .because("too many requests from this address are under way")
                .with(|more| more.retry_after_seconds = 1)
        })
    }

    pub fn forget_idle(&self) {
        self.turns().retain(|_, turns| Arc::strong_count(turns) > 1);
    }

    fn turns(&self) -> MutexGuard<'_, HashMap<IpAddr, Arc<Semaphore>>> {
        self.turns.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
