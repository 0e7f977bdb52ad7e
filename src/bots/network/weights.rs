//! The trained networks, and the file that holds them.

use std::sync::LazyLock;

use super::{LANES, Network, ROWS, Row};
use crate::engine::{Rules, values::SafeSquares};

/// Names the committed weights and the search that uses them. A review that was made with others is made again.
pub(crate) const WEIGHTS_VERSION: u16 = 2;

/// The version, and then the weights of each family in turn: all as 16 bits, little-endian.
const FILE: &[u8] = include_bytes!("../weights.bin");
/// A weight is kept as a whole number of these.
const STEP: f32 = 1.0 / 4096.0;

static TRAINED: [LazyLock<Network>; Family::ALL.len()] = [
    LazyLock::new(|| Family::Open.read()),
    LazyLock::new(|| Family::Sheltered.read()),
    LazyLock::new(|| Family::TwoDice.read()),
    LazyLock::new(|| Family::Cowries.read()),
];

/// Games that are played alike. Each family has a network, since four small ones learn more than one large one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bots) enum Family {
    /// One die, and no safe squares.
    Open,
    /// One die, and safe squares.
    Sheltered,
    TwoDice,
    Cowries,
}

impl Family {
    pub const ALL: [Self; 4] = [Self::Open, Self::Sheltered, Self::TwoDice, Self::Cowries];

    pub fn of(rules: &Rules) -> Self {
        match rules.safe_squares {
            _ if rules.dice == 2 => Self::TwoDice,
            _ if rules.cowries => Self::Cowries,
            SafeSquares::None => Self::Open,
            _ => Self::Sheltered,
        }
    }

    fn read(self) -> Network {
        let rows = FILE[size_of_val(&WEIGHTS_VERSION)..].as_chunks().0.as_chunks::<LANES>().0;
        let row = |lanes: &[[u8; 2]; LANES]| Row(lanes.map(|weight| f32::from(i16::from_le_bytes(weight)) * STEP));
        Network { weights: rows[self as usize * ROWS..][..ROWS].iter().map(row).collect() }
    }
}

impl Network {
    pub fn trained_for(rules: &Rules) -> &'static Self {
        &TRAINED[Family::of(rules) as usize]
    }
}

/// The file that the program embeds, from a network for each family.
pub(in crate::bots) fn to_file(networks: &[Network]) -> Vec<u8> {
    let weights = networks.iter().flat_map(|network| &network.weights).flat_map(|row| row.0);
    let steps = weights.flat_map(|weight| ((weight / STEP).round() as i16).to_le_bytes());
    WEIGHTS_VERSION.to_le_bytes().into_iter().chain(steps).collect()
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;

    #[test]
    fn other_weights_need_another_version() {
        let digest = hex::encode(&Sha256::digest(FILE)[..8]);
        assert_eq!((WEIGHTS_VERSION, digest.as_str()), (2, "fd0e1fa9ae990ef2"));
    }

    #[test]
    fn the_file_holds_its_version_and_every_family() {
        assert!(to_file(&Family::ALL.map(Family::read)) == FILE);
    }
}
