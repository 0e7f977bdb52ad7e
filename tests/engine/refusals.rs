//! Positions and actions that are refused, each with its cause.

use ludo_server::engine::{ActionError, Choice, Outcome, Position, Rules};
use serde_json::{Value, json};

use crate::table::Table;

fn set_up(rules: Value, tokens: &[[u8; 2]], turn: u8) -> Result<(), String> {
    let rules = Rules::from_json(&json!({"preset": rules, "tokens": 2})).unwrap();
    let tokens: Vec<Vec<u8>> = tokens.iter().map(Vec::from).collect();
    Position::from_tokens(&rules, &tokens, turn).map(drop).map_err(|error| error.to_string())
}

#[test]
fn an_impossible_position_is_refused() {
    let cases: [(_, &[[u8; 2]], _, _); 8] = [
        ("classic", &[], 0, "`players` must be 2 to 4 with `board: cross`, not 0"),
        ("classic", &[[0, 0], [0, 0]], 2, "`turn` is 2, but the seats are 0 to 1"),
        ("classic", &[[0, 0], [0, 58]], 0, "token 1 of seat 1 is at 58, but positions run from 0 to 57"),
        ("mensch", &[[42, 42], [0, 0]], 0, "seat 0 has two tokens in the slot at 42"),
        ("mensch", &[[0, 0], [41, 43]], 0, "seat 1 has every token home already"),
        ("classic", &[[57, 57], [0, 0]], 1, "seat 0 has every token home already"),
        ("classic", &[[27, 0], [1, 0]], 0, "position 27 of seat 0 is position 1 of seat 1"),
        ("denmark", &[[9, 0], [35, 0]], 0, "position 9 of seat 0 is position 35 of seat 1"),
    ];
    for (preset, tokens, turn, cause) in cases {
        let refusal = set_up(json!(preset), tokens, turn).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
    let short = Position::from_tokens(&Rules::default(), &[vec![0; 4], vec![0; 3]], 0).unwrap_err();
    assert_eq!(short.to_string(), "seat 1 has 3 tokens, but the rules give each seat 4");
}

#[test]
fn seats_may_be_set_up_together_on_a_shared_square() {
    assert_eq!(set_up(json!("india"), &[[9, 9], [35, 0]], 0), Ok(()));
}

fn refusal(table: &Table, action: impl Fn(&mut Position, &Rules) -> Result<Outcome, ActionError>) -> String {
    let mut position = table.position.clone();
    let error = action(&mut position, &table.rules).unwrap_err();
    assert_eq!(position, table.position);
    error.to_string()
}

#[test]
fn a_refused_action_changes_nothing() {
    let mut table = Table::new(json!("india"), &[&[10], &[], &[]]);
    for dice in [&[][..], &[3], &[0, 3], &[3, 7], &[1, 2, 3]] {
        assert_eq!(refusal(&table, |p, rules| p.roll(rules, dice)), "a roll must be two dice, each from 1 to 6");
    }
    table.roll(&[2, 3]);
    let play = |choice| refusal(&table, |p, rules| p.play(rules, choice).map(|played| played.1));
    assert_eq!(play(Choice::default()), "token 0 can move by more than one of the waiting dice; name the `die`");
    assert_eq!(play(Choice { token: 255, ..Choice::default() }), "moving token 255 is not a legal move");
    assert_eq!(
        play(Choice { token: 0, die: Some(2), backward: true, pair: true }),
        "moving token 0 backward as a pair by 2 is not a legal move"
    );

    assert_eq!(refusal(&table, |p, rules| p.resign(rules, 3)), "there is no seat 3; the seats are 0 to 2");
    table.resign(2);
    assert_eq!(refusal(&table, |p, rules| p.resign(rules, 2)), "seat 2 already has place 3");
    table.resign(1);
    assert_eq!(refusal(&table, |p, rules| p.resign(rules, 0)), "the match is over");
    assert_eq!(refusal(&table, |p, rules| p.roll(rules, &[1, 1])), "the match is over");
}
