//! A server whose database goes away.

use serde_json::json;

use crate::support::{Database, Duel, Server, first_choice, wait_until};

#[test]
fn while_the_database_is_away_requests_get_503_and_then_the_server_recovers() {
    let (relay, url) = Database::create().behind_relay();
    let server = Server::on(&url, &[]);
    let mut duel = Duel::of_guests(&server, json!({}));
    let (path, body) = first_choice(&duel.game);

    relay.close();
    let visitor = server.anonymous();
    for reply in [duel.awaited().post(&path, body), visitor.post("/v1/auth/guest", ()), visitor.get("/readyz")] {
        reply.problem(503, "unavailable");
        assert_eq!(reply.header("retry-after"), Some("1"));
    }
    visitor.get("/healthz").expect(200);
    assert!(
        server.metric(r#"ludo_http_request_duration_seconds_count{method="GET",route="/readyz",status="503"}"#) > 0.0
    );

    relay.open();
    wait_until("the server is ready", || visitor.get("/readyz").status == 200);
    duel.step();
    assert_eq!(duel.events_of_type("rolled").len(), 1);
}

#[test]
fn a_database_that_has_gone_silent_is_given_up_on() {
    let (relay, url) = Database::create().behind_relay();
    let server = Server::on(&url, &[]);
    let duel = Duel::of_guests(&server, json!({}));
    relay.lose_replies();
    server.anonymous().get(&duel.path("")).problem(503, "unavailable");
    relay.cut();
    wait_until("the server has recovered", || server.anonymous().get(&duel.path("")).status == 200);
}

#[test]
fn a_statement_that_is_given_up_on_does_not_stay_behind_in_the_database() {
    let server = Server::fresh();
    let (player, mut sql) = (server.guest(), server.sql());
    sql.batch_execute("BEGIN; LOCK TABLE participants").unwrap();
    player.get("/v1/me/matches").problem(503, "unavailable");
    wait_until("it is cancelled", || {
        server.count("pg_locks WHERE relation = 'participants'::regclass AND NOT granted") == 0
    });
}
