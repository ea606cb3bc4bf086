//! Puts every stream on one clock. Nothing here asks for the reader's zone or today's date.

use std::fmt;
use std::str::FromStr;

use jiff::ToSpan;
use jiff::civil::date;
use jiff::tz::{Offset, TimeZone};

use super::Log;
use crate::extract::stream::When;
use crate::log::{Clock, Cursor, DAY, LEAP_YEAR, SECOND, Stamp, civil, midnight};
use crate::time::Instant;

/// Every zone is a whole number of these from UTC.
const QUARTER_HOUR: i64 = 900 * SECOND;
/// A wrapper that lags more than this was added when the log was printed, and says nothing of its zone.
const LONGEST_LAG: i64 = 120 * SECOND;

/// What the user said about time.
#[derive(Clone, Debug, Default)]
pub struct Clocks {
    pub timezone: Option<TimeZone>,
    pub since: Option<Moment>,
    pub until: Option<Moment>,
    pub started_at: Option<Moment>,
}

/// A time on the command line. With no zone, it is on the logs' clock.
#[derive(Clone, Copy, Debug)]
pub struct Moment(Stamp);

fn only_a_stamp(text: &str) -> Option<Stamp> {
    let mut rest = Cursor(text.as_bytes());
    let stamp = Stamp::iso(&mut rest)?;
    rest.0.is_empty().then_some(stamp)
}

impl FromStr for Moment {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        (["", ":00", " 00:00:00"].into_iter().find_map(|rest| only_a_stamp(&format!("{}{rest}", text.trim()))))
            .or_else(|| Stamp::epoch(text.trim().trim_start_matches('@').as_bytes()))
            .map(Self)
            .ok_or_else(|| "write a date and time, as in 2026-01-02T03:04:05Z, or seconds since 1970".to_owned())
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let zone = zone_of(self.0);
        write!(f, "{}{}", civil(self.0.reading - zone.unwrap_or(0)), if zone.is_some() { "Z" } else { "" })
    }
}

impl Clocks {
    /// `Asia/Kolkata`, `UTC` or `+05:30`.
    pub fn parse_zone(text: &str) -> Result<TimeZone, String> {
        let fixed = only_a_stamp(&format!("2000-01-01T00:00:00{text}")).and_then(Stamp::zone);
        (fixed.and_then(|zone| Offset::from_seconds(zone).ok()).map(TimeZone::fixed))
            .or_else(|| TimeZone::get(text).ok())
            .ok_or_else(|| "write a zone as in Asia/Kolkata, UTC or +05:30".to_owned())
    }

    pub fn has_window(&self) -> bool {
        self.since.or(self.until).is_some()
    }
}

/// How one stream's stamps are read.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    trusts_wrapper: bool,
    /// Microseconds east of UTC.
    zone: i64,
    /// Whether the stream itself settles that.
    is_own: bool,
}

pub struct RunClock<'a> {
    clocks: &'a Clocks,
    /// A time in the run, for stamps that lack a year or a date.
    near: i64,
    pub has_year: bool,
    /// The zone that journalctl printed in, when a line that states its own gives that away.
    journal_zone: Option<i64>,
}

fn to_quarter_hour(micros: i64) -> i64 {
    (micros + QUARTER_HOUR / 2).div_euclid(QUARTER_HOUR) * QUARTER_HOUR
}

fn zone_of(stamp: Stamp) -> Option<i64> {
    stamp.zone().map(|zone| i64::from(zone) * SECOND)
}

impl<'a> RunClock<'a> {
    /// `object_time` is that of any of the run's objects.
    pub fn new(logs: &[Log], clocks: &'a Clocks, object_time: Option<Instant>) -> Self {
        let stamps = || logs.iter().flat_map(Log::whens).flat_map(|when| [Some(when.inner), when.wrapper]).flatten();
        let given = [clocks.started_at, clocks.since, clocks.until].into_iter().flatten().map(|moment| moment.0);
        // With no year anywhere, a leap day counts only if the logs have one.
        let common_year = |stamp: Stamp| stamp.dated(midnight(date(LEAP_YEAR, 7, 1) + 2.years()));
        let with_year = stamps().chain(given).find(|stamp| stamp.has_year()).map(Stamp::in_utc);
        let with_year = with_year.or(object_time.map(Instant::as_micros));
        let near = (with_year.or_else(|| stamps().find(|stamp| stamp.is_leap_day()).map(Stamp::in_utc)))
            .or_else(|| stamps().min_by_key(|stamp| stamp.clock == Clock::NoDate).map(common_year))
            .unwrap_or(0);
        let mut clock = Self { clocks, near, has_year: with_year.is_some(), journal_zone: None };
        let in_journal = logs.iter().filter(|log| log.stream.from_journal).flat_map(Log::whens);
        clock.journal_zone =
            in_journal.into_iter().find_map(|when| Some(zone_of(when.inner)? - to_quarter_hour(clock.ahead(when)?)));
        clock
    }

    /// How far a line's own clock reads ahead of its wrapper's.
    fn ahead(&self, when: When) -> Option<i64> {
        let wrapper = when.wrapper?.dated(self.near);
        Some(when.inner.dated(wrapper) - wrapper)
    }

    fn zone_from_wrapper(&self, log: &Log, when: When) -> Option<i64> {
        let journal_zone = if log.stream.from_journal { self.journal_zone } else { None };
        Some(zone_of(when.wrapper?).or(journal_zone)? + to_quarter_hour(self.ahead(when)?))
    }

    /// Each stream's zone is its own, or else the nearest sibling's, or else UTC.
    pub fn readings(&self, logs: &[Log]) -> Vec<Reading> {
        let own = |log: &Log| {
            let is_near = |ahead: i64| ahead.abs() < DAY && (ahead - to_quarter_hour(ahead)).abs() <= LONGEST_LAG;
            let trusts_wrapper = log.whens().filter_map(|when| self.ahead(when)).all(is_near);
            let zone = log.whens().find_map(|when| match when.inner.clock {
                Clock::Zoned(_) => zone_of(when.inner),
                Clock::NoZone | Clock::NoYear | Clock::NoDate if trusts_wrapper => self.zone_from_wrapper(log, when),
                _ => None,
            });
            Reading { trusts_wrapper, zone: zone.unwrap_or(0), is_own: zone.is_some() }
        };
        let own: Vec<Reading> = logs.iter().map(own).collect();
        let lenders: Vec<_> = logs.iter().zip(&own).filter(|(log, own)| own.is_own && !log.shows.is_empty()).collect();
        let borrowed = |log: &Log| {
            let (sibling, reading) = lenders.iter().rev().max_by_key(|(sibling, _)| log.closeness(sibling))?;
            // A service runs in its host's zone, which a runtime's stamps have and a container's may not.
            let on_host = log.stream.from_journal && !sibling.stream.from_journal;
            let host_zone = if on_host { sibling.whens().find_map(|when| zone_of(when.wrapper?)) } else { None };
            Some(host_zone.unwrap_or(reading.zone))
        };
        let settle = |(log, own): (&Log, &Reading)| {
            if own.is_own { *own } else { Reading { zone: borrowed(log).unwrap_or(0), ..*own } }
        };
        logs.iter().zip(&own).map(settle).collect()
    }

    /// The instant, and whether it is known only to the second.
    pub fn instant(&self, log: &Log, reading: Reading, when: When) -> (Instant, bool) {
        let wrapper = if reading.trusts_wrapper { when.wrapper } else { None };
        let local = when
            .inner
            .dated(wrapper.filter(|stamp| stamp.has_year()).map_or(self.near + reading.zone, |stamp| stamp.reading));
        let zone = zone_of(when.inner).or_else(|| self.zone_from_wrapper(log, When { wrapper, ..when }));
        let instant = local - zone.unwrap_or_else(|| self.zone_at(local, reading));
        let finer = wrapper.filter(|wrapper| when.inner.whole_seconds && !wrapper.whole_seconds);
        let fraction = finer.and_then(|_| self.ahead(when)).map(|ahead| to_quarter_hour(ahead) - ahead);
        match fraction.filter(|fraction| (0..2 * SECOND).contains(fraction)) {
            Some(fraction) => (Instant::from_micros(instant + fraction), false),
            None => (Instant::from_micros(instant), when.inner.whole_seconds),
        }
    }

    pub fn moment(&self, Moment(stamp): Moment, reading: Reading) -> Instant {
        Instant::from_micros(stamp.reading - zone_of(stamp).unwrap_or_else(|| self.zone_at(stamp.reading, reading)))
    }

    fn zone_at(&self, local: i64, reading: Reading) -> i64 {
        let Some(zone) = &self.clocks.timezone else { return reading.zone };
        // When clocks go back, an hour comes twice. Most of a run lies after `near`, which is at its start.
        let twice = zone.to_ambiguous_timestamp(civil(local));
        let instants = [twice.earlier(), twice.later()].into_iter().flatten().map(|it| it.as_microsecond());
        instants.min_by_key(|it| (it - self.near - QUARTER_HOUR).abs()).map_or(reading.zone, |it| local - it)
    }
}
