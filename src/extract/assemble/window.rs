//! Finds the time in which the deploy ran. On a cluster that is older than that, only what changed in it is timed.

use std::ops::RangeInclusive;

use crate::time::{Elapsed, Instant};
use crate::timeline::WindowSource;
use crate::tuning::QUIET;

/// The machine that deploys and the cluster may disagree on the time by this much.
const CLOCK_SKEW: Elapsed = Elapsed::seconds(5);

pub struct Window {
    pub since: Instant,
    pub until: Instant,
    /// None if it is the whole run.
    pub source: Option<WindowSource>,
}

/// What the flags and the console say of the deploy's start and end.
pub struct Given {
    pub since: Option<Instant>,
    pub until: Option<Instant>,
    pub started_at: Option<Instant>,
    pub console: Option<Instant>,
}

/// A rollout, or a revision of a release.
#[derive(Clone, Copy)]
pub struct Change {
    pub start: Instant,
    pub end: Option<Instant>,
    pub is_upgrade: bool,
}

impl Window {
    /// `oldest` is the creation of the run's oldest object.
    pub fn find(given: &Given, mut changes: Vec<Change>, oldest: Option<Instant>) -> Self {
        let until = given.until.unwrap_or(Instant::MAX);
        let from = |since, source| Self { since, until, source: Some(source) };
        let whole = Self { since: Instant::MIN, until, source: given.until.map(|_| WindowSource::Flags) };
        if let Some(since) = given.since {
            return from(since, WindowSource::Flags);
        }
        let is_older_than = |start: Instant| oldest.is_some_and(|oldest| oldest + QUIET < start);
        changes.retain(|it| it.start <= until);
        let stated = given.started_at.map(|at| (at, WindowSource::Flags));
        if let Some((start, source)) = stated.or(given.console.map(|at| (at, WindowSource::Console))) {
            // A cluster that was made just before, for this deploy, is a part of it.
            let window = from(start, source);
            let upgrades = changes.iter().any(|it| it.is_upgrade && window.has(it.start, it.end));
            let follows_another = changes.iter().any(|it| !window.has(it.start, it.end));
            return if is_older_than(start) || (upgrades && follows_another) { window } else { whole };
        }
        match last_burst(changes) {
            Some(start) if is_older_than(start) => from(start, WindowSource::LastBurst),
            _ => whole,
        }
    }

    pub fn range(&self) -> RangeInclusive<Instant> {
        self.since..=self.until
    }

    /// Whether something that the cluster dated is of this deploy. Its stamps are cut to the second.
    pub fn has(&self, start: Instant, end: Option<Instant>) -> bool {
        let goes_on = end.is_none_or(|end| end > self.since);
        let slack = if goes_on { CLOCK_SKEW } else { Elapsed::seconds(1) };
        start + slack > self.since && start <= self.until
    }
}

/// The start of the changes that follow the last quiet time.
fn last_burst(mut changes: Vec<Change>) -> Option<Instant> {
    changes.sort_by_key(|it| it.start);
    let (mut start, mut reached) = (changes.first()?.start, changes.first()?.start);
    for change in changes {
        if change.start > reached + QUIET {
            start = change.start;
        }
        reached = reached.max(change.end.unwrap_or(change.start));
    }
    Some(start)
}
