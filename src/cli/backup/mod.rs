//! Backup and restore, through PostgreSQL's own programs.
//!
//! A backup is an archive of `pg_dump`. A restore takes only the rows from it, and makes their tables with the
//! migrations that the archive names. So it depends on no schema, role or extension of the database that was backed up.

mod archive;
mod client;
mod dump;
mod restore;
mod rows;
mod selection;

pub(super) use archive::Archive;
pub(super) use dump::{Destination, dump};
pub(super) use restore::restore;
