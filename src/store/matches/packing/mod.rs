//! The packed forms of a log. The first byte tells them apart.

mod compact;
#[cfg(test)]
mod tests;

use std::io::{BufRead, BufReader, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::stored;
use crate::game::Entry;
use crate::store::StoreError;

/// Every gzip file begins with it.
const GZIP_TAG: u8 = 0x1f;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    /// The entries as JSON, a line each, gzipped. It holds any log, and every release reads it.
    Gzip,
    Compact,
}

impl Codec {
    pub(super) fn tag(self) -> u8 {
        match self {
            Self::Gzip => GZIP_TAG,
            Self::Compact => compact::TAG,
        }
    }

    fn of(packed: &[u8]) -> Result<Self, StoreError> {
        match packed.first() {
            Some(&compact::TAG) => Ok(Self::Compact),
            Some(&GZIP_TAG) | None => Ok(Self::Gzip),
            Some(_) => Err(StoreError::TooNew),
        }
    }
}

/// An entry as its form holds it. Text is cheaper to skip than to read.
pub(super) enum Unpacked {
    Line(String),
    Entry(Entry),
}

/// In the form of `codec` if that gives back these very lines, and else gzipped.
pub(super) fn pack(lines: &[String], codec: Codec) -> Result<Vec<u8>, StoreError> {
    let compacted = || {
        let entries: Vec<Entry> = lines.iter().map(|line| stored::read_entry(line).ok()).collect::<Option<_>>()?;
        compact::encode(&entries)
    };
    let holds_them = |packed: &Vec<u8>| lines_of(packed).is_ok_and(|unpacked| unpacked == lines);
    if let Some(packed) = (codec == Codec::Compact).then(compacted).flatten().filter(holds_them) {
        return Ok(packed);
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(lines.join("\n").as_bytes())?;
    Ok(encoder.finish()?)
}

pub(super) fn unpack(packed: &[u8]) -> Box<dyn Iterator<Item = Result<Unpacked, StoreError>> + '_> {
    let damaged = |compact::Damaged| StoreError::Unreadable("a packed log is unreadable: it is damaged".into());
    match Codec::of(packed) {
        Ok(Codec::Gzip) => {
            Box::new(BufReader::new(GzDecoder::new(packed)).lines().map(|line| Ok(Unpacked::Line(line?))))
        }
        Ok(Codec::Compact) => {
            Box::new(compact::decode(packed).map(move |entry| entry.map(Unpacked::Entry).map_err(damaged)))
        }
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

/// The entries as they stood in `log_entries`.
pub(super) fn lines_of(packed: &[u8]) -> Result<Vec<String>, StoreError> {
    let line = |unpacked| match unpacked? {
        Unpacked::Line(line) => Ok(line),
        Unpacked::Entry(entry) => Ok(serde_json::to_string(&entry)?),
    };
    unpack(packed).map(line).collect()
}

/// Roughly the bytes of JSON that take as long to read.
pub(super) fn weight(packed: &[u8]) -> usize {
    match Codec::of(packed) {
        Ok(Codec::Compact) => compact::open(packed).map_or(0, |(events, _)| events as usize * 100),
        _ => packed.len() * 10,
    }
}
