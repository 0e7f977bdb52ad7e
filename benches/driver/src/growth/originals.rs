//! A small database of matches that were really played, for the large ones to clone.

use anyhow::Result;

use crate::load::in_parallel;
use crate::postgres::Database;
use crate::server::Server;
use crate::table::{Account, Match, Table};

const PUBLIC: &str = r#"{"visibility": "public"}"#;
/// Of each status.
const ORIGINALS: usize = 32;
/// Running matches are spread over this many events. Hardly any match is over by then.
const RUNNING_UP_TO: usize = 250;

pub struct Originals {
    pub database: Database,
    /// The players whose requests are timed. They have no match yet.
    pub pairs: Vec<[Account; 2]>,
}

impl Originals {
    pub fn play(binary: &str, pairs: usize) -> Result<Self> {
        let database = Database::create("originals")?;
        let server = Server::of_binary(binary, &database, &[])?;
        in_parallel(&mut Table::several(ORIGINALS, &server, PUBLIC)?, one_of_each_status)?;
        database.await_settled()?;
        let mut connection = server.connect()?;
        let pairs: Vec<_> = (0..pairs).map(|_| Account::pair(&mut connection)).collect::<Result<_>>()?;
        drop(server);

        let row = |[first, second]: &[Account; 2]| format!("('{}', '{}')", first.player.id, second.player.id);
        database.sql("CREATE TABLE timed_pairs (first uuid, second uuid); TRUNCATE notices")?;
        for pairs in pairs.chunks(500) {
            let rows: Vec<_> = pairs.iter().map(row).collect();
            database.sql(&format!("INSERT INTO timed_pairs VALUES {}", rows.join(", ")))?;
        }
        Ok(Self { database, pairs })
    }
}

fn one_of_each_status(table: &mut Table) -> Result<()> {
    table.play_out()?;
    table.start_again()?;
    for _ in 0..fastrand::usize(..RUNNING_UP_TO) {
        table.command()?;
    }
    let (connection, creator) = (&mut table.connection, table.players[0].token());
    connection.post("/v1/matches", creator, PUBLIC)?.ok()?;
    let cancelled: Match = connection.post("/v1/matches", creator, PUBLIC)?.json()?;
    connection.post(&format!("/v1/matches/{}/leave", cancelled.id), creator, "")?.ok().map(drop)
}
