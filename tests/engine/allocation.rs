//! No roll or move allocates, under any rules.

use ludo_server::engine::Phase;
use serde_json::json;

use crate::random::Random;

#[test]
fn a_whole_match_allocates_nothing() {
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let rules = random.rules(&json!({}));
        let counted = allocation_counter::measure(|| {
            let mut position = random.start(&rules);
            while position.phase() != Phase::Over {
                random.act(&rules, &mut position);
            }
        });
        assert_eq!(counted.count_total, 0, "seed {seed}");
    }
}
