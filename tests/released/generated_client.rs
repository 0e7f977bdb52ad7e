//! Generates a Python client from the released OpenAPI document, and runs the app in `client/` with it.

use std::process::Command;

use crate::support::system::succeeds;
use crate::support::{Inbox, Server, golden, verify};

#[test]
#[ignore = "needs Python packages: run `scripts/test client`"]
fn it_plays_a_match_reads_every_list_and_gets_only_replies_that_it_was_promised() {
    let packages = tempfile::tempdir().unwrap();
    let settings = packages.path().join("generator.json");
    // The hooks only tidy the generated code.
    std::fs::write(&settings, r#"{"post_hooks": []}"#).unwrap();
    let mut generator = Command::new("openapi-python-client");
    generator.args(["generate", "--meta=none", "--path"]).arg(golden::path("openapi.json"));
    succeeds(generator.arg("--config").arg(settings).arg("--output-path").arg(packages.path().join("released_client")));

    let server = Server::fresh_with(Inbox::SETTINGS);
    let mut app = Command::new("python3");
    let replay =
        succeeds(app.args(["-B", "tests/released/client/app.py", &server.url]).env("PYTHONPATH", packages.path()));
    verify(replay).unwrap();
}
