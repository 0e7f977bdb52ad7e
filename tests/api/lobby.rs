//! Making, joining, leaving and starting a match.

use serde_json::{Value, json};

use crate::support::{Client, Reply, Server, column, items, path_of, race};

fn act(client: &Client, game: &Value, verb: &str) -> Reply {
    client.post(&format!("{}/{verb}", path_of(game)), ())
}

#[test]
fn a_match_made_with_no_body_has_the_defaults_and_starts_when_full() {
    let server = Server::fresh();
    let (host, other) = (server.guest(), server.guest());
    let made = host.post("/v1/matches", ());
    let game = made.expect(201);
    assert_eq!(made.header("location"), Some(path_of(&game).as_str()));
    assert_eq!([&game["status"], &game["visibility"], &game["preset"]], ["waiting", "unlisted", "classic"]);
    assert_eq!(game["clock"], json!({"seconds_per_turn": 259_200, "on_timeout": "bot"}));
    assert_eq!(column(items(&game["seats"]), "color"), json!(["red", "yellow"]));
    host.post(&format!("{}/roll", path_of(&game)), json!({"version": 1})).problem(409, "wrong_phase");

    let started = act(&other, &game, "join").expect(200);
    let events = items(&started["events"]);
    assert_eq!([&events[0]["type"], &events[1]["type"]], ["joined", "opening_rolled"]);
    assert_eq!([&events.last().unwrap()["type"], &started["status"]], ["started", "playing"]);
    assert_eq!(started["waiting_for"], events.last().unwrap()["turn"]);

    let again = act(&other, &game, "join").expect(200);
    assert_eq!((&again["version"], &again["events"]), (&started["version"], &json!([])));
    act(&server.guest(), &game, "join").problem(409, "match_full");
    act(&other, &game, "leave").problem(409, "wrong_phase");
}

#[test]
fn of_racing_joins_for_the_last_seat_exactly_one_wins() {
    let server = Server::fresh();
    let servers = [&server, &server.twin()];
    let rivals: Vec<_> = (0..6).map(|index| servers[index % 2].guest()).collect();
    for _ in 0..10 {
        let game = server.guest().post("/v1/matches", ()).expect(201);
        let replies = race(rivals.len(), |index| act(&rivals[index], &game, "join"));
        let (won, lost): (Vec<_>, Vec<_>) = replies.iter().zip(&rivals).partition(|(reply, _)| reply.status == 200);
        assert_eq!(won.len(), 1);
        lost.iter().for_each(|(reply, _)| drop(reply.problem(409, "match_full")));
        assert_eq!(rivals[0].get(&path_of(&game)).expect(200)["seats"][1]["player"]["id"], won[0].1.id());
    }
}

#[test]
fn an_idempotency_key_makes_one_match() {
    let server = Server::fresh();
    let host = server.guest().with_header("idempotency-key", "k1");
    let made = race(4, |_| host.post("/v1/matches", json!({"players": 3})).expect(201));
    assert!(made.iter().all(|game| game["id"] == made[0]["id"]));
    assert_eq!(server.count("matches"), 1);
    host.post("/v1/matches", json!({"players": 4})).problem_naming(422, "invalid_request", "Idempotency-Key");

    let (inviter, amna) = (host.with_header("idempotency-key", "k2"), server.register("amna"));
    let invite = || inviter.post("/v1/matches", json!({"invite": ["amna"]})).expect(201)["id"].clone();
    let first = invite();
    amna.delete("/v1/me").expect(204);
    assert_eq!(invite(), first);

    let other = server.guest().with_header("idempotency-key", "k1");
    assert_ne!(other.post("/v1/matches", json!({"players": 3})).expect(201)["id"], made[0]["id"]);
}

#[test]
fn leaving_frees_a_seat_and_the_creator_leaving_cancels() {
    let server = Server::fresh();
    let (host, other) = (server.guest(), server.guest());
    let game = host.post("/v1/matches", json!({"players": 3})).expect(201);
    act(&other, &game, "leave").problem(403, "not_seated");
    act(&other, &game, "join").expect(200);
    assert!(act(&other, &game, "leave").expect(200)["seats"][1]["player"].is_null());
    assert!(other.list("/v1/me/matches").is_empty());

    assert_eq!(act(&host, &game, "leave").expect(200)["status"], "cancelled");
    act(&other, &game, "join").problem(409, "wrong_phase");
    let events = host.list(&format!("{}/events", path_of(&game)));
    assert_eq!(column(&events, "type"), json!(["created", "joined", "left", "cancelled"]));
}

#[test]
fn only_the_creator_can_fill_the_seats_with_bots() {
    let server = Server::fresh();
    let (host, other) = (server.guest(), server.guest());
    let game = host.post("/v1/matches", json!({"players": 4, "bots": ["random"]})).expect(201);
    act(&other, &game, "join").expect(200);
    act(&other, &game, "start").problem(403, "forbidden");
    let started = host.post(&format!("{}/start", path_of(&game)), json!({"bot": "casual"})).expect(200);
    assert_eq!(started["status"], "playing");
    assert_eq!(column(items(&started["seats"]), "bot"), json!([null, null, "casual", "random"]));
    act(&host, &game, "start").problem(409, "wrong_phase");
}

#[test]
fn an_invitation_holds_a_seat_until_it_is_declined() {
    let server = Server::fresh();
    let (host, amna, stranger) = (server.register("host"), server.register("Amna"), server.guest());
    for (invite, words) in [(&["nobody"][..], "`nobody`"), (&["host"], "names you"), (&["amna", "AMNA"], "twice")] {
        host.post("/v1/matches", json!({"invite": invite})).problem_naming(422, "invalid_request", words);
    }
    let game = host.post("/v1/matches", json!({"invite": ["amna "]})).expect(201);
    assert_eq!(column(&amna.list("/v1/me/matches?invited=true"), "id"), json!([game["id"]]));
    act(&stranger, &game, "join").problem(409, "match_full");

    act(&amna, &game, "leave").expect(200);
    assert!(amna.list("/v1/me/matches?invited=true").is_empty());
    assert_eq!(act(&stranger, &game, "join").expect(200)["status"], "playing");
}

#[test]
fn a_private_match_exists_only_for_its_seats_and_invitees() {
    let server = Server::fresh();
    let (host, amna, stranger) = (server.guest(), server.register("amna"), server.guest());
    let game = host.post("/v1/matches", json!({"visibility": "private", "invite": ["amna"]})).expect(201);
    amna.get(&path_of(&game)).expect(200);
    act(&stranger, &game, "join").problem(404, "not_found");
    act(&amna, &game, "join").expect(200);
    let last = act(&amna, &game, "resign").expect(200)["version"].clone();

    let (path, replay) = (path_of(&game), path_of(&game).replace("matches", "replays"));
    let of_match = ["", "/events", "/advice", "/stream"].map(|rest| format!("{path}{rest}"));
    let of_replay = ["", "/review", &format!("/positions/{last}"), &format!("/positions/{last}.svg")]
        .map(|rest| format!("{replay}{rest}"));
    for path in of_match.iter().chain(&of_replay) {
        assert_eq!(host.get(path).status, 200, "{path}");
        stranger.get(path).problem(404, "not_found");
        server.anonymous().get(path).problem(404, "not_found");
    }
    act(&stranger, &game, "rematch").problem(404, "not_found");
    assert!(stranger.list("/v1/matches").is_empty() && stranger.list("/v1/players/amna/matches").is_empty());
}
