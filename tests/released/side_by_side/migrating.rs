//! Moves on the old server while new ones migrate.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::{Release, assert_both_audit};
use crate::support::{Database, Duel, Server, race, wait_until};

/// Every command must be answered with 200, which one that waits for 4 s is not.
fn play_until(server: &Server, over: &AtomicBool) {
    let mut duel = Duel::of_guests(server, json!({}));
    while !over.load(Ordering::Relaxed) {
        duel.step();
        if duel.game["status"] == "finished" {
            duel = Duel::of_guests(server, json!({}));
        }
    }
}

/// Ends the play when dropped, also by a panic.
struct Whistle<'a>(&'a AtomicBool);

impl Drop for Whistle<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[test]
#[ignore = "needs the first release: run `scripts/test upgrade`"]
fn a_migration_that_waits_for_a_backup_lets_moves_through() {
    let url = Database::create().url;
    let (old, over) = (Release::First.serve(&url), AtomicBool::new(false));
    let new = std::thread::scope(|scope| {
        let _whistle = Whistle(&over);
        let mut backup = old.sql();
        backup.batch_execute("SET application_name = 'nightly-backup'; BEGIN; SELECT FROM heartbeat, matches").unwrap();
        scope.spawn(|| race(2, |_| play_until(&old, &over)));
        let starting = scope.spawn(|| race(2, |_| Release::Today.serve(&url)));

        let waiting = "SELECT virtualtransaction FROM pg_locks \
            WHERE NOT granted AND mode = 'AccessExclusiveLock' AND pg_backend_pid() = ANY (pg_blocking_pids(pid))";
        let mut tries: HashSet<String> = HashSet::new();
        wait_until("the migration has tried three times", || {
            tries.extend(backup.query(waiting, &[]).unwrap().iter().map(|row| row.get::<_, String>(0)));
            tries.len() >= 3
        });
        let commands = old.count("log_entries");
        wait_until("play goes on", || old.count("log_entries") > commands + 10);
        assert_eq!(old.count("__diesel_schema_migrations"), 1);
        drop(backup);
        starting.join().unwrap()
    });
    assert!(new.iter().any(|server| server.log().contains("nightly-backup")));
    assert_both_audit(&new[0]);
}
