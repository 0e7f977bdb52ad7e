//! libpq's password file. It is read for every connection, so a password can change while the server runs.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Once;

use super::conninfo::{ConnInfo, default_socket_directory};

pub(super) struct Passfile {
    path: Option<PathBuf>,
    database: String,
    user: String,
    warning: Once,
}

impl Passfile {
    pub fn of(info: &ConnInfo) -> Self {
        let path = info.get("passfile").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".pgpass")));
        let user = info.get("user").map(str::to_owned).or_else(|| whoami::username().ok()).unwrap_or_default();
        Self { path, database: info.get("dbname").unwrap_or(&user).to_owned(), user, warning: Once::new() }
    }

    pub fn password_for(&self, host: &str, port: u16) -> Option<String> {
        let path = self.path.as_ref()?;
        let metadata = path.metadata().ok()?;
        let text = if !metadata.is_file() {
            Err("it is not a plain file".to_owned())
        } else if metadata.permissions().mode() & 0o077 != 0 {
            Err("others have access to it; run chmod 600 on it".to_owned())
        } else {
            std::fs::read(path).map_err(|error| error.to_string())
        };
        let warn = |why: &String| tracing::warn!("the password file {} is ignored: {why}", path.display());
        let text = text.inspect_err(|why| self.warning.call_once(|| warn(why))).ok()?;
        let host = if host == default_socket_directory() { "localhost" } else { host };
        find(&String::from_utf8_lossy(&text), [host, &port.to_string(), &self.database, &self.user])
    }
}

/// The password on the first line whose host, port, database and user all match.
fn find(text: &str, wanted: [&str; 4]) -> Option<String> {
    let mut lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with('#'));
    let password = lines.find_map(|line| {
        let mut rest = line.trim_end_matches('\r');
        for wanted in wanted {
            rest = match rest.strip_prefix("*:") {
                Some(rest) => rest,
                None => Some(field(rest)).filter(|(found, _)| found == wanted)?.1?,
            };
        }
        Some(field(rest).0)
    });
    password.filter(|password| !password.is_empty())
}

/// The first field without its escapes, and what follows its colon.
fn field(text: &str) -> (String, Option<&str>) {
    let (mut field, mut chars) = (String::new(), text.chars());
    while let Some(char) = chars.next() {
        match char {
            ':' => return (field, Some(chars.as_str())),
            '\\' => field.push(chars.next().unwrap_or('\\')),
            _ => field.push(char),
        }
    }
    (field, None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_that_matches_gives_the_password() {
        for (text, password) in [
            ("#*:*:*:*:a\n\\:\\:1:5432:ludo:u:b\n*:*:*:*:c", Some("b")),
            ("*:5433:*:*:a\r\n*:*:other:*:b\r\n*:*:*:U:c\r\n*:*:*:u:d \r\n", Some("d ")),
            (r"*:*:*:*:a\:b\\c:comment", Some(r"a:b\c")),
            ("\u{feff}*:*:*:*:a", Some("a")),
            (r"\*:*:*:*:a", None),
            ("*:*:lu*:*:a\n*:*:*:u", None),
            ("*:*:*:*:\n*:*:*:*:b", None),
        ] {
            assert_eq!(find(text, ["::1", "5432", "ludo", "u"]).as_deref(), password, "{text}");
        }
    }
}
