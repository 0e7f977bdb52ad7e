//! Finds PostgreSQL's programs, which most systems keep off the `PATH`.

use std::cmp::Reverse;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

const HOW_TO_INSTALL: &str = "Install PostgreSQL (`apt install postgresql`, `dnf install postgresql-server`, \
    `brew install postgresql@17` or `conda install -c conda-forge postgresql`), or set LUDO_PG_BIN to the directory \
    that holds its programs";

/// Directories with one installation for each version: the parent, how the names start, and the way on to `bin`.
const VERSIONED_PLACES: [(&str, &str, &str); 8] = [
    ("/usr/lib/postgresql", "", "bin"),
    ("/usr", "pgsql-", "bin"),
    ("/usr/lib", "postgresql", "bin"),
    ("/usr/libexec", "postgresql", ""),
    ("/opt/homebrew/opt", "postgresql", "bin"),
    ("/usr/local/opt", "postgresql", "bin"),
    ("/home/linuxbrew/.linuxbrew/opt", "postgresql", "bin"),
    ("/Applications/Postgres.app/Contents/Versions", "", "bin"),
];

/// Where `scripts/run` has conda install PostgreSQL, under the home directory.
const OWN_PLACE: &str = ".local/share/ludo-server-postgresql/bin";

struct Found {
    path: PathBuf,
    major: u32,
}

/// The program in `LUDO_PG_BIN`; without that, on the `PATH`; else the newest in the usual places.
pub(super) fn program(name: &str) -> anyhow::Result<PathBuf> {
    find(name).next().map(|found| found.path).with_context(|| missing(name))
}

/// The newest version of a program: it reads what any older one wrote.
pub(crate) fn newest_program(name: &str) -> anyhow::Result<PathBuf> {
    find(name).min_by_key(|found| Reverse(found.major)).map(|found| found.path).with_context(|| missing(name))
}

/// The client program nearest to a server's version, and no older.
pub(crate) fn program_for_server(name: &str, major: u32) -> anyhow::Result<PathBuf> {
    let found = find(name).filter(|found| found.major >= major).min_by_key(|found| found.major);
    found.map(|found| found.path).with_context(|| {
        format!(
            "the database is PostgreSQL {major}, and no `{name}` of that version or newer was found. {HOW_TO_INSTALL}"
        )
    })
}

/// The `postgres` that opens a cluster of this major version. No other can.
pub(super) fn postgres_for_cluster(major: u32) -> anyhow::Result<PathBuf> {
    let mut others = Vec::new();
    for found in find("postgres") {
        if found.major == major {
            return Ok(found.path);
        }
        others.push(format!("{} is version {}", found.path.display(), found.major));
    }
    ensure!(!others.is_empty(), "the private database needs PostgreSQL {major}. {}", missing("postgres"));
    anyhow::bail!(
        "the private database was made by PostgreSQL {major}, but {}. Install PostgreSQL {major}, or set LUDO_PG_BIN \
         to the directory that holds its programs",
        others.join(" and ")
    )
}

fn missing(name: &str) -> String {
    let place = chosen_dir().map(|dir| format!(" in LUDO_PG_BIN ({})", dir.display())).unwrap_or_default();
    format!("found no working `{name}` program{place}. {HOW_TO_INSTALL}")
}

fn find(name: &str) -> impl Iterator<Item = Found> {
    let dirs = chosen_dir().map_or_else(usual_dirs, |dir| vec![dir]);
    let mut seen = std::collections::HashSet::new();
    dirs.into_iter()
        .filter_map(move |dir| Some(dir.canonicalize().ok()?.join(name)))
        .filter(move |path| seen.insert(path.clone()))
        .filter_map(|path| Some(Found { major: major_version(&path)?, path }))
}

fn chosen_dir() -> Option<PathBuf> {
    env::var_os("LUDO_PG_BIN").filter(|dir| !dir.is_empty()).map(PathBuf::from)
}

fn usual_dirs() -> Vec<PathBuf> {
    let mut dirs: Vec<PathBuf> = env::var_os("PATH").iter().flat_map(env::split_paths).collect();
    dirs.retain(|dir| dir.is_absolute());
    dirs.extend(VERSIONED_PLACES.iter().flat_map(|&(parent, prefix, bin)| versioned_dirs(parent, prefix, bin)));
    dirs.extend(["/usr/bin", "/usr/local/bin", "/usr/local/pgsql/bin"].map(PathBuf::from));
    dirs.extend(env::var_os("CONDA_PREFIX").map(|prefix| Path::new(&prefix).join("bin")));
    dirs.extend(dirs::home_dir().map(|home| home.join(OWN_PLACE)));
    dirs
}

/// Newest first.
fn versioned_dirs(parent: &str, prefix: &str, bin: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(parent).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| name.starts_with(prefix));
    names.sort_by_key(|name| Reverse(first_number(name)));
    names.iter().map(|name| Path::new(parent).join(name).join(bin)).collect()
}

fn major_version(program: &Path) -> Option<u32> {
    if !program.is_file() {
        return None;
    }
    let output = Command::new(program).arg("--version").output().ok()?;
    first_number(String::from_utf8_lossy(&output.stdout).split_once("(PostgreSQL)")?.1)
}

fn first_number(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn installations_are_ordered_by_number_and_not_as_text() {
        let parent = tempfile::tempdir().unwrap();
        for name in ["postgresql@9.6", "postgresql@17", "python@3", "postgresql@14"] {
            std::fs::create_dir(parent.path().join(name)).unwrap();
        }
        let expected = ["postgresql@17", "postgresql@14", "postgresql@9.6"].map(|n| parent.path().join(n).join("bin"));
        assert_eq!(versioned_dirs(parent.path().to_str().unwrap(), "postgresql", "bin"), expected);
    }
}
