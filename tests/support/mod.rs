//! The real binary on a real PostgreSQL, with a database for each test.

#![allow(dead_code, unused_imports, reason = "each test crate uses a part")]

mod client;
mod database;
mod playing;
mod server;

use std::time::{Duration, Instant};

pub use client::{Client, Reply, encode};
pub use database::Database;
pub use playing::{Duel, first_choice, path_of};
pub use server::{Server, program};

/// Generous, since it only matters when a test is about to fail.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Asks until there is an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
