//! Random house rules, for training and testing across the whole space of options.

use serde_json::{Value, json};

use super::{OPTIONS, OptionKind, Rules};

impl Rules {
    /// These rules with one option drawn anew, or unchanged if the draw is not valid with the others.
    /// `below(n)` gives a random number under `n`.
    #[cfg(test)]
    pub(crate) fn with_random_option(self, below: impl FnMut(u32) -> u32) -> Self {
        self.with_random_option_in(crate::engine::RULES_VERSION, below)
    }

    /// The same among the options and words of `version`, so that later ones do not change what a seed draws.
    pub(crate) fn with_random_option_in(self, version: u32, mut below: impl FnMut(u32) -> u32) -> Self {
        let known = OPTIONS.partition_point(|option| option.since <= version);
        let option = &OPTIONS[below(known as u32) as usize];
        let value: Value = match option.kind {
            OptionKind::Flag => json!(below(2) == 1),
            OptionKind::Number { min, max } => json!(min + below(max - min + 1)),
            OptionKind::Word(_) => {
                let words: Vec<_> = option.words_in(version).collect();
                json!(words[below(words.len() as u32) as usize])
            }
            OptionKind::Faces { min_len, max_len } => {
                let count = u32::from(min_len) + below(u32::from(max_len - min_len) + 1);
                (0..count).map(|_| 1 + below(6)).collect()
            }
        };
        let mut varied = self;
        varied.set(option, &value).and_then(|()| varied.check_conflicts()).map_or(self, |()| varied)
    }
}
