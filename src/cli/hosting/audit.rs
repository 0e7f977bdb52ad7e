//! `ludo-server audit`.

use anyhow::{Context, ensure};
use uuid::Uuid;

use super::database::Database;
use crate::audit::Audit;
use crate::cli::progress::progress_bar;

pub(super) fn run(database: &Database) -> anyhow::Result<()> {
    database.with_connector(async |connector| {
        let mut view = connector.frozen_view().await.context("cannot connect to the database")?;
        let matches = view.count_matches().await?;
        let progress = progress_bar(matches);
        let (mut audit, mut faults, mut players) = (Audit::default(), 0, 0);
        let mut report = |subject: &str, id: Uuid, outcome: Result<(), String>| {
            if let Err(fault) = outcome {
                faults += 1;
                progress.suspend(|| println!("{subject} {id}: {fault}"));
            }
        };

        let mut after = Uuid::nil();
        while let page = view.matches_after(after).await?
            && !page.is_empty()
        {
            for evidence in page {
                after = evidence.id().0;
                report("match", after, audit.check_match(evidence));
                progress.inc(1);
            }
        }
        after = Uuid::nil();
        while let page = view.records_after(after).await?
            && !page.is_empty()
        {
            for record in page {
                after = record.player.id.0;
                report("player", after, audit.check_record(&record));
                players += 1;
            }
        }
        progress.finish_and_clear();
        ensure!(faults == 0, "faults found: {faults}, in {matches} matches and {players} players");
        println!("OK: {matches} matches and {players} players, with no fault.");
        Ok(())
    })
}
