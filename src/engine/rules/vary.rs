//! Random house rules, for training and testing across the whole space of options.

use serde_json::{Value, json};

use super::{OPTIONS, OptionKind, Rules};

impl Rules {
    /// These rules with one option drawn anew, or unchanged if the draw is not valid with the others.
    /// `below(n)` gives a random number under `n`.
    pub(crate) fn with_random_option(self, mut below: impl FnMut(u32) -> u32) -> Self {
        let option = &OPTIONS[below(OPTIONS.len() as u32) as usize];
        let value: Value = match option.kind {
            OptionKind::Flag => json!(below(2) == 1),
            OptionKind::Number { min, max } => json!(min + below(max - min + 1)),
            OptionKind::Word(words) => json!(words[below(words.len() as u32) as usize]),
            OptionKind::Faces { min_len, max_len } => {
                let count = u32::from(min_len) + below(u32::from(max_len - min_len) + 1);
                (0..count).map(|_| 1 + below(6)).collect()
            }
        };
        let mut varied = self;
        varied.set(option, &value).and_then(|()| varied.check_conflicts()).map_or(self, |()| varied)
    }
}
