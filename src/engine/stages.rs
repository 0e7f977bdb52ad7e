//! One move, taken through its five stages: path, passing, star, own token, landing.
//!
//! The stages are forced into one function so that a move stays in registers on its way through them.

use super::{
    Move,
    route::{Route, is_idle},
    values::{HomeEntry, LandOnBlock, OwnSquare, PairMoves, PassBlocks, StarJumps},
};

/// A move that may or may not be possible.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub token: u8,
    pub partner: Option<u8>,
    /// A die, or the length of a bonus move.
    pub number: u8,
    pub backward: bool,
    pub bonus: bool,
}

impl Attempt {
    /// One token, forward, by a die.
    pub fn plain(token: u8, number: u8) -> Self {
        Self { token, partner: None, number, backward: false, bonus: false }
    }
}

impl Route<'_> {
    /// The commonest move by far, in which no stage has anything to do: forward along the track to an empty square,
    /// with no block and no jump star in play. `None` decides nothing.
    #[inline(always)]
    pub fn open_walk(&self, token: u8, die: u8) -> Option<Move> {
        let board = self.rules.board;
        let from = self.own[usize::from(token)];
        let to = from + die;
        let plain = (self.blocks == 0) & (self.rules.star_jumps == StarJumps::Off) & (from != 0) & (to <= board.gate());
        let empty = !self.has_own_on(to) & !self.has_rival_on(to);
        (plain & empty).then_some(Move {
            token,
            partner: None,
            die,
            backward: false,
            finishes: false,
            from,
            to,
            steps: die,
            last: board.last(),
            jump: 0,
            captured: 0,
        })
    }

    #[inline(never)]
    pub fn attempt(&self, attempt: Attempt) -> Option<Move> {
        let mut mv = self.walk(attempt)?;
        if !self.may_pass(&mv, attempt.bonus) {
            return None;
        }
        mv.jump = self.star_jump(&mv).unwrap_or(0);
        self.land(self.avoid_own_tokens(mv)?)
    }

    #[inline(always)]
    fn walk(&self, attempt: Attempt) -> Option<Move> {
        let Attempt { token, partner, number, backward, bonus } = attempt;
        let rules = self.rules;
        let (gate, last) = (rules.board.gate(), rules.board.last());
        let from = self.own[usize::from(token)];
        let ladder = rules.home_entry == HomeEntry::Ladder;
        let steps = if from == 0 {
            (!bonus && !backward && rules.enters(number, || is_idle(rules, self.own()))).then_some(1)?
        } else if from >= last {
            return None;
        } else if ladder && from >= gate && !backward {
            (!bonus && partner.is_none() && number == from - gate + 1).then_some(1)?
        } else {
            let steps = self.stride(attempt, from)?;
            let fits = if backward {
                from <= gate && steps < from
            } else if ladder || partner.is_some() {
                from + steps <= gate
            } else {
                from + steps <= last || rules.home_entry == HomeEntry::Bounce && !bonus
            };
            fits.then_some(steps)?
        };
        Some(Move {
            token,
            partner,
            die: number,
            backward,
            finishes: false,
            from,
            to: 0,
            steps,
            last,
            jump: 0,
            captured: 0,
        })
    }

    /// How far the number carries a token that is out of its yard.
    #[inline(always)]
    fn stride(&self, attempt: Attempt, from: u8) -> Option<u8> {
        let Attempt { number, backward, .. } = attempt;
        if attempt.partner.is_some() {
            let halved = self.rules.pair_moves == PairMoves::Half;
            return if halved { number.is_multiple_of(2).then_some(number / 2) } else { Some(number) };
        }
        if number == 1 && !attempt.bonus && self.rules.pass_blocks == PassBlocks::OneOrSix {
            return (1..).find(|&steps| !self.is_block(if backward { from - steps } else { from + steps }));
        }
        Some(number)
    }

    #[inline(always)]
    fn may_pass(&self, mv: &Move, bonus: bool) -> bool {
        let rules = self.rules;
        let passed = || (1..mv.steps).map(|step| mv.square_after(step));
        let over_blocks = match rules.pass_blocks {
            PassBlocks::Always => true,
            _ if bonus => rules.bonus_passes_blocks,
            PassBlocks::OneOrSix => mv.die == 1 || mv.die == 6,
            PassBlocks::Never => false,
        };
        if self.blocks != 0 && !over_blocks && passed().any(|square| self.is_block(square)) {
            return false;
        }
        let gate = rules.board.gate();
        rules.home_jumping
            || mv.from + mv.steps <= gate
            || !passed().any(|square| square > gate && self.holds_own_token(square, mv))
    }

    #[inline(always)]
    fn star_jump(&self, mv: &Move) -> Option<u8> {
        let rules = self.rules;
        if mv.backward || !rules.is_jump_star(mv.end()) {
            return None;
        }
        let to_finish = rules.star_jumps == StarJumps::NextOrFinish && !mv.pair();
        rules.jump_positions().find(|&star| star > mv.end()).or(to_finish.then_some(mv.last))
    }

    #[inline(always)]
    fn avoid_own_tokens(&self, mut mv: Move) -> Option<Move> {
        while self.holds_own_token(mv.end(), &mv) {
            let board = self.rules.board;
            match self.rules.own_square {
                OwnSquare::Stack => return (!(board.has_slots() && board.is_home(mv.end()))).then_some(mv),
                OwnSquare::StepBack if mv.jump != 0 => mv.jump = 0,
                OwnSquare::StepBack if mv.steps > 1 => mv.steps -= 1,
                OwnSquare::StepBack | OwnSquare::Forbidden => return None,
            }
        }
        Some(mv)
    }

    /// Whether a token of the seat that stays behind is on `square`. The finish has room for all.
    #[inline(always)]
    fn holds_own_token(&self, square: u8, mv: &Move) -> bool {
        self.own_on(square) & !mv.movers() != 0 && !self.rules.board.is_finish(square)
    }

    #[inline(always)]
    fn land(&self, mv: Move) -> Option<Move> {
        let rules = self.rules;
        let (square, entering) = (mv.end(), mv.from == 0);
        let rivals = if self.has_rival_on(square) { self.rivals_on(square) } else { 0 };
        let (to, captured) = if rivals == 0 {
            (square, 0)
        } else if entering && rules.has_globes() {
            (square, rivals)
        } else if rules.is_safe(square) {
            (if rules.is_shared(square) { square } else { 0 }, 0)
        } else if self.is_block(square) && !mv.pair() {
            match rules.land_on_block {
                LandOnBlock::Captures => (square, rivals),
                LandOnBlock::Repelled if !entering => (0, 0),
                LandOnBlock::Repelled | LandOnBlock::Forbidden => return None,
            }
        } else {
            (square, rivals)
        };
        let finishes = rules.board.is_home(to) && !rules.board.is_home(mv.from);
        Some(Move { to, captured, finishes, ..mv })
    }
}
