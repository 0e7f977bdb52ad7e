//! The slope of a loss at each weight.

use super::{
    FIRST, FIRST_TO_SECOND, Network, Pass, RULES_TO_FIRST, RULES_TO_TOKEN, Row, SECOND_BIAS, SECOND_TO_SCORE,
    SEEN_TO_FIRST, SEEN_TO_SCORE, SeatPass,
    row::{add_outer_product, pass_back},
};
use crate::{
    bots::features::{Features, Inputs},
    engine::MAX_SEATS,
};

impl Network {
    /// Adds to `gradient` the slope of a loss whose slopes at the scores of `pass` are `errors`.
    pub(in crate::bots) fn backward(
        &self,
        (rules, inputs): (&Features, &Inputs),
        pass: &Pass,
        errors: &[f32],
        gradient: &mut [Row],
    ) {
        let weights = &self.weights;
        let mut army_errors = [Row::default(); MAX_SEATS];
        let mut bias_error = [Row::default(); FIRST];
        for (index, (SeatPass { seen, first, second }, &error)) in pass.seats.iter().zip(errors).enumerate() {
            gradient[SEEN_TO_SCORE].iter_mut().zip(seen).for_each(|(slope, seen)| slope.add_times(error, seen));
            gradient[SECOND_TO_SCORE.start].add_times(error, second);

            let mut second_error = Row::default();
            second_error.add_times(error, &weights[SECOND_TO_SCORE.start].gated_by(second));
            gradient[SECOND_BIAS.start].add(&second_error);
            add_outer_product(&mut gradient[FIRST_TO_SECOND], first, [second_error]);

            let first_error = pass_back(&weights[FIRST_TO_SECOND], first, [second_error]);
            bias_error.iter_mut().zip(&first_error).for_each(|(sum, error)| sum.add(error));
            add_outer_product(&mut gradient[SEEN_TO_FIRST], seen, first_error);

            let [mut own, mut rivals] = pass_back(&weights[SEEN_TO_FIRST], seen, first_error);
            own.add_times(error, &weights[SEEN_TO_SCORE][0]);
            rivals.add_times(error, &weights[SEEN_TO_SCORE][1]);
            army_errors[index].add(&own);
            inputs.rivals_of(index).for_each(|(rival, share)| army_errors[rival].add_times(share, &rivals));
        }
        add_outer_product(&mut gradient[RULES_TO_FIRST], rules, bias_error);

        let mut bias_error = Row::default();
        for ((stack, traits), token) in inputs.tokens.each().zip(&pass.tokens) {
            let mut error = Row::default();
            error.add_times(stack.weight, &army_errors[stack.owner].gated_by(token));
            traits.iter().for_each(|&index| gradient[usize::from(index)].add(&error));
            bias_error.add(&error);
        }
        add_outer_product(&mut gradient[RULES_TO_TOKEN], rules, [bias_error]);
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::{
        bots::{features, network::ROWS, pace::Pace},
        engine::{Position, Preset},
    };

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let mut network = Network::untrained(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        let rules = Preset::Modern.rules();
        let tokens = [[0, 9, 9, 30], [2, 20, 54, 57], [0, 0, 8, 40]].map(Vec::from);
        let (pace, position) = (Pace::new(&rules), Position::from_tokens(&rules, &tokens, 1).unwrap());
        let (of_rules, mut inputs) = (features::of_rules(&rules, &pace), Inputs::default());
        inputs.describe(&rules, &pace, &position);
        let errors = [1.0, -0.7, 0.4];
        let loss = |network: &Network| {
            let mut pass = Pass::default();
            network.forward(&network.rule_bias(&of_rules), &inputs, &mut pass);
            (pass.scores.iter().zip(errors).map(|(score, error)| score * error).sum::<f32>(), pass)
        };
        let (before, pass) = loss(&network);
        let mut gradient = vec![Row::default(); ROWS];
        network.backward((&of_rules, &inputs), &pass, &errors, &mut gradient);

        let mut steep = 0;
        for (row, lane) in (0..ROWS).flat_map(|row| [(row, row % 32), (row, (row + 13) % 32)]) {
            let (weight, expected) = (network.weights[row].0[lane], gradient[row].0[lane]);
            // On one side a unit may switch off.
            let slopes = [0.001, -0.001].map(|step| {
                network.weights[row].0[lane] = weight + step;
                (loss(&network).0 - before) / step
            });
            network.weights[row].0[lane] = weight;
            assert!(slopes.iter().any(|slope| (slope - expected).abs() < 0.002), "{row}: {slopes:?}, not {expected}");
            steep += u32::from(expected.abs() > 0.004);
        }
        assert!(steep > 100, "{steep}");
    }
}
