//! The statistics: how high a healthy value may be, given earlier ones. It assumes normal noise in the logarithm.

use std::collections::HashMap;
use std::sync::Mutex;

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::time::Elapsed;

/// In real deploys a step of 10 s or more varies by about this much.
pub const STEP_NOISE: f64 = 0.10;
/// One machine of a kind differs from the next by about this much, in all its steps at once.
pub const MACHINE_NOISE: f64 = 0.05;
/// What is assumed of the noise weighs as much as this many runs, so that a baseline of one is wide but usable.
const PRIOR_RUNS: f64 = 5.0;
/// With fewer degrees of freedom Student's tails are so heavy that a step could triple unseen.
const LEAST_FREEDOM: f64 = 7.0;
/// A gap in the logarithm that noise does not leave: the slower runs take half as long again.
const FAR_FASTER: f64 = 0.4;
/// Fewer slow runs than this may be a rare retry, whose spread the limit needs.
const FEWEST_SLOW: usize = 3;

/// Noise is a share of a step's time, and the floor keeps a tiny step's jitter from looking large.
#[derive(Clone, Copy)]
pub struct Scale(f64);

impl Scale {
    pub fn with_floor(floor: Elapsed) -> Self {
        Self(floor.max(Elapsed::millis(10)).as_secs_f64())
    }

    pub fn of(self, time: Elapsed) -> f64 {
        (time.as_secs_f64().max(0.0) + self.0).ln()
    }

    pub fn time(self, value: f64) -> Elapsed {
        Elapsed::from_secs_f64(value.exp() - self.0)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Spread {
    /// Of the newest era, with its count.
    pub mean: f64,
    pub count: usize,
    /// Within every era: an accepted change moves a step's time, and keeps its relative spread.
    squares: f64,
    freedom: usize,
}

impl Spread {
    /// The values come in order, each with its era.
    pub fn of(values: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let (mut spread, mut current) = (Self::default(), None);
        for (era, value) in values {
            if current.replace(era) != Some(era) {
                (spread.mean, spread.count) = (value, 1);
                continue;
            }
            let before = value - spread.mean;
            spread.count += 1;
            spread.freedom += 1;
            spread.mean += before / spread.count as f64;
            spread.squares += before * (value - spread.mean);
        }
        spread
    }

    /// Runs that were far faster than the rest would widen the spread, and so raise the limit. They are set apart
    /// as an era of their own.
    pub fn of_the_slow(values: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let mut values: Vec<_> = values.into_iter().map(|(era, value)| (2 * era + 1, value)).collect();
        for era in values.chunk_by_mut(|a, b| a.0 == b.0) {
            era.sort_by(|a, b| a.1.total_cmp(&b.1));
            let is_gap = |&at: &usize| era[at].1 - era[at - 1].1 > FAR_FASTER.max(era[era.len() - 1].1 - era[at].1);
            let fast = (1..=era.len().saturating_sub(FEWEST_SLOW)).rfind(is_gap).unwrap_or(0);
            era[..fast].iter_mut().for_each(|(era, _)| *era -= 1);
        }
        Self::of(values)
    }

    /// The noise that was seen, drawn toward `prior`.
    pub fn noise(self, prior: f64) -> f64 {
        ((PRIOR_RUNS * prior * prior + self.squares) / (PRIOR_RUNS + self.freedom as f64)).sqrt()
    }

    /// What to assume of a step's noise, given all the steps of its deploy. It only ever tightens the usual
    /// assumption, and not for a step that is noisier than the rest.
    pub fn prior_among(self, all: Self) -> f64 {
        let own = (self.squares / self.freedom.max(1) as f64).sqrt();
        all.noise(STEP_NOISE).max(own).min(STEP_NOISE)
    }

    /// The spread of a typical one of several steps.
    pub fn typical(spreads: &[Self]) -> Self {
        let (squares, freedom) = spreads.iter().fold((0.0, 0), |sum, it| (sum.0 + it.squares, sum.1 + it.freedom));
        let each = freedom / spreads.len().max(1);
        Self { squares: squares * each as f64 / freedom.max(1) as f64, freedom: each, ..Self::default() }
    }

    /// The noise that was seen, if enough was.
    pub fn seen_noise(self) -> Option<f64> {
        (self.freedom as f64 > PRIOR_RUNS).then(|| (self.squares / self.freedom as f64).sqrt())
    }
}

/// One-sided prediction bounds at one rate of false alarms.
pub struct Bounds {
    rate: f64,
    /// By degrees of freedom. Most steps have the same.
    quantiles: Mutex<HashMap<usize, f64>>,
}

impl Bounds {
    pub fn at(rate: f64) -> Self {
        Self { rate, quantiles: Mutex::default() }
    }

    /// How far above `past.mean` the mean of `new` may lie. For a single new run, `new` is the default.
    pub fn margin(&self, past: Spread, new: Spread, prior: f64) -> f64 {
        let pooled = Spread { squares: past.squares + new.squares, freedom: past.freedom + new.freedom, ..past };
        let uncertainty = (1.0 / past.count.max(1) as f64 + 1.0 / new.count.max(1) as f64).sqrt();
        self.quantile(pooled.freedom) * pooled.noise(prior) * uncertainty
    }

    fn quantile(&self, freedom: usize) -> f64 {
        let student = || {
            StudentsT::new(0.0, 1.0, (PRIOR_RUNS + freedom as f64).max(LEAST_FREEDOM))
                .map_or(0.0, |t| -t.inverse_cdf(self.rate))
        };
        self.quantiles.lock().map_or_else(|_| student(), |mut known| *known.entry(freedom).or_insert_with(student))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_tables() {
        assert!((Bounds::at(0.001).quantile(2) - 4.785).abs() < 0.001);
        assert!((Bounds::at(0.01).quantile(15) - 2.528).abs() < 0.001);
    }

    #[test]
    fn a_new_era_moves_the_mean_and_keeps_the_spread() {
        let spread = Spread::of([(0, 1.0), (0, 2.0), (0, 3.0), (1, 10.0)]);
        assert_eq!((spread.mean, spread.count, spread.squares, spread.freedom), (10.0, 1, 2.0, 2));
    }
}
