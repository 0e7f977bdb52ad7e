//! Which moves are legal: every attempt that passes the stages, and then the filters.

use std::ops::ControlFlow;

use super::{
    Move, Moves, Phase, Position, Rules, lookahead::Lookahead, numbers::Numbers, route::Route, stages::Attempt,
    values::PairMoves,
};

/// Limits a list of moves to what a look-ahead needs.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    /// A bit for each token that must stay where it is.
    pub frozen: u8,
    /// Try only one of the tokens that share a position, since the others would do the same.
    pub skip_twins: bool,
}

impl Position {
    /// The moves that the seat on turn may make; none unless the phase is [`Phase::Move`].
    pub fn legal_moves(&self, rules: &Rules) -> Moves {
        let mut moves = Moves::default();
        if self.phase == Phase::Move {
            self.list_legal_moves(rules, &mut moves);
        }
        moves
    }

    fn list_legal_moves(&self, rules: &Rules, moves: &mut Moves) {
        let route = Route::new(rules, self);
        let dice = self.progress.dice;
        if dice.is_empty() {
            moves.trials = route.tokens.into();
            moves.list.extend(self.progress.bonus.first().into_iter().flat_map(|&steps| route.bonus_moves(steps)));
            return;
        }
        route.list_moves(dice, Scope::default(), moves);
        if dice.len() > 1 && (rules.no_spare_numbers || rules.use_all_dice) {
            Lookahead::filter(&route, dice, moves);
        } else {
            route.keep_entry_first(moves);
        }
    }
}

impl Route<'_> {
    pub fn bonus_moves(&self, number: u8) -> impl Iterator<Item = Move> {
        (0..self.tokens).filter_map(move |token| {
            self.attempt(Attempt { token, partner: None, number, backward: false, bonus: true })
        })
    }

    /// Whether any of the dice has a legal move. Only `no_spare_numbers` can filter out every move.
    pub fn can_move(&self, dice: Numbers, trials: &mut u32) -> bool {
        let filtered = self.rules.no_spare_numbers && dice.len() > 1;
        let mut needs_lookahead = false;
        let found = self.visit_moves(dice, Scope::default(), trials, |mv| {
            if filtered && (mv.is_capture() || mv.finishes) {
                needs_lookahead = true;
                return ControlFlow::Continue(());
            }
            ControlFlow::Break(())
        });
        found.is_break() || needs_lookahead && Lookahead::leaves_a_move(self, dice, trials)
    }

    /// Adds the moves that pass the stages, before any filter.
    pub fn list_moves(&self, dice: Numbers, scope: Scope, moves: &mut Moves) {
        let _ = self.visit_moves(dice, scope, &mut moves.trials, |mv| {
            moves.list.push(mv);
            ControlFlow::Continue(())
        });
    }

    /// `entry_first`: while the yard holds a token, clear the start square, or else enter.
    pub fn keep_entry_first(&self, moves: &mut Moves) {
        if self.rules.entry_first
            && self.has_token_in_yard()
            && let Some(from) = [1, 0].into_iter().find(|&from| moves.iter().any(|mv| mv.from == from))
        {
            moves.list.retain(|mv| mv.from == from);
        }
    }

    #[inline]
    fn visit_moves(
        &self,
        dice: Numbers,
        scope: Scope,
        trials: &mut u32,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let rules = self.rules;
        for token in (0..self.tokens).filter(|token| scope.frozen >> token & 1 == 0) {
            let from = self.own[usize::from(token)];
            let twins = self.own_on(from) & !scope.frozen & !(1 << token);
            let first_twin = twins.trailing_zeros() as u8;
            if scope.skip_twins && first_twin < token {
                continue;
            }
            let on_track = rules.board.on_track(from);
            let may_pair = twins != 0 && on_track && rules.pair_moves != PairMoves::None;
            let may_retreat = rules.backward && on_track;
            for number in dice.distinct() {
                for way in 0..if may_retreat { 2 } else { 1 } {
                    for company in 0..if may_pair { 2 } else { 1 } {
                        *trials += 1;
                        let partner = (company == 1).then_some(first_twin);
                        let attempt = Attempt { token, partner, number, backward: way == 1, bonus: false };
                        if let Some(mv) = self.attempt(attempt) {
                            visit(mv)?;
                        }
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}
