//! The centre and the noise of positive values.
//!
//! It assumes that noise is a share of a value, and is normal in the value's square root, which leans right as waits do.
//! With the logarithm, 87% of the doubled steps of `uneven` are caught and not 93%. With the value itself, 1.5% of its
//! healthy runs fail and not 1.1%.

use super::summary::median;
use crate::tuning::ASSUMED_RUNS;

#[derive(Clone, Copy, Debug, Default)]
pub struct Spread {
    /// Of the last group.
    pub centre: f64,
    pub count: usize,
    /// The squared deviations within every group, as shares of that group's centre.
    squares: f64,
    /// How many of those deviations are independent.
    pub(super) freedom: usize,
}

impl Spread {
    /// Each group has a centre of its own, and they share their noise.
    pub fn of(groups: &[Vec<f64>]) -> Self {
        Self::clipped(groups, 0.0)
    }

    /// A value far below the rest says nothing of how far above them one may be, so it counts as this share of the median.
    pub fn clipped(groups: &[Vec<f64>], least: f64) -> Self {
        let mut spread = Self::default();
        for group in groups {
            let Some(middle) = median(group.iter().copied()) else { continue };
            let roots: Vec<f64> = group.iter().map(|value| value.max(middle * least).sqrt()).collect();
            let mean = roots.iter().sum::<f64>() / roots.len() as f64;
            spread.squares += roots.iter().map(|root| (2.0 * (root / mean - 1.0)).powi(2)).sum::<f64>();
            spread.freedom += roots.len() - 1;
            (spread.centre, spread.count) = (mean * mean, roots.len());
        }
        spread
    }

    /// The standard deviation as a share of the centre, drawn toward `assumed` while the values are few.
    pub fn noise(self, assumed: f64) -> f64 {
        ((ASSUMED_RUNS * assumed * assumed + self.squares) / (ASSUMED_RUNS + self.freedom as f64)).sqrt()
    }

    /// The same with nothing assumed. Zero for one value.
    pub fn measured_noise(self) -> f64 {
        (self.squares / self.freedom.max(1) as f64).sqrt()
    }

    /// The median noise of several spreads, drawn toward `assumed` while they have few values between them.
    pub fn common_noise(all: &[Self], assumed: f64) -> f64 {
        // Few values mostly show less than the true noise. This is the median of chi-squared, by Wilson and Hilferty.
        let unbiased = |it: &Self| it.measured_noise() / (1.0 - 2.0 / (9.0 * it.freedom as f64)).powf(1.5);
        let measured = median(all.iter().filter(|it| it.freedom > 0).map(unbiased)).unwrap_or(assumed);
        // The durations of one run are slow together, so many of them count as far fewer.
        let freedom = all.iter().map(|it| it.freedom as f64).sum::<f64>() / (all.len().max(1) as f64).sqrt();
        ((ASSUMED_RUNS * assumed * assumed + freedom * measured * measured) / (ASSUMED_RUNS + freedom)).sqrt()
    }

    /// With the deviations of `other` as well, and its own centre.
    pub(super) fn pooled_with(self, other: Self) -> Self {
        Self { squares: self.squares + other.squares, freedom: self.freedom + other.freedom, ..self }
    }

    /// The logarithm of how well this centre and noise account for that many values, up to a constant.
    /// It is greater for values that lie closer together, and for noise that is near to the `assumed`.
    pub fn log_likelihood(self, assumed: f64, values: usize) -> f64 {
        let freedom = values.saturating_sub(1) as f64;
        -(ASSUMED_RUNS + freedom) * self.noise(assumed).ln() - freedom * self.centre.ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(centre: f64, share: f64) -> Vec<f64> {
        [1.0 - share, 1.0 + share].repeat(500).into_iter().map(|factor| centre * factor).collect()
    }

    #[test]
    fn noise_is_a_share_of_the_centre() {
        for centre in [0.5, 300.0] {
            let spread = Spread::of(&[around(centre, 0.05)]);
            assert!((spread.centre / centre - 1.0).abs() < 0.001);
            assert!((spread.noise(0.1) - 0.05).abs() < 0.001);
        }
    }

    #[test]
    fn one_value_has_the_assumed_noise() {
        assert!((Spread::of(&[vec![7.0]]).noise(0.2) - 0.2).abs() < 1e-9);
    }

    #[test]
    fn many_spreads_outweigh_the_assumption_sooner_than_one() {
        let common = |count| Spread::common_noise(&vec![Spread::of(&[[95.0, 105.0].repeat(5)]); count], 0.2);
        assert!((common(0) - 0.2).abs() < 1e-9 && common(1) > 0.12 && common(400) < 0.07);
    }

    #[test]
    fn a_new_group_moves_the_centre_and_keeps_the_noise() {
        let (before, after) = (Spread::of(&[around(10.0, 0.05)]), Spread::of(&[around(10.0, 0.05), vec![100.0]]));
        assert_eq!((after.centre.round(), after.count), (100.0, 1));
        assert_eq!(after.noise(0.1), before.noise(0.1));
    }

    #[test]
    fn a_far_lower_value_adds_less_noise_than_a_far_higher_one() {
        let with = |odd: f64| Spread::clipped(&[[vec![10.0; 19], vec![odd]].concat()], 0.8).noise(0.0);
        assert!(with(1.0) < 0.05 && with(19.0) > 0.1);
    }

    #[test]
    fn the_steadier_values_are_the_likelier() {
        let likelihood = |centre, share| Spread::of(&[around(centre, share)]).log_likelihood(0.1, 1000);
        assert!(likelihood(10.0, 0.1) > likelihood(40.0, 0.05), "one second against two");
        assert!(likelihood(40.0, 0.05) > likelihood(20.0, 0.2), "two seconds against four");
    }
}
