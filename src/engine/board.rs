//! The four boards, and how one seat's route maps to another's.

use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, IntoStaticStr, VariantNames};

/// The shape of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
// strum works on a private twin, so that none of its traits becomes part of the public type.
#[derive(EnumDiscriminants)]
#[strum_discriminants(name(BoardWord), vis(pub(super)), derive(IntoStaticStr, VariantNames))]
#[strum_discriminants(strum(serialize_all = "snake_case"))]
pub enum Board {
    /// Four arms of 13 squares, each with a home column and a finish.
    Cross,
    /// Six arms of 13 squares, each with a home column and a finish.
    CrossSix,
    /// Four arms of 10 squares, each with four slots.
    Slots,
    /// Six arms of 8 squares, each with four slots.
    SlotsSix,
}

impl Board {
    /// Every board.
    pub const ALL: [Board; 4] = [Board::Cross, Board::CrossSix, Board::Slots, Board::SlotsSix];

    /// The word for this board in a set of rules.
    pub fn name(self) -> &'static str {
        BoardWord::from(self).into()
    }

    /// How many arms it has, which is also the most players.
    pub const fn arms(self) -> u8 {
        match self {
            Board::Cross | Board::Slots => 4,
            Board::CrossSix | Board::SlotsSix => 6,
        }
    }

    /// How many squares the shared track has.
    pub fn track(self) -> u8 {
        self.arms() * self.squares_per_arm()
    }

    /// The last position of a route that is on the track.
    pub fn gate(self) -> u8 {
        match self {
            Board::Cross => 51,
            Board::CrossSix => 77,
            Board::Slots => 40,
            Board::SlotsSix => 48,
        }
    }

    /// The finish, or the deepest slot.
    pub fn last(self) -> u8 {
        self.gate() + if self.has_slots() { 4 } else { 6 }
    }

    /// The arm on which `seat` of `players` sits. Seats are spread out, so two players face each other.
    pub const fn arm_of(self, seat: u8, players: u8) -> u8 {
        if players == 0 { 0 } else { (seat as u32 * self.arms() as u32 / players as u32) as u8 }
    }

    /// The colour of an arm. Arms run clockwise.
    pub fn color(arm: u8) -> &'static str {
        const COLORS: [&str; 6] = ["red", "green", "yellow", "blue", "purple", "orange"];
        COLORS[usize::from(arm) % COLORS.len()]
    }

    pub(crate) const fn squares_per_arm(self) -> u8 {
        match self {
            Board::Cross | Board::CrossSix => 13,
            Board::Slots => 10,
            Board::SlotsSix => 8,
        }
    }

    pub(crate) fn has_slots(self) -> bool {
        matches!(self, Board::Slots | Board::SlotsSix)
    }

    pub(crate) fn on_track(self, position: u8) -> bool {
        (1..=self.gate()).contains(&position)
    }

    pub(crate) fn is_home(self, position: u8) -> bool {
        if self.has_slots() { position > self.gate() } else { position == self.last() }
    }

    /// Whether this is the square on which any number of tokens end.
    pub(crate) fn is_finish(self, position: u8) -> bool {
        !self.has_slots() && position == self.last()
    }

    /// How many squares the start of `seat` lies ahead of the start of seat `viewer`.
    pub(crate) const fn seat_lead(self, seat: u8, viewer: u8, players: u8) -> u8 {
        let (arm, viewer) = (self.arm_of(seat, players), self.arm_of(viewer, players));
        self.squares_per_arm() * if arm >= viewer { arm - viewer } else { arm + self.arms() - viewer }
    }

    /// A track position as counted from a start `lead` squares further back. On a cross board the answer may be one
    /// past the gate: the square that the viewer never visits.
    pub(crate) fn shift(self, position: u8, lead: u8) -> u8 {
        let ahead = position + lead;
        if ahead > self.track() { ahead - self.track() } else { ahead }
    }
}
