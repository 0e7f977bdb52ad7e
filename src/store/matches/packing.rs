//! The packed form of a log: its entries as JSON, a line each, gzipped.

use std::io::{self, BufRead, BufReader, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

pub(super) fn pack(entries: &[String]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(entries.join("\n").as_bytes())?;
    encoder.finish()
}

pub(super) fn unpack(packed: &[u8]) -> impl Iterator<Item = io::Result<String>> {
    BufReader::new(GzDecoder::new(packed)).lines()
}
