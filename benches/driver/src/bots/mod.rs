//! How well the bots play, how often `routine` autoplay asks, and whether the winning chances come true.

mod simulation;

use anyhow::{Context, Result};

use crate::options::Options;
use crate::report::{columns, heading, verdict};
use simulation::{Calibration, Estimate, Simulation};

const PRESETS: [&str; 10] =
    ["classic", "strict", "modern", "quick", "india", "pakistan", "denmark", "vietnam", "mensch", "mensch_six"];
const MOST_DECISION_MS: f64 = 2.0;
/// What counts as calibrated: the mean gap between the chance given and the share won.
const MOST_ERROR: f64 = 0.02;

enum Wins {
    AtLeast(f64),
    /// The whole interval must lie above it, or luck alone would meet this half the time.
    AboveShare,
}

struct Asking {
    most_asks: f64,
    least_stake: Option<f64>,
}

pub fn run(mut options: Options) -> Result<()> {
    let (matches, seed) = (options.count("--matches", 10_000)?, options.count("--seed", 1)?);
    let jobs = options.count("--jobs", 2)?;
    options.refuse_others()?;

    let modern = |bots, least| (Simulation::contest("modern", 4, bots), Wins::AtLeast(least));
    let mut contests = vec![
        modern(["strong", "random"], 0.82),
        modern(["casual", "random"], 0.75),
        modern(["strong", "casual"], 0.31),
    ];
    for preset in PRESETS {
        let players = if preset == "mensch_six" { 6 } else { 2 };
        contests.push((Simulation::contest(preset, players, ["strong", "casual"]), Wins::AboveShare));
    }
    let mut routines = vec![(Simulation::routine("classic", 2), Asking { most_asks: 12.0, least_stake: Some(0.6) })];
    for preset in ["classic", "modern", "pakistan"] {
        routines.push((Simulation::routine(preset, 4), Asking { most_asks: 15.0, least_stake: None }));
    }
    // The longest first, so that no core is left idle at the end.
    let all: Vec<_> = routines.iter().rev().map(|(run, _)| run).chain(contests.iter().map(|(run, _)| run)).collect();
    simulation::run_all(&all, jobs, matches, seed)?;

    heading("Bots", &format!("{matches} matches a row, seats rotated, seed {seed}. Intervals are 95%."));
    print_wins(&contests)?;
    print_decisions(&all)?;
    print_asks(&routines)?;
    print_calibration(&routines)
}

fn interval(Estimate { value, low, high }: Estimate, scale: f64) -> String {
    format!("{:.1} ({:.1}–{:.1})", value * scale, low * scale, high * scale)
}

fn print_wins(contests: &[(Simulation, Wins)]) -> Result<()> {
    columns(&["Match", "Bot", "Against", "Wins, %", "Target", ""]);
    for (run, target) in contests {
        let [bot, others] = run.bots;
        let wins = run.report()?.wins_by_bot.iter().find(|wins| wins.bot == bot).context("a bot did not play")?.wins;
        let share = 1.0 / run.players as f64;
        let (target, met) = match *target {
            Wins::AtLeast(least) => (format!("{:.0} or more", least * 100.0), wins.value >= least),
            Wins::AboveShare => (format!("interval above {:.0}", share * 100.0), wins.low > share),
        };
        let (wins, rivals) = (interval(wins, 100.0), run.players - 1);
        println!("| {} | `{bot}` | {rivals} `{others}` | {wins} | {target} | {} |", run.name(), verdict(met));
    }
    Ok(())
}

/// Not under autoplay, which leaves the bot only the hardest decisions.
fn print_decisions(all: &[&Simulation]) -> Result<()> {
    columns(&["A decision of `strong`", "Mean ms", "Target", ""]);
    for run in all.iter().filter(|run| run.bots == ["strong", "casual"]) {
        let ms = run.report()?.timing.microseconds_per_decision.get("strong").context("no decision was timed")? / 1e3;
        println!("| {} | {ms:.3} | under {MOST_DECISION_MS} | {} |", run.name(), verdict(ms < MOST_DECISION_MS));
    }
    Ok(())
}

fn print_asks(routines: &[(Simulation, Asking)]) -> Result<()> {
    columns(&["`routine` autoplay", "Asks a player", "Stake covered, %", "Target", ""]);
    for (run, Asking { most_asks, least_stake }) in routines {
        let asked = run.report()?.autoplay.as_ref().context("no asks were counted")?;
        let met = asked.asks.value <= *most_asks && least_stake.is_none_or(|least| asked.stake_covered >= least);
        let covering = least_stake.map(|least| format!(", covering {:.0} or more", least * 100.0)).unwrap_or_default();
        let (asks, stake) = (interval(asked.asks, 1.0), asked.stake_covered * 100.0);
        println!("| {} | {asks} | {stake:.1} | {most_asks} or fewer{covering} | {} |", run.name(), verdict(met));
    }
    Ok(())
}

fn print_calibration(routines: &[(Simulation, Asking)]) -> Result<()> {
    let names: Vec<_> = routines.iter().map(|(run, _)| run.name()).collect();
    let mut calibrations = Vec::new();
    for (run, _) in routines {
        calibrations.push(run.report()?.calibration.as_ref().context("no chances were predicted")?);
    }
    let row = |name: &str, cell: &dyn Fn(&Calibration) -> String| {
        println!("| {name} | {} |", calibrations.iter().map(|&each| cell(each)).collect::<Vec<_>>().join(" | "));
    };
    columns(&["Chance given → matches won, %"].into_iter().chain(names.iter().map(String::as_str)).collect::<Vec<_>>());
    for from in (0..100).step_by(10) {
        row(&format!("{from}–{}", from + 10), &|calibration| {
            let band = calibration.bands.iter().find(|band| (band.from * 100.0).round() == f64::from(from));
            band.map(|band| format!("{:.1} → {:.1}", band.predicted * 100.0, band.won * 100.0)).unwrap_or_default()
        });
    }
    row("Mean gap", &|calibration| format!("{:.2}", calibration.mean_error * 100.0));
    row(&format!("Target: under {}", MOST_ERROR * 100.0), &|calibration| {
        verdict(calibration.mean_error < MOST_ERROR).to_owned()
    });
    Ok(())
}
