//! Logs are packed compactly, and `ludo-server repack` changes their form but no reply.

use serde_json::{Value, json};

use crate::golden::{assert_answers, log_in};
use crate::support::system::{fails_saying, succeeds};
use crate::support::{Duel, Inbox, Server, first_choice, golden, on_url, wait_until};

const GZIPPED: &str = "packed_logs WHERE get_byte(entries, 0) = 31";

fn repack(server: &Server, flags: &[&str]) -> String {
    succeeds(on_url(server.database_url()).arg("repack").args(flags))
}

fn end_a_match(server: &Server) -> Duel {
    let duel = Duel::ended(&[&server.guest(), &server.guest()]);
    server.await_settled();
    duel
}

fn stored(server: &Server) -> Vec<Vec<u8>> {
    let rows = server.sql().query("SELECT entries FROM packed_logs ORDER BY match_id", &[]).unwrap();
    rows.iter().map(|row| row.get(0)).collect()
}

#[test]
fn a_match_is_packed_into_a_few_bytes_a_command_and_every_late_retry_gets_its_first_events() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, json!({}));
    let mut sent = Vec::new();
    while duel.game["status"] == "playing" {
        let (player, (path, body)) = (duel.awaited().clone(), first_choice(&duel.game));
        let events = player.post(&path, &body).expect(200)["events"].take();
        sent.push((player, path, body, events));
        duel.refresh();
    }
    server.await_settled();

    let bytes = stored(&server)[0].len();
    assert!(bytes < 150 + 2 * sent.len(), "{bytes} bytes for {} commands", sent.len());
    for (player, path, body, events) in sent.iter().step_by(7).chain(sent.last()) {
        assert_eq!(player.post(path, body).expect(200)["events"], *events);
    }
    server.audit();
}

#[test]
fn an_upgraded_database_keeps_to_gzip_until_it_is_repacked_and_answers_alike_in_either_form() {
    let inbox = Inbox::open();
    let server = Server::on(&golden::database(&golden::of_rules_2("database.dump"), &inbox), &[]);
    assert!(server.log().contains("ludo-server repack"));
    end_a_match(&server);
    let logs = server.count("packed_logs");
    assert_eq!(server.count(GZIPPED), logs);

    // At a server of its own each time, which has nothing in its cache.
    let replays = || -> Vec<Value> {
        let twin = server.twin();
        let amna = log_in(&twin, "amna");
        assert_answers(&amna, &golden::read(&golden::of_rules_2("answers.json")));
        let read = |replay: &Value| amna.get(&format!("/v1/replays/{}", replay["id"].as_str().unwrap())).expect(200);
        golden::replays_of_rules_2().iter().map(read).collect()
    };
    let (before, gzipped) = (replays(), stored(&server));
    assert!(repack(&server, &[]).starts_with(&format!("Repacked {logs} of {logs} logs")));
    assert!(repack(&server, &[]).starts_with(&format!("Repacked 0 of {logs} logs")));
    assert_eq!(replays(), before);
    server.audit();

    repack(&server, &["--undo"]);
    assert_eq!(stored(&server), gzipped);
    end_a_match(&server);
    assert_eq!(server.count(GZIPPED), logs + 1);

    repack(&server, &[]);
    end_a_match(&server);
    assert_eq!(server.count(GZIPPED), 0);
}

#[test]
fn a_damaged_log_is_named_and_left_as_it_is_while_the_others_are_repacked() {
    let server = Server::fresh();
    let [damaged, _] = [(); 2].map(|()| end_a_match(&server).game["id"].as_str().unwrap().to_owned());
    let cut = format!("UPDATE packed_logs SET entries = substr(entries, 1, 12) WHERE match_id = '{damaged}'");
    server.sql().batch_execute(&cut).unwrap();

    let mut undo = on_url(server.database_url());
    fails_saying(undo.args(["repack", "--undo"]), "left as they are: 1");
    assert!(String::from_utf8(undo.output().unwrap().stdout).unwrap().contains(&damaged));
    assert_eq!([GZIPPED, "packed_logs WHERE length(entries) = 12"].map(|rows| server.count(rows)), [1, 1]);
}

#[test]
fn a_match_that_is_being_packed_as_the_compact_form_is_turned_off_ends_up_gzipped() {
    let server = Server::fresh();
    let mut undoing = server.sql();
    undoing.batch_execute("BEGIN; DELETE FROM compact_logs").unwrap();
    Duel::ended(&[&server.guest(), &server.guest()]);
    let waiting = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    wait_until("the settlement waits", || server.count(waiting) == 1);
    undoing.batch_execute("COMMIT").unwrap();
    server.await_settled();
    assert_eq!(server.count(GZIPPED), 1);
}
