//! What a command costs late in a match against early, and how often it goes to the database.

mod round_trips;

use anyhow::Result;

use crate::load::{Latencies, in_parallel};
use crate::options::Options;
use crate::postgres::Database;
use crate::report::{columns, heading, verdict};
use crate::server::Server;
use crate::table::{ENDLESS, Table};

const EARLY: usize = 10;
const TOLERANCE: f64 = 0.2;

pub fn run(mut options: Options) -> Result<()> {
    let (late, matches) = (options.count("--event", 2000)?, options.count("--matches", 32)?);
    let commands = options.count("--commands", 50)?;
    options.refuse_others()?;

    let database = Database::create("depth")?;
    let server = Server::on(&database)?;
    eprintln!("playing {matches} matches up to event {late}");
    let mut sides = [played_to(late, matches, &server)?, played_to(EARLY, matches, &server)?];
    database.await_settled()?;
    // Or autovacuum would do it in the middle of the measurement.
    database.sql("VACUUM ANALYZE")?;
    let [late_times, early_times] = time_in_turns(&mut sides, commands)?;
    drop(server);

    heading(
        "Depth",
        &format!("One command at a time: {commands} in each of {matches} matches at either depth, taking turns."),
    );
    let (at_early, at_late) = (format!("From event {EARLY}, p50 ms"), format!("From event {late}, p50 ms"));
    columns(&["", &at_early, &at_late, "Ratio", "Target", ""]);
    for ((name, early), late) in ["A roll", "A move"].iter().zip(early_times).zip(late_times) {
        let (early, late) = (early.percentile_ms(50), late.percentile_ms(50));
        let (ratio, percent) = (late / early, TOLERANCE * 100.0);
        let verdict = verdict((ratio - 1.0).abs() <= TOLERANCE);
        println!("| {name} | {early:.3} | {late:.3} | {ratio:.2} | within {percent}% | {verdict} |");
    }
    round_trips::report(database, &mut sides[0][0], commands)
}

fn played_to(version: usize, matches: usize, server: &Server) -> Result<Vec<Table>> {
    let mut tables = Table::several(matches, server, ENDLESS)?;
    in_parallel(&mut tables, |table| table.play_to(version))?;
    Ok(tables)
}

/// For each side, the rolls and the moves. They are kept apart since only the end of a turn writes a notice.
fn time_in_turns(sides: &mut [Vec<Table>; 2], commands: usize) -> Result<[[Latencies; 2]; 2]> {
    let mut times: [[Latencies; 2]; 2] = Default::default();
    let mut turns = Vec::new();
    for (side, tables) in sides.iter_mut().enumerate() {
        tables.iter_mut().try_for_each(|table| table.connection.reopen())?;
        turns.extend(tables.iter_mut().map(|table| (side, table)));
    }
    for _ in 0..commands {
        fastrand::shuffle(&mut turns);
        for (side, Table { game, connection, players, .. }) in &mut turns {
            let kind = usize::from(game.must_move());
            times[*side][kind].0.push(game.command(connection, players)?);
        }
    }
    Ok(times)
}
