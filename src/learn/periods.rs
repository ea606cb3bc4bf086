//! Which of a baseline's runs count for one duration.
//!
//! Accepting a new time for it begins a period. Its usual time comes from the last period, and its noise from all.
//! An accepted run counts only for what was accepted from it, so every other duration keeps its history.

use foldhash::HashMap;

use super::index::RunIndex;
use crate::baseline::Baseline;
use crate::id::Id;
use crate::time::Elapsed;

/// Never empty, and the oldest is first.
#[derive(Clone)]
pub struct Periods(Vec<Vec<RunIndex>>);

/// What a run says of one thing, in its lists of what was accepted and of what it predates.
#[derive(Clone, Copy, PartialEq)]
pub enum Mention {
    Retimed,
    Removed,
    Predated,
}

/// Those lists, turned round: a run may list thousands of things, and each thing asks what was said of it.
#[derive(Default)]
pub struct Mentions {
    by_id: HashMap<Id, Vec<(RunIndex, Mention)>>,
    by_shape: HashMap<Id, Vec<(RunIndex, Mention)>>,
}

impl Mentions {
    /// A list has the name or the shape that a thing had at the time. `id_of` gives its id now, if that name is known.
    pub fn of<'a>(baseline: &'a Baseline, id_of: impl Fn(&'a Id) -> Option<&'a Id>) -> Self {
        let mut mentions = Self::default();
        for (run, member) in baseline.runs.iter().enumerate() {
            let lists = match &member.accepted {
                None => vec![(&member.predates, Mention::Predated)],
                Some(it) => {
                    vec![
                        (&it.retimed, Mention::Retimed),
                        (&it.added, Mention::Retimed),
                        (&it.removed, Mention::Removed),
                    ]
                }
            };
            for (listed, mention) in
                lists.into_iter().flat_map(|(ids, mention)| ids.iter().map(move |id| (id, mention)))
            {
                let entry = match (id_of(listed), listed.shape()) {
                    (None, Some(shape)) => mentions.by_shape.entry(shape),
                    (id, _) => mentions.by_id.entry(id.unwrap_or(listed).clone()),
                };
                entry.or_default().push((run.into(), mention));
            }
        }
        mentions
    }

    pub fn of_thing(&self, id: &Id) -> Vec<(RunIndex, Mention)> {
        let shape = if self.by_shape.is_empty() { None } else { id.shape() };
        let alike = shape.and_then(|shape| self.by_shape.get(&shape));
        self.by_id.get(id).into_iter().chain(alike).flatten().copied().collect()
    }
}

impl Periods {
    /// For one milestone or activity.
    pub fn of(baseline: &Baseline, mentions: &[(RunIndex, Mention)], has_it: impl Fn(RunIndex) -> bool) -> Self {
        let (mut earlier, mut current) = (Vec::new(), Vec::new());
        for (run, member) in baseline.runs.iter().enumerate() {
            let run = RunIndex::from(run);
            if mentions.contains(&(run, Mention::Predated)) {
                continue;
            }
            match (&member.accepted, has_it(run)) {
                (None, _) => current.push(run),
                (Some(_), true) => {
                    if mentions.contains(&(run, Mention::Retimed)) {
                        earlier.push(std::mem::replace(&mut current, vec![run]));
                    }
                }
                (Some(_), false) => {
                    if mentions.contains(&(run, Mention::Removed)) {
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
