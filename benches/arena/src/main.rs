//! Measures `strong` against perfect play, and against another build of itself.

#[path = "../../../src/bots/mod.rs"]
mod bots;
mod contest;
#[path = "../../../src/engine/mod.rs"]
mod engine;
mod loss;
mod player;
mod solver;
#[expect(dead_code, reason = "only `Mean` is needed")]
#[path = "../../../src/cli/simulate/statistics.rs"]
mod statistics;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Parser, Subcommand};
use serde_json::{Value, json};

use contest::Contest;
use engine::{Preset, Rules};
use player::{Player, Remote, Strong};
use statistics::Mean;

#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    task: Task,
    /// This program, built from the source of another release
    #[arg(long, global = true, default_value = "released")]
    released: PathBuf,
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
}

#[derive(Subcommand)]
enum Task {
    /// The winning chance that each build gives away in games that can be solved
    Perfect {
        #[arg(long, default_value_t = 10_000)]
        matches: u32,
    },
    /// One side of this build against the other build in every other seat
    Contest {
        #[arg(long, default_value_t = 1000)]
        matches: u32,
        /// Such as classic:2 or pachisi:4:teams. The default is every preset, at two seats and at a full table
        #[arg(long, value_delimiter = ',')]
        tables: Vec<String>,
    },
    /// Answers positions on standard input with the moves of `strong`
    Answer,
}

fn main() -> Result<()> {
    let Args { task, released, seed } = Args::parse();
    match task {
        Task::Perfect { matches } => print_losses(&released, matches, seed),
        Task::Contest { matches, tables } if tables.is_empty() => {
            print_contests(&released, &all_tables(), matches, seed)
        }
        Task::Contest { matches, tables } => print_contests(&released, &tables, matches, seed),
        Task::Answer => player::answer(),
    }
}

fn print_losses(released: &Path, matches: u32, seed: u64) -> Result<()> {
    println!(
        "\nPoints of winning chance given away to perfect play; {matches} matches, seed {seed}. Intervals are 95%.\n"
    );
    println!("| Rules | Positions solved | This build | Released |\n|---|--:|--:|--:|");
    for written in [json!("quick"), json!({"preset": "classic", "tokens": 2})] {
        let rules = Rules::from_json(&written)?;
        let solution = solver::solve(&rules)?;
        let loss = |player: &mut dyn Player| loss::of(player, &solution, matches, seed).map(|lost| percent(&lost, 2));
        let (ours, theirs) = (loss(&mut Strong(rules))?, loss(&mut Remote::start(released, &written)?)?);
        println!("| `{written}` | {} | {ours} | {theirs} |", solution.positions());
    }
    Ok(())
}

fn all_tables() -> Vec<String> {
    let tables = |preset: &Preset| [2, preset.rules().board.arms()].map(|seats| format!("{}:{seats}", preset.name()));
    let in_teams = ["classic:4", "parchis:4", "pachisi:4", "parques:4"].map(|table| format!("{table}:teams"));
    Preset::all().iter().flat_map(tables).chain(in_teams).collect()
}

fn print_contests(released: &Path, tables: &[String], matches: u32, seed: u64) -> Result<()> {
    println!("\nOne side of this build against the released one; seats rotated, seed {seed}. Intervals are 95%.\n");
    println!(
        "| Table | Matches | An even share, % | Wins, % | Less luck, % | Mean ms a decision |\n|---|--:|--:|--:|--:|--:|"
    );
    for table in tables {
        let mut parts = table.split(':');
        let (preset, players) = (parts.next(), parts.next().unwrap_or("2").parse::<u8>()?);
        let written: Value = json!({"preset": preset, "teams": parts.next() == Some("teams")});
        let contest = Contest { rules: Rules::from_json(&written)?, players };
        // A larger table takes far longer, and the lead of one seat in many is easier to see.
        let matches = if players == 2 { matches } else { matches.div_ceil(players.into()) };
        let score = contest.play(&mut Remote::start(released, &written)?, matches, seed)?;
        let (even, ms) = (100.0 / f64::from(contest.sides()), score.decision.as_secs_f64() * 1e3);
        let [wins, less_luck] = [&score.wins, &score.less_luck].map(|share| percent(share, 1));
        println!("| {table} | {matches} | {even:.1} | {wins} | {less_luck} | {ms:.2} |");
    }
    Ok(())
}

/// With its 95% interval.
fn percent(shares: &Mean, digits: usize) -> String {
    let estimate = shares.estimate();
    let [mean, low, high] = [estimate.value, estimate.low, estimate.high].map(|share| 100.0 * share);
    format!("{mean:.digits$} ({low:.digits$}–{high:.digits$})")
}
