//! Backup and restore, through PostgreSQL's own programs.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::thread;

use anyhow::{Context, ensure};

use crate::private_db::{newest_program, program_for_server};
use crate::store::ConnInfo;

/// Counts the tables and the like that belong neither to PostgreSQL nor to an extension.
const COUNT_RELATIONS: &str = "SELECT count(*) FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace \
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname = ANY (current_schemas(false)) \
    AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid \
    AND d.deptype = 'e')";

/// Writes a consistent copy of the database. `file` is replaced only by a whole backup, which only its owner can read.
pub(crate) fn dump(url: &str, file: &Path) -> anyhow::Result<()> {
    // Renaming over a device or a directory would do harm or fail late.
    ensure!(!file.exists() || file.is_file(), "{} is not a regular file", file.display());
    let database = Database::new(url)?;
    let major = database.number("SHOW server_version_num")? / 10_000;
    let mut pg_dump = database.command(&program_for_server("pg_dump", major)?);

    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let draft_path = file.with_added_extension(format!("{:08x}.partial", rand::random::<u32>()));
    let cannot_write = || format!("cannot write {}", file.display());
    let draft =
        File::options().write(true).create_new(true).mode(0o600).open(&draft_path).with_context(cannot_write)?;
    let written = run(pg_dump.arg("--format=custom").stdout(draft.try_clone()?))
        .and_then(|_| publish(&draft, &draft_path, &file).with_context(cannot_write));
    if written.is_err() {
        let _ = fs::remove_file(&draft_path);
    }
    written
}

fn publish(draft: &File, draft_path: &Path, file: &Path) -> io::Result<()> {
    draft.sync_all()?;
    fs::rename(draft_path, file)?;
    File::open(file.with_file_name("."))?.sync_all()
}

/// Loads a backup into an empty database and runs `then_sql`, in one transaction: all of it happens, or none.
pub(crate) fn load(url: &str, file: &Path, then_sql: &str) -> anyhow::Result<()> {
    let open = || File::open(file).with_context(|| format!("cannot read {}", file.display()));
    let pg_restore = newest_program("pg_restore")?;
    let contents = run(Command::new(&pg_restore).args(["--format=custom", "--list"]).stdin(open()?))
        .with_context(|| format!("{} is not a readable backup", file.display()))?;
    ensure!(contents.contains(" __diesel_schema_migrations "), "{} is not a backup of Ludo Server", file.display());

    let database = Database::new(url)?;
    // Should a server create its tables after this check, the dump's own CREATE TABLE fails.
    ensure!(
        database.number(COUNT_RELATIONS)? == 0,
        "the database is not empty, and a restore overwrites nothing: restore into a new database, or a new \
         LUDO_DATA_DIR, before any server starts on it"
    );

    let mut source = Command::new(&pg_restore);
    source.args(["--format=custom", "--no-owner", "--no-acl", "--no-comments", "--no-tablespaces", "--file=-"]);
    source.stdin(open()?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut psql = database.psql()?.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let input = psql.stdin.take().context("psql has no input")?;
    let (fed, applied) = thread::scope(|scope| {
        let feeder = scope.spawn(|| feed(source, input, then_sql));
        let applied = psql.wait_with_output();
        (feeder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), applied)
    });
    // When one side fails the other does too, so name the cause first. A broken pipe means that psql left.
    let applied = succeeded(applied?);
    if let Ok(read) = &fed {
        succeeded(read.clone())
            .with_context(|| format!("{} is cut short or damaged; nothing was restored", file.display()))?;
    }
    applied.context("the restore failed")?;
    Ok(fed.map(drop)?)
}

/// Passes the backup's SQL on, and commits only if all of it was read. Returns how `pg_restore` ended.
fn feed(mut source: Command, mut psql: impl Write, then_sql: &str) -> io::Result<Output> {
    psql.write_all(b"BEGIN;\n")?;
    let mut source = source.spawn()?;
    let copied = source.stdout.take().map_or(Ok(()), |script| copy_script(BufReader::new(script), &mut psql));
    let read = source.wait_with_output()?;
    copied?;
    if read.status.success() {
        // The dump empties the search path.
        write!(psql, "RESET ALL;\n{then_sql}\n;\nCOMMIT;\nANALYZE;\n")?;
    }
    Ok(read)
}

/// Leaves out the one setting, at the head of the script, that `pg_restore` 17 writes and older servers refuse.
fn copy_script(mut script: impl BufRead, psql: &mut impl Write) -> io::Result<()> {
    let mut line = Vec::new();
    while !line.starts_with(b"SET client_encoding") {
        line.clear();
        if script.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if !line.starts_with(b"SET transaction_timeout") {
            psql.write_all(&line)?;
        }
    }
    io::copy(&mut script, psql).map(drop)
}

struct Database {
    without_password: String,
    password: Option<String>,
}

impl Database {
    fn new(url: &str) -> anyhow::Result<Self> {
        let mut info = ConnInfo::parse(url)?;
        info.set_default("connect_timeout", "10");
        Ok(Self { without_password: info.for_libpq()?, password: info.get("password").map(str::to_owned) })
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        // The server ignores these, so they must not lead to another database here.
        command.env_remove("PGSERVICE").env_remove("PGHOSTADDR").env_remove("PGOPTIONS");
        // Every local user can read a command line.
        command.envs(self.password.iter().map(|password| ("PGPASSWORD", password)));
        command.args(["--no-password", "--dbname", &self.without_password]);
        command
    }

    fn psql(&self) -> anyhow::Result<Command> {
        let mut psql = self.command(&newest_program("psql")?);
        // Terse errors quote no rows, which hold secrets.
        psql.args(["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse"]);
        Ok(psql)
    }

    fn number(&self, query: &str) -> anyhow::Result<u32> {
        let answer = run(self.psql()?.args(["--tuples-only", "--no-align", "--command", query]));
        Ok(answer.context("cannot reach the database")?.trim().parse()?)
    }
}

fn run(command: &mut Command) -> anyhow::Result<String> {
    succeeded(command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?)
}

fn succeeded(output: Output) -> anyhow::Result<String> {
    ensure!(output.status.success(), "{} ({})", String::from_utf8_lossy(&output.stderr).trim(), output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
