//! The values that options take.

use serde::{Serialize, Serializer};

/// Declares an option that takes one of a few words.
macro_rules! words {
    ($($option:ident { $($variant:ident = $word:literal),+ })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub(crate) enum $option {
            $(#[serde(rename = $word)] $variant),+
        }

        impl $option {
            pub(super) const NAMES: &[&str] = &[$($word),+];
        }

        impl Word for $option {
            const ALL: &[Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    )+};
}

/// A value that is written as a word.
pub(super) trait Word: Copy + 'static {
    const ALL: &[Self];

    fn name(self) -> &'static str;
}

words! {
    FastStart { Off = "off", AnyRoll = "any_roll", OneOrSix = "one_or_six", ThreeTries = "three_tries" }
    LuckyDice { All = "all", Any = "any" }
    BonusRoll { Always = "always", EmptyYard = "empty_yard" }
    ThirdSix { Forfeit = "forfeit", Play = "play" }
    OwnSquare { Stack = "stack", StepBack = "step_back", Forbidden = "forbidden" }
    LandOnBlock { Repelled = "repelled", Forbidden = "forbidden", Captures = "captures" }
    PassBlocks { Never = "never", OneOrSix = "one_or_six", Always = "always" }
    PairMoves { Full = "full", Half = "half", None = "none" }
    SafeSquares {
        None = "none", Stars = "stars", StarsAndStarts = "stars_and_starts", Globes = "globes",
        GlobesShared = "globes_shared"
    }
    StarJumps { Off = "off", Next = "next", NextOrFinish = "next_or_finish" }
    HomeEntry { Exact = "exact", Bounce = "bounce", Ladder = "ladder" }
}

/// A set of die faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Faces(u8);

impl Faces {
    pub const SIX: Self = Self(1 << 6);
    pub const ONE_AND_SIX: Self = Self::SIX.with(1);

    pub const fn with(self, face: u8) -> Self {
        Self(self.0 | 1 << face)
    }

    pub fn contains(self, face: u8) -> bool {
        face <= 6 && self.0 >> face & 1 == 1
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }
}

impl Serialize for Faces {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (1..=6).filter(|&face| self.contains(face)).collect::<Vec<u8>>().serialize(serializer)
    }
}
