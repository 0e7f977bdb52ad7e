//! The roll for who begins.

/// Each seat rolls one die; those tied for the highest roll again, in seat order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Opening {
    /// A bit for each seat that has yet to roll in this round.
    waiting: u8,
    /// A bit for each seat that has rolled `highest` in this round.
    leaders: u8,
    highest: u8,
}

impl Opening {
    pub fn new(players: u8) -> Self {
        Self { waiting: (1 << players.min(super::MAX_SEATS as u8)) - 1, leaders: 0, highest: 0 }
    }

    /// Who rolls next, or `None` once there is a winner.
    pub fn next_seat(&self) -> Option<u8> {
        (self.waiting != 0).then(|| self.waiting.trailing_zeros() as u8)
    }

    /// Records the die of [`Self::next_seat`].
    pub fn roll(&mut self, die: u8) {
        let Some(seat) = self.next_seat() else { return };
        self.waiting &= !(1 << seat);
        if die > self.highest {
            (self.highest, self.leaders) = (die, 0);
        }
        if die == self.highest {
            self.leaders |= 1 << seat;
        }
        if self.waiting == 0 && self.leaders.count_ones() > 1 {
            *self = Self { waiting: self.leaders, leaders: 0, highest: 0 };
        }
    }

    pub fn winner(&self) -> Option<u8> {
        (self.waiting == 0).then(|| self.leaders.trailing_zeros() as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::Opening;

    #[test]
    fn only_those_tied_for_the_highest_roll_again() {
        let mut opening = Opening::new(4);
        for (seat, die) in [(0, 2), (1, 5), (2, 2), (3, 5), (1, 1), (3, 1), (1, 3), (3, 4)] {
            assert_eq!((opening.next_seat(), opening.winner()), (Some(seat), None));
            opening.roll(die);
        }
        assert_eq!((opening.next_seat(), opening.winner()), (None, Some(3)));
    }
}
