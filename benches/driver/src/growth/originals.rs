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

/// Puts 1 to 7 s between the commands in the logs, as people would. Longer waits take more room to store.
const AT_A_HUMAN_PACE: &str = r#"
    CREATE FUNCTION slow_down() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        NEW.entry = regexp_replace(NEW.entry, '"t":\d{13}',
            '"t":' || substring(NEW.entry FROM '"t":(\d{13})')::bigint + NEW.last_seq * 4000 + (random() * 3000)::int);
        RETURN NEW;
    END $$;
    CREATE TRIGGER slow_down BEFORE INSERT ON log_entries FOR EACH ROW EXECUTE FUNCTION slow_down()"#;

pub struct Originals {
    pub database: Database,
    /// The players whose requests are timed. They have no match yet.
    pub pairs: Vec<[Account; 2]>,
}

impl Originals {
    pub fn play(binary: &str, pairs: usize, human_pace: bool) -> Result<Self> {
        let database = Database::create("originals")?;
        let server = Server::of_binary(binary, &database, &[])?;
        if human_pace {
            database.sql(AT_A_HUMAN_PACE)?;
        }
        in_parallel(&mut Table::several(ORIGINALS, &server, PUBLIC)?, one_of_each_status)?;
        database.await_settled()?;
        let mut connection = server.connect()?;
        let pairs: Vec<_> = (0..pairs).map(|_| Account::pair(&mut connection)).collect::<Result<_>>()?;
        drop(server);

        let row = |[first, second]: &[Account; 2]| format!("('{}', '{}')", first.player.id, second.player.id);
        database.sql("CREATE TABLE timed_pairs (first uuid, second uuid); TRUNCATE notices")?;
        database.sql("DROP FUNCTION IF EXISTS slow_down CASCADE")?;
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
