//! `ludo-server repack`.

use anyhow::{Context, ensure};

use super::database::Database;
use crate::cli::progress::progress_bar;
use crate::store::{Codec, Repacked};

pub(super) fn run(undo: bool, database: &Database) -> anyhow::Result<()> {
    let codec = if undo { Codec::Gzip } else { Codec::Compact };
    database.with_store(async |store| {
        let not_migrated = "cannot choose how logs are packed; has a server of this release run on this database?";
        store.set_log_codec(codec).await.context(not_migrated)?;
        let (progress, mut done) = (progress_bar(store.count_packed_logs().await?), Repacked::default());
        while store.repack_next(codec, &mut done).await? {
            progress.set_position(done.seen);
        }
        progress.finish_and_clear();

        let [before, after] = [done.bytes_before, done.bytes_after].map(|bytes| bytes as f64 / 1e3);
        println!("Repacked {} of {} logs, from {before:.1} kB to {after:.1} kB.", done.rewritten, done.seen);
        if done.unfit > 0 {
            println!("Logs that do not fit the compact form, and stay gzipped: {}", done.unfit);
        }
        for (id, error) in &done.unreadable {
            println!("match {id}: {error}");
        }
        ensure!(
            done.unreadable.is_empty(),
            "logs that cannot be read, and are left as they are: {}",
            done.unreadable.len()
        );
        ensure!(store.log_codec().await? == codec, "another `repack` has gone the other way meanwhile; run this again");
        Ok(())
    })
}
