//! `ludo-server simulate` and `ludo-server train`, run as a user runs them.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, clippy::expect_used)]

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::{Value, json};

fn run(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_ludo-server")).args(args).output().unwrap()
}

fn succeed(args: &[&str]) -> String {
    let output = run(args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// The JSON report, less the timing, which differs from run to run.
fn simulate(flags: &str) -> Value {
    let mut report: Value = serde_json::from_str(&succeed(&words(&format!("simulate --json {flags}")))).unwrap();
    assert!(report.as_object_mut().unwrap().remove("timing").unwrap()["actions_per_second"].as_f64().unwrap() > 0.0);
    report
}

fn number(report: &Value, pointer: &str) -> f64 {
    report.pointer(pointer).and_then(Value::as_f64).expect(pointer)
}

#[test]
fn the_text_report_has_length_and_wins_and_no_progress_bar_off_a_terminal() {
    let output = run(&words("simulate --preset quick --rule tokens=1 --players 3 --bots strong,random --matches 20"));
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.starts_with("quick with house rules, 3 players, 20 matches, seed 1\n"), "{text}");
    for label in ["rolls", "turns", "seat 2", "whoever begins", "1 x strong", "2 x random"] {
        assert!(text.lines().any(|line| line.trim_start().starts_with(label) && line.contains(" to ")), "{text}");
    }
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

#[test]
fn a_seed_fixes_the_results() {
    let report = simulate("--bots random --matches 20 --seed 7");
    assert_eq!(report, simulate("--bots random --matches 20 --seed 7"));
    assert_ne!(report["length"], simulate("--bots random --matches 20 --seed 8")["length"]);
}

#[test]
fn bots_change_seats_so_that_no_seat_has_the_best_one() {
    let report = simulate("--preset modern --rule play_on=no --players 4 --bots casual,random --matches 200");
    assert_eq!((&report["wins_by_bot"][0]["bot"], &report["wins_by_bot"][1]["seats"]), (&json!("casual"), &json!(3)));
    assert!(number(&report, "/wins_by_bot/0/wins/low") > 0.65, "{report}");
    let by_seat: Vec<f64> = (0..4).map(|seat| number(&report, &format!("/wins_by_seat/{seat}/value"))).collect();
    assert!(by_seat.iter().all(|share| (0.15..0.35).contains(share)), "{by_seat:?}");
    assert!((by_seat.iter().sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn the_embedded_weights_play_well_and_know_their_chances() {
    let report = simulate("--preset modern --bots strong,random --matches 30");
    assert!(number(&report, "/wins_by_bot/0/wins/low") > 0.7, "{report}");
    let report = simulate("--preset quick --bots casual --matches 600 --calibration");
    assert_eq!(report["calibration"]["bands"].as_array().unwrap().len(), 10);
    assert!(number(&report, "/calibration/mean_error") < 0.04, "{report}");
}

#[test]
fn teams_seat_four_unless_told_and_are_reported_by_side() {
    let report = simulate("--preset quick --rule teams=Yes --bots casual,random,casual,random --matches 60");
    assert_eq!((&report["players"], &report["has_house_rules"]), (&json!(4), &json!(false)));
    let teams = &report["teams"];
    assert_eq!([0, 1].map(|side| teams["wins_by_side"][side]["seats"].clone()), [json!([0, 2]), json!([1, 3])]);
    assert_eq!(report["wins_by_seat"][2], teams["wins_by_side"][0]["wins"]);
    assert_eq!(teams["wins_by_partners"][0]["bots"], json!(["casual", "casual"]));
    let [casual, random] = [0, 1].map(|index| number(teams, &format!("/wins_by_partners/{index}/wins/value")));
    assert!(casual > 0.6 && (casual + random - 1.0).abs() < 1e-9, "{teams}");
    assert_eq!(number(&report, "/wins_by_bot/0/wins/value"), casual);

    let text =
        succeed(&words("simulate --preset parques_six --rule teams --players 6 --bots casual,random --matches 2"));
    assert!(text.starts_with("parques_six in teams, 6 players"), "{text}");
    for label in ["seats 2 and 5", "1 x casual+random", "2 x random+random"] {
        assert!(text.contains(label), "{text}");
    }
}

#[test]
fn a_report_on_released_rules_is_as_it_was() {
    // What the first release prints for the same flags. `strong` has learned more since.
    for (flags, rolls, captures) in [
        ("--preset india --bots casual,random --matches 2", 81.5, 5.0),
        ("--preset denmark --bots casual,casual,random --matches 2", 241.0, 11.0),
    ] {
        let report = simulate(flags);
        assert_eq!(
            [number(&report, "/length/rolls/value"), number(&report, "/length/captures/value")],
            [rolls, captures]
        );
        assert!(report.get("teams").is_none() && report["rules"].get("teams").is_none(), "{report}");
    }
}

#[test]
fn the_weights_for_later_games_beat_casual_alone_and_in_teams() {
    for table in ["--bots strong,casual --matches 16", "--rule teams --bots strong,casual,strong,casual --matches 4"] {
        let report = simulate(&format!("--preset nepal {table}"));
        assert!(number(&report, "/wins_by_bot/0/wins/value") > 0.6, "{report}");
    }
}

#[test]
fn routine_asks_under_fifteen_times_with_shells_and_with_a_shut_gate() {
    for preset in ["pachisi", "master"] {
        let report = simulate(&format!("--preset {preset} --bots strong --autoplay routine --matches 12"));
        assert!((4.0..15.0).contains(&number(&report, "/autoplay/asks/value")), "{report}");
    }
}

#[test]
fn casual_finds_its_first_capture_long_before_the_roll_limit() {
    let length = &simulate("--preset master --bots casual --matches 40")["length"];
    assert!(number(length, "/p95_rolls") < 600.0, "{length}");
}

#[test]
fn routine_autoplay_asks_seldom_and_covers_most_of_the_stake() {
    let [forced, routine] = ["forced", "routine"].map(|mode| simulate(&format!("--autoplay {mode} --matches 8")));
    assert_eq!(number(&forced, "/autoplay/stake_covered"), 1.0);
    assert!(number(&routine, "/autoplay/stake_covered") > 0.6, "{routine}");
    assert!(number(&routine, "/autoplay/asks/value") < number(&forced, "/autoplay/asks/value") / 2.0, "{routine}");
}

#[test]
fn the_orders_that_ask_less_take_fewer_days_and_many_asks_about_twenty_times() {
    for preset in ["classic", "mensch"] {
        let command = format!("simulate --json --days --preset {preset} --matches 4");
        let report: Value = serde_json::from_str(&succeed(&words(&command))).unwrap();
        for figure in ["questions", "days_by_looking", "days_when_notified"] {
            let means = [0, 1, 2, 3, 4].map(|order| number(&report, &format!("/orders/{order}/{figure}/mean")));
            assert!(means.is_sorted_by(|more, less| more >= less), "{report}");
        }
        assert!((13.0..25.0).contains(&number(&report, "/orders/2/questions/mean")), "{report}");
    }
}

#[test]
fn matches_cut_short_by_the_roll_limit_are_counted() {
    let length = &simulate("--rule roll_limit=20 --matches 5")["length"];
    assert_eq!((&length["reached_roll_limit"], &length["median_rolls"]), (&json!(5), &json!(20)));
}

#[test]
fn house_rules_are_read_as_people_type_them() {
    let typed = [
        "Capture-Roll = YES",
        "entry_faces=[1, 6]",
        "bonus_faces=none",
        "backward",
        "fast_start: Any Roll",
        "tokens=2",
    ];
    let mut args = vec!["simulate", "--json", "--matches", "1", "--preset", " India", "--bots", "Casual, RANDOM"];
    args.extend(typed.iter().flat_map(|rule| ["--rule", rule]));
    let report: Value = serde_json::from_str(&succeed(&args)).unwrap();
    let expected = json!({
        "capture_roll": true, "entry_faces": [1, 6], "bonus_faces": [], "backward": true, "fast_start": "any_roll",
        "tokens": 2, "dice": 2,
    });
    for (option, value) in expected.as_object().unwrap() {
        assert_eq!(report["rules"][option], *value, "{option}");
    }
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    for (flags, cause) in [
        ("--rule capture_rol=true", "did you mean `capture_roll`?"),
        ("--rule tokens=many", "`tokens` must be a whole number from 1 to 4, not \"many\""),
        ("--preset mench", "did you mean `mensch`?"),
        ("--preset mensch --rule home_entry=bounce", "cannot be combined with `board: slots`"),
        ("--players 5", "`players` must be 2 to 4"),
        ("--players 2 --bots strong,casual,random", "--bots names 3 bots, but --players is 2"),
        ("--bots strng", "did you mean `strong`?"),
        ("--matches 0", "--matches"),
        ("--rule teams --players 3", "`teams"),
        ("--rule teams --preset parques_six --bots strong,casual,random,strong,casual", "`teams"),
        ("--rule cowrie", "did you mean `cowries`?"),
        ("--preset india --rule cowries", "`dice: 2`"),
    ] {
        let output = run(&words(&format!("simulate {flags}")));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty() && message.contains(cause), "{flags}: {message}");
    }
}

#[test]
fn training_is_reproduced_by_its_seed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.bin");
    let train = |seed| {
        succeed(&["train", "--matches", "2", "--seed", seed, "--output", path.to_str().unwrap()]);
        fs::read(&path).unwrap()
    };
    let weights = train("1");
    assert_eq!(weights.len(), include_bytes!("../src/bots/weights.bin").len());
    assert_eq!(weights, train("1"));
    assert_ne!(weights, train("2"));

    succeed(&["train", "--rules-version", "2", "--matches", "2", "--output", path.to_str().unwrap()]);
    assert_ne!(fs::read(&path).unwrap(), weights);
}

#[test]
fn training_refuses_at_once_an_output_that_it_cannot_write() {
    let folder = tempfile::tempdir().unwrap();
    let output = run(&["train", "--output", folder.path().join("missing/weights.bin").to_str().unwrap()]);
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("cannot write"));
}

#[test]
fn a_league_of_bots_is_ranked_by_strength_and_stays_put() {
    let line = "league --json --preset quick --best casual --bots 4 --players 2,3,4 --matches 1000 --seasons 30";
    let report: Value = serde_json::from_str(&succeed(&words(line))).unwrap();
    let at_100 = &report["ranking"][3];
    assert_eq!([number(at_100, "/matches_a_bot"), number(at_100, "/today/provisional")], [100.0, 0.0]);
    assert!(number(at_100, "/today/agreement") >= 0.9, "{at_100}");
    assert!(number(at_100, "/today/agreement") > number(at_100, "/first/agreement"), "{at_100}");
    assert!(number(at_100, "/today/churn") < number(at_100, "/first/churn") / 2.0, "{at_100}");

    let [regulars, newcomers] = ["/among_regulars", "/among_newcomers"].map(|it| number(&report["leader"], it));
    assert!(regulars > 1550.0 && newcomers > regulars - 100.0, "{}", report["leader"]);

    let farming = &report["farming"];
    assert_eq!([number(farming, "/0/first"), number(farming, "/0/today")].map(f64::round), [2565.0, 1700.0]);
    assert_eq!([3, 4, 5].map(|scheme| farming[scheme]["provisional"].clone()), [true, true, false], "rings of 1 to 3");
}

#[test]
fn a_league_repeats_from_its_seed_and_refuses_what_it_cannot_play() {
    let league = || succeed(&words("league --preset quick --best casual --bots 4 --matches 100 --seasons 2"));
    let text = league();
    assert!(text.contains("| Matches a bot |") && text == league(), "{text}");
    for (flags, cause) in [("--bots 3", "--bots is 3"), ("--best random", "alike"), ("--preset clasic", "classic")] {
        let output = run(&words(&format!("league {flags}")));
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{flags}");
    }
}

#[test]
fn strong_bots_that_may_go_backward_still_go_home() {
    let report = simulate("--preset pakistan --bots strong --matches 3");
    assert!(number(&report, "/length/median_rolls") < 400.0, "{report}");
}
