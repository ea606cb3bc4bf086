//! The deploy that a run is of: when it ran, and which things are its own.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::id::Scope;
use crate::object::Recording;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::WindowSource;

/// The machine that deploys and the cluster may disagree on the time by this much.
const CLOCK_SKEW: Elapsed = Elapsed::seconds(5);

pub struct Deploy<'a> {
    pub window: &'a Window,
    pub scope: &'a Scope,
    /// The `KIND/NAME` of each object that its console says it applied.
    pub applied: BTreeSet<&'a Text>,
    /// With its path.
    pub recording: Option<(&'a Text, &'a Recording)>,
}

pub struct Window {
    pub since: Instant,
    pub until: Instant,
    /// None if it is the whole run.
    pub source: Option<WindowSource>,
}

impl Deploy<'_> {
    /// A recording has waited for what it changed, for as long as that was of any use or was allowed.
    pub fn was_waited_for(&self) -> bool {
        self.recording.is_some_and(|(_, it)| it.has_waited)
    }

    pub fn has_failed(&self) -> bool {
        self.recording.is_some_and(|(_, it)| it.failure.is_some())
    }
}

impl Window {
    pub fn range(&self) -> RangeInclusive<Instant> {
        self.since..=self.until
    }

    /// Whether something that the cluster dated is of this deploy. Its stamps are cut to the second.
    pub fn has(&self, start: Instant, end: Option<Instant>) -> bool {
        if start.is_undated() {
            return true;
        }
        // A recording has its own clock, and fine times.
        if self.source == Some(WindowSource::Recording) {
            return self.range().contains(&start);
        }
        let goes_on = end.is_none_or(|end| end > self.since);
        let slack = if goes_on { CLOCK_SKEW } else { Elapsed::seconds(1) };
        start + slack > self.since && start <= self.until
    }

    /// For something that took no time.
    pub fn has_moment(&self, at: Option<Instant>) -> bool {
        at.is_some_and(|at| self.has(at, Some(at)))
    }
}
