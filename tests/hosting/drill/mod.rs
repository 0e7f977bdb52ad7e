//! The fault drill: matches are played through two servers while they and their database die, or half break.
//! `DRILL_SEED` fixes the faults and the players' choices, and `DRILL_FAULTS` their number. Dice and timing vary.
//! `DRILL_CLOCK` is the seconds a turn at the tables where a timeout loses. From 15 on those are rated.

mod faults;
mod site;
mod table;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::support::{Server, items, setting, verify};
use faults::Fault;
use site::Site;
use table::{Record, Table};

const TABLES: u64 = 6;

/// Tells the players to finish, also if the faults end in a panic.
struct Whistle<'a>(&'a AtomicBool);

impl Drop for Whistle<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::SeqCst);
    }
}

#[test]
fn nothing_acknowledged_is_lost_or_doubled_and_nobody_loses_on_time() {
    let (seed, faults) = (setting("DRILL_SEED", 1), setting("DRILL_FAULTS", 17) as usize);
    let mut rng = Rng::seed_from_u64(seed);
    let mut plan: Vec<_> = Fault::in_turn().take(faults).collect();
    plan.shuffle(&mut rng);

    let (mut site, clock) = (Site::start(), setting("DRILL_CLOCK", 6));
    let tables: Vec<_> = (0..TABLES).map(|number| Table::new(&site, number, clock, Rng::from_rng(&mut rng))).collect();
    let over = AtomicBool::new(false);
    let played: Vec<(Table, Vec<Record>)> = thread::scope(|scope| {
        let whistle = Whistle(&over);
        let playing: Vec<_> = tables.into_iter().map(|table| scope.spawn(|| table.play_until(&over))).collect();
        for fault in plan {
            thread::sleep(Duration::from_millis(rng.random_range(300..1200)));
            println!("{fault:?}");
            site.suffer(fault, Duration::from_secs(clock + 2), &mut rng);
        }
        drop(whistle);
        playing.into_iter().map(|table| table.join().unwrap()).collect()
    });

    let server = site.calm_server();
    server.await_settled();
    let records: Vec<_> = played.iter().flat_map(|(_, records)| records).collect();
    records.iter().for_each(|record| check_match(&server, record));
    assert_eq!(server.count("matches"), records.len() as i64, "a repeated request made a second match");
    for (table, records) in &played {
        for name in table.names() {
            let profile = server.anonymous().get(&format!("/v1/players/{name}")).expect(200);
            assert_eq!(profile["totals"]["matches"], records.len());
            assert_eq!(profile["rating"]["matches"].as_u64(), table.is_rated().then_some(records.len() as u64));
        }
    }
    server.audit();

    let commands: usize = records.iter().map(|record| record.acknowledged.len()).sum();
    let unanswered: usize = played.iter().map(|(table, _)| table.unanswered).sum();
    assert!(unanswered > 0, "no fault reached a player");
    println!(
        "seed {seed}: {faults} faults, {} matches, {commands} commands, {unanswered} tries with no answer or a 503",
        records.len()
    );
}

fn check_match(server: &Server, record: &Record) {
    let replay = server.anonymous().get(&record.path.replace("matches", "replays")).expect(200);
    let log = items(&replay["events"]);
    for event in record.acknowledged.iter().flat_map(items) {
        assert_eq!(log[event["seq"].as_u64().unwrap() as usize - 1], *event, "{}", record.path);
    }
    let by_players: Vec<&Value> = log.iter().filter(|event| event["by"] == "player").collect();
    assert_eq!(by_players, record.acknowledged.iter().map(|events| &events[0]).collect::<Vec<_>>(), "{}", record.path);
    assert_eq!(record.watched, log, "the stream of {}", record.path);
    if record.is_sharp {
        assert!(log.iter().all(|event| event["type"] != "timed_out"), "{} was lost on time", record.path);
    }
    verify(replay.to_string()).unwrap();
}
