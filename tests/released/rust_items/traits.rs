//! Every trait that a public type implements.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::slice;

use ludo_server::engine::{
    ActionError, Board, Choice, DropReason, Dropped, Move, Moves, Outcome, Phase, Position, PositionError, Preset,
    Rules, RulesError,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Compiles only if each type meets the bounds.
macro_rules! implement {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!(
    ActionError, Board, Choice, DropReason, Dropped, Move, Moves, Outcome, Phase, Position, PositionError, Preset,
    Rules, RulesError => Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
implement!(Board, Choice, DropReason, Dropped, Move, Outcome, Phase, Preset, Rules => Copy + Eq);
implement!(Position => Eq);
implement!(ActionError, PositionError, RulesError => Eq + Error);
implement!(Board, Phase, Preset => Hash);
implement!(Choice, Outcome, Preset, Rules => Default);
implement!(Board, DropReason, Phase, Rules => Serialize + DeserializeOwned);
implement!(Choice => Display + for<'a> From<&'a Move>);
implement!(PositionError => From<RulesError>);
implement!(Moves => Deref<Target = [Move]>);
implement!(&'static Moves => IntoIterator<Item = &'static Move, IntoIter = slice::Iter<'static, Move>>);

// Only a constant whose type derives `PartialEq` can be a pattern.
const _: () = {
    const BOARD: Board = Board::Slots;
    const CHOICE: Choice = Choice { token: 0, die: None, backward: false, pair: false };
    const PHASE: Phase = Phase::Roll;
    const PRESET: Preset = Preset::India;
    const REASON: DropReason = DropReason::NoMove;
    assert!(matches!((BOARD, CHOICE, PHASE, PRESET, REASON), (BOARD, CHOICE, PHASE, PRESET, REASON)));
};
