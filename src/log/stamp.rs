//! Timestamps as they are written, which may lack a zone, a year or a date.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, date};
use jiff::tz::Offset;

use super::cursor::{Cursor, number};

pub const SECOND: i64 = 1_000_000;
pub const DAY: i64 = 86_400 * SECOND;
/// A stamp with no year is counted in this one, which has every day.
pub const LEAP_YEAR: i16 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    /// What the clock read, in microseconds from 1970 on that same clock.
    pub reading: i64,
    pub clock: Clock,
    pub whole_seconds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clock {
    /// States its zone, in seconds east of UTC.
    Zoned(i32),
    /// UTC, but tells nothing of the machine's zone.
    Epoch,
    NoZone,
    NoYear,
    NoDate,
}

pub fn midnight(day: Date) -> i64 {
    day.duration_since(date(1970, 1, 1)).as_secs() * SECOND
}

pub fn civil(reading: i64) -> DateTime {
    let at = Timestamp::from_microsecond(reading).unwrap_or(if reading < 0 { Timestamp::MIN } else { Timestamp::MAX });
    Offset::UTC.to_datetime(at)
}

fn day(year: i64, month: i64, day: i64) -> Option<i64> {
    // Leaves room for every shift by a zone or a year.
    let year = Some(year).filter(|year| (1900..9000).contains(year))?;
    Date::new(year as i16, month.try_into().ok()?, day.try_into().ok()?).ok().map(midnight)
}

impl Stamp {
    /// `03:04:05`, with or without a fraction.
    pub fn time_of_day(text: &mut Cursor) -> Option<Self> {
        let hours = text.digits(2).filter(|hours| *hours < 24)?;
        let minutes = text.skip(":").and(text.digits(2)).filter(|minutes| *minutes < 60)?;
        let seconds = text.skip(":").and(text.digits(2)).filter(|seconds| *seconds <= 60)?;
        let mut reading = ((hours * 60 + minutes) * 60 + seconds) * SECOND;
        let mut ahead = *text;
        let fraction = ahead.one_of(b".,").and_then(|_| ahead.all(|byte| byte.is_ascii_digit()));
        if let Some(digits) = fraction {
            let digits = &digits[..digits.len().min(6)];
            reading += number(digits)? * 10_i64.pow(6 - digits.len() as u32);
            *text = ahead;
        }
        Some(Self { reading, clock: Clock::NoDate, whole_seconds: fraction.is_none() })
    }

    /// `2026-01-02T03:04:05.678Z` and its kin: slashes, a space for the `T`, `+0800`, or no zone.
    pub fn iso(text: &mut Cursor) -> Option<Self> {
        let year = text.digits(4)?;
        let month = text.one_of(b"-/").and(text.digits(2))?;
        let midnight = day(year, month, text.one_of(b"-/").and(text.digits(2))?)?;
        text.one_of(b"T ")?;
        Some(Self::time_of_day(text)?.on(midnight, zone(text).map_or(Clock::NoZone, Clock::Zoned)))
    }

    /// `0102 03:04:05.678901`.
    pub fn klog(text: &mut Cursor) -> Option<Self> {
        let midnight = day(LEAP_YEAR.into(), text.digits(2)?, text.digits(2)?)?;
        text.spaces()?;
        Some(Self::time_of_day(text)?.on(midnight, Clock::NoYear))
    }

    /// `Jan  2 03:04:05`.
    pub fn syslog(text: &mut Cursor) -> Option<Self> {
        let midnight = day(LEAP_YEAR.into(), month(text)?, spaced_number(text)?)?;
        text.spaces()?;
        Some(Self::time_of_day(text)?.on(midnight, Clock::NoYear))
    }

    /// What `date` prints in English: `Jan  2 15:04:05 UTC 2026` or `02 Jan 2026 03:04:05 PM CET`.
    pub fn date(text: &mut Cursor) -> Option<Self> {
        let (date, month, year) = match text.digits(2) {
            Some(date) => (date, text.spaces().and_then(|()| month(text))?, Some(spaced_number(text)?)),
            None => month(text).and_then(|month| Some((spaced_number(text)?, month, None)))?,
        };
        let mut time = text.spaces().and_then(|()| Self::time_of_day(text))?;
        for (half, start) in [(" AM", 0), (" PM", DAY / 2)] {
            if text.skip(half).is_some() {
                time.reading = start + time.reading % (DAY / 2);
            }
        }
        // Other abbreviations each stand for several zones.
        let zone = text.spaces().and_then(|()| text.all(|byte| byte.is_ascii_uppercase()))?;
        let clock = if matches!(zone, b"UTC" | b"GMT") { Clock::Zoned(0) } else { Clock::NoZone };
        Some(time.on(day(year.or_else(|| spaced_number(text))?, month, date)?, clock))
    }

    /// Seconds, or thousandths, millionths or billionths of them: since 1973 only one gives a likely date.
    pub fn epoch(digits: &[u8]) -> Option<Self> {
        let value: f64 = str::from_utf8(digits).ok()?.parse().ok()?;
        let scale = [1e6, 1e3, 1.0, 1e-3].into_iter().find(|scale| (1e14..1e17).contains(&(value * scale)))?;
        let whole_seconds = scale == 1e6 && !digits.contains(&b'.');
        Some(Self { reading: (value * scale).round() as i64, clock: Clock::Epoch, whole_seconds })
    }

    /// A time that a message states: ISO, seconds since 1970, or C's `Jan  2 03:04:05 2026`.
    pub fn stated(text: &str) -> Option<Self> {
        let of_c = || {
            let time = jiff::civil::DateTime::strptime("%b %e %H:%M:%S %Y", text).ok()?;
            Self::iso(&mut Cursor(time.to_string().as_bytes()))
        };
        Self::iso(&mut Cursor(text.as_bytes())).or_else(|| Self::epoch(text.as_bytes())).or_else(of_c)
    }

    /// The reading in UTC, if the stamp states its zone, and else as it is.
    pub fn in_utc(self) -> i64 {
        self.reading - i64::from(self.zone().unwrap_or(0)) * SECOND
    }

    /// Its reading, on the date that brings it closest to `near`.
    pub fn dated(self, near: i64) -> i64 {
        match self.clock {
            Clock::NoDate => self.reading + (near - self.reading + DAY / 2).div_euclid(DAY) * DAY,
            Clock::NoYear => {
                let (day, year) = (civil(self.reading).date(), civil(near).year());
                let in_year =
                    |year| Some(midnight(Date::new(year, day.month(), day.day()).ok()?) + self.reading.rem_euclid(DAY));
                if let Some(reading) = in_year(year).filter(|reading| (reading - near).abs() < 180 * DAY) {
                    return reading;
                }
                let reach = if self.is_leap_day() { 4 } else { 1 };
                let readings = (year - reach..=year + reach).filter_map(in_year);
                readings.min_by_key(|reading| (reading - near).abs()).unwrap_or(self.reading)
            }
            _ => self.reading,
        }
    }

    pub fn is_leap_day(self) -> bool {
        self.clock == Clock::NoYear && civil(self.reading).date() == date(LEAP_YEAR, 2, 29)
    }

    fn on(self, midnight: i64, clock: Clock) -> Self {
        Self { reading: midnight + self.reading, clock, ..self }
    }

    pub fn has_year(self) -> bool {
        !matches!(self.clock, Clock::NoYear | Clock::NoDate)
    }

    /// Seconds east of UTC, if the stamp itself settles that.
    pub fn zone(self) -> Option<i32> {
        match self.clock {
            Clock::Zoned(zone) => Some(zone),
            Clock::Epoch => Some(0),
            _ => None,
        }
    }
}

fn month(text: &mut Cursor) -> Option<i64> {
    const MONTHS: &[[u8; 3]] = b"JanFebMarAprMayJunJulAugSepOctNovDec".as_chunks().0;
    let name;
    (name, text.0) = text.0.split_first_chunk()?;
    Some(MONTHS.iter().position(|month| month == name)? as i64 + 1)
}

fn spaced_number(text: &mut Cursor) -> Option<i64> {
    text.spaces().and(text.all(|byte| byte.is_ascii_digit())).and_then(number)
}

fn zone(text: &mut Cursor) -> Option<i32> {
    if text.skip("Z").or_else(|| text.skip(" UTC")).is_some() {
        return Some(0);
    }
    let mut ahead = *text;
    let spaced = ahead.skip(" ").is_some();
    let sign = if ahead.one_of(b"+-")? == b'+' { 1 } else { -1 };
    let hours = ahead.digits(2).filter(|hours| *hours < 24)?;
    ahead.skip(":");
    let minutes = ahead.digits(2).or((!spaced).then_some(0)).filter(|minutes| *minutes < 60)?;
    *text = ahead;
    Some(sign * (hours * 3600 + minutes * 60) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn iso(text: &str) -> Option<Stamp> {
        Stamp::iso(&mut Cursor(text.as_bytes()))
    }

    #[test]
    fn date_has_a_clock_of_twelve_hours() {
        for (printed, time) in [("12:30:00 AM", "00:30:00"), ("12:30:00 PM", "12:30:00"), ("08:29:05 PM", "20:29:05")] {
            let stamp = Stamp::date(&mut Cursor(format!("Dec 25 {printed} UTC 2026").as_bytes()));
            assert_eq!(stamp.unwrap(), iso(&format!("2026-12-25T{time}Z")).unwrap());
        }
    }

    #[test]
    fn fractions_vary_in_length() {
        let micros = |text| iso(text).unwrap().reading % SECOND;
        assert_eq!(micros("2026-07-02T10:00:06.74736Z"), 747_360);
        assert_eq!(micros("2026-07-02T10:00:06.7Z"), 700_000);
        assert_eq!(micros("2026-07-02 10:00:06,123456789"), 123_456);
        assert!(iso("2026-07-02T10:00:06Z").unwrap().whole_seconds);
    }

    #[test]
    fn zones_come_with_or_without_a_colon() {
        for (zone, clock) in [("+0530", 19_800), ("+05:30", 19_800), (" -0800", -28_800), ("Z", 0), ("-03", -10_800)] {
            assert_eq!(iso(&format!("2026-01-02T03:04:05{zone}")).unwrap().clock, Clock::Zoned(clock));
        }
        assert_eq!(iso("2026-01-02 03:04:05 - start").unwrap().clock, Clock::NoZone);
    }

    #[test]
    fn an_impossible_date_is_no_stamp() {
        assert_eq!(iso("2026-02-29T00:00:00Z"), None);
        assert_eq!(iso("2026-01-01T24:00:00Z"), None);
        assert!(Stamp::klog(&mut Cursor(b"0229 00:00:00.000000")).is_some());
    }

    #[test]
    fn an_epoch_is_told_by_its_size() {
        for text in ["1798216586.5", "1798216586500", "1798216586500000", "1798216586500000000"] {
            assert_eq!(Stamp::epoch(text.as_bytes()).unwrap().reading, 1_798_216_586_500_000);
        }
        assert_eq!(Stamp::epoch(b"42"), None);
    }
}
