//! A server that is half broken: it runs and reaches its database, but a player's move does not get through.

use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::support::{Client, Database, Duel, Server, encode, first_choice, race, wait_until};

const TURN: Duration = Duration::from_secs(4);

fn sharp_duel(server: &Server) -> Duel {
    Duel::of_guests(server, json!({"clock": {"seconds_per_turn": TURN.as_secs(), "on_timeout": "resign"}}))
}

fn is_ready(server: &Server) -> bool {
    server.anonymous().get("/readyz").status == 200
}

#[test]
fn while_moves_would_wait_for_a_lock_clocks_stand_though_nobody_has_tried_and_then_they_run_again() {
    let server = Server::on(&Database::create().url, &[]);
    let (mut duel, mut sql) = (sharp_duel(&server), server.sql());
    sql.batch_execute("BEGIN; LOCK TABLE outbox IN SHARE MODE").unwrap();
    wait_until("the server is not ready", || !is_ready(&server));
    sleep(TURN / 2);
    assert_eq!(server.metric("ludo_clocks_held"), 1.0);
    sql.batch_execute("COMMIT").unwrap();
    wait_until("the server is ready", || is_ready(&server));
    duel.step();
    assert_eq!(duel.game["status"], "playing");
    wait_until("a player who stays away loses on time", || duel.refresh()["status"] == "finished");
}

#[test]
fn a_fault_that_hits_one_players_moves_alone_stops_the_clock_also_on_a_sound_server() {
    let server = Server::on(&Database::create().url, &[]);
    let sound = server.twin();
    let mut duel = sharp_duel(&server);
    server.refuse_moves();
    duel.retry_for(TURN * 3 / 2);
    assert_eq!([&server, &sound].map(is_ready), [false, true]);
    server.allow_moves();
    duel.step();
    assert!(duel.events_of_type("timed_out").is_empty());
}

#[test]
fn clocks_stand_while_no_token_can_be_refreshed() {
    let server = Server::on(&Database::create().url, &[]);
    let mut sql = server.sql();
    sql.batch_execute("BEGIN; LOCK TABLE sessions IN SHARE MODE").unwrap();
    wait_until("clocks are held", || server.metric("ludo_clocks_held") == 1.0);
}

#[test]
fn a_player_who_hangs_up_on_a_blocked_move_holds_up_nobody_and_counts_as_refused() {
    let server = Server::on(&Database::create().url, &[]);
    let ([blocked, mut other], mut sql) = ([(); 2].map(|()| Duel::of_guests(&server, json!({}))), server.sql());
    let id = blocked.game["id"].as_str().unwrap();
    sql.batch_execute(&format!("BEGIN; SELECT FROM matches WHERE id = '{id}' FOR UPDATE")).unwrap();
    let (path, body) = first_choice(&blocked.game);
    let agent = ureq::Agent::config_builder().proxy(None).timeout_global(Some(Duration::from_secs(2))).build().into();
    assert!(Client { agent, ..blocked.awaited().clone() }.try_send("POST", &path, &encode(body)).is_err());
    (0..3).for_each(|_| other.step());
    wait_until("the player counts as refused", || server.log().contains("gave up waiting"));
}

#[test]
fn requests_queue_for_the_connections_that_the_database_allows() {
    let database = Database::create();
    let (admin, rest) = database.url.split_once('@').unwrap();
    let role = rest.rsplit('/').next().unwrap();
    let mut sql = postgres::Client::connect(&format!("{admin}@{rest}"), postgres::NoTls).unwrap();
    let make_role = format!("CREATE ROLE {role} LOGIN PASSWORD 'hunter2' CONNECTION LIMIT 6");
    sql.batch_execute(&format!(
        "{make_role}; ALTER DATABASE {role} OWNER TO {role}; GRANT ALL ON SCHEMA public TO {role}"
    ))
    .unwrap();
    let server = Server::on(&format!("postgres://{role}:hunter2@{rest}"), &[]);
    race(20, |_| {
        let mut duel = Duel::of_guests(&server, json!({}));
        for _ in 0..5 {
            duel.awaited().list("/v1/me/matches");
            duel.step();
        }
    });
}

#[test]
fn a_database_whose_default_is_serializable_refuses_no_move() {
    let database = Database::create();
    let mut sql = postgres::Client::connect(&database.url, postgres::NoTls).unwrap();
    let name = database.url.rsplit('/').next().unwrap();
    sql.batch_execute(&format!("ALTER DATABASE {name} SET default_transaction_isolation = 'serializable'")).unwrap();
    let server = Server::on(&database.url, &[]);
    let mut duel = Duel::of_guests(&server, json!({}));
    // As a worker's claim does, this changes the row under the move.
    sql.batch_execute("BEGIN; UPDATE matches SET wake_at = wake_at - 1").unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| duel.step());
        let waiting = "pg_stat_activity WHERE datname = current_database() AND wait_event = 'transactionid'";
        wait_until("the move waits for the row", || server.count(waiting) == 1);
        sql.batch_execute("COMMIT").unwrap();
    });
    assert_eq!(duel.events_of_type("rolled").len(), 1);
}
