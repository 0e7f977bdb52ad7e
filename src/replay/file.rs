//! Checking a replay as somebody saved it.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use serde::Deserialize;
use serde_json::Value;

use super::FORMAT;
use super::verify::Verifier;
use crate::engine::Rules;
use crate::game::{Dice, Entropy, Seed, Table};
use crate::public::EventBody;

#[derive(Deserialize)]
struct Saved {
    rules: Value,
    seats: Vec<Value>,
    events: Vec<Value>,
    places: Option<Vec<u8>>,
    dice: SavedDice,
}

#[derive(Deserialize)]
struct SavedDice {
    commitment: String,
    entropies: Vec<String>,
    seed: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Verified {
    pub events: u32,
    /// None if the match was cancelled.
    pub places: Option<Vec<u8>>,
}

/// The error names the first thing that is wrong.
pub(crate) fn verify_file(bytes: &[u8]) -> Result<Verified, String> {
    let saved = parse(&decode(bytes))?;
    let rules = Rules::from_json(&saved.rules).map_err(|error| format!("`rules` is wrong: {error}"))?;
    rules.check_players(saved.seats.len()).map_err(|error| format!("`seats` is wrong: {error}"))?;
    let mut verifier = Verifier::new(rules, saved.seats.len() as u8, saved.dice.check(saved.seats.len())?);

    for event in &saved.events {
        let number = verifier.seen + 1;
        let seq = u32::deserialize(&event["seq"]).map_err(|_| format!("event {number} is wrong: it has no `seq`"))?;
        // serde would take a number for the index of a type.
        if !event["type"].is_string() {
            return Err(format!("event {number} is wrong: its `type` is no word"));
        }
        match EventBody::deserialize(event) {
            Ok(body) => verifier.check(seq, &body)?,
            Err(error) => return Err(format!("event {number} is wrong: {error}")),
        }
    }
    if !verifier.ended {
        return Err(format!("event {} is missing: the replay stops before the match ends", verifier.seen + 1));
    }
    let places = verifier.table.as_ref().and_then(Table::places);
    if saved.places != places {
        let (found, last) = (Value::from(saved.places), verifier.seen);
        return Err(format!("`places` is {found}, but the match ends at event {last} with {}", Value::from(places)));
    }
    Ok(Verified { events: verifier.seen, places })
}

/// By the byte-order mark, or else by where the zero byte of the first ASCII character stands. Names play no part in
/// the check, so a byte of some older code page in one does no harm.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let unmarked = match bytes {
        [0, _, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ => UTF_8,
    };
    unmarked.decode(bytes).0
}

fn parse(text: &str) -> Result<Saved, String> {
    // Tools that add a mark without looking leave two, and DOS tools end a file with Ctrl-Z.
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}' | '\0'));
    if text.is_empty() {
        return Err("the replay is empty".into());
    }
    let json = crate::json::parse(text).map_err(|error| format!("the replay is not valid JSON: {error}"))?;
    match (&json["format"], json["detail"].as_str()) {
        (format, _) if *format == FORMAT => {}
        (Value::Null, Some(detail)) => {
            return Err(format!("this is an error from the server, not a replay: {detail:?}"));
        }
        (Value::Null, None) => return Err("this is no replay: it has no `format`. Save GET /v1/replays/{id}".into()),
        (format, _) => return Err(format!("the replay has `format` {format}, and this program reads format {FORMAT}")),
    }
    serde_path_to_error::deserialize(json).map_err(|error| format!("the replay is malformed: {error}"))
}

impl SavedDice {
    fn check(&self, players: usize) -> Result<Dice, String> {
        let text = self.seed.as_ref().ok_or("`dice.seed` is null: the dice can be checked once the match has ended")?;
        let mut seed = Seed([0; 32]);
        hex::decode_to_slice(text.trim(), &mut seed.0).map_err(|_| "`dice.seed` is not 64 hex digits")?;
        if !seed.commitment().eq_ignore_ascii_case(self.commitment.trim()) {
            return Err("`dice.commitment` is not the SHA-256 of `dice.seed`".into());
        }
        if self.entropies.len() != players {
            return Err(format!("`dice.entropies` has {} items for {players} seats", self.entropies.len()));
        }
        let entropies: Result<Vec<_>, _> = self.entropies.iter().map(|text| Entropy::parse(text)).collect();
        let entropies = entropies.map_err(|error| format!("`dice.entropies` is wrong: {error}"))?;
        Ok(Dice::new(&seed, entropies.iter().map(Entropy::as_str)))
    }
}
