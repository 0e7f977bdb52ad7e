//! Starting, settings, metrics and stopping.

use serde_json::json;

use crate::support::system::fails_saying;
use crate::support::{Database, Duel, Server, on_url, race, wait_until};

#[test]
fn servers_that_start_together_migrate_once_and_share_a_secret() {
    let url = Database::create().url;
    let servers = race(4, |_| Server::on(&url, &[]));
    assert_eq!(servers.iter().filter(|server| server.log().contains("migrated the database")).count(), 1);
    let guest = servers[0].guest();
    for server in &servers {
        guest.at(server).get("/v1/me").expect(200);
    }
}

#[test]
fn settings_are_read_as_an_env_file_from_windows_gives_them() {
    let url = format!("{}\r", Database::create().url);
    let secret = "s".repeat(32);
    let settings = [("LUDO_LISTEN", " 127.0.0.1:0\r"), ("LUDO_RATE_LIMIT", "OFF\r"), ("LUDO_DB_CONNECTIONS", "")];
    let server = Server::start(on_url(&url).envs(settings).env("LUDO_JWT_SECRET", format!("{secret}\r")));
    let guest = server.guest();
    let by_flag = Server::start(on_url(&url).args(["serve", "--jwt-secret", &secret]));
    guest.at(&by_flag).get("/v1/me").expect(200);
    guest.at(&server.twin()).get("/v1/me").problem(401, "unauthenticated");
}

#[test]
fn a_bad_setting_stops_the_start_with_its_cause() {
    let server = Server::fresh();
    for (name, value, words) in [
        ("LUDO_JWT_SECRET", "hunter2", "32 bytes"),
        ("LUDO_RATE_LIMIT", "maybe", "on, off"),
        ("LUDO_TRUSTED_PROXIES", "nginx", "`nginx`"),
        ("LUDO_LISTEN", server.address(), "cannot listen on"),
    ] {
        assert!(!fails_saying(on_url(server.database_url()).env(name, value), words).contains("hunter2"));
    }
}

#[test]
fn metrics_cover_latency_the_pool_and_the_workers_with_no_id_in_a_label() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, json!({}));
    duel.step();
    let rolls = r#"ludo_http_request_duration_seconds_count{method="POST",route="/v1/matches/{id}/roll",status="200"}"#;
    assert_eq!(server.metric(rolls), 1.0);
    assert!(server.metric(r#"ludo_db_pool_connections{state="idle"}"#) >= 1.0);
    let metrics = || server.anonymous().get("/metrics").text;
    for job in ["clocks", "slow_clocks", "bots", "notices", "settlements", "webhooks"] {
        // Prometheus leaves `task` alone, and renames `job`.
        let series = format!(r#"ludo_worker_lag_seconds{{job="{job}",task="{job}"}}"#);
        wait_until("the worker reports", || metrics().contains(&series));
    }
    assert!(!metrics().contains(duel.game["id"].as_str().unwrap()));
}

#[test]
fn a_server_that_is_told_to_stop_ends_its_streams_and_exits_cleanly() {
    let server = Server::fresh();
    let mut stream = server.guest().stream("/v1/me/stream");
    server.press_ctrl_c();
    assert!(stream.lines.all(|line| line.is_ok()));
    drop(stream);
    server.expect_clean_exit();
}
