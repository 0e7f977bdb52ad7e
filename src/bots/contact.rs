//! Who threatens, chases and blocks whom.

use super::{
    pace::Pace,
    stacks::{Field, Stack},
    traits::Scene,
};
use crate::engine::{
    MAX_SEATS, Rules,
    values::{LandOnBlock, PairMoves, PassBlocks, SafeSquares},
};

/// A token further behind than this is not yet chasing.
const CHASE_RANGE: f32 = 20.0;

/// What the other sides mean for one seat. "Turns" are those that its tokens have invested.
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
    /// Opponents' tokens that it chases, whatever they are worth.
    pub prey: f32,
    /// Its tokens in blocks, and those close behind a barrier of their own side.
    pub in_blocks: f32,
    pub hindered: f32,
}

pub(super) fn survey(pace: &Pace, &Scene { rules, field, order, .. }: &Scene) -> [Contact; MAX_SEATS] {
    let mut survey = Survey { rules, pace, order, field, contacts: Default::default() };
    for target in field.stacks.iter().filter(|stack| stack.walker.lead_in == 0) {
        survey.add(target);
    }
    survey.contacts
}

struct Survey<'a> {
    rules: &'a Rules,
    pace: &'a Pace,
    order: &'a [u8; MAX_SEATS],
    field: &'a Field,
    contacts: [Contact; MAX_SEATS],
}

impl Survey<'_> {
    /// Adds what every other stack and yard means for `target`.
    fn add(&mut self, target: &Stack) {
        let (rules, pace, field) = (self.rules, self.pace, self.field);
        let square = target.walker.square;
        let full = target.block && rules.barriers;
        let open = !target.safe && !full && (!target.block || rules.land_on_block == LandOnBlock::Captures);
        let repels = target.block && !full && rules.land_on_block == LandOnBlock::Repelled
            || target.safe && rules.safe_squares == SafeSquares::Globes;
        let bars = target.block && rules.pass_blocks != PassBlocks::Always;
        // The chance of being hit by seats that move before the target's, and after.
        let mut hit = [0.0; 2];
        let (mut chased, mut yards_ahead) = (0.0, 0.0);

        for rival in field.stacks.iter().filter(|rival| rival.side != target.side) {
            let reach = if field.yard_is_empty[rival.seat] { &pace.reach_with_empty_yard } else { &pace.reach };
            let mut shot = 0.0;
            if rival.walker.will_reach(square) {
                let gap = rival.walker.distance_to(square);
                let closeness = closeness(gap);
                shot = reach[usize::from(gap.saturating_sub(target.jump))];
                chased += closeness;
                let theirs = &mut self.contacts[rival.seat];
                theirs.traffic += closeness * rival.invested;
                theirs.repellable += if repels { shot * rival.invested } else { 0.0 };
                if open {
                    theirs.chasing += closeness * target.invested;
                    theirs.prey += closeness;
                }
                if bars {
                    theirs.blocked += closeness * closeness * rival.tokens;
                    self.contacts[target.seat].blocking += closeness * closeness * rival.tokens;
                }
            }
            if rules.backward
                && let Some(steps) = rival.walker.steps_back_to(square)
            {
                shot += reach[usize::from(steps)];
            }
            if open || target.block && rival.tokens > 1.0 && rules.pair_moves != PairMoves::None {
                self.shoot(rival.seat, target, shot, &mut hit);
            }
        }
        for yard in field.yards.iter().filter(|yard| yard.side != target.side) {
            let gap = yard.entered.distance_to(square);
            if gap == 0 && (open || rules.has_globes()) {
                self.shoot(yard.seat, target, pace.entry, &mut hit);
            } else if open {
                let reach = pace.reach[usize::from(gap.saturating_sub(target.jump))];
                self.shoot(yard.seat, target, pace.entry * reach * 0.8, &mut hit);
            }
            chased += 0.4 * closeness(gap);
            yards_ahead += f32::from(yard.entered.square != square && target.walker.will_reach(yard.entered.square));
        }
        if bars && full {
            self.hinder_own_side(target);
        }

        let own = &mut self.contacts[target.seat];
        let any_of = |chances: f32| chances / (1.0 + 0.3 * chances);
        own.imminent_loss += any_of(hit[0]) * target.invested;
        own.later_loss += any_of(hit[1]) * target.invested;
        own.yards_ahead += yards_ahead * target.invested;
        own.in_blocks += if target.block { target.tokens } else { 0.0 };
        if open {
            own.chased += chased * target.invested;
            own.exposed_tokens += target.tokens;
        } else {
            own.besieged += chased * target.invested;
            own.sheltered += target.invested;
        }
    }

    fn hinder_own_side(&mut self, barrier: &Stack) {
        let square = barrier.walker.square;
        for behind in self.field.stacks.iter().filter(|other| other.side == barrier.side) {
            let gap = behind.walker.distance_to(square);
            if gap > 0 && behind.walker.will_reach(square) {
                self.contacts[behind.seat].hindered += closeness(gap) * closeness(gap) * behind.tokens;
            }
        }
    }

    fn shoot(&mut self, seat: usize, target: &Stack, chance: f32, hit: &mut [f32; 2]) {
        let chance = chance * self.field.turns_a_round[seat];
        let later = self.order[seat] > self.order[target.seat];
        hit[usize::from(later)] += chance;
        let shooter = &mut self.contacts[seat];
        *(if later { &mut shooter.later_shots } else { &mut shooter.imminent_shots }) += chance;
    }
}

fn closeness(gap: u8) -> f32 {
    (1.0 - f32::from(gap) / CHASE_RANGE).max(0.0)
}
