use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

/// Logs of every preset and with every kind of event, as JSON and as first packed.
const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/compact-logs");

fn golden() -> Vec<(Vec<String>, Vec<u8>)> {
    let files = std::fs::read_dir(GOLDEN).unwrap().map(|file| file.unwrap().path());
    let pair = |path: std::path::PathBuf| {
        let gzipped = std::fs::read(path.with_extension("gz")).unwrap();
        (lines_of(&gzipped).unwrap(), std::fs::read(path).unwrap())
    };
    let mut logs: Vec<_> = files.filter(|path| path.extension().unwrap() == "bin").map(pair).collect();
    logs.sort();
    assert!(logs.len() >= 20);
    logs
}

fn entry(first_seq: u32, ms: i64, events: &str) -> String {
    format!(r#"{{"v":1,"s":{first_seq},"t":{ms},"e":[{events}]}}"#)
}

const CREATED: &str = r#"{"h":"created"}"#;

fn codec_for(lines: &[String]) -> Codec {
    let packed = pack(lines, Codec::Compact).unwrap();
    assert_eq!(lines_of(&packed).unwrap(), lines);
    Codec::of(&packed).unwrap()
}

#[test]
fn what_was_packed_reads_as_it_did_and_is_still_packed_so() {
    for (lines, packed) in golden() {
        assert_eq!(lines_of(&packed).unwrap(), lines);
        assert_eq!(pack(&lines, Codec::Compact).unwrap(), packed);
    }
}

#[test]
fn times_are_kept_to_the_millisecond_however_they_jump() {
    let times = [1_800_000_000_000, 1_800_000_000_000, 1_799_999_999_999, 1_900_000_000_001, 0, -5];
    let lines: Vec<_> = (1..).zip(times).map(|(seq, ms)| entry(seq, ms, CREATED)).collect();
    assert_eq!(codec_for(&lines), Codec::Compact);
}

#[test]
fn events_that_no_rules_would_allow_still_fit() {
    let events = [
        r#"{"h":{"moved":[200,"clock",{"k":9,"d":255,"b":true,"w":7,"f":3,"t":99,"p":[255,0,7],"c":[[9,9]]}]},"a":5}"#,
        r#"{"h":{"rolled":[3,"bot",[]]},"n":{"t":null,"f":"move","b":[30],"p":[]},"x":{"d":[1,2,3],"r":"third_six"}}"#,
        r#"{"h":{"cancelled":null}}"#,
    ];
    assert_eq!(codec_for(&[entry(1, 5, &events.join(","))]), Codec::Compact);
}

#[test]
fn a_log_that_would_not_come_back_exactly_is_gzipped() {
    let long_roll = format!(r#"{{"h":{{"rolled":[0,"player",{:?}]}}}}"#, [1; 65]).replace(' ', "");
    for second in [
        entry(2, 5, r#"{"h":"created","later":true}"#),
        entry(2, 5, r#"{"h":"danced"}"#),
        entry(2, 5, r#"{ "h": "created" }"#),
        entry(2, 5, r#"{"h":{"joined":255}}"#),
        entry(2, 5, &long_roll),
        entry(2, 5, ""),
        entry(3, 5, CREATED),
    ] {
        assert_eq!(codec_for(&[entry(1, 5, CREATED), second.clone()]), Codec::Gzip, "{second}");
    }
}

#[test]
fn damage_is_an_error_and_a_later_codec_is_told_from_it() {
    let (_, packed) = golden().swap_remove(0);
    for index in 1..packed.len() {
        let mut flipped = packed.clone();
        flipped[index] ^= 1 << (index % 8);
        for damaged in [&flipped, &packed[..index]] {
            assert!(matches!(lines_of(damaged), Err(StoreError::Unreadable(_))), "byte {index}");
        }
    }
    assert!(matches!(lines_of(&[compact::TAG + 1, 0, 0]), Err(StoreError::TooNew)));
}

/// A quick, seeded stand-in for `scripts/test codec`.
#[test]
fn whatever_passes_the_checksum_is_refused_or_reads_as_a_log_that_packs_again() {
    let (rng, mut read) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for (_, packed) in golden() {
        for _ in 0..20 {
            let mut body = packed[5..].to_vec();
            let index = rng.random_range(0..body.len());
            body[index] = rng.random();
            let entries: Vec<_> = compact::decode(&compact::sealed(&body)).map_while(Result::ok).collect();
            let again = compact::encode(&entries).unwrap();
            assert_eq!(compact::decode(&again).collect::<Result<Vec<_>, _>>().as_ref(), Ok(&entries));
            read += entries.len();
        }
    }
    assert!(read > 1000, "{read}");
}
