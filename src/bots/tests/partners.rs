//! Bots in teams.

use super::*;
use crate::bots::{
    evaluator::{Evaluator, Judge, holders_of},
    network::Network,
    sides::is_all_home,
};

const HOME: [u8; 4] = [57; 4];

fn moved_token(level: Level, (rules, position): &(Rules, Position)) -> u8 {
    choose(level, rules, position, &mut rng(0)).unwrap().token()
}

#[test]
fn a_partner_close_behind_is_no_threat() {
    // With a 4, token 0 would stop just ahead of two tokens of seat 2.
    let tokens = [[26, 17, 0, 0], [55, 57, 57, 57], [2, 3, 0, 0], [55, 57, 57, 57]];
    let moved =
        [false, true].map(|teams| moved_token(Level::Casual, &rolled(json!({"teams": teams}), tokens, &[&[4]])));
    assert_eq!(moved, [1, 0]);
}

#[test]
fn a_bot_covers_its_partners_token_that_is_about_to_be_hit() {
    // Seat 2's token at 46 is on seat 0's position 20, with three of seat 1's close behind it.
    let tokens = [[17, 33, 57, 57], [1, 2, 3, 57], [46, 57, 57, 57], [53, 0, 0, 57]];
    let table = rolled(json!({"teams": true}), tokens, &[&[3]]);
    assert_eq!([Level::Casual, Level::Strong].map(|level| moved_token(level, &table)), [0, 0]);
}

#[test]
fn partners_share_one_chance_which_rises_with_the_progress_of_either() {
    let chances = |partner| {
        let (rules, position) =
            rolled(json!({"teams": true}), [[9, 0, 0, 0], [9, 0, 0, 0], partner, [9, 0, 0, 0]], &[]);
        winning_chances(&rules, &position)
    };
    let (level, ahead) = (chances([9, 0, 0, 0]), chances([9, 57, 57, 57]));
    assert_eq!((ahead[0], ahead[1]), (ahead[2], ahead[3]));
    assert!((0.45..0.6).contains(&level[0]) && ahead[0] > level[0] + 0.05, "{level:?} {ahead:?}");
}

#[test]
fn a_seat_that_is_home_plays_well_for_its_partner_and_answers_for_it_in_the_review() {
    let rules = Rules::from_json(&json!({"teams": true})).unwrap();
    let tokens = [[30, 17, 57, 57], [40, 57, 57, 57], HOME, [33, 57, 57, 57]].map(Vec::from);
    let start = Position::from_tokens(&rules, &tokens, 0).unwrap().with_actor(&rules, 2).unwrap();
    let mut position = start.clone();
    position.roll(&rules, &[3]).unwrap();
    let capture = choose(Level::Strong, &rules, &position, &mut rng(0)).unwrap();
    assert!(capture.is_capture());

    let blunder = Choice { token: 1 - capture.token(), ..Choice::default() };
    let actions = [Action::Roll([3].into_iter().collect()), Action::Move(blunder)];
    let seats = review(&rules, &start, &actions).unwrap().seats;
    assert!(seats[2].luck > 0.05 && seats[2].worst.len() == 1, "{seats:?}");
    assert!(seats[0].luck == 0.0 && seats[0].lost == 0.0, "{seats:?}");
}

/// Values a position as `strong` would with no partner: by the chance of getting its tokens home before any opponent.
/// It knows that its partner is harmless, and cares nothing for it.
struct ForItself<'a> {
    in_teams: &'a Rules,
    alone: &'a Rules,
    evaluator: Evaluator<'a>,
    seat: u8,
}

impl Judge for ForItself<'_> {
    fn chances(&self, position: &Position, place: u8) -> Chances {
        if let Some(holders) = holders_of(self.in_teams, position, place) {
            return holders;
        }
        if is_all_home(self.alone, position, self.seat) {
            return std::array::from_fn(|seat| f32::from(seat == usize::from(self.seat)));
        }
        let partner = self.in_teams.partner_of(self.seat, position.players());
        let mut without = position.clone();
        for seat in position.playing().filter(|&seat| Some(seat) == partner || is_all_home(self.alone, position, seat))
        {
            without.resign(self.alone, seat).unwrap();
        }
        self.evaluator.chances(&without, 1)
    }
}

/// The share of matches that a side of two `strong` wins against sides that play each for itself.
fn wins_against_the_selfish(rules: &Rules, players: u8, matches: u32) -> f64 {
    let alone = &Rules { teams: false, ..*rules };
    let is_won = |index: &u32| {
        let rng = &mut rng((*index).into());
        let mut position = Position::start(rules, players, (index % u32::from(players)) as u8).unwrap();
        while let Some(seat) = position.turn().filter(|_| position.best_free_place() == 1) {
            let moves = position.legal_moves(rules);
            if moves.is_empty() {
                let dice = [throw_die(rules, rng), throw_die(rules, rng)];
                position.roll(rules, &dice[..rules.dice.into()]).unwrap();
            } else if rules.side_of(seat, players) == 0 || !offer_a_choice(&moves) {
                position.play_legal(rules, &choose_among(Level::Strong, rules, &position, &moves, rng).unwrap());
            } else {
                let evaluator = Evaluator::new(alone, Network::trained_for(alone));
                let search = Search::judged_by(rules, ForItself { in_teams: rules, alone, evaluator, seat });
                position.play_legal(rules, &search.rank(&position, &moves, Depth::NextRoll)[0].first);
            }
        }
        position.place(0) == Some(1)
    };
    (0..matches).filter(is_won).count() as f64 / f64::from(matches)
}

/// Prints a row for docs/bots.md.
fn measure(preset: Preset, players: u8, matches: u32) {
    let share = wins_against_the_selfish(&Rules { teams: true, ..preset.rules() }, players, matches);
    let radius = 1.96 * (share * (1.0 - share) / f64::from(matches)).sqrt();
    let [wins, low, high] = [share, share - radius, share + radius].map(|share| 100.0 * share);
    println!("| `{}` | {players} | {matches} | {wins:.1} ({low:.1}–{high:.1}) |", preset.name());
}

#[test]
#[ignore = "a measurement, which takes minutes even when optimised"]
fn partners_against_seats_that_play_each_for_itself() {
    measure(Preset::Classic, 4, 4000);
    measure(Preset::Pachisi, 4, 1000);
    measure(Preset::Parchis, 4, 2000);
    measure(Preset::ParquesSix, 6, 400);
}
