//! What earlier releases stored still opens, whole.

use serde_json::{Value, json};

use crate::support::system::succeeds;
use crate::support::{Client, Database, Duel, Server, golden, items, on_url, program, verify};

/// Later releases may add fields. Deadlines move with the time for which the database was away.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, at: &str) {
    match then {
        Value::Object(fields) => {
            for (name, field) in fields {
                match name.as_str() {
                    "deadline" | "expires_at" => assert_eq!(now[name].is_null(), field.is_null(), "{at}/{name}"),
                    _ => assert_holds(&now[name], field, &format!("{at}/{name}")),
                }
            }
        }
        Value::Array(old) => {
            assert_eq!(items(now).len(), old.len(), "{at}");
            (0..old.len()).for_each(|index| assert_holds(&now[index], &old[index], &format!("{at}/{index}")));
        }
        _ => assert_eq!(now, then, "{at}"),
    }
}

#[test]
fn saved_replays_of_format_1_verify() {
    for file in golden::replay_files() {
        assert!(succeeds(program().arg("verify").arg(golden::path(&file))).starts_with("OK"), "{file}");
    }
}

#[test]
fn a_database_of_format_1_answers_as_it_did_and_plays_on() {
    let url = Database::create().url;
    succeeds(on_url(&url).arg("restore").arg(golden::path("database.dump")));
    // Sessions would have expired since.
    let mut sql = postgres::Client::connect(&url, postgres::NoTls).unwrap();
    sql.batch_execute("UPDATE sessions SET expires_at = now() + interval '1 day'").unwrap();
    let server = Server::on(&url, &[]);
    server.await_settled();
    server.audit();

    let recorded = golden::read("answers.json");
    let sign_in = |verb: &str, body| server.anonymous().signed_in(server.anonymous().post(verb, body).expect(200));
    let players = vec![
        sign_in("/v1/auth/refresh", json!({"refresh_token": recorded["refresh_token"]})),
        sign_in("/v1/auth/login", json!({"name": "علی", "password": Client::PASSWORD})),
    ];
    for (path, answer) in recorded["answers"].as_object().unwrap() {
        assert_holds(&players[0].get(path).expect(200), answer, path);
    }
    for replay in golden::replays() {
        let path = format!("/v1/replays/{}", replay["id"].as_str().unwrap());
        assert_holds(&players[0].get(&path).expect(200), &replay, &path);
    }

    assert_eq!(server.count("webhooks"), 1);

    let running = players[0].list("/v1/me/matches?status=playing");
    assert!(!running.is_empty());
    for game in running {
        let mut duel = Duel { players: players.clone(), game };
        duel.finish();
        verify(duel.replay().to_string()).unwrap();
    }
    server.await_settled();
    server.audit();
}
