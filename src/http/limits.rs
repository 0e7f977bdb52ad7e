//! Rates, and open streams. Each server counts for itself. `docs/limits.md` states these numbers.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::problem::{Code, Problem};
use crate::game::PlayerId;

const STREAMS_A_PLAYER: u32 = 50;
const STREAMS_AN_ADDRESS: u32 = 500;

pub(super) struct Rate<K: Hash + Eq + Clone> {
    limiter: Option<DefaultKeyedRateLimiter<K>>,
    what: &'static str,
}

impl<K: Hash + Eq + Clone> Rate<K> {
    /// `burst` at once, then one every `pause_ms`.
    fn new(on: bool, burst: u32, pause_ms: u64, what: &'static str) -> Self {
        let quota = Quota::with_period(Duration::from_millis(pause_ms)).zip(NonZeroU32::new(burst)).filter(|_| on);
        Self { limiter: quota.map(|(quota, burst)| RateLimiter::keyed(quota.allow_burst(burst))), what }
    }

    pub fn spend(&self, key: &K) -> Result<(), Problem> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        limiter.check_key(key).map_err(|refusal| {
            let wait = refusal.wait_time_from(limiter.clock().now());
            Code::RateLimited
                .because(format!("too many {}", self.what))
                .with(|more| more.retry_after_seconds = wait.as_secs() + 1)
        })
    }

    fn forget_idle(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// Whose allowance a stream counts against.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reader {
    Player(PlayerId),
    Address(IpAddr),
}

pub(crate) struct Limits {
    on: bool,
    pub(super) by_address: Rate<IpAddr>,
    pub(super) by_player: Rate<PlayerId>,
    pub(super) sign_ups: Rate<IpAddr>,
    pub(super) new_matches: Rate<PlayerId>,
    guesses_from_address: Rate<IpAddr>,
    guesses_from_address_at_name: Rate<(IpAddr, String)>,
    guesses_at_name: Rate<String>,
    streams: Mutex<HashMap<Reader, u32>>,
}

impl Limits {
    pub fn new(on: bool) -> Self {
        Self {
            on,
            by_address: Rate::new(on, 4000, 5, "requests from this address"),
            by_player: Rate::new(on, 1500, 20, "requests from this player"),
            sign_ups: Rate::new(on, 100, 10_000, "new accounts from this address"),
            new_matches: Rate::new(on, 300, 1000, "new matches from this player"),
            guesses_from_address: Rate::new(on, 100, 1000, "password attempts from this address"),
            guesses_from_address_at_name: Rate::new(on, 10, 30_000, "password attempts for this name"),
            guesses_at_name: Rate::new(on, 100, 6000, "password attempts for this name"),
            streams: Mutex::default(),
        }
    }

    /// The narrower limits come first, so that one guesser cannot use up the allowance of the name's owner.
    pub(super) fn spend_password_attempt(&self, address: IpAddr, name_key: &str) -> Result<(), Problem> {
        self.guesses_from_address_at_name.spend(&(address, name_key.to_owned()))?;
        self.guesses_from_address.spend(&address)?;
        self.guesses_at_name.spend(&name_key.to_owned())
    }

    pub(super) fn open_stream(self: &Arc<Self>, reader: Reader) -> Result<StreamSlot, Problem> {
        let (most, whose) = match reader {
            Reader::Player(_) => (STREAMS_A_PLAYER, "player"),
            Reader::Address(_) => (STREAMS_AN_ADDRESS, "address"),
        };
        let mut streams = self.streams.lock().unwrap_or_else(PoisonError::into_inner);
        let open = streams.entry(reader).or_default();
        if self.on && *open >= most {
            let detail = format!("this {whose} has {most} streams open, which is the most");
            return Err(Code::RateLimited.because(detail).with(|more| more.retry_after_seconds = 15));
        }
        *open += 1;
        Ok(StreamSlot { limits: Arc::clone(self), reader })
    }

    /// Runs until dropped.
    pub async fn keep_tidy(&self) {
        loop {
            tokio::time::sleep(Duration::from_secs(60)).await;
            [&self.by_address, &self.sign_ups, &self.guesses_from_address].into_iter().for_each(Rate::forget_idle);
            [&self.by_player, &self.new_matches].into_iter().for_each(Rate::forget_idle);
            self.guesses_from_address_at_name.forget_idle();
            self.guesses_at_name.forget_idle();
        }
    }
}

pub(super) struct StreamSlot {
    limits: Arc<Limits>,
    reader: Reader,
}

impl Drop for StreamSlot {
    fn drop(&mut self) {
        let mut streams = self.limits.streams.lock().unwrap_or_else(PoisonError::into_inner);
        match streams.get_mut(&self.reader) {
            Some(open) if *open > 1 => *open -= 1,
            _ => drop(streams.remove(&self.reader)),
        }
    }
}
