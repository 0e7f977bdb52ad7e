//! What the project ships beside the server stays true to it.

use std::process::Command;

use crate::support::{Server, program, verify};

#[test]
fn the_committed_openapi_document_is_current() {
    let generated = program().arg("openapi").output().unwrap().stdout;
    assert!(
        generated == include_bytes!("../../openapi/openapi.json"),
        "stale: run `cargo run -- openapi > openapi/openapi.json`"
    );
    assert_eq!(Server::fresh().anonymous().get("/openapi.json").text.as_bytes(), generated);
}

#[test]
fn the_example_client_plays_a_match_whose_replay_verifies() {
    let server = Server::fresh_with(&[("LUDO_RATE_LIMIT", "on")]);
    let played = Command::new("python3").args(["examples/play.py", &server.url]).output().unwrap();
    assert!(played.status.success(), "{}", String::from_utf8_lossy(&played.stderr));
    verify(&played.stdout).unwrap();
}
