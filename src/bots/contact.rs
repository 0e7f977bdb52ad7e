//! Who threatens, chases and blocks whom.

use arrayvec::ArrayVec;

use super::pace::Pace;
use crate::engine::{
    MAX_SEATS, MAX_TOKENS, Position, Rules,
    values::{LandOnBlock, PairMoves, PassBlocks, SafeSquares},
};

/// A token further behind than this is not yet chasing.
const CHASE_RANGE: f32 = 20.0;

/// What the other seats mean for one seat. "Turns" are those that its tokens have invested.
#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    /// Turns expected to be lost to captures before the seat moves again.
    pub imminent_loss: f32,
    /// The same from seats that move after it, so that it can run first.
    pub later_loss: f32,
    /// Turns on open squares, weighted by how closely they are chased.
    pub chased: f32,
    /// The same on safe squares and in blocks.
    pub besieged: f32,
    /// Turns weighted by the opponents that they have yet to pass: tokens just ahead, and yards with a token to enter.
    pub traffic: f32,
    pub yards_ahead: f32,
    /// Turns on safe squares and in blocks.
    pub sheltered: f32,
    pub exposed_tokens: f32,
    /// Its chances to capture: before the victim moves, and after.
    pub imminent_shots: f32,
    pub later_shots: f32,
    /// Opponents' turns that it chases.
    pub chasing: f32,
    /// Its tokens close behind a block that they cannot pass, and opponents' tokens behind its own.
    pub blocked: f32,
    pub blocking: f32,
    /// Turns one die short of a square that would send them back.
    pub repellable: f32,
}

/// The tokens of one seat on one track square.
struct Stack {
    seat: usize,
    at: u8,
    /// Where it stands, counted from the start of arm 0.
    square: u8,
    /// How far before `square` a move must end to land on it: not 0 on a jump star.
    jump: u8,
    invested: f32,
    tokens: f32,
    safe: bool,
    block: bool,
}

/// `order` says how many seats move before each.
pub(super) fn survey(rules: &Rules, pace: &Pace, position: &Position, order: &[u8; MAX_SEATS]) -> [Contact; MAX_SEATS] {
    let board = rules.board;
    let mut stacks = ArrayVec::<Stack, { MAX_SEATS * MAX_TOKENS }>::new();
    let mut yards = ArrayVec::<(usize, u8), MAX_SEATS>::new();
    for seat in position.playing() {
        let own = position.tokens(seat);
        let lead = board.seat_lead(seat, 0, position.players());
        if own.contains(&0) {
            yards.push((seat.into(), board.shift(1, lead)));
        }
        for (token, &at) in own.iter().enumerate() {
            if board.on_track(at) && own[..token].iter().all(|&other| other != at) {
                let count = own.iter().filter(|&&other| other == at).count() as u8;
                let safe = rules.is_safe(at);
                stacks.push(Stack {
                    seat: seat.into(),
                    at,
                    square: board.shift(at, lead),
                    jump: if !rules.is_jump_star(at) {
                        0
                    } else if rules.is_jump_star(at.saturating_sub(7)) {
                        7
                    } else {
                        6
                    },
                    invested: pace.invested(at) * f32::from(count),
                    tokens: count.into(),
                    safe,
                    block: rules.is_block(at, count.into()),
                });
            }
        }
    }

    let mut survey = Survey { rules, pace, order, contacts: Default::default() };
    for target in &stacks {
        survey.add(target, &stacks, &yards);
    }
    survey.contacts
}

struct Survey<'a> {
    rules: &'a Rules,
    pace: &'a Pace,
    order: &'a [u8; MAX_SEATS],
    contacts: [Contact; MAX_SEATS],
}

impl Survey<'_> {
    /// Adds what every opposing stack and yard means for `target`.
    fn add(&mut self, target: &Stack, stacks: &[Stack], yards: &[(usize, u8)]) {
        let (rules, pace) = (self.rules, self.pace);
        let (track, gate) = (rules.board.track(), rules.board.gate());
        let behind =
            |square: u8| if square <= target.square { target.square - square } else { target.square + track - square };
        let reach = |squares: u8| pace.reach[usize::from(squares)];
        let open = !target.safe && (!target.block || rules.land_on_block == LandOnBlock::Captures);
        let repels = target.block && rules.land_on_block == LandOnBlock::Repelled
            || target.safe && rules.safe_squares == SafeSquares::Globes;
        let bars = target.block && rules.pass_blocks != PassBlocks::Always;
        // The chance of being hit by seats that move before the target's, and after.
        let mut hit = [0.0; 2];
        let (mut chased, mut yards_ahead) = (0.0, 0.0);

        for rival in stacks.iter().filter(|rival| rival.seat != target.seat) {
            let gap = behind(rival.square);
            let ahead = rival.at + gap <= gate;
            let mut shot = 0.0;
            if ahead {
                let closeness = (1.0 - f32::from(gap) / CHASE_RANGE).max(0.0);
                shot = reach(gap.saturating_sub(target.jump));
                chased += closeness;
                let theirs = &mut self.contacts[rival.seat];
                theirs.traffic += closeness * rival.invested;
                theirs.chasing += if open { closeness * target.invested } else { 0.0 };
                theirs.repellable += if repels { shot * rival.invested } else { 0.0 };
                if bars {
                    theirs.blocked += closeness * closeness * rival.tokens;
                    self.contacts[target.seat].blocking += closeness * closeness * rival.tokens;
                }
            }
            if rules.backward && track - gap < rival.at {
                shot += reach(track - gap);
            }
            if open || target.block && rival.tokens > 1.0 && rules.pair_moves != PairMoves::None {
                self.shoot(rival.seat, target, shot, &mut hit);
            }
        }
        for &(seat, start) in yards.iter().filter(|yard| yard.0 != target.seat) {
            let gap = behind(start);
            if gap == 0 && (open || rules.has_globes()) {
                self.shoot(seat, target, pace.entry, &mut hit);
            } else if open {
                self.shoot(seat, target, pace.entry * reach(gap.saturating_sub(target.jump)) * 0.8, &mut hit);
            }
            chased += 0.4 * (1.0 - f32::from(gap) / CHASE_RANGE).max(0.0);
            yards_ahead += f32::from(target.at + (track - gap) <= gate);
        }

        let own = &mut self.contacts[target.seat];
        let any_of = |chances: f32| chances / (1.0 + 0.3 * chances);
        own.imminent_loss += any_of(hit[0]) * target.invested;
        own.later_loss += any_of(hit[1]) * target.invested;
        own.yards_ahead += yards_ahead * target.invested;
        if open {
            own.chased += chased * target.invested;
            own.exposed_tokens += target.tokens;
        } else {
            own.besieged += chased * target.invested;
            own.sheltered += target.invested;
        }
    }

    fn shoot(&mut self, seat: usize, target: &Stack, chance: f32, hit: &mut [f32; 2]) {
        let later = self.order[seat] > self.order[target.seat];
        hit[usize::from(later)] += chance;
        let shooter = &mut self.contacts[seat];
        *(if later { &mut shooter.later_shots } else { &mut shooter.imminent_shots }) += chance;
    }
}
