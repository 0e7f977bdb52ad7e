//! A first-release server was killed in the middle of its work, and today's is started on its database.

use serde_json::{Value, json};

use crate::golden::{assert_answers, log_in, play_on, refresh};
use crate::support::golden::{self, assert_holds};
use crate::support::{Client, Inbox, Server, eventually, items, path_of, verify};

struct Upgraded {
    server: Server,
    inbox: Inbox,
    recorded: Value,
    /// Everyone, signed in with the refresh token that they held.
    players: Vec<Client>,
}

impl Upgraded {
    fn start() -> Self {
        let (inbox, recorded) = (Inbox::open(), golden::read("busy/answers.json"));
        let server = Server::on(&golden::database("busy/database.dump", &inbox), Inbox::SETTINGS);
        let players = items(&recorded["refresh_tokens"]).iter().map(|token| refresh(&server, token)).collect();
        Self { server, inbox, recorded, players }
    }

    fn player(&self, name: &str) -> &Client {
        self.players.iter().find(|player| player.name() == name).unwrap()
    }

    fn sender_of(&self, request: &Value) -> &Client {
        self.player(request["player"].as_str().unwrap())
    }
}

#[test]
fn work_that_was_left_is_done_and_everything_reads_as_it_did() {
    let upgraded = Upgraded::start();
    let Upgraded { server, inbox, recorded, .. } = &upgraded;
    let (webhook, queued) = (&recorded["webhook"], items(&recorded["webhook"]["notices"]));
    let delivered = eventually("the queued notices arrive", || {
        Some(inbox.notices(&webhook["secret"])).filter(|notices| notices.len() >= queued.len())
    });
    let streamed = upgraded.sender_of(webhook).stream("/v1/me/stream?after=0").data(queued.len());
    for notice in queued {
        for arrived in [&delivered, &streamed] {
            let same = arrived.iter().find(|other| other["data"]["match_id"] == notice["data"]["match_id"]);
            assert_holds(same.unwrap(), notice, "notice");
        }
    }

    let unattended = format!("/v1/replays/{}", recorded["unattended_match"].as_str().unwrap());
    let replay = eventually("the bots have finished", || {
        Some(server.anonymous().get(&unattended).expect(200)).filter(|replay| replay["status"] == "finished")
    });
    verify(replay.to_string()).unwrap();

    server.await_settled();
    for (name, answers) in recorded["answers"].as_object().unwrap() {
        assert_answers(upgraded.player(name), answers);
    }
    server.audit();
}

#[test]
fn players_and_tokens_still_get_in_and_nobody_else_does() {
    let upgraded = Upgraded::start();
    let Upgraded { server, recorded, .. } = &upgraded;
    for name in items(&recorded["names"]).iter().map(|name| name.as_str().unwrap()) {
        assert_eq!(log_in(server, name).id(), upgraded.player(name).id(), "{name}");
        let rival = json!({"name": name, "password": "another password"});
        server.anonymous().post("/v1/auth/register", rival).problem(409, "name_taken");
    }

    let rotated = &recorded["rotated"];
    assert_eq!(refresh(server, &rotated["before"]).session["refresh_token"], rotated["after"]);
    refresh(server, &rotated["after"]).get("/v1/me").expect(200);
    let logged_out = json!({"refresh_token": recorded["logged_out"]});
    server.anonymous().post("/v1/auth/refresh", logged_out).problem(401, "unauthenticated");
}

#[test]
fn a_request_that_is_sent_again_gets_its_first_answer() {
    let upgraded = Upgraded::start();
    let retry = &upgraded.recorded["retry"];
    let again = upgraded.sender_of(retry).post(retry["path"].as_str().unwrap(), &retry["body"]).expect(200);
    assert_holds(&again["events"], &retry["events"], "events");

    // Once it has started, only its key leads back to a quick match.
    for request in items(&upgraded.recorded["keyed_requests"]) {
        upgraded.server.guest().post(&format!("{}/join", path_of(request)), ()).expect(200);
        let sender = upgraded.sender_of(request).with_header("idempotency-key", request["key"].as_str().unwrap());
        assert_eq!(sender.post(request["path"].as_str().unwrap(), &request["body"]).json()["id"], request["id"]);
    }
}

#[test]
fn waiting_matches_are_found_by_a_newcomer_and_joined_by_the_invited() {
    let Upgraded { server, recorded, players, .. } = Upgraded::start();
    let newcomer = server.register("newcomer");
    for waiting in items(&recorded["quick_matches"]) {
        let found = newcomer.post("/v1/matches/quick", &waiting["body"]).expect(200);
        assert_eq!(found["id"], waiting["id"], "{}", waiting["body"]);
    }

    let mut accepted = 0;
    for player in &players {
        for game in player.list("/v1/me/matches?invited=true") {
            let joined = player.post(&format!("{}/join", path_of(&game)), ()).expect(200);
            assert!(items(&joined["seats"]).iter().any(|seat| seat["player"]["id"] == player.id()));
            accepted += 1;
        }
    }
    assert_eq!(accepted, 5);
    server.audit();
}

#[test]
fn running_matches_play_to_their_end_and_the_rated_ones_count() {
    let upgraded = Upgraded::start();
    // The last player left a match to the server, which may have finished it by now.
    let finished = play_on(upgraded.players.split_last().unwrap().1);
    assert_eq!(finished.len(), 7);
    assert_eq!(finished.iter().filter(|game| game["rated"] == true).count(), 2);

    upgraded.server.await_settled();
    let leaders = upgraded.server.anonymous().list("/v1/leaderboard");
    let ratings: u64 = leaders.iter().map(|leader| leader["rating"]["matches"].as_u64().unwrap()).sum();
    assert_eq!(ratings, 8, "two from each of these, of the settled match and of the unsettled one");
    upgraded.server.audit();
}
