//! Lengths of time, such as offsets, own times and limits, and moments.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Whole milliseconds, which is what files hold, so a saved timeline loses nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Elapsed(i64);

/// Longer than any two stamps can lie apart, and far too short for a sum to overflow.
const LONGEST_SECONDS: f64 = 1e12;

impl Elapsed {
    pub const ZERO: Self = Self(0);
    pub const MAX: Self = Self(i64::MAX);

    pub const fn millis(millis: i64) -> Self {
        Self(millis)
    }

    pub const fn seconds(seconds: i64) -> Self {
        Self(seconds * 1000)
    }

    pub fn from_micros(micros: i64) -> Self {
        Self(micros.saturating_add(500).div_euclid(1000))
    }

    pub fn from_secs_f64(seconds: f64) -> Self {
        Self((seconds.clamp(-LONGEST_SECONDS, LONGEST_SECONDS) * 1e3).round() as i64)
    }

    pub fn as_secs_f64(self) -> f64 {
        self.0 as f64 / 1e3
    }

    pub fn as_micros(self) -> i64 {
        self.0.saturating_mul(1000)
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn times(self, factor: f64) -> Self {
        Self::from_secs_f64(self.as_secs_f64() * factor)
    }

    /// How many times `other` this is. Nothing is shorter than a millisecond.
    pub fn over(self, other: Self) -> f64 {
        self.0 as f64 / other.0.max(1) as f64
    }

    pub fn median(times: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut times: Vec<Self> = times.into_iter().collect();
        times.sort_unstable();
        let upper = times.get(times.len() / 2)?;
        Some(Self(upper.0.midpoint(times[(times.len() - 1) / 2].0)))
    }

    pub fn mean(times: &[Self]) -> Option<Self> {
        (!times.is_empty()).then(|| times.iter().copied().sum::<Self>().times(1.0 / times.len() as f64))
    }

    /// To two digits, so that a figure in a reviewed file changes only when it matters.
    pub fn roughly(self) -> Self {
        let unit = 10_i64.pow(self.0.unsigned_abs().max(1).ilog10().saturating_sub(1)).max(100);
        Self((self.0 + unit / 2).div_euclid(unit) * unit)
    }

    /// A change, with its sign: `+23.6 s`.
    pub fn signed(self) -> String {
        format!("{}{self}", if self.0 <= -5 { "" } else { "+" })
    }
}

impl Add for Elapsed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Elapsed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Elapsed {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}

impl Neg for Elapsed {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl fmt::Display for Elapsed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 <= -5 { "-" } else { "" };
        let millis = self.0.unsigned_abs();
        let (hundredths, tenths) = ((millis + 5) / 10, (millis + 50) / 100);
        let seconds = (millis + 500) / 1000;
        f.pad(&match seconds {
            _ if hundredths < 1000 => format!("{sign}{}.{:02} s", hundredths / 100, hundredths % 100),
            _ if tenths < 600 => format!("{sign}{}.{} s", tenths / 10, tenths % 10),
            ..3600 => format!("{sign}{}m {:02}s", seconds / 60, seconds % 60),
            _ => format!("{sign}{}h {:02}m", seconds / 3600, seconds / 60 % 60),
        })
    }
}

impl FromStr for Elapsed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().parse::<jiff::SignedDuration>() {
            Ok(duration) if !duration.is_negative() => Ok(Self::from_secs_f64(duration.as_secs_f64())),
            _ if text.trim() == "0" => Ok(Self::ZERO),
            _ => Err(format!("`{text}` is not a duration; write it with a unit, as in 90s, 1m30s or 1.5 min")),
        }
    }
}

impl Serialize for Elapsed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.as_secs_f64())
    }
}

impl<'de> Deserialize<'de> for Elapsed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            seconds if seconds.abs() < LONGEST_SECONDS => Ok(Self::from_secs_f64(seconds)),
            seconds => Err(de::Error::custom(format!("{seconds:e} is not a number of seconds"))),
        }
    }
}

/// A moment, in microseconds since 1970 in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(i64);

const YEAR: i64 = 365 * 86_400 * 1_000_000;

impl Instant {
    pub const MIN: Self = Self(i64::MIN);
    pub const MAX: Self = Self(i64::MAX);
    /// What has durations or ages, and no stamps, is laid out around this moment in 1975, when no cluster ran.
    pub const UNDATED: Self = Self(5 * YEAR);

    pub fn is_undated(self) -> bool {
        (YEAR..9 * YEAR).contains(&self.0)
    }

    pub const fn from_micros(micros: i64) -> Self {
        Self(micros)
    }

    /// Only for watching a cluster. No verdict depends on the clock.
    pub fn now() -> Self {
        Self(jiff::Timestamp::now().as_microsecond())
    }

    pub fn as_micros(self) -> i64 {
        self.0
    }

    pub fn is_whole_second(self) -> bool {
        self.0 % 1_000_000 == 0
    }

    /// In UTC.
    pub fn strftime(self, format: &str) -> String {
        self.timestamp().strftime(format).to_string()
    }

    fn timestamp(self) -> jiff::Timestamp {
        jiff::Timestamp::from_microsecond(self.0).unwrap_or_default()
    }
}

impl Sub for Instant {
    type Output = Elapsed;
    fn sub(self, other: Self) -> Elapsed {
        Elapsed::from_micros(self.0.saturating_sub(other.0))
    }
}

impl Add<Elapsed> for Instant {
    type Output = Self;
    fn add(self, time: Elapsed) -> Self {
        Self(self.0.saturating_add(time.as_micros()))
    }
}

impl Sub<Elapsed> for Instant {
    type Output = Self;
    fn sub(self, time: Elapsed) -> Self {
        self + -time
    }
}

/// RFC 3339.
impl FromStr for Instant {
    type Err = jiff::Error;
    fn from_str(text: &str) -> Result<Self, jiff::Error> {
        Ok(Self(text.parse::<jiff::Timestamp>()?.as_microsecond()))
    }
}

impl Serialize for Instant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.timestamp())
    }
}

impl<'de> Deserialize<'de> for Instant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A day of the calendar, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(jiff::civil::Date);

impl From<Instant> for Day {
    fn from(at: Instant) -> Self {
        Self(jiff::tz::Offset::UTC.to_datetime(at.timestamp()).date())
    }
}

impl FromStr for Day {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        text.trim().parse().map(Self).map_err(|_| format!("`{text}` is not a date; write it as in 2027-01-31"))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The first begin and the last end.
pub fn extent<T: Ord>(intervals: impl IntoIterator<Item = (T, T)>) -> Option<(T, T)> {
    intervals.into_iter().reduce(|(first, last), (begin, end)| (first.min(begin), last.max(end)))
}

/// How much of the time from `begin` to `end` lies in any of the `intervals`.
pub fn covered<T>((begin, end): (T, T), intervals: impl IntoIterator<Item = (T, T)>) -> Elapsed
where
    T: Copy + Ord + Sub<Output = Elapsed>,
{
    let mut intervals: Vec<(T, T)> = intervals.into_iter().filter(|(from, to)| *from < end && *to > begin).collect();
    intervals.sort_unstable();
    let (mut total, mut reached) = (Elapsed::ZERO, begin);
    for (from, to) in intervals {
        let (from, to) = (from.max(reached), to.min(end));
        if from < to {
            (total, reached) = (total + (to - from), to);
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_about_three_digits() {
        let shown = [824, 9_996, 31_240, 59_960, 462_000, 7_380_000, -1_500, -1].map(|ms| Elapsed(ms).to_string());
        assert_eq!(shown, ["0.82 s", "10.0 s", "31.2 s", "1m 00s", "7m 42s", "2h 03m", "-1.50 s", "0.00 s"]);
    }

    #[test]
    fn time_that_two_intervals_share_counts_once() {
        let seconds = |(from, to)| (Elapsed::seconds(from), Elapsed::seconds(to));
        let intervals = [(8, 20), (0, 3), (2, 5), (3, 4), (30, 40)].map(seconds);
        assert_eq!(covered(seconds((1, 10)), intervals), Elapsed::seconds(6));
    }

    #[test]
    fn reads_durations_as_people_type_them() {
        for text in ["90s", "1m30s", "0:01:30.000", "90000000µs", "1.5 min", "1m 30s", "90 seconds", "90000ms", "90 S"]
        {
            assert_eq!(text.parse(), Ok(Elapsed::seconds(90)), "{text}");
        }
        for text in ["90", "-5s", "soon", ""] {
            assert!(text.parse::<Elapsed>().is_err(), "{text}");
        }
    }
}
