//! With a synchronous standby, whatever got a 200 outlives the primary.

use serde_json::{Value, json};

use crate::cluster::Cluster;
use crate::replicated::Replicated;
use crate::support::{Client, Duel, Relay, Server, encode, first_choice, race, wait_until};

/// A command that is answered from a read when it is sent again.
struct Command {
    client: Client,
    method: &'static str,
    path: String,
    body: Value,
}

impl Command {
    fn status(&self) -> u16 {
        self.client.send(self.method, &self.path, &encode(&self.body)).status
    }
}

fn one_of_each_kind(server: &Server, rolling: &Duel) -> Vec<Command> {
    let command = |client: &Client, method, path: String, body| Command { client: client.clone(), method, path, body };
    let [ordering, resigning] = [(); 2].map(|()| Duel::of_guests(server, json!({})));
    let waiting = Duel::between(vec![server.guest()], json!({}));
    let (leaving, (roll, version)) = (server.guest(), first_choice(&rolling.game));
    let token = json!({"refresh_token": leaving.session["refresh_token"]});
    vec![
        command(rolling.awaited(), "POST", roll, version),
        command(ordering.awaited(), "PUT", ordering.path("/autoplay"), json!({"mode": "forced"})),
        command(resigning.awaited(), "POST", resigning.path("/resign"), Value::Null),
        command(&server.guest(), "POST", waiting.path("/join"), Value::Null),
        command(&server.guest().with_header("idempotency-key", "1"), "POST", "/v1/matches".into(), json!({})),
        command(&leaving, "POST", "/v1/auth/logout".into(), token),
    ]
}

#[test]
fn no_retry_is_acknowledged_before_the_standby_has_its_command() {
    let mut database = Replicated::start();
    let relay = Relay::to(&database.primary().address());
    // Enough that no retry fails for want of a connection.
    let settings = [("LUDO_DB_CONNECTIONS", "40")];
    let server = Server::on(&format!("postgres://postgres@{}/postgres", relay.address), &settings);
    let rolling = Duel::of_guests(&server, json!({}));
    let commands = one_of_each_kind(&server, &rolling);
    let send_all = || race(commands.len(), |index| commands[index].status());
    let shows_the_roll = || server.anonymous().get(&rolling.path("")).expect(200)["version"] != rolling.game["version"];

    database.cut_off_standby();
    assert_eq!(send_all(), [503; 6]);
    server.anonymous().get("/readyz").problem(503, "unavailable");
    assert!(!shows_the_roll());

    // After a restart PostgreSQL shows all that it has, whatever the standby has.
    assert!(database.primary().stop_at_once() && database.primary().try_launch());
    wait_until("the match can be read", || server.anonymous().get(&rolling.path("")).status == 200);
    assert!(shows_the_roll());
    assert_eq!(send_all(), [503; 6]);

    database.fail_over();
    relay.point_at(&database.primary().address());
    wait_until("the server is ready", || server.anonymous().get("/readyz").status == 200);
    assert!(!shows_the_roll());
    assert_eq!(send_all(), [200, 200, 200, 200, 201, 204]);
    assert_eq!(rolling.events_of_type("rolled").iter().filter(|roll| roll["by"] == "player").count(), 1);
    server.audit();
}

#[test]
fn a_commit_whose_wait_for_the_standby_is_cancelled_is_not_acknowledged() {
    let cluster = Cluster::start(None);
    cluster.configure(&[("client_min_messages", "error")]);
    let server = Server::on(&format!("postgres://postgres@{}/postgres", cluster.address()), &[]);
    let duel = Duel::of_guests(&server, json!({}));
    cluster.configure(&[("synchronous_standby_names", "absent")]);
    let mut admin = cluster.admin();
    let waiting = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
    wait_until("commits wait", || server.count(waiting.trim_start_matches("FROM ")) > 0);
    let (path, body) = first_choice(&duel.game);
    std::thread::scope(|scope| {
        let rolling = scope.spawn(|| duel.awaited().post(&path, body).problem(503, "unavailable"));
        while !rolling.is_finished() {
            admin.batch_execute(&format!("SELECT pg_cancel_backend(pid) {waiting}")).unwrap();
        }
    });
    assert_eq!(server.count(&format!("matches WHERE version > {}", duel.game["version"])), 1);
}
