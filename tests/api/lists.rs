//! The lobby, histories and the inbox.

use serde_json::{Value, json};

use crate::support::{Client, Duel, Server, column, items};

/// The ids on every page, two at a time.
fn ids(client: &Client, path: &str) -> Value {
    let (mut all, mut cursor) = (Vec::new(), String::new());
    loop {
        let page = client.get(&format!("{path}&limit=2&cursor={cursor}")).expect(200);
        all.extend_from_slice(items(&page["items"]));
        match page["next"].as_str() {
            Some(next) => cursor = next.to_owned(),
            None => return column(&all, "id"),
        }
    }
}

#[test]
fn lists_page_newest_first_and_show_strangers_only_public_matches() {
    let server = Server::fresh();
    let (amna, bilal) = (server.register("amna"), server.register("bilal"));
    let make = |visibility| amna.post("/v1/matches", json!({"visibility": visibility})).expect(201)["id"].clone();
    let [a, b, c, d, e] = ["public", "unlisted", "public", "private", "public"].map(make);
    let running = Duel::between(vec![bilal.clone(), amna.clone()], json!({"visibility": "public"})).game["id"].clone();

    assert_eq!(ids(&amna, "/v1/me/matches?"), json!([running, e, d, c, b, a]));
    assert_eq!(ids(&amna, "/v1/me/matches?status=playing"), json!([running]));
    assert_eq!(ids(&bilal, "/v1/players/AMNA/matches?"), json!([running, e, c, a]));
    assert_eq!(ids(&server.anonymous(), "/v1/matches?"), json!([running, e, c, a]));
    assert_eq!(ids(&server.anonymous(), "/v1/matches?status=waiting"), json!([e, c, a]));
    amna.get("/v1/matches?cursor=nonsense").problem_naming(422, "invalid_request", "`cursor`");
}

#[test]
fn a_win_is_a_win_in_the_history_from_either_seat() {
    let server = Server::fresh();
    let (amna, bilal) = (server.register("amna"), server.register("bilal"));
    for (players, loser) in [([&amna, &bilal], 1), ([&bilal, &amna], 0)] {
        Duel::between(players.map(Client::clone).into(), json!({"visibility": "public"})).resign(loser);
    }
    server.await_settled();
    for (player, place, wins) in [(&amna, 1, 2), (&bilal, 2, 0)] {
        let profile = format!("/v1/players/{}", player.name());
        for history in ["/v1/me/matches?status=finished", &format!("{profile}/matches")] {
            assert_eq!(column(&player.list(history), "place"), json!([place, place]));
        }
        assert_eq!(player.get(&profile).expect(200)["totals"]["wins"], wins);
    }
}

#[test]
fn the_inbox_has_what_waits_for_me_nearest_deadline_first() {
    let server = Server::fresh();
    let (me, other) = (server.guest(), server.guest());
    let start = |seconds: Option<u32>, awaited: usize| {
        let clock = seconds.map(|seconds| json!({"seconds_per_turn": seconds}));
        let mut duel = Duel::between(vec![me.clone(), other.clone()], json!({"clock": clock}));
        duel.play_until(|game| game["waiting_for"] == awaited);
        duel.game["id"].clone()
    };
    let [day, none, hour, week] = [Some(86_400), None, Some(3600), Some(604_800)].map(|seconds| start(seconds, 0));
    let theirs = start(Some(600), 1);
    assert_eq!(ids(&me, "/v1/me/matches?turn=mine"), json!([hour, day, week, none]));
    assert_eq!(ids(&other, "/v1/me/matches?turn=Mine"), json!([theirs]));
}
