//! Rolling, moving and resigning.

use serde_json::{Value, json};

use crate::support::{Duel, Server, column, eventually, first_choice, items, race, verify, wait_until};

/// The first roll always offers a move for each of four tokens.
fn any_roll_enters() -> Value {
    json!({"rules": {"fast_start": "any_roll"}})
}

#[test]
fn every_preset_is_played_to_its_end_and_its_replay_verifies() {
    let server = Server::fresh();
    let presets = server.anonymous().list("/v1/rules/presets");
    assert_eq!(presets.len(), 10);
    race(presets.len(), |index| {
        let mut duel = Duel::of_guests(&server, json!({"rules": {"preset": presets[index]["name"]}}));
        assert_eq!(duel.game["rules"], presets[index]["rules"]);
        duel.finish();
        let replay = duel.replay();
        assert_eq!(replay["places"], duel.game["position"]["places"]);
        assert_eq!(items(&replay["events"]).last().unwrap()["seq"], duel.game["version"]);
        verify(replay.to_string()).unwrap();
    });
    server.await_settled();
    server.audit();
}

#[test]
fn a_retry_gets_the_same_events_however_late_and_on_any_server() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, any_roll_enters());
    let mut sent = Vec::new();
    for _ in 0..12 {
        let (player, (path, body)) = (duel.awaited().clone(), first_choice(&duel.game));
        duel.step();
        sent.push((player, path, body, duel.game["events"].clone()));
    }
    let twin = server.twin();
    let retry_all = |version: &Value| {
        for (player, path, body, events) in &sent {
            let again = player.at(&twin).post(path, body).expect(200);
            assert_eq!((&again["events"], &again["version"]), (events, version));
        }
    };
    retry_all(&duel.game["version"]);
    duel.resign(0);
    server.await_settled();
    retry_all(&duel.game["version"]);
}

#[test]
fn a_player_cannot_roll_again_until_the_number_suits() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, any_roll_enters());
    let (path, body) = first_choice(&duel.game);
    let replies = race(6, |_| duel.awaited().post(&path, &body).expect(200));
    assert!(replies.iter().all(|reply| reply["events"] == replies[0]["events"]));

    let version = duel.refresh()["version"].clone();
    duel.awaited().post(&path, json!({"version": version})).problem(409, "wrong_phase");
    assert_eq!(duel.events_of_type("rolled").len(), 1);
}

#[test]
fn of_racing_moves_one_wins_and_the_others_are_told() {
    let server = Server::fresh();
    let servers = [&server, &server.twin()];
    for _ in 0..10 {
        let mut duel = Duel::of_guests(&server, any_roll_enters());
        duel.step();
        let replies = race(4, |token| {
            let body = json!({"token": token, "version": duel.game["version"]});
            duel.awaited().at(servers[token % 2]).post(&duel.path("/moves"), body)
        });
        let (won, lost): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status == 200);
        assert_eq!(won.len(), 1);
        assert_eq!(duel.events_of_type("moved"), items(&won[0].json()["events"]));
        for reply in lost {
            assert_eq!(reply.problem(409, "stale_version")["version"], won[0].json()["version"]);
        }
    }
}

#[test]
fn a_match_that_is_locked_or_broken_holds_up_no_other() {
    let server = Server::fresh();
    let mut duels: Vec<_> = (0..12).map(|_| Duel::of_guests(&server, json!({}))).collect();
    let [locked, broken] = [0, 1].map(|index| duels[index].game["id"].as_str().unwrap().to_owned());
    let mut sql = server.sql();
    sql.batch_execute(&format!("ALTER TABLE log_entries ADD CHECK (match_id <> '{broken}') NOT VALID")).unwrap();
    sql.batch_execute(&format!("BEGIN; SELECT FROM matches WHERE id = '{locked}' FOR UPDATE")).unwrap();
    let statuses = race(duels.len(), |index| {
        let (path, body) = first_choice(&duels[index].game);
        duels[index].awaited().post(&path, body).status
    });
    assert_eq!(statuses, [&[503, 500][..], &[200; 10]].concat());

    sql.batch_execute("ROLLBACK").unwrap();
    duels[0].step();
    assert_eq!(duels[0].events_of_type("rolled").len(), 1);
}

#[test]
fn nobody_acts_for_another_seat_or_chooses_a_die() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, any_roll_enters());
    let (mover, other) = (duel.awaited().clone(), duel.players[1 - duel.awaited_seat()].clone());
    let (roll, moves, start) = (duel.path("/roll"), duel.path("/moves"), duel.game["version"].clone());
    other.post(&roll, json!({"version": start})).problem(409, "not_your_turn");
    server.guest().post(&roll, json!({"version": start})).problem(403, "not_seated");
    other.post(&roll, json!({"version": start, "seat": duel.awaited_seat()})).problem(422, "invalid_request");
    mover.post(&roll, json!({"version": start, "dice": [6]})).problem_naming(422, "invalid_request", "`dice`");
    mover.post(&roll, ()).problem_naming(422, "invalid_request", "`version`");
    mover.post(&roll, json!({"version": 9999})).problem(409, "stale_version");
    mover.post(&moves, json!({"token": 0, "version": start})).problem(409, "wrong_phase");
    assert_eq!(duel.refresh()["version"], start);

    duel.step();
    other.post(&roll, json!({"version": start})).problem(409, "stale_version");
    let (version, unrolled) =
        (duel.game["version"].clone(), duel.game["position"]["dice"][0].as_u64().unwrap() % 6 + 1);
    for body in [json!({"token": 0, "die": unrolled, "version": version}), json!({"token": 7, "version": version})] {
        assert_eq!(mover.post(&moves, body).problem(422, "illegal_move")["legal_moves"], duel.game["legal_moves"]);
    }
    assert_eq!(duel.refresh()["version"], version);
}

#[test]
fn a_roll_with_no_move_says_so_and_passes_the_turn() {
    let server = Server::fresh();
    // Five first rolls in six cannot enter.
    let passed = eventually("a first roll is no six", || {
        let mut duel = Duel::of_guests(&server, json!({}));
        duel.step();
        (duel.game["events"][0]["dice"] != json!([6])).then_some(duel.game)
    });
    let roll = &passed["events"][0];
    assert_eq!(roll["dropped"], json!({"dice": roll["dice"], "reason": "no_move"}));
    assert_ne!(passed["waiting_for"], roll["seat"]);
    assert_eq!([&passed["position"]["phase"], &roll["next"]["phase"]], ["roll"; 2]);
}

#[test]
fn the_turn_skips_seats_that_have_resigned_or_finished() {
    let server = Server::fresh();
    let terms = json!({"players": 4, "rules": {"preset": "quick", "tokens": 1, "play_on": true}});
    let mut duel = Duel::between((0..4).map(|_| server.guest()).collect(), terms);
    let leaver = duel.awaited_seat();
    duel.resign(leaver);
    assert_eq!(column(items(&duel.game["events"]), "type"), json!(["resigned"]));
    duel.resign(leaver);
    assert_eq!(duel.game["events"], json!([]));

    while duel.game["status"] == "playing" {
        assert!(duel.game["position"]["places"][duel.awaited_seat()].is_null());
        duel.step();
    }
    let mut places: Vec<u8> = serde_json::from_value(duel.game["position"]["places"].clone()).unwrap();
    assert_eq!(places[leaver], 4);
    places.sort_unstable();
    assert_eq!(places, [1, 2, 3, 4]);
}

#[test]
fn a_command_that_cannot_be_committed_is_not_acknowledged_and_rolls_the_same_later() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, json!({}));
    let (before, (path, body)) = (duel.refresh().clone(), first_choice(&duel.game));
    let mut sql = server.sql();
    sql.batch_execute("ALTER TABLE log_entries ADD CONSTRAINT full_disk CHECK (false) NOT VALID").unwrap();
    let refused = duel.awaited().post(&path, &body);
    refused.problem(500, "internal");
    assert!(!refused.text.contains("log_entries") && !server.log().contains("rolled"));
    assert_eq!(duel.refresh()["version"], before["version"]);

    sql.batch_execute("ALTER TABLE log_entries DROP CONSTRAINT full_disk").unwrap();
    duel.step();
    duel.resign(0);
    verify(duel.replay().to_string()).unwrap();
}

#[test]
fn a_command_reads_no_other_match_even_while_there_are_few() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, json!({}));
    let mut sql = server.sql();
    (0..120).for_each(|_| drop(duel.players[0].post("/v1/matches", json!({})).expect(201)));
    // With nothing due, the workers read nothing either.
    sql.batch_execute("UPDATE matches SET wake_at = NULL; ANALYZE matches").unwrap();
    (0..100).for_each(|_| duel.step());

    // A backend reports its counts when it ends.
    server.kill();
    let mut number = |query: &str| sql.query_one(query, &[]).unwrap().get::<_, i64>(0);
    let backends = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()";
    wait_until("the server's backends have ended", || number(backends) == 1);
    let rows = number("SELECT seq_tup_read FROM pg_stat_user_tables WHERE relname = 'matches'");
    assert!(rows < 3000, "{rows} rows were scanned");
}
