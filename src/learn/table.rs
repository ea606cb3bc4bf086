//! A baseline as a table: a row for each run, and a column for each milestone or activity.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::identity::Identities;
use super::index::{ByRun, RunIndex};
use super::periods::{Mentions, Periods};
use super::presence::Presence;
use crate::baseline::Baseline;
use crate::id::Id;
use crate::scenario::Policy;

pub struct Table<T> {
    pub identities: Identities,
    pub columns: BTreeMap<Id, Column<T>>,
    mentions: Mentions,
}

/// One thing in each run that has it, with that run's own name for it.
pub type Column<T> = ByRun<Option<(Id, T)>>;

impl<T> Table<T> {
    /// Each run has its things in time order.
    pub fn of(runs: Vec<Vec<(Id, T)>>, baseline: &Baseline) -> Self {
        let names: Vec<Vec<&Id>> = runs.iter().map(|run| run.iter().map(|(name, _)| name).collect()).collect();
        let (identities, ids) = Identities::learn(&names);
        let (count, mut columns) = (runs.len(), HashMap::<Id, Column<T>>::default());
        for (run, (cells, ids)) in runs.into_iter().zip(ids).enumerate() {
            for (cell, id) in cells.into_iter().zip(ids) {
                columns.entry(id).or_insert_with(|| (0..count).map(|_| None).collect())[RunIndex::from(run)] =
                    Some(cell);
            }
        }
        let mentions = Mentions::of(baseline, |name| identities.id_of(name));
        Self { identities, columns: columns.into_iter().collect(), mentions }
    }

    /// Whether a run must have that thing, and the runs that it is timed by. None if no run since it was last accepted or
    /// removed has it. `name_in` gives a run's name for it, and `is_there` says of a run with no time for it
    /// whether it has it, or None if that run cannot tell.
    pub fn expectation<'a>(
        &self,
        id: &Id,
        baseline: &Baseline,
        policy: &Policy,
        name_in: impl Fn(RunIndex) -> Option<&'a Id>,
        is_there: impl Fn(RunIndex) -> Option<bool>,
    ) -> Option<(Presence, Periods)> {
        let has_it = |run: RunIndex| name_in(run).is_some();
        let mut periods = Periods::of(baseline, &self.mentions.of_thing(id), has_it);
        let seen: Vec<bool> =
            periods.current().iter().filter_map(|run| if has_it(*run) { Some(true) } else { is_there(*run) }).collect();
        periods.retain(has_it);
        let newest_name = name_in(*periods.current().last()?)?;
        Some((Presence::of(newest_name, &seen, policy), periods))
    }
}
