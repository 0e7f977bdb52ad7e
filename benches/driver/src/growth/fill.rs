//! A database of any size, cloned from the originals by the scripts in `sql/`.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::originals::Originals;
use crate::load::in_parallel;
use crate::postgres::Database;
use crate::process::output_of;

pub const RUNNING_A_PAIR: usize = 6;
/// For the load alone.
const SETTINGS: &str = "-c work_mem=512MB -c maintenance_work_mem=512MB -c jit=off -c enable_mergejoin=off";

pub fn fill(name: &str, originals: &Originals, matches: usize) -> Result<Database> {
    eprintln!("cloning {matches} matches");
    let start = Instant::now();
    let database = Database::from_template(name, &originals.database.name)?;
    let run = |script: &str| {
        output_of(database.psql()?.env("PGOPTIONS", SETTINGS).args([
            format!("--set=matches={matches}"),
            format!("--set=running_a_pair={RUNNING_A_PAIR}"),
            format!("--file={}/src/growth/sql/{script}.sql", env!("CARGO_MANIFEST_DIR")),
        ]))
    };
    run("plan")?;
    in_parallel(&mut ["logs", "matches"], |script| run(script))?;
    run("finish")?;
    let stored = database.count("matches")?;
    ensure!(stored == matches, "{stored} matches were stored, and not {matches}");
    eprintln!("that took {:.0} s", start.elapsed().as_secs_f64());
    Ok(database)
}
