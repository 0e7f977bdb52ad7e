//! The turn: rolling, moving and resigning, and what follows from each.

use std::mem;

use super::{
    Action, ActionError, Choice, DropReason, Dropped, MAX_TOKENS, Move, Moves, Outcome, Phase, Position, Rules,
    position::TurnProgress,
    route::{Route, is_idle},
    values::{FastStart, ThirdSix},
};

impl Position {
    /// The seat on turn rolls `dice`. If they give no move, play goes on by itself to the next roll.
    ///
    /// On an error the position is unchanged.
    pub fn roll(&mut self, rules: &Rules, dice: &[u8]) -> Result<Outcome, ActionError> {
        self.require(Phase::Roll)?;
        if dice.len() != usize::from(rules.dice) || dice.iter().any(|die| !(1..=6).contains(die)) {
            return Err(ActionError::BadDice { expected: rules.dice });
        }
        let mut outcome = Outcome::default();
        let lucky = rules.is_lucky(dice, self.tokens(self.seat));
        self.rolls = self.rolls.saturating_add(1);
        let progress = &mut self.progress;
        dice.iter().for_each(|&die| progress.dice.push(die));
        progress.lucky_rolls = if lucky && rules.third_six == ThirdSix::Forfeit { progress.lucky_rolls + 1 } else { 0 };
        progress.roll_owed = lucky && !rules.roll_first;

        if progress.lucky_rolls == 3 {
            outcome.dropped = self.drop_dice(DropReason::ThirdSix);
            self.pass_turn(rules);
        } else if !(lucky && rules.roll_first) || self.rolls >= rules.roll_limit {
            self.drop_unplayable(rules, &mut outcome);
            if outcome.dropped.is_some() && !lucky {
                self.grant_another_try(rules);
            }
            self.carry_on(rules);
        }
        Ok(outcome)
    }

    /// The seat on turn makes the legal move that `choice` names.
    ///
    /// On an error the position is unchanged.
    pub fn play(&mut self, rules: &Rules, choice: Choice) -> Result<(Move, Outcome), ActionError> {
        self.require(Phase::Move)?;
        let mut moves = Moves::new();
        self.list_legal_moves(rules, Some(choice), &mut moves);
        let mut named = moves.iter().filter(|mv| choice.names(mv));
        let mv = *named.next().ok_or(ActionError::IllegalMove { choice })?;
        if named.next().is_some() {
            return Err(ActionError::AmbiguousDie { token: choice.token });
        }
        let mut outcome = self.play_legal(rules, &mv);
        outcome.trials += moves.trials;
        Ok((mv, outcome))
    }

    /// The seat on turn makes the move that `pick` takes from the legal ones, of which there is at least one. For
    /// playouts this is quicker than [`Self::legal_moves`] and then [`Self::play`], which checks the move again.
    ///
    /// On an error the position is unchanged.
    #[inline]
    pub fn play_with(
        &mut self,
        rules: &Rules,
        pick: impl FnOnce(&[Move]) -> &Move,
    ) -> Result<(Move, Outcome), ActionError> {
        self.require(Phase::Move)?;
        let mut moves = Moves::new();
        self.list_legal_moves(rules, None, &mut moves);
        let mv = *pick(&moves);
        let mut outcome = self.play_legal(rules, &mv);
        outcome.trials += moves.trials;
        Ok((mv, outcome))
    }

    /// `seat` takes the worst free place and its tokens leave the board, whoever is on turn.
    ///
    /// On an error the position is unchanged.
    pub fn resign(&mut self, rules: &Rules, seat: u8) -> Result<Outcome, ActionError> {
        if seat >= self.players {
            return Err(ActionError::NoSuchSeat { seat, players: self.players });
        }
        if self.phase == Phase::Over {
            return Err(ActionError::WrongPhase { phase: self.phase });
        }
        if let Some(place) = self.place(seat) {
            return Err(ActionError::AlreadyPlaced { seat, place });
        }
        let mut outcome = Outcome::default();
        self.places[usize::from(seat)] = self.best_free_place() + self.playing().count() as u8 - 1;
        self.tokens[usize::from(seat)] = [0; MAX_TOKENS];
        if self.playing().count() == 1 {
            self.end();
        } else if seat == self.seat {
            self.pass_turn(rules);
        } else if self.phase == Phase::Move {
            self.drop_unplayable(rules, &mut outcome);
            self.carry_on(rules);
        }
        Ok(outcome)
    }

    pub(crate) fn act(&mut self, rules: &Rules, action: &Action) -> Result<Outcome, ActionError> {
        match action {
            Action::Roll(dice) => self.roll(rules, dice),
            Action::Move(choice) => self.play(rules, *choice).map(|(_, outcome)| outcome),
            Action::Resign(seat) => self.resign(rules, *seat),
        }
    }

    /// Makes a move taken from [`Self::legal_moves`] of this very position, without listing them again.
    pub(crate) fn play_legal(&mut self, rules: &Rules, mv: &Move) -> Outcome {
        let own = &mut self.tokens[usize::from(self.seat)];
        own[usize::from(mv.token)] = mv.to;
        own[usize::from(mv.partner.unwrap_or(mv.token))] = mv.to;
        for (seat, token) in mv.captures() {
            self.tokens[usize::from(seat)][usize::from(token)] = 0;
        }
        self.progress.spend(rules, mv);

        let mut outcome = Outcome::default();
        if mv.finishes && self.tokens(self.seat).iter().all(|&at| rules.board.is_home(at)) {
            outcome.dropped = self.drop_dice(DropReason::NoMove);
            self.places[usize::from(self.seat)] = self.best_free_place();
            if rules.play_on && self.playing().count() > 1 { self.pass_turn(rules) } else { self.end() }
        } else {
            self.drop_unplayable(rules, &mut outcome);
            self.carry_on(rules);
        }
        outcome
    }

    fn require(&self, phase: Phase) -> Result<(), ActionError> {
        if self.phase == phase { Ok(()) } else { Err(ActionError::WrongPhase { phase: self.phase }) }
    }

    fn drop_dice(&mut self, reason: DropReason) -> Option<Dropped> {
        let dice = mem::take(&mut self.progress.dice);
        (!dice.is_empty()).then_some(Dropped { dice, reason })
    }

    /// Drops dice, and then bonus moves, until what waits has a legal move or nothing waits.
    fn drop_unplayable(&mut self, rules: &Rules, outcome: &mut Outcome) {
        if !self.progress.has_numbers() {
            return;
        }
        let route = Route::new(rules, self);
        if route.can_move(&self.progress.dice, &mut outcome.trials) {
            return;
        }
        outcome.dropped = self.drop_dice(DropReason::NoMove);
        let bonus = &mut self.progress.bonus;
        while let Some(&steps) = bonus.first()
            && route.bonus_moves(steps).next().is_none()
        {
            *bonus = bonus.without(steps);
        }
    }

    fn grant_another_try(&mut self, rules: &Rules) {
        if rules.fast_start == FastStart::ThreeTries
            && self.progress.retries < 2
            && is_idle(rules, self.tokens(self.seat))
        {
            self.progress.retries += 1;
            self.progress.roll_owed = true;
        }
    }

    fn carry_on(&mut self, rules: &Rules) {
        if self.progress.has_numbers() {
            self.phase = Phase::Move;
        } else if mem::take(&mut self.progress.roll_owed) && self.rolls < rules.roll_limit {
            self.phase = Phase::Roll;
        } else {
            self.pass_turn(rules);
        }
    }

    fn pass_turn(&mut self, rules: &Rules) {
        let next = self.playing().find(|&seat| seat > self.seat).or_else(|| self.playing().next());
        match next {
            Some(seat) if self.rolls < rules.roll_limit => {
                (self.seat, self.phase, self.progress) = (seat, Phase::Roll, TurnProgress::default());
            }
            _ => self.end(),
        }
    }

    /// Winners take places from the top and those who resign from the bottom, so the free places are adjacent.
    pub(crate) fn best_free_place(&self) -> u8 {
        (1..self.players).find(|place| !self.places.contains(place)).unwrap_or(self.players)
    }

    /// Ranks the seats that still play by the sum of their positions.
    fn end(&mut self) {
        let before = self.clone();
        let sum = |seat| before.tokens(seat).iter().map(|&at| u32::from(at)).sum::<u32>();
        for seat in before.playing() {
            let ahead = before.playing().filter(|&other| sum(other) > sum(seat)).count();
            self.places[usize::from(seat)] = before.best_free_place() + ahead as u8;
        }
        (self.seat, self.phase, self.progress) = (0, Phase::Over, TurnProgress::default());
    }
}

impl TurnProgress {
    fn has_numbers(&self) -> bool {
        !self.dice.is_empty() || !self.bonus.is_empty()
    }

    /// Spends the number of `mv`, and adds what the move earns.
    fn spend(&mut self, rules: &Rules, mv: &Move) {
        let waiting = if self.dice.is_empty() { &mut self.bonus } else { &mut self.dice };
        *waiting = waiting.without(mv.die);
        let (roll, steps) = match (mv.is_capture(), mv.finishes) {
            (true, _) => (rules.capture_roll, rules.capture_steps),
            (_, true) => (rules.finish_roll, rules.finish_steps),
            _ => return,
        };
        self.roll_owed |= roll;
        if steps > 0 {
            self.bonus.push(steps);
        }
    }
}
