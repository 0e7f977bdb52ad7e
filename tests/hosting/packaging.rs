//! The compose file and the scripts, as far as they can be checked without Docker and without macOS.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::program;
use crate::support::system::succeeds;

/// In a container the address is the image's, with `LUDO_PUBLISH` in its place, and there is no private database.
const FIXED_IN_A_CONTAINER: [&str; 2] = ["LUDO_LISTEN", "LUDO_DATA_DIR"];

/// What macOS lacks: bash after 3.2, GNU's programs, and GNU's options. Each is a word, or the start of a command.
const NOT_ON_MACOS: &str = "coproc,mapfile,readarray,declare -A,declare -g,declare -n,local -A,local -n,wait -n,[[ -v,\
    shopt -s globstar,shopt -s lastpipe,shopt -s inherit_errexit,$BASHPID,$EPOCHSECONDS,$EPOCHREALTIME,|&,;&,;;&,\
    flock,nproc,realpath,setpriv,setsid,sha256sum,stat,tac,timeout,\
    base64 -w,cp -T,date -d,grep -P,mktemp -p,mv -T,readlink -e,readlink -f,sed -i,sed -r,xargs -d";
/// The same, inside a word: `${name,,}` and its relatives, and negative indexes.
const SYNTAX_NOT_ON_MACOS: [&str; 6] = [",,}", "^^}", "^}", "@Q}", "[-1]}", "&>>"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn the_compose_file_passes_every_setting_on() {
    let help = succeeds(program().args(["serve", "--help"]));
    let variables = help.split("[env: ").skip(1).filter_map(|rest| rest.split(['=', ']']).next());
    let mut settings: Vec<_> =
        variables.filter(|name| name.starts_with("LUDO_") && !FIXED_IN_A_CONTAINER.contains(name)).collect();
    settings.sort();
    assert!(settings.contains(&"LUDO_TRUSTED_PROXIES"), "{help}");

    let compose = fs::read_to_string(root().join("docker-compose.yml")).unwrap();
    let without_value = compose.lines().filter_map(|line| line.trim().strip_suffix(':'));
    assert_eq!(without_value.filter(|name| name.starts_with("LUDO_")).collect::<Vec<_>>(), settings);
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn lacking_on_macos(line: &str) -> Option<&'static str> {
    let code = line.split("# ").next().unwrap();
    let words = format!(" {} ", code.replace(['(', ')', '"'], " "));
    // `have NAME` asks whether a program is there.
    let uses = |word: &&str| words.contains(&format!(" {word} ")) && !words.contains(&format!(" have {word} "));
    NOT_ON_MACOS.split(',').find(uses).or_else(|| SYNTAX_NOT_ON_MACOS.into_iter().find(|text| code.contains(text)))
}

/// A line that macOS never reaches may end in `# Linux only`.
#[test]
fn no_script_needs_more_than_macos_has() {
    assert_eq!(lacking_on_macos("coproc server {"), Some("coproc"));
    assert_eq!(lacking_on_macos(r#"dirname "$(readlink -f "$file")""#), Some("readlink -f"));
    let mut faults = Vec::new();
    for file in ["scripts", ".ci"].into_iter().flat_map(|folder| files_under(root().join(folder))) {
        let text = fs::read_to_string(&file).unwrap_or_default();
        if text.lines().next().is_some_and(|first| first.contains("bash")) {
            let lines = text.lines().zip(1..).filter(|(line, _)| !line.ends_with("# Linux only"));
            let fault = |(line, number)| Some(format!("{}:{number}: {}", file.display(), lacking_on_macos(line)?));
            faults.extend(lines.filter_map(fault));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
