//! Which moves are legal: every attempt that passes the stages, and then the filters.

use std::ops::ControlFlow;

use super::{
    Choice, Moves, Phase, Position, Rules, candidates::Scope, lookahead::Lookahead, numbers::Numbers, route::Route,
};

impl Position {
    /// The moves that the seat on turn may make; none unless the phase is [`Phase::Move`].
    #[inline]
    pub fn legal_moves(&self, rules: &Rules) -> Moves {
        let mut moves = Moves::new();
        self.list_legal_moves(rules, None, &mut moves);
        moves
    }

    /// Given a `choice`, this may leave out the moves of other tokens.
    pub(super) fn list_legal_moves(&self, rules: &Rules, choice: Option<Choice>, moves: &mut Moves) {
        if self.phase != Phase::Move {
            return;
        }
        let route = Route::new(rules, self);
        let dice = &self.progress.dice;
        if dice.is_empty() {
            moves.trials = route.tokens.into();
            for mv in route.bonus_moves(self.progress.bonus[0]) {
                moves.list.push(mv);
            }
        } else if dice.len() > 1 && (rules.no_spare_numbers || rules.use_all_dice) {
            *moves = Lookahead::legal_moves(&route, *dice);
        } else {
            let takes_precedence = if rules.entry_first { route.own_on(0) | route.own_on(1) } else { 0 };
            let chosen = choice.and_then(|choice| 1u8.checked_shl(choice.token.into())).unwrap_or(u8::MAX);
            route.list_moves(dice, Scope::of_movers(chosen | takes_precedence), moves);
            route.keep_entry_first(moves);
        }
    }
}

impl Route<'_> {
    /// Whether any of the dice has a legal move. Only `no_spare_numbers` can filter out every move.
    #[inline(always)]
    pub fn can_move(&self, dice: &Numbers, trials: &mut u32) -> bool {
        let filtered = self.rules.no_spare_numbers && dice.len() > 1;
        let mut needs_lookahead = false;
        let found = self.visit_moves(dice, Scope::ALL, trials, |mv| {
            if filtered && (mv.is_capture() || mv.finishes) {
                needs_lookahead = true;
                return ControlFlow::Continue(());
            }
            ControlFlow::Break(())
        });
        found.is_break() || needs_lookahead && Lookahead::leaves_a_move(self, *dice, trials)
    }
}
