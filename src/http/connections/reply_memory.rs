//! The memory that large replies may hold while their readers take them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

const MOST_BYTES: usize = 96_000_000;
/// Replies over `HUGE` stop here, so that a few slow readers of them leave room for the replays of usual matches.
const MOST_BYTES_FOR_HUGE: usize = 64_000_000;
const HUGE: usize = 1_000_000;

#[derive(Default)]
pub(in crate::http) struct ReplyMemory(Arc<AtomicUsize>);

/// Given back on drop.
pub(in crate::http) struct Room {
    held: Arc<AtomicUsize>,
    bytes: usize,
}

impl ReplyMemory {
    /// The last reply let in may pass the limit, so that none is too large ever to be sent.
    pub fn take(&self, bytes: usize) -> Option<Room> {
        let most = if bytes > HUGE { MOST_BYTES_FOR_HUGE } else { MOST_BYTES };
        self.0.try_update(Ordering::Relaxed, Ordering::Relaxed, |held| (held < most).then_some(held + bytes)).ok()?;
        Some(Room { held: Arc::clone(&self.0), bytes })
    }

    /// Whether some replies would be refused now.
    pub(super) fn is_short(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= MOST_BYTES_FOR_HUGE
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.held.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
