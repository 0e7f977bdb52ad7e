//! Rated matches, ratings and totals.

use serde_json::{Value, json};

use crate::support::{Client, Duel, Server, column, items, path_of, race};

fn profile(player: &Client) -> Value {
    player.get(&format!("/v1/players/{}", player.name())).expect(200)
}

#[test]
fn a_rated_match_takes_no_guest_bot_house_rule_or_help() {
    let server = Server::fresh();
    let (amna, guest) = (server.register("amna"), server.guest());
    for (mut terms, words) in [
        (json!({"bots": ["strong"]}), "`bots`"),
        (json!({"rules": {"tokens": 2}}), "unchanged preset"),
        (json!({"clock": null}), "`clock`"),
        (json!({"clock": {"seconds_per_turn": 14}}), "15 seconds"),
        (json!({"autoplay": "routine"}), "`autoplay`"),
        (json!({"invite": [guest.name()]}), "is a guest"),
    ] {
        terms["rated"] = true.into();
        amna.post("/v1/matches", terms).problem_naming(422, "invalid_request", words);
    }
    guest.post("/v1/matches", json!({"rated": true})).problem_naming(422, "invalid_request", "guest");

    let path = path_of(&amna.post("/v1/matches", json!({"rated": true, "autoplay": "forced"})).expect(201));
    guest.post(&format!("{path}/join"), ()).problem(403, "forbidden");
    server.register("bilal").post(&format!("{path}/join"), json!({"autoplay": "all"})).problem(422, "invalid_request");
    amna.post(&format!("{path}/start"), ()).problem(422, "invalid_request");
    amna.put(&format!("{path}/autoplay"), json!({"mode": "all"})).problem(422, "invalid_request");
    amna.get(&format!("{path}/advice")).problem(403, "forbidden");
}

#[test]
fn six_players_are_ranked_by_their_places() {
    let server = Server::fresh();
    let players: Vec<_> = ["amna", "bilal", "chi", "dag", "eva", "femi"].map(|name| server.register(name)).into();
    let mut duel = Duel::between(players, json!({"rated": true, "players": 6, "rules": {"preset": "mensch_six"}}));
    [2, 0, 5, 1, 4].into_iter().for_each(|seat| duel.resign(seat));
    server.await_settled();

    let first = server.anonymous().get("/v1/leaderboard?limit=4").expect(200);
    let rest = server.anonymous().list(&format!("/v1/leaderboard?cursor={}", first["next"].as_str().unwrap()));
    let leaders = [items(&first["items"]), &rest].concat();
    assert_eq!(column(&leaders, "rank"), json!([1, 2, 3, 4, 5, 6]));
    let names = column(items(&column(&leaders, "player")), "name");
    assert_eq!(names, json!(["dag", "eva", "bilal", "femi", "amna", "chi"]));
}

#[test]
fn matches_that_end_together_on_two_servers_are_each_rated_once() {
    let server = Server::fresh();
    let servers = [&server, &server.twin()];
    let (amna, bilal) = (server.register("amna"), server.register("bilal"));
    let start = |rated| Duel::between(vec![amna.clone(), bilal.clone()], json!({"rated": rated}));
    let duels: Vec<_> = (0..12).map(|index| start(index < 8)).collect();
    race(24, |index| bilal.at(servers[index % 2]).post(&duels[index / 2].path("/resign"), ()).expect(200));
    server.await_settled();

    let (winner, loser) = (profile(&amna), profile(&bilal));
    assert_eq!([&winner["rating"]["matches"], &winner["totals"]["wins"], &loser["totals"]["matches"]], [8, 12, 12]);
    assert!(winner["rating"]["value"].as_f64() > Some(1500.0) && loser["rating"]["value"].as_f64() < Some(1500.0));
    server.audit();
}

#[test]
fn totals_count_every_face_and_capture_and_an_unrated_match_rates_nobody() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, json!({"rules": {"preset": "quick", "dice": 2, "safe_squares": "none"}}));
    duel.finish();
    server.await_settled();
    for (seat, player) in duel.players.iter().enumerate() {
        let own: Vec<_> = duel.events().into_iter().filter(|event| event["seat"] == seat).collect();
        let all = |field| own.iter().filter_map(move |event| event.get(field)?.as_array()).flatten();
        let faces = [1, 2, 3, 4, 5, 6].map(|face| all("dice").filter(|die| **die == face).count());
        let wins = u8::from(duel.game["position"]["places"][seat] == 1);
        let expected = json!({"matches": 1, "wins": wins, "captures": all("captures").count(), "faces": faces});
        assert_eq!((&profile(player)["totals"], &profile(player)["rating"]), (&expected, &Value::Null));
    }
    assert!(server.anonymous().list("/v1/leaderboard").is_empty());
}
