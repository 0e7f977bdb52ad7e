//! The program of the first release, and today's, on one database. `scripts/test upgrade` builds the former.

mod accounts;
mod boards;
mod later_formats;
mod later_rules;
mod lobby;
mod matches;
mod migrating;
mod push;
mod time_off;
mod updates;

use std::fs;
use std::process::Command;

use crate::support::system::succeeds;
use crate::support::{BINARY, Database, Duel, Inbox, Server, bare_command, golden};

#[derive(Clone, Copy)]
enum Release {
    First,
    Today,
}

impl Release {
    fn program(self) -> Command {
        match self {
            Self::First => bare_command(std::env::var_os("FIRST_RELEASE_BIN").expect("run `scripts/test upgrade`")),
            Self::Today => bare_command(BINARY),
        }
    }

    fn serve(self, url: &str) -> Server {
        if matches!(self, Self::First) {
            make_way_for_the_first_release(url);
        }
        let mut program = self.program();
        Server::start(program.env("DATABASE_URL", url).env("LUDO_RATE_LIMIT", "off").envs(Inbox::SETTINGS.to_vec()))
    }
}

/// As docs/upgrading.md says, for a database that today's release has made.
fn make_way_for_the_first_release(url: &str) {
    if postgres::Client::connect(url, postgres::NoTls).unwrap().query_one("TABLE compact_logs", &[]).is_ok() {
        succeeds(Release::Today.program().env("DATABASE_URL", url).args(["repack", "--undo"]));
    }
}

/// Runs `test` with the first release as one server and today's as the other, and the other way round. The first
/// release begins before the migrations for one run, and after them for the other.
fn both_ways(test: impl Fn(&Server, &Server)) {
    for order in [[Release::First, Release::Today], [Release::Today, Release::First]] {
        let url = Database::create().url;
        let [one, other] = order.map(|release| release.serve(&url));
        test(&one, &other);
        assert_both_audit(&one);
    }
}

fn assert_both_audit(server: &Server) {
    server.await_settled();
    make_way_for_the_first_release(server.database_url());
    for release in [Release::First, Release::Today] {
        succeeds(release.program().env("DATABASE_URL", server.database_url()).arg("audit"));
    }
}

/// Each program verifies the replay that the duel's present server gives.
fn assert_both_verify(duel: &Duel) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, duel.replay().to_string()).unwrap();
    for release in [Release::First, Release::Today] {
        succeeds(release.program().arg("verify").arg(file.path()));
    }
}

#[test]
#[ignore = "needs the first release: run `scripts/test upgrade`"]
fn the_two_programs_are_the_first_release_and_another() {
    // Both are built in one target directory, under one name.
    let [first, today] = [Release::First, Release::Today].map(|release| fs::read(release.program().get_program()));
    assert!(first.unwrap() != today.unwrap());
    let document = succeeds(Release::First.program().arg("openapi"));
    assert!(document.as_bytes() == fs::read(golden::path("openapi.json")).unwrap());
    assert_eq!(Release::First.serve(&Database::create().url).count("__diesel_schema_migrations"), 1);
}
