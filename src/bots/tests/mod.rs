mod later_games;
mod mistakes;
mod partners;

use std::ops::Range;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::{Value, json};

use super::{
    review::{Review, review_with},
    *,
};
use crate::engine::{Action, ActionError, Choice, Phase, Preset};

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

fn rolled<const SEATS: usize>(rules: Value, tokens: [[u8; 4]; SEATS], rolls: &[&[u8]]) -> (Rules, Position) {
    let rules = Rules::from_json(&rules).unwrap();
    let mut position = Position::from_tokens(&rules, &tokens.map(Vec::from), 0).unwrap();
    for dice in rolls {
        position.roll(&rules, dice).unwrap();
    }
    (rules, position)
}

/// Plays a match in which seat `i` is `levels[i]`, and shows `see` each position that waits for a move.
fn play(rules: &Rules, levels: &[Level], seed: u64, mut see: impl FnMut(&Position)) -> (Position, Vec<Action>) {
    let rng = &mut rng(seed);
    let start = Position::start(rules, levels.len() as u8, 0).unwrap();
    let (mut position, mut actions) = (start.clone(), Vec::new());
    while let Some(seat) = position.actor() {
        let action = match choose(levels[usize::from(seat)], rules, &position, rng) {
            Some(mv) => {
                see(&position);
                Action::Move(Choice::from(&mv))
            }
            None => Action::Roll((0..rules.dice).map(|_| throw_die(rules, rng)).collect()),
        };
        position.act(rules, &action).unwrap();
        actions.push(action);
    }
    (start, actions)
}

fn random_rules(seeds: Range<u64>, roll_limit: u16) -> impl Iterator<Item = (u64, Rules)> {
    seeds.map(move |seed| {
        let rng = &mut rng(seed);
        let rules = (0..60).fold(Rules::default(), |rules, _| rules.with_random_option(|n| rng.random_range(0..n)));
        (seed, Rules { roll_limit, ..rules })
    })
}

/// Each preset of version 2, alone and in teams.
fn later_presets(roll_limit: u16) -> impl Iterator<Item = Rules> {
    let later = Preset::all().iter().map(|preset| preset.rules()).filter(|rules| rules.version() > 1);
    later.flat_map(move |rules| [false, true].map(|teams| Rules { teams, roll_limit, ..rules }))
}

/// Any number of seats that the rules allow.
fn some_table(rules: &Rules, seed: u64) -> usize {
    let counts: Vec<u8> = rules.player_counts().collect();
    counts[seed as usize % counts.len()].into()
}

fn costliest_rules() -> Value {
    json!({
        "dice": 2, "roll_first": true, "use_all_dice": true, "backward": true, "no_spare_numbers": true,
        "lucky_dice": "any", "bonus_faces": [1, 3, 6], "entry_faces": [1, 2, 3, 4, 5, 6], "capture_steps": 5,
    })
}

/// The most positions that `strong` would value for one decision of a match.
fn most_work(rules: &Rules, levels: &[Level], seed: u64) -> u32 {
    let mut most = 0;
    play(rules, levels, seed, |position| {
        let search = Search::new(rules);
        search.rank(position, &position.legal_moves(rules), Depth::NextRoll);
        most = most.max(search.work());
    });
    most
}

#[test]
fn every_bot_plays_legally_under_any_rules_and_the_chances_add_up() {
    for (seed, rules) in random_rules(0..30, 80).chain((0..).zip(later_presets(80))) {
        let seats = some_table(&rules, seed);
        let levels: Vec<Level> = Level::ALL.into_iter().rev().cycle().take(seats).collect();
        play(&rules, &levels, seed, |position| {
            let chances = winning_chances(&rules, position);
            assert_eq!(chances.len(), seats);
            assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)), "{chances:?}");
            assert!((chances.iter().sum::<f32>() - sides::side_size(&rules) as f32).abs() < 1e-4, "{chances:?}");
        });
    }
}

#[test]
fn casual_and_strong_capture_a_leader_and_keep_off_a_block() {
    for level in [Level::Casual, Level::Strong] {
        let token = |(rules, position)| choose(level, &rules, &position, &mut rng(0)).unwrap().token();
        assert_eq!(token(rolled(json!({}), [[30, 17, 0, 0], [46, 57, 5, 0]], &[&[3]])), 1, "{level:?}");
        assert_eq!(token(rolled(json!({}), [[37, 2, 0, 0], [14, 14, 0, 0]], &[&[3]])), 1, "{level:?}");
    }
}

#[test]
fn strong_plans_both_dice_together() {
    // Only the 2 and the 5 on the same token reach the opponent's last token.
    let (rules, mut position) = rolled(json!("india"), [[30, 13, 40, 57], [46, 57, 57, 57]], &[&[2, 5]]);
    while let Some(mv) = choose(Level::Strong, &rules, &position, &mut rng(0)) {
        position.play_legal(&rules, &mv);
    }
    assert_eq!(position.tokens(1), [0, 57, 57, 57]);
}

#[test]
fn strong_plays_for_second_place_once_first_is_taken() {
    let rules = Rules::default();
    let tokens = [[56, 57, 57, 57], [2, 30, 0, 0], [20, 57, 57, 57]].map(Vec::from);
    let mut position = Position::from_tokens(&rules, &tokens, 0).unwrap();
    position.roll(&rules, &[1]).unwrap();
    position.play(&rules, Choice::default()).unwrap();
    position.roll(&rules, &[3]).unwrap();
    assert_eq!(*winning_chances(&rules, &position), [1.0, 0.0, 0.0]);
    assert!(choose(Level::Strong, &rules, &position, &mut rng(0)).unwrap().is_capture());
}

#[test]
fn a_decision_values_a_bounded_number_of_positions() {
    let rules = Rules { roll_limit: 120, ..Rules::from_json(&costliest_rules()).unwrap() };
    let most = most_work(&rules, &[Level::Casual; 2], 1);
    assert!((100..6_000).contains(&most), "{most}");
}

#[test]
fn forced_moves_only_where_there_is_nothing_to_choose() {
    let forced = |rules, own, dice: &[u8]| {
        let (rules, position) = rolled(rules, [own, [5, 0, 0, 0]], &[dice]);
        autoplay_move(Autoplay::Forced.into(), 0, &rules, &position).map(|mv| mv.to())
    };
    assert_eq!(forced(json!({}), [10, 0, 0, 0], &[3]), Some(13));
    assert_eq!(forced(json!({}), [0, 0, 0, 0], &[6]), Some(1));
    assert_eq!(forced(json!("modern"), [10, 10, 0, 0], &[3]), Some(13));
    assert_eq!(forced(json!({}), [10, 0, 0, 0], &[6]), None, "enter or advance");
    assert_eq!(forced(json!({}), [10, 10, 0, 0], &[3]), None, "alone or as a pair");
    assert_eq!(forced(json!("india"), [0, 0, 0, 0], &[1, 6]), None, "which die to spend");
}

#[test]
fn routine_asks_only_where_much_is_at_stake() {
    let orders = |tokens| {
        let (rules, position) = rolled(json!({}), tokens, &[&[3]]);
        [Autoplay::Off, Autoplay::Forced, Autoplay::Routine, Autoplay::All]
            .map(|autoplay| autoplay_move(autoplay.into(), 0, &rules, &position).is_some())
    };
    assert_eq!(orders([[30, 45, 57, 57], [0, 0, 0, 0]]), [false, false, true, true]);
    assert_eq!(orders([[30, 17, 57, 57], [46, 57, 57, 57]]), [false, false, false, true]);
}

#[test]
fn the_review_finds_no_fault_with_strong_and_names_the_worst_moves_of_random() {
    let rules = Preset::Modern.rules();
    let (start, actions) = play(&rules, &[Level::Strong, Level::Random], 4, |_| ());
    let Review { chances, seats, .. } = review(&rules, &start, &actions).unwrap();

    assert_eq!(chances.len(), actions.len() + 1);
    assert!(seats[0].lost == 0.0 && seats[0].worst.is_empty());
    assert_eq!(seats[1].worst.len(), 3);
    assert!(seats[1].worst.is_sorted_by(|a, b| a.loss >= b.loss));
    assert!(seats[1].lost >= seats[1].worst.iter().map(|mistake| mistake.loss).sum());

    let mut position = start;
    for (index, action) in actions.iter().enumerate() {
        assert!((chances[index][0] - winning_chances(&rules, &position)[0]).abs() < 1e-6, "action {index}");
        if let Some(Mistake { played, better, .. }) = seats[1].worst.iter().find(|mistake| mistake.action == index) {
            assert_eq!(Action::Move(played.into()), *action);
            assert_eq!(choose(Level::Strong, &rules, &position, &mut rng(0)), Some(*better));
        }
        position.act(&rules, action).unwrap();
    }
    assert_eq!(chances[actions.len()][0], f32::from(position.place(0) == Some(1)));
}

#[test]
fn luck_averages_to_nothing_over_all_rolls() {
    let (rules, start) = rolled(json!({}), [[30, 17, 57, 57], [46, 57, 57, 57]], &[]);
    let luck = |die| review(&rules, &start, &[Action::Roll([die].into_iter().collect())]).unwrap().seats[0].luck;
    assert!(luck(3) > 0.2, "the 3 captures");
    assert!((1..=6).map(luck).sum::<f32>().abs() < 1e-5);
}

#[test]
fn the_review_follows_a_resignation_and_refuses_an_illegal_action() {
    let (rules, start) = rolled(json!({}), [[0; 4]; 2], &[]);
    assert_eq!(*review(&rules, &start, &[Action::Resign(0)]).unwrap().chances[1], [0.0, 1.0]);
    let refused = review(&rules, &start, &[Action::Move(Choice::default())]).unwrap_err();
    assert_eq!(refused, ActionError::WrongPhase { phase: Phase::Roll });
}

#[test]
fn a_review_over_its_budget_looks_no_further_than_each_action() {
    let rules = Rules { roll_limit: 60, ..Rules::from_json(&costliest_rules()).unwrap() };
    let (start, actions) = play(&rules, &[Level::Random; 2], 1, |_| ());
    let work = |budget| {
        let search = Search::new(&rules);
        assert_eq!(review_with(&search, budget, &start, &actions).unwrap().chances.len(), actions.len() + 1);
        search.work()
    };
    let (shallow, limited, unlimited) = (work(0), work(4_000), work(u32::MAX));
    assert!(shallow < 40 * actions.len() as u32, "{shallow}");
    assert!(shallow < limited && limited < shallow + 5_000 && unlimited > 8_000, "{shallow} {limited} {unlimited}");
}

#[test]
fn an_endless_match_costs_one_evaluation_an_action_past_those_that_are_judged() {
    let (rules, start) = rolled(json!({"roll_limit": 20_000}), [[0; 4]; 2], &[]);
    let work = |rolls| {
        let search = Search::new(&rules);
        review_with(&search, 0, &start, &vec![Action::Roll([1].into_iter().collect()); rolls]).unwrap();
        search.work()
    };
    assert_eq!(work(6_000) - work(5_000), 1_000);
}
