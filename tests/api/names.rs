//! Names whose stored keys were made with another version of Unicode's tables.

use serde_json::json;

use crate::support::system::succeeds;
use crate::support::{Client, Reply, Server, escaped, on_url, wait_until};

/// `unicode-security` 0.1.2 makes this its own key. In 0.1.3 the vowel sign ा has a look-alike.
const RAHUL: &str = "राहुल";
/// With a joiner, which nobody sees.
const LOOK_ALIKE: &str = "राहु\u{200d}ल";
const STALE: &str = "players WHERE name_key = 'राहुल' OR shape_key = 'राहुल'";

fn server_with_stale_keys() -> (Server, Client) {
    let server = Server::fresh();
    let rahul = server.register(RAHUL);
    assert_eq!(server.count(STALE), 0);
    server.sql().execute("UPDATE players SET name_key = $1, shape_key = $1", &[&RAHUL]).unwrap();
    (server, rahul)
}

fn register(client: &Client, name: &str) -> Reply {
    client.post("/v1/auth/register", json!({"name": name, "password": "somebody else's"}))
}

#[test]
fn a_name_with_stale_keys_is_found_everywhere_and_cannot_be_taken() {
    let (server, rahul) = server_with_stale_keys();
    let (nobody, guest) = (server.anonymous(), server.guest());
    for typed in [RAHUL, &format!("\u{feff} {RAHUL}\r\n")] {
        assert_eq!(nobody.log_in(typed, Client::PASSWORD).expect(200)["player"]["id"], rahul.id());
        register(&nobody, typed).problem(409, "name_taken");
        register(&guest, typed).problem(409, "name_taken");
    }
    let profile = format!("/v1/players/{}", escaped(RAHUL));
    assert_eq!(nobody.get(&profile).expect(200)["id"], rahul.id());
    nobody.get(&format!("{profile}/matches")).expect(200);
    guest.post("/v1/matches", json!({"invite": [RAHUL]})).expect(201);
    assert_eq!(rahul.list("/v1/me/matches?invited=true").len(), 1);
    let password = succeeds(on_url(server.database_url()).args(["reset-password", RAHUL]));
    nobody.log_in(RAHUL, password.trim()).expect(200);
}

#[test]
fn a_server_that_starts_renews_the_keys() {
    let (server, rahul) = server_with_stale_keys();
    let upgraded = server.twin();
    wait_until("the keys are renewed", || server.count(STALE) == 0);
    register(&upgraded.anonymous(), LOOK_ALIKE).problem(409, "name_taken");
    assert_eq!(upgraded.anonymous().log_in(LOOK_ALIKE, Client::PASSWORD).expect(200)["player"]["id"], rahul.id());
}

#[test]
fn two_players_whose_names_have_become_one_both_get_in() {
    for later_name in [RAHUL, LOOK_ALIKE] {
        let (server, first) = server_with_stale_keys();
        // The first release let this happen even to the very same name.
        server.sql().batch_execute("UPDATE players SET name = 'out of the way'").unwrap();
        let second = register(&server.anonymous(), later_name).expect(201)["player"]["id"].clone();
        server.sql().execute("UPDATE players SET name = $1 WHERE name_key = $1", &[&RAHUL]).unwrap();
        // The walk goes by id, so this one's keys are renewed after the clash has been met.
        let last = "INSERT INTO players (id, name, name_key, password_hash) \
            VALUES ('ffffffff-ffff-ffff-ffff-ffffffffffff', 'zed', 'stale', '')";
        server.sql().batch_execute(last).unwrap();

        let upgraded = server.twin();
        wait_until("the walk is over", || server.count("players WHERE name_key = 'stale'") == 0);
        let player = |name, password| upgraded.anonymous().log_in(name, password).expect(200)["player"]["id"].clone();
        assert_eq!(player(RAHUL, Client::PASSWORD), first.id());
        assert_eq!(player(later_name, "somebody else's"), second);
        assert_eq!(first.get(&format!("/v1/players/{}", escaped(RAHUL))).expect(200)["id"], first.id());
    }
}

#[test]
fn a_name_that_could_not_be_chosen_today_still_gets_in() {
    let server = Server::fresh();
    let amna = server.register("amna");
    // As after going back to a release whose Unicode does not have this character yet.
    let name = "amna\u{50000}";
    register(&server.anonymous(), name).problem_naming(422, "invalid_request", "U+50000");
    server.sql().execute("UPDATE players SET name = $1", &[&name]).unwrap();
    assert_eq!(server.anonymous().log_in(name, Client::PASSWORD).expect(200)["player"]["id"], amna.id());
}
