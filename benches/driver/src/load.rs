//! Many clients at once, each sending its next request as soon as the last is answered.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::table::Table;

#[derive(Default)]
pub struct Latencies(pub Vec<Duration>);

impl Latencies {
    pub fn percentile_ms(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_unstable();
        sorted.get(sorted.len() * percent / 100).map_or(f64::NAN, |latency| latency.as_secs_f64() * 1000.0)
    }
}

#[derive(Default)]
pub struct Throughput {
    pub commands: usize,
    pub seconds: f64,
    pub latencies: Latencies,
}

impl Throughput {
    pub fn rate(&self) -> f64 {
        self.commands as f64 / self.seconds
    }

    pub fn add(&mut self, more: Self) {
        self.commands += more.commands;
        self.seconds += more.seconds;
        self.latencies.0.extend(more.latencies.0);
    }
}

/// Does `work` for each client, on a thread of its own.
pub fn in_parallel<C: Send, T: Send>(clients: &mut [C], work: impl Fn(&mut C) -> Result<T> + Sync) -> Result<Vec<T>> {
    thread::scope(|scope| {
        let threads: Vec<_> = clients.iter_mut().map(|client| scope.spawn(|| work(client))).collect();
        threads.into_iter().map(|thread| thread.join().map_err(|_| anyhow!("a client panicked"))?).collect()
    })
}

/// Making and joining matches takes time here, and counts as no command.
pub fn play_for(tables: &mut [Table], seconds: usize) -> Result<Throughput> {
    tables.iter_mut().try_for_each(|table| table.connection.reopen())?;
    let start = Instant::now();
    let latencies = in_parallel(tables, |table| {
        let mut latencies = Vec::new();
        while start.elapsed().as_secs() < seconds as u64 {
            latencies.push(table.command()?);
        }
        Ok(latencies)
    })?;
    let (seconds, latencies) = (start.elapsed().as_secs_f64(), latencies.concat());
    Ok(Throughput { commands: latencies.len(), seconds, latencies: Latencies(latencies) })
}
