//! What one connection is doing, and the means to end it from outside.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// Close in the usual way, unless a request comes first.
    WhenIdle,
    /// Drop whatever is unsent.
    Now,
}

pub(super) struct State {
    /// Requests whose replies are still being made or handed over.
    requests: usize,
    pub has_large_reply: bool,
    quiet_since: Instant,
    /// Since when the peer has taken nothing of what there is to send.
    stalled_since: Option<Instant>,
    awaits_body_since: Option<Instant>,
    pub ending: Option<Ending>,
    /// Wakes the connection's task.
    pub waker: Waker,
}

impl State {
    pub fn idle_for(&self, now: Instant) -> Option<Duration> {
        self.is_idle().then(|| now.saturating_duration_since(self.quiet_since))
    }

    pub fn is_idle(&self) -> bool {
        self.requests == 0 && self.stalled_since.is_none()
    }

    pub fn stalled_for(&self, now: Instant) -> Option<Duration> {
        self.stalled_since.map(|since| now.saturating_duration_since(since))
    }

    pub fn awaiting_body_for(&self, now: Instant) -> Option<Duration> {
        self.awaits_body_since.map(|since| now.saturating_duration_since(since))
    }

    pub fn note_stall(&mut self) {
        self.stalled_since.get_or_insert_with(Instant::now);
    }

    /// Bytes came or went, so the connection is in use after all.
    pub fn note_traffic(&mut self) {
        self.quiet_since = Instant::now();
        self.ending.take_if(|ending| *ending == Ending::WhenIdle);
    }

    pub fn note_written(&mut self) {
        self.stalled_since = None;
        self.note_traffic();
    }

    pub fn end(&mut self, how: Ending) {
        self.ending = Some(how);
        self.waker.wake_by_ref();
    }
}

pub(in crate::http) struct Activity(Mutex<State>);

impl Activity {
    pub fn new() -> Self {
        Self(Mutex::new(State {
            requests: 0,
            has_large_reply: false,
            quiet_since: Instant::now(),
            stalled_since: None,
            awaits_body_since: None,
            ending: None,
            waker: Waker::noop().clone(),
        }))
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// While a request's body arrives, its connection may be ended to make room.
    pub async fn while_awaiting_body<T>(&self, reading: impl Future<Output = T>) -> T {
        self.state().awaits_body_since = Some(Instant::now());
        let read = reading.await;
        self.state().awaits_body_since = None;
        read
    }

    pub fn begin_request(self: &Arc<Self>) -> Busy {
        self.state().requests += 1;
        Busy(Arc::clone(self))
    }
}

/// Keeps a connection from counting as idle.
pub(in crate::http) struct Busy(Arc<Activity>);

impl Busy {
    pub fn note_large_reply(&self) {
        self.0.state().has_large_reply = true;
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        let mut state = self.0.state();
        state.requests -= 1;
        state.has_large_reply = false;
    }
}
