//! Several hosts in `DATABASE_URL`, and a failover from one to the next.

use std::net::TcpListener;

use serde_json::json;

use crate::cluster::Cluster;
use crate::support::system::{fails_saying, succeeds};
use crate::support::{Duel, Relay, Server, on_url, race, wait_until};

/// The listener's last statement is one of these.
const LISTENERS: &str = "SELECT count(*) FROM pg_stat_activity \
    WHERE query IN ('LISTEN ludo_news', 'SHOW transaction_read_only')";

fn url(hosts: &[&str], parameters: &str) -> String {
    format!("postgres://postgres@{}/postgres?{parameters}", hosts.join(","))
}

fn count(postgres: &Cluster, query: &str) -> i64 {
    postgres.admin().query_one(query, &[]).unwrap().get(0)
}

#[test]
fn a_silent_first_host_is_waited_for_once() {
    let (postgres, silent) = (Cluster::start(None), TcpListener::bind("127.0.0.1:0").unwrap());
    silent.set_nonblocking(true).unwrap();
    let attempts = || silent.incoming().map_while(Result::ok).count();
    // Longer than a pool waits for a connection.
    let url = url(&[&silent.local_addr().unwrap().to_string(), &postgres.address()], "connect_timeout=4");

    let server = Server::on(&url, &[]);
    server.register("ada");
    wait_until("the server listens", || count(&postgres, LISTENERS) == 1);
    assert_eq!(attempts(), 1);

    let commands: [&[&str]; 3] = [&["audit"], &["reset-password", "ada"], &["backup", "ludo.dump"]];
    race(commands.len(), |index| {
        succeeds(on_url(&url).current_dir(postgres.dir()).args(commands[index]));
    });
    assert_eq!(attempts(), commands.len());
}

#[test]
fn the_server_follows_a_failover_from_a_primary_that_hangs() {
    let primary = Cluster::start(None);
    let (standby, relay) = (primary.standby(), Relay::to(&primary.address()));
    primary.configure(&[("synchronous_standby_names", "standby")]);
    let server = Server::on(&url(&[&standby.address(), &relay.address], ""), &[("LUDO_DB_CONNECTIONS", "2")]);
    assert!(!server.log().contains("can lose"), "{}", server.log());
    let mut duel = Duel::of_guests(&server, json!({}));
    duel.step();
    wait_until("the server listens", || count(&primary, LISTENERS) == 1);

    relay.lose_replies();
    standby.promote();
    wait_until("it listens to the new primary", || count(&standby, LISTENERS) == 1);
    wait_until("it has no connection left to the old one", || {
        (0..2).all(|_| server.anonymous().post("/v1/auth/guest", ()).status == 201)
    });
    assert_eq!(duel.events_of_type("rolled").len(), 1);
    duel.step();
}

#[test]
fn target_session_attrs_chooses_between_a_primary_and_its_standby() {
    let primary = Cluster::start(None);
    let standby = primary.standby();
    let (first, second) = (standby.address(), primary.address());
    let both = |wanted: &str| url(&[&first, &second], &format!("target_session_attrs={wanted}"));

    fails_saying(&mut on_url(&url(&[&first], "")), "is a standby. Name the primary");
    fails_saying(&mut on_url(&both("standby")), "which target_session_attrs does not allow");
    fails_saying(&mut on_url(&both("master")), "target_session_attrs must be one of");
    for wanted in ["any", "primary", "read-write", "prefer-standby"] {
        let server = Server::on(&both(wanted), &[]);
        server.guest();
        assert!(server.log().contains("synchronous_standby_names is empty"));
    }

    // Only the primary will have the fifth player.
    wait_until("the standby has caught up", || {
        standby.admin().query("SELECT FROM players", &[]).is_ok_and(|players| players.len() == 4)
    });
    standby.admin().batch_execute("SELECT pg_wal_replay_pause()").unwrap();
    let server = Server::on(&both("any"), &[]);
    server.guest();
    for (wanted, players) in [("any", 5), ("primary", 5), ("standby", 4), ("read-only", 4), ("prefer-standby", 4)] {
        let said = succeeds(on_url(&url(&[&second, &first], "")).env("PGTARGETSESSIONATTRS", wanted).arg("audit"));
        assert!(said.contains(&format!("{players} players")), "{wanted}: {said}");
    }
    succeeds(on_url(&both("primary")).current_dir(primary.dir()).args(["backup", "ludo.dump"]));
    let mut backup = on_url(&url(&[&first], "target_session_attrs=primary"));
    fails_saying(backup.current_dir(primary.dir()).args(["backup", "ludo.dump"]), "is a standby");

    // Left with the standby, the server must not answer from rows that are behind.
    drop(primary);
    wait_until("the server has tried the standby", || {
        server.anonymous().get("/v1/leaderboard").problem(503, "unavailable");
        server.log().contains("host 1: the database is a standby")
    });
}
