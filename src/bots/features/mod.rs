//! The network's inputs: features of the rules and of each seat that still plays, and the traits of their tokens.
//!
//! The committed weights are trained on exactly these numbers. After any change to them, run `ludo-server train` again.

mod of_rules;

use arrayvec::ArrayVec;

pub(super) use of_rules::of_rules;

use super::{
    army::Army,
    contact::survey,
    network::{LANES, Row},
    pace::Pace,
    sides::{is_all_home, partner_of, side_size},
    stacks::Field,
    traits::{Scene, Tokens},
    walker::is_shut_out,
};
use crate::engine::{MAX_SEATS, Phase, Position, Rules};

pub(super) type Features = [Row; 2];

#[derive(Default)]
pub(super) struct Inputs {
    /// Of the seats that still play, in seat order.
    pub seats: ArrayVec<Features, MAX_SEATS>,
    pub tokens: Tokens,
    /// Partners sit opposite, so the seats go through the sides once, and then once more.
    pub sides: usize,
}

impl Inputs {
    /// Forgets the position before. Inputs are too large to be made anew for each.
    pub fn describe(&mut self, rules: &Rules, pace: &Pace, position: &Position) {
        self.seats.clear();
        self.tokens.clear();
        describe(rules, pace, position, self);
    }

    /// The indexes of the seats of other sides, each with an even share.
    pub fn rivals_of(&self, index: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        let (seats, sides) = (self.seats.len(), self.sides);
        let share = 1.0 / (seats - if seats > sides { 2 } else { 1 }) as f32;
        (0..seats)
            .filter(move |&other| other != index && other.abs_diff(index) != sides)
            .map(move |rival| (rival, share))
    }
}

/// Lanes that are left over stay zero.
fn in_rows<const COUNT: usize>(features: [f32; COUNT]) -> Features {
    let mut rows = Features::default();
    rows[0].0.copy_from_slice(&features[..LANES]);
    rows[1].0[..COUNT - LANES].copy_from_slice(&features[LANES..]);
    rows
}

/// What a side has yet to do. A seat that is home gives its turns to its partner, so theirs add up.
#[derive(Clone, Copy, Default)]
struct Race {
    turns: f32,
    squares: f32,
    shut_out: bool,
}

/// How many seats move before each that still plays.
fn order_of(playing: &[u8], position: &Position) -> [u8; MAX_SEATS] {
    let mover = playing.iter().position(|&seat| Some(seat) == position.actor()).unwrap_or(0);
    let mut order = [0; MAX_SEATS];
    for (before, &seat) in (0..).zip(playing[mover..].iter().chain(&playing[..mover])) {
        order[usize::from(seat)] = before;
    }
    order
}

/// Partners each get half of their side's lead.
fn describe(rules: &Rules, pace: &Pace, position: &Position, inputs: &mut Inputs) {
    let playing: ArrayVec<u8, MAX_SEATS> = position.playing().collect();
    let (seats, size) = (playing.len() as f32, side_size(rules) as f32);
    let sides = playing.len() / side_size(rules);
    inputs.sides = sides;
    let waits = order_of(&playing, position);
    let mut order = waits;
    let mut armies = ArrayVec::<Army, MAX_SEATS>::new();
    let mut races = [Race::default(); MAX_SEATS];
    for (index, &seat) in playing.iter().enumerate() {
        let wait = waits[usize::from(seat)];
        let army = Army::new(rules, pace, position, seat, f32::from(wait) / seats);
        let race = &mut races[index % sides];
        (race.turns, race.squares) = (race.turns + army.turns, race.squares + army.squares);
        race.shut_out = is_shut_out(rules, position, seat);
        armies.push(army);
        if let Some(partner) = partner_of(rules, position, seat).filter(|_| is_all_home(rules, position, seat)) {
            order[usize::from(partner)] = order[usize::from(partner)].min(wait);
        }
    }
    let field = Field::new(rules, pace, position);
    let scene = Scene { rules, position, field: &field, order: &order, seats: playing.len() };
    let contacts = survey(pace, &scene);
    let all_turns: f32 = armies.iter().map(|army| army.turns).sum();
    let turns_to_limit = f32::from(rules.roll_limit.saturating_sub(position.rolls())) / (seats * pace.rolls_per_turn);

    for (index, army) in armies.iter().enumerate() {
        let (race, rivals) = (races[index % sides], sides as f32 - 1.0);
        let others = || races[..sides].iter().enumerate().filter(|other| other.0 != index % sides).map(|other| other.1);
        let best_turns = others().map(|other| other.turns).fold(f32::MAX, f32::min);
        let best_squares = others().map(|other| other.squares).fold(0.0, f32::max);
        let mean_turns = (all_turns - race.turns) / rivals;
        // The luck still to come grows with the root of the turns left, and a lead counts in proportion to it.
        let scale = 1.0 / (race.turns + best_turns + 2.0).sqrt();
        let limit_nearness = (2.0 - turns_to_limit / (race.turns.min(best_turns) / size + 1.0)).clamp(0.0, 1.5);
        let limit_lead = (race.squares - best_squares) / (pace.squares_per_turn * (turns_to_limit + 0.5).sqrt());
        let seat = usize::from(playing[index]);
        let (contact, on_turn) = (&contacts[seat], waits[seat] == 0);
        let [mark0, mark1, mark2, mark3, mark4, mark5] = army.marks;
        let partner = rules.teams.then(|| &armies[(index + sides) % armies.len()]);
        let (shut_out, tokens) = (f32::from(race.shut_out), f32::from(rules.tokens));
        inputs.tokens.add_seat(&scene, (index, playing[index]), race.shut_out, scale * 4.0);
        inputs.seats.push(in_rows([
            (best_turns - race.turns) * scale * 0.5 / size,
            (mean_turns - race.turns) * scale * 0.5 / size,
            army.turns.sqrt() / 4.0 - 1.5,
            (best_turns / size).sqrt() / 4.0 - 1.5,
            scale * 4.0 - 0.5,
            4.0 / seats - 1.0,
            limit_nearness,
            limit_nearness * limit_lead.clamp(-6.0, 6.0) * 0.5 / size,
            f32::from(on_turn),
            f32::from(on_turn) * scale * 4.0,
            f32::from(on_turn && !position.dice().is_empty()),
            army.in_yard * 0.5,
            f32::from(army.in_yard > 0.0),
            f32::from(army.idle) * pace.idle_wait * scale,
            f32::from(army.on_track == 0.0),
            f32::from(army.on_track == 1.0),
            army.in_column * 0.5,
            army.column_turns * scale,
            army.home * 0.5,
            army.in_each_others_way,
            army.near_gate,
            mark0 * 0.5,
            mark1 * 0.5,
            mark2 * 0.5,
            mark3 * 0.5,
            mark4 * 0.5,
            mark5 * 0.5,
            army.rearmost_turns * scale * 0.5,
            army.paired_turns * scale,
            army.pairable_turns * scale * 2.0,
            contact.imminent_loss * scale * 3.0,
            contact.later_loss * scale * 3.0,
            contact.chased * scale * 0.5,
            contact.besieged * scale * 0.5,
            contact.traffic * scale * 0.5,
            contact.yards_ahead * scale * 0.3,
            contact.sheltered * scale * 0.5,
            contact.exposed_tokens * 0.5,
            contact.imminent_shots * 2.0,
            contact.later_shots * 2.0,
            contact.chasing * scale * 0.5,
            contact.blocked * 0.5,
            contact.blocking * 0.5,
            contact.repellable * scale * 2.0,
            shut_out,
            army.detour * scale,
            shut_out * (contact.imminent_shots + contact.later_shots) * 2.0,
            shut_out * contact.prey,
            others().filter(|other| other.shut_out).count() as f32 / rivals,
            partner.map_or(0.0, |partner| (partner.turns - army.turns).abs() * scale * 0.3),
            partner.map_or(0.0, |partner| f32::from(partner.home == tokens)),
            f32::from(army.home == tokens),
            army.leading_in * 0.5,
            army.spare_turns * scale * 0.5,
            contact.in_blocks * 0.5,
            contact.hindered * 0.5,
            f32::from(on_turn && position.lucky_rolls() == 1),
            f32::from(on_turn && position.lucky_rolls() == 2),
            f32::from(on_turn && position.is_roll_owed()),
            f32::from(on_turn && position.phase() == Phase::Move),
            f32::from(on_turn) * f32::from(position.retries()) * 0.5,
            f32::from(waits[seat]) / seats,
            scale * (army.in_yard + army.on_track),
            scale * scale * 8.0,
        ]));
    }
}
