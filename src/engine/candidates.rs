//! The moves that pass the stages, before the filters that look ahead.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::{
    Move, Moves,
    numbers::Numbers,
    route::{Route, is_idle},
    stages::Attempt,
    values::PairMoves,
};

/// The tokens whose moves are wanted, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    movers: u8,
    /// Those that may be taken along in a pair.
    partners: u8,
}

impl Scope {
    pub const ALL: Self = Self { movers: u8::MAX, partners: u8::MAX };

    pub const fn of_movers(movers: u8) -> Self {
        Self { movers, ..Self::ALL }
    }

    /// For a look-ahead: no `frozen` token, and only one of the tokens that share a position, as the others would do
    /// the same.
    pub fn distinct(route: &Route, frozen: u8) -> Self {
        let first_free = |&at: &u8| {
            let free = route.own_on(at) & !frozen;
            free & free.wrapping_neg()
        };
        Self { movers: route.own().iter().map(first_free).fold(0, |all, token| all | token), partners: !frozen }
    }
}

impl Route<'_> {
    pub fn bonus_moves(&self, number: u8) -> impl Iterator<Item = Move> {
        (0..self.tokens).filter_map(move |token| self.attempt(Attempt { bonus: true, ..Attempt::plain(token, number) }))
    }

    /// Adds the moves that pass the stages, before any filter.
    #[inline(always)]
    pub fn list_moves(&self, dice: &Numbers, scope: Scope, moves: &mut Moves) {
        let _ = self.visit_moves(dice, scope, &mut moves.trials, |mv| {
            moves.list.push(mv);
            ControlFlow::Continue(())
        });
    }

    /// `entry_first`: while the yard holds a token, clear the start square, or else enter.
    #[inline]
    pub fn keep_entry_first(&self, moves: &mut Moves) {
        if self.rules.entry_first
            && moves.len() > 1
            && self.has_token_in_yard()
            && let Some(from) = [1, 0].into_iter().find(|&from| moves.iter().any(|mv| mv.from == from))
        {
            moves.list.retain(|mv| mv.from == from);
        }
    }

    #[inline(always)]
    pub fn visit_moves(
        &self,
        dice: &Numbers,
        scope: Scope,
        trials: &mut u32,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let rules = self.rules;
        let has_variants = rules.backward || rules.pair_moves != PairMoves::None;
        let unfinished = scope.movers & self.all_tokens() & !self.own_on(rules.board.last());
        for number in dice.distinct() {
            let enters = rules.enters(number, || is_idle(rules, self.own()));
            let mut tokens = unfinished & if enters { u8::MAX } else { !self.own_on(0) };
            while tokens != 0 {
                let plain = Attempt::plain(tokens.trailing_zeros() as u8, number);
                tokens &= tokens - 1;
                *trials += 1;
                if let Some(mv) = self.open_walk(plain.token, number).or_else(|| self.attempt(plain)) {
                    visit(mv)?;
                }
                if has_variants {
                    self.variants(plain, scope, trials).into_iter().try_for_each(&mut visit)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The moves of the same token and die that go backward or as a pair.
    #[inline(never)]
    fn variants(&self, plain: Attempt, scope: Scope, trials: &mut u32) -> ArrayVec<Move, 3> {
        let rules = self.rules;
        let from = self.own[usize::from(plain.token)];
        let twins = self.own_on(from) & scope.partners & !(1 << plain.token);
        let partner = (twins != 0 && rules.pair_moves != PairMoves::None).then(|| twins.trailing_zeros() as u8);
        let mut moves = ArrayVec::new();
        for (backward, pair) in [(false, true), (true, false), (true, true)] {
            if rules.board.on_track(from) && (rules.backward || !backward) && (partner.is_some() || !pair) {
                *trials += 1;
                moves.extend(self.attempt(Attempt { backward, partner: partner.filter(|_| pair), ..plain }));
            }
        }
        moves
    }
}
