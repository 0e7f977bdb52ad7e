//! `ludo-server verify`.

use serde_json::{Value, json};

use crate::support::system::{fails_saying, succeeds};
use crate::support::{BINARY, Duel, Server, bare_command, golden, items, program, verify};

fn finished_replay() -> Value {
    let server = Server::fresh();
    let players = vec![server.register("علی"), server.register("Nguyễn")];
    let mut duel = Duel::between(players, json!({"rules": {"preset": "quick", "roll_limit": 20}}));
    duel.finish();
    duel.replay()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn a_replay_is_accepted_as_people_save_it() {
    let replay = finished_replay();
    let windows = format!("{replay:#}\n").replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let clean = verify(replay.to_string()).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    for saved in [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&windows, u16::to_le_bytes),
        windows.replace(": 1,", ": 1.0,").into_bytes(),
        marked.into_bytes(),
        windows.into_bytes(),
    ] {
        assert_eq!(verify(&saved).unwrap(), clean);
        std::fs::write(&file, saved).unwrap();
        assert_eq!(succeeds(program().arg("verify").arg(file.path())), clean);
    }
}

#[test]
fn any_changed_die_move_or_place_is_caught_at_its_event() {
    let replay = finished_replay();
    let mut caught = 0;
    for (index, event) in items(&replay["events"]).iter().enumerate() {
        for field in ["/dice/0", "/token", "/die", "/from", "/to", "/path/0", "/places/0", "/next/turn"] {
            let Some(number) = event.pointer(field).and_then(Value::as_u64) else { continue };
            let mut changed = replay.clone();
            // Another token on the same square could have made the same move.
            let other = if field == "/token" { 3 } else { number % 6 + 1 };
            *changed["events"][index].pointer_mut(field).unwrap() = other.into();
            let said = verify(changed.to_string()).unwrap_err();
            assert!(said.contains(&format!("event {} is wrong", index + 1)), "{field} of {event}: {said}");
            caught += 1;
        }
    }
    assert!(caught > 50, "{caught}");
}

#[test]
fn a_replay_that_is_cut_or_has_other_dice_is_refused_with_the_cause() {
    let replay = finished_replay();
    let refusal = |change: &dyn Fn(&mut Value)| {
        let mut changed = replay.clone();
        change(&mut changed);
        verify(changed.to_string()).unwrap_err()
    };
    for (said, words) in [
        (refusal(&|replay| replay["places"] = json!([2, 2])), "`places` is [2,2]"),
        (refusal(&|replay| replay["dice"]["seed"] = "00".repeat(32).into()), "not the SHA-256"),
        (refusal(&|replay| replay["dice"]["seed"] = Value::Null), "once the match has ended"),
        (refusal(&|replay| replay["dice"]["entropies"][1] = "other".into()), "is wrong"),
        (refusal(&|replay| drop(replay["events"].as_array_mut().unwrap().remove(9))), "event 10 is missing"),
        (refusal(&|replay| drop(replay["events"].as_array_mut().unwrap().pop())), "stops before the match ends"),
        (refusal(&|replay| replay["events"][2]["type"] = 4.into()), "event 3 is wrong"),
        (refusal(&|replay| replay["format"] = 2.into()), "reads format 1"),
        (verify(r#"{"code": "not_found", "detail": "there is no such match"}"#).unwrap_err(), "no such match"),
        (verify("").unwrap_err(), "empty"),
    ] {
        assert!(said.contains(words), "without `{words}`: {said}");
    }
    fails_saying(program().args(["verify", "missing.json"]), "cannot read missing.json");
}

/// Held whole, each of these would take more than the 256 MiB that the program is given.
#[test]
fn a_huge_file_of_any_shape_is_judged_in_little_memory() {
    let (file, replay) = (tempfile::NamedTempFile::new().unwrap(), golden::read("replays/quick.json"));
    let tiny_values = format!("[{}0]", r#"{"":0},"#.repeat(500_000));
    for (pointer, words) in [
        ("", "malformed"),
        ("/events", "event 1 is wrong"),
        ("/events/3/seq", "larger than any replay's"),
        ("/seats", "larger than any replay's"),
        ("/rules/board", "larger than any replay's"),
        ("/dice/entropies", "larger than any replay's"),
        ("/id", "OK"),
    ] {
        let mut changed = replay.clone();
        *changed.pointer_mut(pointer).unwrap() = "HERE".into();
        std::fs::write(&file, changed.to_string().replace(r#""HERE""#, &tiny_values)).unwrap();
        let mut capped = bare_command("sh");
        capped.args(["-c", r#"ulimit -d 262144; exec "$0" verify "$1" 2>&1"#, BINARY]).arg(file.path());
        let output = capped.output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.code() == Some((words != "OK").into()) && said.contains(words), "{pointer}: {said}");
    }
    file.as_file().set_len((512 << 20) + 1).unwrap();
    fails_saying(program().arg("verify").arg(file.path()), "larger than 512 MiB");
}

#[test]
fn a_second_list_of_events_or_a_second_document_is_refused() {
    let replay = golden::read("replays/quick.json").to_string();
    let two_lists = format!(r#"{},"events":[]}}"#, replay.strip_suffix('}').unwrap());
    assert!(verify(two_lists).unwrap_err().contains("duplicate field `events`"));
    assert!(verify(replay.repeat(2)).unwrap_err().contains("trailing characters"));
    verify(format!("\u{feff}\u{feff}\n{replay}\r\n\u{1a}")).unwrap();
}
