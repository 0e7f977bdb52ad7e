//! The same requests on a small and a large database, and what a finished match takes to store.

mod fill;
mod originals;
mod site;
pub mod upgrade;

use anyhow::{Result, ensure};

use crate::load::Latencies;
use crate::options::{Options, from_script};
use crate::postgres::Database;
use crate::report::{columns, heading, verdict};
use fill::fill;
use originals::Originals;
use site::{REQUESTS, Site};

const MOST_RATIO: f64 = 1.3;
const MOST_KB: f64 = 3.0;
/// Below this there are so few players that PostgreSQL scans them all, which would flatter the large database.
const LEAST_MATCHES: usize = 30_000;
/// Keeps the matches of the timed players to a quarter of the small database.
const MATCHES_A_TIMED_PAIR: usize = 200;

pub fn run(mut options: Options) -> Result<()> {
    let (small, large) = (options.count("--small", 100_000)?, options.count("--large", 1_000_000)?);
    let samples = options.count("--samples", 1000)?;
    let human_pace = options.switch("--human-pace");
    options.refuse_others()?;
    ensure!((LEAST_MATCHES..=large).contains(&small), "--small takes from {LEAST_MATCHES} up to --large");

    eprintln!("playing the matches to be cloned");
    let originals = Originals::play(
        &from_script("LUDO_SERVER_BIN")?,
        samples.div_ceil(2).min(small / MATCHES_A_TIMED_PAIR),
        human_pace,
    )?;
    let databases = [fill("small", &originals, small)?, fill("large", &originals, large)?];
    let open = |database| Site::open(database, &originals.pairs, samples);
    let mut sites = [open(&databases[0])?, open(&databases[1])?];

    heading("Growth", &format!("One request at a time: {samples} of each kind on each database, taking turns."));
    let [at_small, at_large] = [small, large].map(|size| format!("{size} matches, p50 ms"));
    columns(&["", &at_small, &at_large, "Ratio", "p99 ms", "Target", ""]);
    for (name, request) in REQUESTS {
        let mut times: [Latencies; 2] = Default::default();
        for sample in 0..samples {
            let first = fastrand::usize(..2);
            for side in [first, 1 - first] {
                times[side].0.push(request(&mut sites[side], sample)?);
            }
        }
        let [[before, after], [p99_before, p99_after]] =
            [50, 99].map(|percent| times.each_ref().map(|side| side.percentile_ms(percent)));
        let ratio = after / before;
        println!(
            "| {name} | {before:.3} | {after:.3} | {ratio:.2} | {p99_before:.1} → {p99_after:.1} | {MOST_RATIO} or less | {} |",
            verdict(ratio <= MOST_RATIO)
        );
    }
    print_storage(&databases[1])
}

/// The few rows of other matches in these tables are charged to the finished ones.
fn print_storage(database: &Database) -> Result<()> {
    let finished = database.count("matches WHERE status = 'finished'")? as f64;
    let kb = |size: String| -> Result<f64> { Ok(database.sql(&size)?.parse::<f64>()? / finished / 1e3) };
    columns(&["A finished classic match of two", "kB, with indexes", "Target", ""]);
    let mut total = 0.0;
    for table in ["matches", "packed_logs", "participants"] {
        let size = kb(format!("SELECT pg_total_relation_size('{table}')"))?;
        println!("| `{table}` | {size:.2} | | |");
        total += size;
    }
    println!("| In all | {total:.2} | under {MOST_KB} | {} |", verdict(total < MOST_KB));
    let whole = database.sql("SELECT pg_database_size(current_database())")?.parse::<f64>()? / 1e9;
    println!("\nThe large database takes {whole:.1} GB, with its players and running matches.");
    Ok(())
}
