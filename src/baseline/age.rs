//! Which of a baseline's runs are the newest. That goes by when they started, and for a run with no date by when it was added.

use super::{Baseline, Member};
use crate::timeline::Timeline;

/// The runs that have a date change places among themselves, and the others stay where they are.
pub fn sort_by_start<T: Clone>(runs: &mut [T], timeline: impl Fn(&T) -> &Timeline) {
    let is_dated = |run: &T| timeline(run).started_at.is_some();
    let mut dated: Vec<T> = runs.iter().filter(|run| is_dated(run)).cloned().collect();
    dated.sort_by_key(|run| timeline(run).started_at);
    for (place, run) in runs.iter_mut().filter(|run| is_dated(run)).zip(dated) {
        *place = run;
    }
}

fn is_older(run: &Timeline, other: &Timeline) -> bool {
    run.started_at.zip(other.started_at).is_some_and(|(own, other)| own < other)
}

impl Baseline {
    /// A run from before an accepted change goes before it, since it knows nothing of that change.
    pub fn insert(&mut self, run: Member) {
        let is_later = |other: &Member| other.accepted.is_some() && is_older(&run.timeline, &other.timeline);
        self.runs.insert(self.runs.iter().position(is_later).unwrap_or(self.runs.len()), run);
    }

    /// Whether it would leave again at once.
    pub fn is_too_old(&self, run: &Timeline, keep: usize) -> bool {
        self.plain_runs().filter(|other| is_older(run, &other.timeline)).count() >= keep
    }

    /// Puts the runs between two accepted changes in order, and gives back those that are too old to keep.
    pub fn keep_newest(&mut self, keep: usize) -> Vec<Member> {
        for period in self.runs.split_mut(|run| run.accepted.is_some()) {
            sort_by_start(period, |run| &run.timeline);
        }
        let mut plain: Vec<(usize, &Member)> =
            self.runs.iter().enumerate().filter(|(_, run)| run.accepted.is_none()).collect();
        sort_by_start(&mut plain, |(_, run)| &run.timeline);
        let mut kept: Vec<usize> = plain[plain.len().saturating_sub(keep)..].iter().map(|(place, _)| *place).collect();
        kept.sort_unstable();
        let mut left = Vec::new();
        for (place, run) in std::mem::take(&mut self.runs).into_iter().enumerate() {
            // An accepted run goes with the last of the runs from before it.
            let stays = if run.accepted.is_some() { !self.runs.is_empty() } else { kept.binary_search(&place).is_ok() };
            if stays { self.runs.push(run) } else { left.push(run) }
        }
        left
    }
}
