//! Which of a baseline's runs count for one duration.
//!
//! Accepting a new time for it begins a period. Its usual time comes from the last period, and its noise from all.
//! An accepted run counts only for what was accepted from it, so every other duration keeps its history.

use super::index::RunIndex;
use crate::baseline::Baseline;
use crate::id::Id;
use crate::time::Elapsed;

/// Never empty, and the oldest is first.
#[derive(Clone)]
pub struct Periods(Vec<Vec<RunIndex>>);

impl Periods {
    /// For one milestone or activity. `is_it` tells its id in the lists of what was accepted.
    pub fn of(baseline: &Baseline, is_it: impl Fn(&Id) -> bool, has_it: impl Fn(RunIndex) -> bool) -> Self {
        let (mut earlier, mut current) = (Vec::new(), Vec::new());
        for (run, member) in baseline.runs.iter().enumerate() {
            let run = RunIndex::from(run);
            if member.predates.iter().any(&is_it) && member.accepted.is_none() {
                continue;
            }
            match (&member.accepted, has_it(run)) {
                (None, _) => current.push(run),
                (Some(accepted), true) => {
                    if accepted.retimed.iter().chain(&accepted.added).any(&is_it) {
                        earlier.push(std::mem::replace(&mut current, vec![run]));
                    }
                }
                (Some(accepted), false) => {
                    if accepted.removed.iter().any(&is_it) {
                        (earlier, current) = Default::default();
                    }
                }
            }
        }
        earlier.push(current);
        Self(earlier)
    }

    /// For what any accepted change moves, such as the span.
    pub fn of_whole(baseline: &Baseline) -> Self {
        let (mut earlier, mut current) = (Vec::new(), Vec::new());
        for (run, member) in baseline.runs.iter().enumerate() {
            match &member.accepted {
                None if !member.predates.is_empty() => {}
                None => current.push(run.into()),
                Some(accepted) if accepted.changes_times() => {
                    earlier.push(std::mem::replace(&mut current, vec![run.into()]));
                }
                Some(_) => {}
            }
        }
        earlier.push(current);
        Self(earlier)
    }

    /// The same for a limit. Each side of a merge may have accepted a change, and then no run has both.
    pub fn of_whole_with_every_change(baseline: &Baseline) -> Self {
        let mut periods = Self::of_whole(baseline);
        periods.retain(|run| baseline.runs[usize::from(run)].predates.is_empty());
        periods
    }

    /// The runs since the last accepted change.
    pub fn current(&self) -> &[RunIndex] {
        self.0.last().map_or(&[], Vec::as_slice)
    }

    pub fn runs(&self) -> impl DoubleEndedIterator<Item = RunIndex> + Clone {
        self.0.iter().flatten().copied()
    }

    pub fn retain(&mut self, keep: impl Fn(RunIndex) -> bool) {
        for period in &mut self.0 {
            period.retain(|run| keep(*run));
        }
    }

    /// What `measure` gives in each run, by period.
    pub fn samples(&self, measure: impl Fn(RunIndex) -> Option<Elapsed>) -> Vec<Vec<Elapsed>> {
        self.0.iter().map(|period| period.iter().filter_map(|run| measure(*run)).collect()).collect()
    }
}
