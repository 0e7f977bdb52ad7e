//! A match's stream.

use serde_json::{Value, json};

use crate::support::{Database, Duel, Server, path_of, wait_until};

fn version(duel: &Duel) -> usize {
    duel.game["version"].as_u64().unwrap() as usize
}

#[test]
fn a_spectator_on_another_server_gets_every_event_once_and_then_the_stream_ends() {
    let server = Server::fresh();
    let twin = server.twin();
    let mut duel = Duel::of_guests(&server, json!({"rules": {"preset": "quick"}}));
    let stream = twin.anonymous().with_header("accept-encoding", "gzip, br").stream(&duel.path("/stream"));
    assert_eq!(stream.headers["content-type"], "text/event-stream");
    assert_eq!(stream.headers["x-accel-buffering"], "no");
    assert!(!stream.headers.contains_key("content-encoding"));
    duel.finish();

    let (ids, events): (Vec<u64>, Vec<Value>) = stream.unzip();
    assert_eq!(events, duel.events());
    assert!(ids.into_iter().eq(1..=events.len() as u64));
    let reconnected = twin.anonymous().with_header("last-event-id", &events.len().to_string());
    reconnected.get(&duel.path("/stream")).expect(204);
}

#[test]
fn a_stream_resumes_anywhere_and_the_header_goes_before_the_query() {
    let server = Server::fresh();
    let mut duel = Duel::between(vec![server.guest()], json!({"bots": ["random"], "autoplay": "forced"}));
    duel.play_until(|game| game["version"].as_u64() > Some(30));
    let (events, reader) = (duel.events(), server.anonymous());
    for after in 0..30 {
        assert_eq!(reader.stream(&duel.path(&format!("/stream?after={after}"))).data(1), events[after..=after]);
    }
    assert_eq!(reader.with_header("last-event-id", "9").stream(&duel.path("/stream?after=2")).data(1), events[9..10]);
    reader.get(&duel.path("/stream?after=99999")).problem_naming(422, "invalid_request", "cannot resume");
    reader.with_header("last-event-id", "x").get(&duel.path("/stream")).problem(422, "invalid_request");
}

#[test]
fn a_stream_outlasts_a_lost_database_connection_with_no_gap() {
    let database = Database::create();
    let (relay, relayed_url) = database.behind_relay();
    let (server, cut_off) = (Server::on(&database.url, &[]), Server::on(&relayed_url, &[]));
    let mut duel = Duel::of_guests(&server, json!({}));
    let mut stream = cut_off.anonymous().stream(&duel.path("/stream"));
    let mut received = stream.data(version(&duel));

    relay.close();
    (0..10).for_each(|_| duel.step());
    cut_off.anonymous().get("/readyz").problem(503, "unavailable");
    relay.open();
    received.extend(stream.data(version(&duel) - received.len()));
    duel.resign(0);
    received.extend(stream.data(usize::MAX));
    assert_eq!(received, duel.events());
}

#[test]
fn an_idle_stream_carries_keep_alives_and_holds_no_database_connection() {
    let server = Server::fresh_with(&[("LUDO_DB_CONNECTIONS", "1")]);
    let mut duel = Duel::of_guests(&server, json!({}));
    let path = duel.path(&format!("/stream?after={}", version(&duel)));
    let mut streams: Vec<_> = (0..40).map(|_| server.anonymous().stream(&path)).collect();
    assert_eq!(server.metric("ludo_streams_open"), 40.0);
    assert!(streams[0].lines.any(|line| line.unwrap() == ": keep-alive"));

    duel.step();
    assert!(streams.iter_mut().all(|stream| stream.data(1)[0] == duel.game["events"][0]));
    drop(streams);
    wait_until("the streams are freed", || server.metric("ludo_streams_open") == 0.0);
}

#[test]
fn a_ticket_opens_streams_and_nothing_else_and_an_access_token_has_no_place_in_a_url() {
    let server = Server::fresh();
    let (host, browser) = (server.guest(), server.anonymous());
    let path = path_of(&host.post("/v1/matches", json!({"visibility": "private"})).expect(201));
    let ticket = host.post("/v1/auth/stream-ticket", ()).expect(200);
    assert_eq!(ticket["expires_in"], 60);
    let (ticket, token) = (ticket["ticket"].as_str().unwrap(), host.session["access_token"].as_str().unwrap());

    assert_eq!(browser.stream(&format!("{path}/stream?ticket={ticket}")).data(1)[0]["type"], "created");
    browser.get(&format!("{path}/stream?ticket={token}")).problem(401, "unauthenticated");
    browser.with_header("authorization", &format!("Bearer {ticket}")).get(&path).problem(401, "unauthenticated");
}

#[test]
fn whoever_leaves_a_private_match_hears_no_more_of_it() {
    let server = Server::fresh();
    let (host, amna) = (server.guest(), server.register("amna"));
    let path = path_of(&host.post("/v1/matches", json!({"visibility": "private", "invite": ["amna"]})).expect(201));
    let mut stream = amna.stream(&format!("{path}/stream"));
    assert_eq!(stream.data(1)[0]["type"], "created");
    amna.post(&format!("{path}/leave"), ()).expect(200);
    host.post(&format!("{path}/start"), ()).expect(200);
    assert_eq!(stream.next(), None);
}
