//! Data that an earlier release wrote. See `tests/golden/README.md`.

use std::path::PathBuf;

use serde_json::Value;

pub fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/golden/format-1", name].iter().collect()
}

pub fn read(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(path(name)).unwrap()).unwrap()
}

pub fn replay_files() -> Vec<String> {
    let names = std::fs::read_dir(path("replays")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut files: Vec<_> = names.map(|name| format!("replays/{}", name.display())).collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

pub fn replays() -> Vec<Value> {
    replay_files().iter().map(|file| read(file)).collect()
}
