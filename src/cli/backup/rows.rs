//! Turns the rows that `pg_restore` prints into a script for any schema.

use std::io::{self, BufRead, Write};

/// Settings other than the encoding are left out: they empty the search path, and a newer `pg_restore` writes some
/// that older servers refuse.
const KEPT_LINES: [&str; 3] = ["SET client_encoding ", r"\restrict ", r"\unrestrict "];

pub(super) fn copy_rows(mut script: impl BufRead, psql: &mut impl Write) -> io::Result<()> {
    let (mut line, mut in_table) = (Vec::new(), false);
    while script.read_until(b'\n', &mut line)? > 0 {
        if in_table {
            psql.write_all(&line)?;
            in_table = line != b"\\.\n";
        } else if let Some(table) = line.strip_prefix(b"COPY ") {
            psql.write_all(&[b"COPY ", without_schema(table)].concat())?;
            in_table = true;
        } else if let Some(arguments) = line.strip_prefix(b"SELECT pg_catalog.setval('") {
            set_sequence(&String::from_utf8_lossy(without_schema(arguments)), psql)?;
        } else if KEPT_LINES.iter().any(|start| line.starts_with(start.as_bytes())) {
            psql.write_all(&line)?;
        }
        line.clear();
    }
    Ok(())
}

/// `arguments` is like `notices_id_seq', 773, true);`. The sequence may be somebody else's, in the backup and in the
/// database alike, so it is set only if it is among those that the restore has made.
fn set_sequence(arguments: &str, psql: &mut impl Write) -> io::Result<()> {
    let Some((name, value)) = arguments.trim_end().trim_end_matches(';').rsplit_once('\'') else { return Ok(()) };
    writeln!(psql, "SELECT setval(oid{value} FROM pg_class WHERE oid = ANY (:'ludo_made') AND relname = '{name}';")
}

/// What follows the first dot outside quotes.
fn without_schema(name: &[u8]) -> &[u8] {
    let mut quoted = false;
    let dot = name.iter().position(|&byte| {
        quoted ^= byte == b'"';
        byte == b'.' && !quoted
    });
    dot.map_or(name, |dot| &name[dot + 1..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_pass_unchanged_even_if_they_look_like_statements() {
        let rows = "COPY a.b\nSET transaction_timeout = 0;\n\\\\.\n\\.\n";
        let script = format!("SET transaction_timeout = 0;\nCOPY \"a.\"\"b\".t (x) FROM stdin;\n{rows}-- done\n");
        let mut passed = Vec::new();
        copy_rows(script.as_bytes(), &mut passed).unwrap();
        assert_eq!(String::from_utf8(passed).unwrap(), format!("COPY t (x) FROM stdin;\n{rows}"));
    }
}
