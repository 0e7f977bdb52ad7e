//! `ludo-server simulate`: plays many matches between bots and reports on them.

mod report;
mod settings;
mod statistics;
mod tally;
mod text;

use std::{
    io::{self, Write},
    time::Instant,
};

use indicatif::{ProgressBar, ProgressStyle};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use report::Report;
pub(crate) use settings::Args;
use settings::Settings;
use tally::Tally;

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let settings = Settings::try_from(args)?;
    let mut tally = Tally::default();
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
    let progress = progress_bar(settings.matches);
    let started = Instant::now();
    for index in 0..settings.matches {
        tally.play_match(&settings, index, &mut Xoshiro256PlusPlus::from_rng(&mut seeds))?;
        progress.inc(1);
    }
    progress.finish_and_clear();

    let report = Report::new(&settings, &tally, started.elapsed());
    let output = if settings.json { serde_json::to_string_pretty(&report)? + "\n" } else { report.to_string() };
    match io::stdout().write_all(output.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// A bar on standard error, drawn only if that is a terminal.
pub(super) fn progress_bar(matches: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} matches, {eta} left");
    ProgressBar::new(matches.into()).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
