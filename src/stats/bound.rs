//! How high a new value may be, given earlier ones: a one-sided prediction bound, with Student's t.

use foldhash::HashMap;
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Spread;
use crate::tuning::{ASSUMED_RUNS, LEAST_FREEDOM};

#[derive(Clone, Copy, Debug)]
pub struct Bound {
    past: Spread,
    assumed_noise: f64,
    quantile: f64,
}

/// Student's quantiles that are worked out already, by freedom and rate. Each is slow, and most short durations share one.
#[derive(Default)]
pub struct Quantiles(HashMap<(usize, u64), f64>);

impl Bound {
    /// A new value that is like the `past` ones exceeds the bound with the probability `rate`.
    pub fn new(past: Spread, assumed_noise: f64, rate: f64, known: &mut Quantiles) -> Self {
        let quantile = *known.0.entry((past.freedom, rate.to_bits())).or_insert_with(|| {
            let freedom = (ASSUMED_RUNS + past.freedom as f64).max(LEAST_FREEDOM);
            let student = StudentsT::new(0.0, 1.0, freedom);
            student.map_or(0.0, |student| -student.inverse_cdf(rate.clamp(1e-15, 0.5)))
        });
        Self { past, assumed_noise, quantile }
    }

    /// For the mean of several `new` values, or for one value if none is given.
    pub fn highest(&self, new: Spread) -> f64 {
        let noise = self.past.pooled_with(new).noise(self.assumed_noise);
        let uncertainty = (1.0 / self.past.count.max(1) as f64 + 1.0 / new.count.max(1) as f64).sqrt();
        // A square root has half the noise of its value.
        self.past.centre * (1.0 + self.quantile * noise / 2.0 * uncertainty).powi(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bound(past: Spread, rate: f64) -> Bound {
        Bound::new(past, 0.1, rate, &mut Quantiles::default())
    }

    /// Around 100, with 10% of noise.
    fn draw(random: &mut fastrand::Rng, count: usize) -> Spread {
        let mut normal = || (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (std::f64::consts::TAU * random.f64()).cos();
        Spread::of(&[(0..count).map(|_| (10.0 + 0.5 * normal()).powi(2)).collect()])
    }

    #[test]
    fn quantiles_match_the_tables() {
        let quantile = |values, rate| bound(Spread::of(&[vec![1.0; values]]), rate).quantile;
        assert!((quantile(3, 0.001) - 4.785).abs() < 0.001);
        assert!((quantile(16, 0.01) - 2.528).abs() < 0.001);
    }

    #[test]
    fn new_values_exceed_it_no_more_often_than_the_rate() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut is_over = || {
            let bound = bound(draw(&mut random, 20), 0.05);
            draw(&mut random, 1).centre > bound.highest(Spread::default())
        };
        let over = (0..4000).filter(|_| is_over()).count();
        assert!((140..=220).contains(&over), "{over} of 4000");
    }

    #[test]
    fn more_values_on_either_side_tighten_it() {
        let mut random = fastrand::Rng::with_seed(2);
        let margin = |past: Spread, new| bound(past, 0.001).highest(new) / past.centre;
        let (one, twenty) = (draw(&mut random, 1), draw(&mut random, 20));
        assert!(margin(one, Spread::default()) > margin(twenty, Spread::default()));
        assert!(margin(twenty, Spread::default()) > margin(twenty, draw(&mut random, 10)));
    }
}
