//! Round trips to the database for each command. With the database far enough away, its time gives their number.

use std::time::Duration;

use anyhow::Result;

use crate::distance;
use crate::postgres::Database;
use crate::report::{columns, verdict};
use crate::server::Server;
use crate::table::{CLASSIC, Table};

const MOST: u128 = 2;
/// Far longer than all else that a command does.
const ROUND_TRIP: Duration = Duration::from_millis(50);

pub fn report(database: Database, late: &mut Table, late_commands: usize) -> Result<()> {
    let server = Server::on(&distance::to(database, ROUND_TRIP)?)?;
    let (mut table, mut whole) = (Table::open(&server, CLASSIC)?, Vec::new());
    while !table.game.is_over() {
        whole.push(count(&mut table)?);
    }
    late.connection = server.connect()?;
    let late_name = format!("From event {}", late.game.version);
    let deep = (0..late_commands).map(|_| count(late)).collect::<Result<_>>()?;

    // A connection prepares each statement the first time that it needs it, so a few commands take more.
    columns(&["Round trips a command", "Commands", "Median", "Commands with more", "Most", "Target", ""]);
    for (name, mut counts) in [("A whole classic match".to_owned(), whole), (late_name, deep)] {
        counts.sort_unstable();
        let (commands, median, most) = (counts.len(), counts[counts.len() / 2], counts[counts.len() - 1]);
        let more = counts.iter().filter(|&&count| count > median).count();
        println!(
            "| {name} | {commands} | {median} | {more} | {most} | {MOST} or fewer | {} |",
            verdict(median <= MOST)
        );
    }
    Ok(())
}

fn count(table: &mut Table) -> Result<u128> {
    Ok(table.game.command(&mut table.connection, &table.players)?.as_micros() / ROUND_TRIP.as_micros())
}
