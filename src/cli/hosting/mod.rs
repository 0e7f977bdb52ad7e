//! The commands that come with the server.

mod audit;
mod database;
mod mail_settings;
mod repack;
mod reset_password;
mod serve;
mod settings;
mod site_settings;
mod text;
mod verify;
mod webhook_settings;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use database::Location;
pub(super) use settings::Settings;

use super::backup::{self, Archive, Destination};
use crate::store::UNRATE_RUNNING_MATCHES;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Migrate the database and serve (the default)
    Serve(Box<Settings>),
    /// Check a saved replay with no server: the commitment, every die, every move, the places
    Verify {
        /// The replay; `-` or nothing for standard input
        file: Option<PathBuf>,
    },
    /// Check every match against its log, and every rating and total against the matches
    Audit(Location),
    /// Store the logs of ended matches compactly, also while servers run. Older releases cannot read them then
    Repack {
        /// Store them so that every release can read them, before going back to an older one
        #[arg(long)]
        undo: bool,
        #[command(flatten)]
        location: Location,
    },
    /// Give a player a new, random password, print it, and sign their devices out
    ResetPassword {
        /// The player's name
        name: String,
        #[command(flatten)]
        location: Location,
    },
    /// Write all of the server's data to a file, also while servers run
    Backup {
        /// The file to write; `-` for standard output
        file: PathBuf,
        #[command(flatten)]
        location: Location,
    },
    /// Load a backup into a database that no server has used, leaving unfinished matches unrated
    Restore {
        /// A file that `backup` wrote; `-` for standard input
        file: PathBuf,
        #[command(flatten)]
        location: Location,
    },
    /// Leave unfinished matches unrated, after the database was restored by other means
    AfterRestore(Location),
    /// Print the OpenAPI document
    Openapi,
}

pub(super) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(settings) => serve::run(*settings)?,
        Command::Verify { file } => verify::run(file.as_deref())?,
        Command::Audit(location) => audit::run(&location.attach()?)?,
        Command::Repack { undo, location } => repack::run(undo, &location.attach()?)?,
        Command::ResetPassword { name, location } => reset_password::run(&name, &location.attach()?)?,
        Command::Backup { file, location } => back_up(&file, &location)?,
        Command::Restore { file, location } => restore(&file, &location)?,
        Command::AfterRestore(location) => {
            let count = location.attach()?.with_store(async |store| Ok(store.unrate_running_matches().await?))?;
            println!("Unfinished matches that are now unrated: {count}");
        }
        Command::Openapi => std::io::stdout().write_all(crate::http::openapi_json()?.as_bytes())?,
    }
    Ok(())
}

fn back_up(file: &Path, location: &Location) -> anyhow::Result<()> {
    let destination = Destination::named(file)?;
    backup::dump(location.attach()?.url(), &destination)?;
    match destination {
        Destination::File(_) => println!("Wrote {}. It holds secrets: keep it private.", file.display()),
        _ => eprintln!("Wrote the backup. It holds secrets: keep it private."),
    }
    Ok(())
}

fn restore(file: &Path, location: &Location) -> anyhow::Result<()> {
    let archive = Archive::open(file)?;
    backup::restore(location.start()?.url(), &archive, UNRATE_RUNNING_MATCHES)?;
    println!("Restored {}. Unfinished matches are now unrated.", archive.name);
    if archive.foreign_tables > 0 {
        println!("Tables of other programs that were left out: {}. pg_restore can load them.", archive.foreign_tables);
    }
    Ok(())
}
