//! What the project ships beside the server stays true to it.

use std::process::Command;

use crate::support::system::succeeds;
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
fn cargo_install_from_git_finds_one_package_with_a_program() {
    for bench in std::fs::read_dir("benches").unwrap() {
        let manifest = bench.unwrap().path().join("Cargo.toml");
        if manifest.exists() {
            let mut cargo = Command::new(env!("CARGO"));
            let said =
                succeeds(cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]).arg(&manifest));
            assert!(!said.contains(r#""kind":["bin"]"#), "{}", manifest.display());
        }
    }
}

#[test]
fn the_example_client_plays_a_match_whose_replay_verifies() {
    let server = Server::fresh_with(&[("LUDO_RATE_LIMIT", "on")]);
    let played = Command::new("python3").args(["examples/play.py", &server.url]).output().unwrap();
    assert!(played.status.success(), "{}", String::from_utf8_lossy(&played.stderr));
    verify(&played.stdout).unwrap();
}
