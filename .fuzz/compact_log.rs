//! Any bytes are refused, or read as a log that packs and reads again as the same. Nothing panics or runs on.
//!
//! The codec is no part of the library's public API, so its source is compiled in.

#![no_main]

#[path = "../src/store/matches/packing/compact/mod.rs"]
mod compact;
#[path = "../src/engine/mod.rs"]
mod engine;

#[expect(dead_code, reason = "only the stored types are needed")]
#[path = "../src/game"]
mod game {
    mod entry;
    mod event;

    pub(crate) use {entry::Entry, event::*};
}

libfuzzer_sys::fuzz_target!(|packed: &[u8]| {
    compact::decode(packed).for_each(drop);
    // With the checksum put right, or hardly any input would get past it.
    let Some(body) = packed.get(5..) else { return };
    let entries: Vec<_> = compact::decode(&compact::sealed(body)).map_while(Result::ok).collect();
    let again = compact::encode(&entries).expect("what was read fits");
    assert_eq!(compact::decode(&again).collect::<Result<Vec<_>, _>>(), Ok(entries));
});
