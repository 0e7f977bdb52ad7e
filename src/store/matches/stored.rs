//! Reading stored JSON. What a later release wrote is refused whole, since writing it back would drop a part.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::engine::RULES_VERSION;
use crate::game::{Entry, FORMAT, Setup, State};
use crate::store::StoreError;

/// The versions that a stored value names. Every format keeps these keys.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Stamp {
    #[serde(alias = "v")]
    format: u32,
    rules_version: u32,
}

impl Stamp {
    fn check(&self) -> Result<(), StoreError> {
        if self.format > FORMAT.into() || self.rules_version > RULES_VERSION { Err(StoreError::TooNew) } else { Ok(()) }
    }
}

pub(super) fn read_match(setup: &str, state: &str) -> Result<(Setup, State), StoreError> {
    let setup: Setup = read_every_field(setup)?;
    Stamp { format: setup.format.into(), rules_version: setup.rules_version }.check()?;
    Ok((setup, read_every_field(state)?))
}

pub(super) fn read_entry<T: DeserializeOwned>(line: &str) -> Result<T, StoreError> {
    serde_json::from_str(line).map_err(|error| explain(line, error))
}

pub(super) fn check_entry(entry: &Entry) -> Result<(), StoreError> {
    Stamp { format: entry.format.into(), ..Stamp::default() }.check()
}

fn read_every_field<T: DeserializeOwned>(text: &str) -> Result<T, StoreError> {
    let (mut json, mut has_unknown_field) = (serde_json::Deserializer::from_str(text), false);
    let read = serde_ignored::deserialize(&mut json, |_| has_unknown_field = true);
    if has_unknown_field {
        return Err(StoreError::TooNew);
    }
    read.and_then(|value| json.end().map(|()| value)).map_err(|error| explain(text, error))
}

/// Tells a later format from damage.
fn explain(text: &str, error: serde_json::Error) -> StoreError {
    serde_json::from_str::<Stamp>(text).unwrap_or_default().check().err().unwrap_or_else(|| error.into())
}
