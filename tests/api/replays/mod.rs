//! Replays, their dice, positions and review.

mod caching;

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Duel, Server, column, items, path_of};

fn short_match(server: &Server) -> Duel {
    Duel::of_guests(server, json!({"rules": {"preset": "quick", "dice": 2}}))
}

#[test]
fn every_die_follows_from_the_commitment_by_the_published_formula() {
    let server = Server::fresh();
    let players = vec![server.guest(), server.guest()];
    let terms = json!({"bots": ["random"], "players": 3, "rules": {"preset": "quick", "dice": 2}, "entropy": "x7Kq"});
    let made = players[0].post("/v1/matches", terms).expect(201);
    let game = players[1].post(&format!("{}/join", path_of(&made)), json!({"entropy": "_-9"})).expect(200);
    let mut duel = Duel { players, game };
    duel.finish();

    let replay = duel.replay();
    let seed = hex::decode(replay["dice"]["seed"].as_str().unwrap()).unwrap();
    assert_eq!(made["dice_commitment"], hex::encode(Sha256::digest(&seed)));
    assert_eq!(replay["dice"]["entropies"], json!(["x7Kq", "_-9", ""]));
    let dice: Vec<_> = items(&replay["events"]).iter().filter_map(|event| event["dice"].as_array()).flatten().collect();
    assert!(dice.len() > 10);
    for (k, die) in dice.into_iter().enumerate() {
        let mac = Hmac::<Sha256>::new_from_slice(&seed).unwrap().chain_update(format!("x7Kq,_-9,:{k}"));
        let number = u128::from_be_bytes(mac.finalize().into_bytes()[..16].try_into().unwrap());
        assert_eq!(*die, (1 + number % 6) as u64, "die {k}");
    }
}

#[test]
fn the_seed_is_in_no_reply_error_or_log_until_the_end() {
    let server = Server::fresh_with(&[("LUDO_LOG", "debug")]);
    let mut duel = Duel::of_guests(&server, json!({"visibility": "public", "rules": {"fast_start": "any_roll"}}));
    duel.step();
    let (player, version) = (duel.awaited().clone(), duel.game["version"].as_u64().unwrap());
    let paths = [duel.path(""), duel.path("/events"), duel.path("/advice"), duel.replay_path("")];
    let mut seen: String = paths.iter().map(|path| player.get(path).expect(200).to_string()).collect();
    seen += &[player.get("/v1/matches"), player.get("/v1/me/matches")].map(|reply| reply.text).concat();
    seen += &player.post(&duel.path("/moves"), json!({"token": 9, "version": version})).text;
    seen += &Value::from(player.stream(&duel.path("/stream")).data(version as usize)).to_string();
    assert_eq!([&duel.replay()["dice"]["seed"], &duel.replay()["places"]], [&Value::Null; 2]);

    // A damaged row makes the parser complain about the very text that holds the seed.
    let mut sql = server.sql();
    sql.batch_execute(r#"UPDATE matches SET setup = replace(setup, '"seed":"', '"seed":"zz')"#).unwrap();
    seen += &player.get(&duel.path("")).problem(500, "internal").to_string();
    sql.batch_execute(r#"UPDATE matches SET setup = replace(setup, '"seed":"zz', '"seed":"')"#).unwrap();

    duel.resign(0);
    let seed = duel.replay()["dice"]["seed"].as_str().unwrap().to_owned();
    let as_numbers = format!("{:?}", &hex::decode(&seed).unwrap()[..8]).replace([' ', '[', ']'], "");
    let everything = (seen + &server.log()).replace(' ', "");
    assert!(!everything.contains(&seed[..16]) && !everything.contains(&as_numbers));
}

#[test]
fn a_replay_is_the_same_packed_and_after_a_restart() {
    let server = Server::fresh();
    let mut duel = short_match(&server);
    let mut told = duel.events();
    while duel.game["status"] == "playing" {
        duel.step();
        told.extend_from_slice(items(&duel.game["events"]));
    }
    assert_eq!(column(&told, "seq"), json!((1..=told.len()).collect::<Vec<_>>()));
    server.await_settled();
    assert_eq!((server.count("log_entries"), server.count("packed_logs")), (0, 1));

    let url = server.database_url().to_owned();
    server.kill();
    let server = Server::on(&url, &[]);
    duel.move_to(&server);
    assert_eq!(duel.events(), told);

    let mut paged = Vec::new();
    while paged.len() < told.len() {
        let page = server.anonymous().get(&duel.path(&format!("/events?after={}&limit=7", paged.len()))).expect(200);
        paged.extend_from_slice(items(&page["items"]));
        assert_eq!(page["next"].is_null(), paged.len() == told.len());
    }
    assert_eq!(paged, told);
}

#[test]
fn the_position_after_each_event_is_the_one_that_the_players_saw() {
    let server = Server::fresh();
    let mut duel = Duel::of_guests(&server, json!({"rules": {"dice": 2, "fast_start": "any_roll", "roll_limit": 60}}));
    let mut seen = vec![duel.game.clone()];
    while duel.game["status"] == "playing" {
        duel.step();
        seen.push(duel.game.clone());
    }
    let at = |seq: &dyn ToString| server.anonymous().get(&duel.replay_path(&format!("/positions/{}", seq.to_string())));
    for game in &seen {
        assert_eq!(at(&game["version"]).expect(200), game["position"]);
    }
    at(&1).problem_naming(404, "not_found", "had not started");
    at(&99_999).problem_naming(404, "not_found", "runs from 1 to");
    let picture = at(&format!("{}.svg", duel.game["version"]));
    assert_eq!(picture.header("content-type"), Some("image/svg+xml"));
    assert!(picture.text.starts_with("<svg"));
}

#[test]
fn the_review_follows_the_match_to_its_winner() {
    let server = Server::fresh();
    let mut duel = short_match(&server);
    server.anonymous().get(&duel.replay_path("/review")).problem(409, "wrong_phase");
    duel.finish();
    let (review, events) = (server.anonymous().get(&duel.replay_path("/review")).expect(200), duel.events());

    let actions = duel.events_of_type("rolled").len() + duel.events_of_type("moved").len();
    assert_eq!(items(&review["chances"]).len(), actions + 1);
    assert_eq!(review["weights_version"], include_bytes!("../../../src/bots/weights.bin")[0]);
    let won: Vec<_> = items(&duel.game["position"]["places"]).iter().map(|place| f64::from(*place == 1)).collect();
    assert_eq!(review["chances"][actions]["chances"], json!(won));
    for seat in items(&review["seats"]) {
        for mistake in items(&seat["worst_moves"]) {
            let event = &events[mistake["seq"].as_u64().unwrap() as usize - 1];
            assert_eq!((&event["seat"], &event["path"]), (&seat["seat"], &mistake["played"]["path"]));
            assert_ne!(mistake["better"], mistake["played"]);
            assert_eq!(mistake["by"], event["by"]);
        }
    }
    for point in items(&review["turning_points"]) {
        let at = items(&review["chances"]).iter().position(|moment| moment["seq"] == point["seq"]).unwrap();
        let chance = |at: usize| review["chances"][at]["chances"][point["seat"].as_u64().unwrap() as usize].as_f64();
        assert!((chance(at).unwrap() - chance(at - 1).unwrap() - point["change"].as_f64().unwrap()).abs() < 1e-5);
    }
}

#[test]
fn a_replay_says_what_match_it_is_and_when_it_was_played() {
    let server = Server::fresh();
    let waiting = Duel::between(vec![server.guest()], json!({"rules": {"tokens": 2}})).replay();
    assert_eq!([&waiting["started_at"], &waiting["ended_at"]], [&Value::Null; 2]);

    let mut duel = short_match(&server);
    assert_eq!(duel.replay()["ended_at"], Value::Null);
    duel.resign(0);
    let replay = duel.replay();
    for field in ["rated", "visibility", "house_rules", "created_at"] {
        assert_eq!(replay[field], duel.game[field], "{field}");
    }
    assert_eq!(replay["started_at"], duel.events_of_type("started")[0]["at"]);
    assert_eq!(replay["ended_at"], duel.events_of_type("finished")[0]["at"]);
}
