//! Every open connection, and the sweep that ends those which hold a file or memory for nothing.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::activity::{Activity, Ending, State};
use super::reply_memory::ReplyMemory;

const SWEEP: Duration = Duration::from_millis(250);
/// How long a peer may take nothing of what it is sent.
const STALL: Duration = Duration::from_secs(30);
/// The same, while others need the file or the memory that it holds.
const STALL_WHEN_NEEDED: Duration = Duration::from_secs(10);
/// Gives a new connection the time to send its first request, or a request its body.
const LEAST_IDLE: Duration = Duration::from_secs(1);

pub(in crate::http) struct Connections {
    open: Mutex<HashMap<u64, Arc<Activity>>>,
    next_id: AtomicU64,
    /// The length of `open`, which every request reads.
    count: AtomicUsize,
    crowded_at: usize,
    stopping: CancellationToken,
    pub memory: ReplyMemory,
}

impl Connections {
    pub fn new(crowded_at: usize, stopping: CancellationToken) -> Self {
        let (open, next_id, count, memory) = Default::default();
        Self { open, next_id, count, crowded_at, stopping, memory }
    }

    fn open(&self) -> MutexGuard<'_, HashMap<u64, Arc<Activity>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, activity: Arc<Activity>) -> u64 {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        self.open().insert(id, activity);
        self.count.fetch_add(1, Ordering::Relaxed);
        id
    }

    pub(super) fn remove(&self, id: u64) {
        self.open().remove(&id);
        self.count.fetch_sub(1, Ordering::Relaxed);
    }

    fn excess(&self) -> usize {
        self.count.load(Ordering::Relaxed).saturating_sub(self.crowded_at)
    }

    /// Whether a connection may stay open for another request.
    pub fn may_keep_alive(&self) -> bool {
        self.excess() == 0 && !self.stopping.is_cancelled()
    }

    /// Runs until dropped.
    pub async fn keep_sweeping(&self) -> ! {
        while self.stopping.run_until_cancelled(sleep(SWEEP)).await.is_some() {
            self.cut_off_stalled(Instant::now());
            self.close_idle(Instant::now(), self.excess(), LEAST_IDLE);
        }
        loop {
            self.close_idle(Instant::now(), usize::MAX, Duration::ZERO);
            sleep(SWEEP / 10).await;
        }
    }

    fn cut_off_stalled(&self, now: Instant) {
        let (needs_files, needs_memory) = (self.excess() > 0, self.memory.is_short());
        for activity in self.open().values() {
            let mut state = activity.state();
            let is_needed = needs_files || (needs_memory && state.has_large_reply);
            if state.stalled_for(now) >= Some(if is_needed { STALL_WHEN_NEEDED } else { STALL }) {
                state.end(Ending::Now);
            }
        }
    }

    /// Closes up to `most` connections that are idle or withhold a body, the longest first.
    fn close_idle(&self, now: Instant, most: usize, least_idle: Duration) {
        if most == 0 {
            return;
        }
        let open = self.open();
        let spare = |state: &State| {
            let idle = state.idle_for(now).map(|time| (time, Ending::WhenIdle));
            let withheld = || state.awaiting_body_for(now).map(|time| (time, Ending::Now));
            // A server that is stopping answers the requests under way.
            idle.or_else(|| withheld().filter(|_| !self.stopping.is_cancelled()))
        };
        let mut idle: Vec<_> = open.values().filter_map(|one| Some((spare(&one.state())?, one))).collect();
        idle.retain(|&((time, _), _)| time >= least_idle);
        idle.sort_unstable_by_key(|&((time, _), _)| Reverse(time));
        for ((_, how), activity) in idle.into_iter().take(most) {
            activity.state().end(how);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_open<const COUNT: usize>(crowded_at: usize) -> (Connections, [Arc<Activity>; COUNT]) {
        let connections = Connections::new(crowded_at, CancellationToken::new());
        let open = std::array::from_fn(|_| Arc::new(Activity::new()));
        for activity in &open {
            connections.add(Arc::clone(activity));
        }
        (connections, open)
    }

    #[test]
    fn a_peer_is_cut_off_only_if_it_takes_nothing_for_long() {
        let (connections, [stalled, slow]) = with_open(10);
        let began = Instant::now();
        stalled.state().note_stall();
        slow.state().note_stall();
        slow.state().note_written();
        connections.cut_off_stalled(began + STALL / 2);
        assert!(stalled.state().ending.is_none());
        connections.cut_off_stalled(Instant::now() + STALL);
        assert!(stalled.state().ending == Some(Ending::Now) && slow.state().ending.is_none());
    }

    #[test]
    fn a_crowd_shortens_the_wait_and_spares_requests_under_way() {
        let (connections, [stalled, idle, busy]) = with_open(0);
        stalled.state().note_stall();
        let _request = busy.begin_request();
        let later = Instant::now() + STALL_WHEN_NEEDED;
        connections.cut_off_stalled(later);
        connections.close_idle(later, connections.excess(), LEAST_IDLE);
        let endings = [stalled, idle, Arc::clone(&busy)].map(|activity| activity.state().ending);
        assert!(endings == [Some(Ending::Now), Some(Ending::WhenIdle), None]);
    }
}
