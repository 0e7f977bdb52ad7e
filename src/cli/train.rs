//! `ludo-server train`: learns the weights of the strong bot.

use std::{fs, path::PathBuf};

use anyhow::Context;

use super::progress::progress_bar;
use crate::{bots::Training, engine::RULES_VERSION};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to write the weights. A build embeds src/bots/weights.bin; docs/bots.md has the command that reproduces it
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The latest rules to learn. With 1, the options of version 2 and the network for cowries stay untrained
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=i64::from(RULES_VERSION)))]
    rules_version: u32,
    /// How many matches of self-play to learn from; for version 2 the default is 40000
    #[arg(long, default_value_t = 60_000, default_value_if("rules_version", "2", "40000"))]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
    /// The same seed and number of matches give the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let cannot_write = || format!("cannot write {}", args.output.display());
    // Find out now rather than after minutes of work, and leave any old weights as they are until then.
    fs::File::options().create(true).append(true).open(&args.output).with_context(cannot_write)?;

    let training = Training { version: args.rules_version, seed: args.seed, matches: args.matches };
    let progress = progress_bar(args.matches.into());
    let weights = training.run(|| progress.inc(1));
    progress.finish_and_clear();
    fs::write(&args.output, weights).with_context(cannot_write)?;
    eprintln!("Learned from {} matches and wrote {}", args.matches, args.output.display());
    Ok(())
}
