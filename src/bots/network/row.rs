//! The one vector that the network computes with.
//!
//! Every sum has a fixed order and uses only what IEEE 754 defines exactly, so all machines give the same bits. The
//! lanes are written out by `seq!`, since a loop makes the bots several times slower in unoptimised builds.

#![expect(clippy::identity_op, reason = "`seq!` writes out lane 0 too")]

use seq_macro::seq;

pub(in crate::bots) const LANES: usize = 32;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(in crate::bots) struct Row(pub [f32; LANES]);

impl Row {
    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        seq!(LANE in 0..32 { self.0[LANE] += other.0[LANE]; });
    }

    #[inline(always)]
    pub(super) fn add_times(&mut self, factor: f32, other: &Self) {
        seq!(LANE in 0..32 { self.0[LANE] += factor * other.0[LANE]; });
    }

    /// Zero in each lane where `gate` is not positive.
    #[inline(always)]
    pub(super) fn gated_by(mut self, gate: &Self) -> Self {
        seq!(LANE in 0..32 { self.0[LANE] = if gate.0[LANE] > 0.0 { self.0[LANE] } else { 0.0 }; });
        self
    }

    #[inline(always)]
    pub(super) fn rectified(self) -> Self {
        self.gated_by(&self)
    }

    /// A bit for each lane that is not zero. Half of them are, and are passed over without a branch for each.
    #[inline(never)]
    fn lanes_in_use(&self) -> u32 {
        let mut lanes = 0;
        seq!(LANE in 0..32 { lanes |= u32::from(self.0[LANE] != 0.0) << LANE; });
        lanes
    }

    #[inline(always)]
    fn each_in_use(&self) -> impl Iterator<Item = usize> + use<> {
        let mut lanes = self.lanes_in_use();
        std::iter::from_fn(move || {
            let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % LANES);
            lanes &= lanes.wrapping_sub(1);
            lane
        })
    }
}

// Inlined into their callers, the next two are vectorised badly.

/// `sum`, and the rows that are `chosen`.
#[inline(never)]
pub(super) fn add_rows(mut sum: Row, rows: &[Row], chosen: &[u16]) -> Row {
    for &index in chosen {
        sum.add(&rows[usize::from(index)]);
    }
    sum
}

/// The sum of the products of all lanes.
#[inline(never)]
pub(super) fn dot<const ROWS: usize>(left: &[Row; ROWS], right: &[Row]) -> f32 {
    let mut sums = [0.0_f32; 8];
    for (left, right) in left.iter().zip(&right[..ROWS]) {
        seq!(LANE in 0..8 {
            sums[LANE] += (left.0[LANE] * right.0[LANE] + left.0[LANE + 8] * right.0[LANE + 8])
                + (left.0[LANE + 16] * right.0[LANE + 16] + left.0[LANE + 24] * right.0[LANE + 24]);
        });
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// Adds the product of `inputs` and a matrix that has `WIDE` rows for each of their lanes.
#[inline]
pub(super) fn add_product<const WIDE: usize>(mut sums: [Row; WIDE], inputs: &[Row], matrix: &[Row]) -> [Row; WIDE] {
    for (inputs, block) in inputs.iter().zip(matrix.as_chunks::<WIDE>().0.as_chunks::<LANES>().0) {
        for lane in inputs.each_in_use() {
            let mut part = 0;
            while part < WIDE {
                sums[part].add_times(inputs.0[lane], &block[lane][part]);
                part += 1;
            }
        }
    }
    sums
}

/// The slope of a loss at such a matrix, from its slope at the product.
#[inline]
pub(super) fn add_outer_product<const WIDE: usize>(matrix: &mut [Row], inputs: &[Row], errors: [Row; WIDE]) {
    for (inputs, block) in inputs.iter().zip(matrix.as_chunks_mut::<WIDE>().0.as_chunks_mut::<LANES>().0) {
        for lane in inputs.each_in_use() {
            block[lane].iter_mut().zip(&errors).for_each(|(row, error)| row.add_times(inputs.0[lane], error));
        }
    }
}

/// The slope of a loss at rectified `inputs` of such a matrix. It is left at zero where they are.
#[inline]
pub(super) fn pass_back<const WIDE: usize>(matrix: &[Row], inputs: &[Row], errors: [Row; WIDE]) -> [Row; 2] {
    let (mut slopes, blocks) = ([Row::default(); 2], matrix.as_chunks::<WIDE>().0.as_chunks::<LANES>().0);
    for ((slopes, inputs), block) in slopes.iter_mut().zip(inputs).zip(blocks) {
        inputs.each_in_use().for_each(|lane| slopes.0[lane] = dot(&errors, &block[lane]));
    }
    slopes
}
