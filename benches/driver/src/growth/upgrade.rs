//! An upgrade from the first release on a large database, while players move as fast as they can.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};

use super::fill::fill;
use super::originals::Originals;
use crate::load::{Latencies, in_parallel};
use crate::options::{Options, from_script};
use crate::postgres::Database;
use crate::report::{columns, heading, verdict};
use crate::server::Server;
use crate::table::{CLASSIC, Table};

/// Longer than this, and the servers take it for an outage.
const MOST_MS: f64 = 2000.0;
const NEW_SERVERS: usize = 2;
const STEADY: Duration = Duration::from_secs(10);
const VALID_INDEXES: &str = "pg_index JOIN pg_class ON oid = indrelid \
    WHERE relnamespace = 'public'::regnamespace AND relname <> 'timed_pairs' AND indisvalid";

pub fn run(mut options: Options) -> Result<()> {
    let (matches, connections) = (options.count("--matches", 1_000_000)?, options.count("--connections", 8)?);
    options.refuse_others()?;
    let first_release = from_script("FIRST_RELEASE_BIN")?;
    let indexes = {
        let new = Database::create("new")?;
        Server::on(&new)?;
        new.count(VALID_INDEXES)?
    };
    eprintln!("playing the matches to be cloned");
    let database = fill("upgraded", &Originals::play(&first_release, 1, false)?, matches)?;
    let old = Server::of_binary(&first_release, &database, &[])?;
    let mut tables = Table::several(connections, &old, CLASSIC)?;

    let conditions = format!(
        "{matches} matches. {connections} connections play on the first release, and {NEW_SERVERS} new servers start \
         at once. A command that fails ends the run."
    );
    heading("Upgrade", &conditions);
    columns(&["While", "Seconds", "Commands", "p50 ms", "p99 ms", "Longest ms", "Target", ""]);
    play_while("Nothing else happens", &mut tables, hold_steady)?;
    let start_all = || in_parallel(&mut [(); NEW_SERVERS], |()| Server::on(&database));
    let new = play_while("The new servers migrate and start", &mut tables, start_all)?;
    play_while("They build indexes", &mut tables, || {
        while database.count(VALID_INDEXES)? < indexes {
            sleep(Duration::from_millis(500));
        }
        Ok(())
    })?;
    ensure!(database.count("pg_index WHERE NOT indisvalid")? == 0, "an invalid index is left");

    move_to(&new[0], &mut tables)?;
    drop(old);
    let restart = || hold_steady().and_then(|()| Server::of_binary(&first_release, &database, &[]));
    let restarted = play_while("Play is on a new server, and the first release starts again", &mut tables, restart)?;
    move_to(&restarted, &mut tables)?;
    play_while("Play is back on the first release", &mut tables, hold_steady)
}

fn hold_steady() -> Result<()> {
    sleep(STEADY);
    Ok(())
}

fn move_to(server: &Server, tables: &mut [Table]) -> Result<()> {
    tables.iter_mut().try_for_each(|table| server.connect().map(|connection| table.connection = connection))
}

/// Prints a row on the commands that were sent during `step`.
fn play_while<T>(name: &str, tables: &mut [Table], step: impl FnOnce() -> Result<T>) -> Result<T> {
    let (start, over) = (Instant::now(), AtomicBool::new(false));
    let play = |table: &mut Table| {
        let mut latencies = Vec::new();
        while latencies.is_empty() || !over.load(Ordering::Relaxed) {
            // Timed from outside, so that a stall in making the next match counts too.
            let sent = Instant::now();
            table.command()?;
            latencies.push(sent.elapsed());
        }
        Ok(latencies)
    };
    let (outcome, played) = thread::scope(|scope| {
        let players = scope.spawn(|| in_parallel(tables, play));
        let outcome = step();
        over.store(true, Ordering::Relaxed);
        (outcome, players.join())
    });
    let (outcome, latencies) = (outcome?, Latencies(played.map_err(|_| anyhow!("a client panicked"))??.concat()));
    let [p50, p99] = [50, 99].map(|percent| latencies.percentile_ms(percent));
    let longest = latencies.0.iter().max().map_or(f64::NAN, |longest| longest.as_secs_f64() * 1000.0);
    println!(
        "| {name} | {:.1} | {} | {p50:.1} | {p99:.1} | {longest:.0} | under {MOST_MS} | {} |",
        start.elapsed().as_secs_f64(),
        latencies.0.len(),
        verdict(longest < MOST_MS)
    );
    Ok(outcome)
}
