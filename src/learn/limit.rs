//! From a duration's samples to its limit. Every duration goes through here, whatever it is the duration of.

use crate::scenario::Tolerance;
use crate::stats::{Bound, Quantiles, Spread, median};
use crate::time::{Elapsed, extent};
use crate::tuning::{ASSUMED_NOISE, FAST_RUN, FAST_RUNS, OUTLIER, TRIAL_RUNS};

/// What a baseline's runs show of one duration.
#[derive(Clone)]
pub struct Distribution {
    pub usual: Elapsed,
    /// Its times since it was last accepted or got faster. Never empty.
    pub current: Vec<Elapsed>,
    floor: Elapsed,
    random_wait: Elapsed,
    /// The spread of each time less the random wait, plus the floor. The floor damps a tiny duration's jitter.
    spread: Spread,
    /// With the fast runs as they were, since a start that is wrong makes runs look fast too.
    unclipped: Spread,
}

/// The longest healthy time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub time: Elapsed,
    pub basis: Basis,
}

/// What decided a limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Noise,
    Floor,
    /// The share of its usual time that any duration may lose.
    LeastSlowdown,
    /// What a busy machine may cost any duration.
    Stall,
    RandomWait,
    Tolerance,
    /// The step may wait for something else, and would have longer then.
    OtherStart,
}

/// How strict to be with one duration.
#[derive(Clone, Copy)]
pub struct Strictness {
    /// The share of healthy runs that it may fail.
    pub false_alarms: f64,
    pub assumed_noise: f64,
    /// What it may lose in any case.
    pub least_slowdown: Elapsed,
    /// What a stall of the machine may cost any duration.
    pub stall: Elapsed,
    pub tolerance: Option<Tolerance>,
}

/// A distribution and how strictly it is held.
#[derive(Clone)]
pub struct Expected {
    pub times: Distribution,
    strictness: Strictness,
    bound: Bound,
}

fn values(periods: &[Vec<Elapsed>], floor: Elapsed, random_wait: Elapsed) -> Vec<Vec<f64>> {
    let value = |time: &Elapsed| ((*time - random_wait).max(Elapsed::ZERO) + floor).as_secs_f64();
    periods.iter().map(|period| period.iter().map(value).collect()).collect()
}

/// Whether a time lies apart from a range of faster ones: by the `factor`, and by more than they differ among
/// themselves, which chance seldom does however wild the noise. `slack` keeps a short time's jitter from counting.
fn lies_apart(slow: Elapsed, (fastest, slowest): (Elapsed, Elapsed), factor: f64, slack: Elapsed) -> bool {
    let [gap, range] = [(slow, slowest), (slowest, fastest)].map(|(more, less)| (more + slack).over(less + slack));
    gap > factor && gap > range * range
}

/// Leaves out what lies far above the fastest two thirds, as a few slow runs do, or far above the newest runs, as an
/// outage that is over does.
fn without_outliers(times: &[Elapsed], slack: Elapsed) -> Vec<Elapsed> {
    let mut kept = times.to_vec();
    if times.len() <= FAST_RUNS {
        return kept;
    }
    let mut sorted = times.to_vec();
    sorted.sort_unstable();
    // A run with a warm cache must not make the others seem to disagree.
    let most = &sorted[sorted.len() / 6..sorted.len() - sorted.len() / 3];
    let newest = &times[times.len().saturating_sub(TRIAL_RUNS)..];
    for range in [most, newest].into_iter().filter_map(|healthy| extent(healthy.iter().map(|time| (*time, *time)))) {
        kept.retain(|time| !lies_apart(*time, range, OUTLIER, slack));
    }
    kept
}

/// The last place from which every time is well below every earlier one.
fn speed_up(times: &[Elapsed], slack: Elapsed) -> Option<usize> {
    let mut range_from: Vec<_> = times.iter().map(|time| (*time, *time)).collect();
    for place in (1..times.len()).rev() {
        let (time, (fastest, slowest)) = (times[place - 1], range_from[place]);
        range_from[place - 1] = (time.min(fastest), time.max(slowest));
    }
    let (mut fastest_before, mut found) = (*times.first()?, None);
    for place in 1..=times.len().checked_sub(FAST_RUNS)? {
        if lies_apart(fastest_before, range_from[place], 1.0 / FAST_RUN, slack) {
            found = Some(place);
        }
        fastest_before = fastest_before.min(times[place]);
    }
    found
}

impl Limit {
    /// Stamps that are cut to the second make a time seem up to a second longer. A tolerance is held as it is written.
    pub fn widened_for_whole_seconds(self, whole_seconds: bool) -> Self {
        let is_wider = whole_seconds && self.basis != Basis::Tolerance;
        Self { time: self.time + Elapsed::seconds(is_wider.into()), ..self }
    }
}

impl Distribution {
    /// None if the last period has no sample.
    pub fn of(periods: &[Vec<Elapsed>], floor: Elapsed, random_wait: Elapsed) -> Option<Self> {
        // A scenario may set no floor at all, and the statistics need positive values.
        let floor = floor.max(Elapsed::millis(10));
        let mut periods: Vec<_> = periods.iter().map(|times| without_outliers(times, floor + random_wait)).collect();
        let mut current = periods.pop()?;
        if let Some(first_fast) = speed_up(&current, floor + random_wait) {
            periods.push(current.drain(..first_fast).collect());
        }
        let usual = Elapsed::median(current.iter().copied())?;
        periods.push(current.clone());
        let values = values(&periods, floor, random_wait);
        let (spread, unclipped) = (Spread::clipped(&values, FAST_RUN), Spread::of(&values));
        Some(Self { usual, current, floor, random_wait, spread, unclipped })
    }

    /// How much it varies from run to run, as a share of its time.
    pub fn noise(&self) -> f64 {
        self.spread.noise(ASSUMED_NOISE)
    }

    /// The noise that its runs and one more time show, with nothing assumed.
    pub fn noise_with(&self, time: Elapsed) -> f64 {
        Spread::of(&values(&[[&self.current[..], &[time]].concat()], self.floor, self.random_wait)).measured_noise()
    }

    pub fn log_likelihood(&self, runs: usize) -> f64 {
        self.unclipped.log_likelihood(ASSUMED_NOISE, runs)
    }

    /// One that is far shorter than the floor hardly ever fails, so it needs no share of the false alarms.
    pub fn can_fail(&self) -> bool {
        self.usual.times(2.0) >= self.floor
    }

    /// The noise that many durations show together. They soon outweigh what was `assumed`, as one alone cannot.
    pub fn common_noise<'a>(all: impl IntoIterator<Item = &'a Self>, assumed: f64) -> f64 {
        let sizeable = all.into_iter().filter(|it| it.usual >= it.floor);
        Spread::common_noise(&Vec::from_iter(sizeable.map(|it| it.unclipped)), assumed)
    }

    /// What to assume of any one duration of a deploy, given all of them. It rises as soon as they show more noise
    /// than is assumed, and falls only as the runs add up.
    pub fn typical_noise<'a>(all: impl IntoIterator<Item = &'a Self>) -> f64 {
        let sizeable = all.into_iter().filter(|it| it.usual >= it.floor);
        median(sizeable.map(|it| it.noise().max(it.unclipped.measured_noise()))).unwrap_or(ASSUMED_NOISE)
    }
}

impl Expected {
    pub fn new(times: Distribution, strictness: Strictness) -> Self {
        Self::one_of_many(times, strictness, &mut Quantiles::default())
    }

    pub fn one_of_many(times: Distribution, strictness: Strictness, quantiles: &mut Quantiles) -> Self {
        let bound = Bound::new(times.spread, strictness.assumed_noise, strictness.false_alarms, quantiles);
        Self { bound, times, strictness }
    }

    pub fn usual(&self) -> Elapsed {
        self.times.usual
    }

    /// For the mean of a `group` of times, or for one run if the group is empty.
    pub fn limit(&self, group: Vec<Elapsed>) -> Limit {
        let Distribution { usual, floor, random_wait, .. } = self.times;
        if let Some(tolerance) = self.strictness.tolerance {
            return Limit { time: tolerance.limit(usual), basis: Basis::Tolerance };
        }
        let least = self.strictness.least_slowdown.times(1.0 / (group.len().max(1) as f64).sqrt());
        let spread_of_the_group =
            if group.is_empty() { Spread::default() } else { Spread::of(&values(&[group], floor, random_wait)) };
        // The bound is for a time plus the floor.
        let by_noise = Elapsed::from_secs_f64(self.bound.highest(spread_of_the_group)) - floor;
        let basis = if random_wait > Elapsed::ZERO { Basis::RandomWait } else { Basis::Noise };
        let limits = [
            Limit { time: by_noise + random_wait, basis },
            Limit { time: usual + least, basis: Basis::LeastSlowdown },
            Limit { time: usual + floor, basis: Basis::Floor },
            Limit { time: usual + self.strictness.stall, basis: Basis::Stall },
        ];
        limits.into_iter().fold(limits[0], |widest, limit| if limit.time > widest.time { limit } else { widest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tuning::LEAST_SLOWDOWN;

    fn limit(seconds: &[f64], floor: i64, random_wait: i64, tolerance: Option<Tolerance>) -> (f64, Basis) {
        let times = seconds.iter().map(|time| Elapsed::from_secs_f64(*time)).collect();
        let times = Distribution::of(&[times], Elapsed::seconds(floor), Elapsed::seconds(random_wait)).unwrap();
        let least_slowdown = times.usual.times(LEAST_SLOWDOWN);
        let strictness = Strictness {
            false_alarms: 0.0005,
            assumed_noise: ASSUMED_NOISE,
            least_slowdown,
            stall: Elapsed::ZERO,
            tolerance,
        };
        let limit = Expected::new(times, strictness).limit(Vec::new());
        (limit.time.as_secs_f64().round(), limit.basis)
    }

    #[test]
    fn a_limit_knows_what_decided_it() {
        assert_eq!(limit(&[80.0, 120.0].repeat(10), 1, 0, None).1, Basis::Noise);
        assert_eq!(limit(&[100.0; 20], 1, 0, None), (135.0, Basis::LeastSlowdown));
        assert_eq!(limit(&[2.0; 20], 10, 0, None), (12.0, Basis::Floor));
        assert_eq!(limit(&[1.0, 5.0, 2.0], 1, 15, None), (16.0, Basis::RandomWait));
        assert_eq!(limit(&[100.0], 10, 0, Some(Tolerance::Time(Elapsed::seconds(1)))), (101.0, Basis::Tolerance));
    }

    #[test]
    fn slow_runs_that_are_few_or_long_past_set_no_limit() {
        let of = |times: &[f64]| limit(times, 1, 0, None).0;
        assert!(of(&[600.0, 610.0, 60.0, 61.0]) > 600.0, "two fast runs may be luck");
        assert!(of(&[600.0, 610.0, 60.0, 61.0, 59.0]) < 110.0);
        assert!(of(&[60.0, 61.0, 1800.0, 59.0]) < 110.0);
        assert!(of(&[60.0, 600.0, 61.0, 310.0, 59.0, 60.0, 61.0]) < 110.0);
        assert!(of(&[&[600.0; 8][..], &[60.0, 300.0], &[60.0; 5]].concat()) < 110.0, "the outage is over");
        assert!(of(&[60.0, 600.0, 61.0, 610.0, 59.0, 590.0, 61.0]) > 600.0, "it has two modes");
    }

    /// The example in `docs/method.md`.
    #[test]
    fn the_worked_example() {
        assert_eq!(
            limit(&[52.0, 55.0, 57.0, 58.0, 60.0, 60.0, 62.0, 63.0, 66.0, 71.0], 7, 0, None),
            (89.0, Basis::Noise)
        );
    }

    #[test]
    fn a_period_with_no_sample_has_no_distribution() {
        assert!(Distribution::of(&[vec![Elapsed::seconds(1)], Vec::new()], Elapsed::ZERO, Elapsed::ZERO).is_none());
    }
}
