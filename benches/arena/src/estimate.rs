//! A mean of shares, shown in percent with its 95% interval.

use std::fmt;

#[derive(Default)]
pub struct Estimate {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Estimate {
    pub fn add(&mut self, share: f64) {
        self.count += 1.0;
        self.sum += share;
        self.squares += share * share;
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (mean, digits) = (self.sum / self.count, out.precision().unwrap_or(1));
        let radius = 1.96 * ((self.squares / self.count - mean * mean) / (self.count - 1.0)).sqrt();
        let [mean, low, high] = [mean, mean - radius, mean + radius].map(|share| 100.0 * share);
        write!(out, "{mean:.digits$} ({low:.digits$}–{high:.digits$})")
    }
}
