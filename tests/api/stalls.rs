//! Readers who stop reading, and readers who are only slow.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::support::{Duel, PATIENCE, Server, eventually, wait_until};

/// What `docs/limits.md` allows replies of over 1 MB.
const MOST_BYTES: usize = 64_000_000;

/// A match whose last entry is repeated, since playing so many events would take minutes.
fn long_match(server: &Server, events: i32) -> Duel {
    let mut duel = Duel::of_guests(server, json!({"clock": null, "rules": {"fast_start": "any_roll"}}));
    duel.step();
    let repeat = format!(
        "INSERT INTO log_entries SELECT match_id, seq, jsonb_set(entry::jsonb, '{{s}}', to_jsonb(seq)) \
         FROM (SELECT * FROM log_entries ORDER BY last_seq DESC LIMIT 1) last, \
              generate_series(last_seq + 1, {events}) seq; \
         UPDATE matches SET version = {events}, state = jsonb_set(state::jsonb, '{{version}}', '{events}')"
    );
    server.sql().batch_execute(&repeat).unwrap();
    assert_eq!(duel.refresh()["version"], events);
    duel
}

/// The head of the reply, and the connection with the body unread.
fn begin(server: &Server, path: &str, headers: &str) -> (String, BufReader<TcpStream>) {
    let mut socket = TcpStream::connect(server.address()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.write_all(format!("GET {path} HTTP/1.1\r\nhost: ludo\r\n{headers}\r\n").as_bytes()).unwrap();
    let mut reader = BufReader::new(socket);
    let head = (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    (head, reader)
}

fn is_cut_off(reader: &BufReader<TcpStream>) -> bool {
    reader.get_ref().peer_addr().is_err()
}

#[test]
fn stalled_readers_hold_bounded_memory_and_make_way_while_a_slow_one_gets_everything() {
    let server = Server::fresh();
    let path = long_match(&server, 40_000).replay_path("");
    let whole = server.anonymous().get(&path).text;
    let (_, mut slow) = begin(&server, &path, "connection: close\r\n");
    let (may_hurry, mut received) = (AtomicBool::new(false), Vec::new());
    thread::scope(|scope| {
        scope.spawn(|| {
            while (&mut slow).take(16_000).read_to_end(&mut received).unwrap() > 0 {
                thread::sleep(Duration::from_millis(if may_hurry.load(Ordering::SeqCst) { 0 } else { 50 }));
            }
        });
        let fit = MOST_BYTES.div_ceil(whole.len());
        let (sent, refused): (Vec<_>, Vec<_>) =
            (0..fit + 3).map(|_| begin(&server, &path, "")).partition(|(head, _)| head.starts_with("HTTP/1.1 200"));
        assert!(sent.iter().filter(|(_, reader)| !is_cut_off(reader)).count() <= fit);
        assert!(refused.iter().all(|(head, _)| head.starts_with("HTTP/1.1 503") && head.contains("retry-after")));
        assert_eq!(server.anonymous().get("/openapi.json").status, 200);

        wait_until("a stalled reader is cut off", || sent.iter().any(|(_, reader)| is_cut_off(reader)));
        let again = eventually("there is room", || Some(server.anonymous().get(&path)).filter(|got| got.status == 200));
        assert!(again.text == whole);
        may_hurry.store(true, Ordering::SeqCst);
    });
    assert!(received == whole.as_bytes());
}

#[test]
fn a_reader_who_stops_is_cut_off_from_any_reply_and_a_quiet_stream_is_not() {
    let server = Server::fresh();
    let duel = long_match(&server, 8000);
    let (_, quiet) = begin(&server, &duel.path("/stream?after=8000"), "");
    let (_, stream) = begin(&server, &duel.path("/stream"), "");
    let (_, replay) = begin(&server, &duel.replay_path(""), "");
    let (head, compressed) = begin(&server, "/docs/swagger-ui-bundle.js", "accept-encoding: gzip\r\n");
    assert!(head.contains("content-encoding: gzip"), "{head}");

    wait_until("they are cut off", || [&stream, &replay, &compressed].into_iter().all(is_cut_off));
    wait_until("one stream is left", || server.metric("ludo_streams_open") == 1.0);
    assert!(!is_cut_off(&quiet));
    let resumed = server.anonymous().stream(&duel.path("/stream?after=777"));
    assert!(resumed.take(8000 - 777).map(|(id, _)| id).eq(778..=8000));
}
