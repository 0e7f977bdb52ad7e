//! Bots, standing orders and advice.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Duel, Server, column, items, verify, wait_until};

/// The different moves among `moves`, whichever of the tokens on a square makes them.
fn choices(moves: &Value) -> usize {
    items(moves)
        .iter()
        .map(|choice| json!([choice["from"], choice["to"], choice["pair"]]))
        .collect::<HashSet<_>>()
        .len()
}

fn actors(duel: &Duel, kind: &str, seat: usize) -> HashSet<String> {
    let events = duel.events_of_type(kind).into_iter().filter(|event| event["seat"] == seat);
    events.map(|event| event["by"].as_str().unwrap().to_owned()).collect()
}

/// For each roll and move after the first roll: who made it, and whether there was a real choice.
fn decisions(duel: &Duel) -> Vec<(Value, bool)> {
    let events = duel.events();
    let played: Vec<_> = events.iter().filter(|event| event["by"].is_string()).collect();
    let action = |event: &&Value| match event["type"].as_str().unwrap() {
        "rolled" => json!({"roll": event["dice"]}),
        _ => json!({"move": {"token": event["token"]}}),
    };
    let start = &duel.events_of_type("started")[0];
    let request = json!({
        "rules": duel.game["rules"], "position": {"tokens": start["tokens"], "turn": start["turn"]},
        "actions": played.iter().map(action).collect::<Vec<_>>(), "trace": true,
    });
    let analysis = duel.players[0].post("/v1/analysis", request).expect(200);
    let steps = items(&analysis["steps"]).iter().zip(&played[1..]);
    steps.map(|(before, event)| (event["by"].clone(), choices(&before["legal_moves"]) > 1)).collect()
}

fn full_of_choices() -> Value {
    json!({"preset": "modern", "entry_faces": [1, 2, 3, 4, 5, 6], "roll_limit": 120})
}

#[test]
fn forced_asks_about_every_real_choice_and_nothing_else() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, json!({"rules": full_of_choices(), "autoplay": "forced"}));
    duel.finish();
    for (by, was_a_choice) in decisions(&duel) {
        assert_eq!(by, if was_a_choice { "player" } else { "autoplay" });
    }
}

#[test]
fn routine_also_makes_choices_and_each_event_says_by_whom() {
    let server = Server::fresh();
    let terms = json!({"rules": full_of_choices(), "bots": ["casual"], "autoplay": "routine"});
    let mut duel = Duel::between(vec![server.guest()], terms);
    duel.finish();
    assert_eq!(actors(&duel, "rolled", 0), ["autoplay".to_owned()].into());
    assert_eq!(&actors(&duel, "rolled", 1) | &actors(&duel, "moved", 1), ["bot".to_owned()].into());
    let decisions = decisions(&duel);
    assert!(decisions.contains(&(json!("autoplay"), true)) && !decisions.contains(&(json!("player"), false)));
    verify(duel.replay().to_string()).unwrap();
}

#[test]
fn a_match_of_automatic_seats_runs_to_its_end_in_bounded_batches() {
    let server = Server::fresh();
    let terms = json!({
        "bots": ["random", "casual", "strong", "random", "casual"], "autoplay": "all",
        "rules": {"preset": "mensch_six", "tokens": 2},
    });
    let mut duel = Duel::between(vec![server.guest()], terms);
    assert_eq!(duel.game["status"], "playing");
    assert!(items(&duel.game["events"]).iter().filter(|event| event["by"].is_string()).count() <= 64);
    wait_until("the match ends with nobody asking", || server.count("packed_logs") == 1);
    assert_eq!(duel.refresh()["status"], "finished");
    let order = |mode| duel.players[0].put(&duel.path("/autoplay"), json!({"mode": mode}));
    order("all").expect(200);
    order("off").problem(409, "wrong_phase");
    verify(duel.replay().to_string()).unwrap();
}

#[test]
fn a_joiner_gets_the_creators_order_but_never_all() {
    let server = Server::fresh();
    for (creator, joiner) in [("off", "off"), ("forced", "forced"), ("all", "routine")] {
        let duel = Duel::of_guests(&server, json!({"players": 3, "autoplay": creator}));
        assert_eq!(column(&items(&duel.game["seats"])[..2], "autoplay"), json!([creator, joiner]));
    }
}

#[test]
fn a_standing_order_adds_no_event_and_restarts_no_clock_but_may_answer_the_question() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, json!({"rules": {"head_start": true, "entry_faces": [1, 2, 3, 4, 5, 6]}}));
    duel.step();
    let order = |mode| duel.awaited().put(&duel.path("/autoplay"), json!({"mode": mode})).expect(200);
    let kept = order("forced");
    assert_eq!((&kept["events"], &kept["version"]), (&json!([]), &duel.game["version"]));
    assert_eq!((&kept["deadline"], &kept["waiting_for"]), (&duel.game["deadline"], &duel.game["waiting_for"]));

    let advice = server.anonymous().get(&duel.path("/advice")).expect(200)["advice"].clone();
    assert!(items(&duel.game["legal_moves"]).contains(&advice));
    order("all");
    wait_until("the order is carried out", || !duel.events_of_type("moved").is_empty());
    let moved = &duel.events_of_type("moved")[0];
    assert_eq!((&moved["by"], &moved["token"]), (&json!("autoplay"), &advice["token"]));
}
