//! A run's milestones under the names that policy gives them.

use std::collections::HashSet;

use crate::id::Id;
use crate::scenario::Scenario;
use crate::timeline::{Milestone, Timeline};

#[derive(Clone)]
pub struct Named<'a> {
    /// What policy calls it.
    pub name: Id,
    pub milestone: &'a Milestone,
}

/// A run's milestones in time order, without totals and without those that policy ignores.
pub fn named<'a>(timeline: &'a Timeline, scenario: &Scenario) -> Vec<Named<'a>> {
    let judged = timeline.milestones.iter().filter(|milestone| !scenario.is_total(&milestone.id));
    let mut named: Vec<Named> =
        judged.filter_map(|milestone| Some(Named { name: scenario.policy.name(&milestone.id)?, milestone })).collect();
    named.sort_by(|a, b| (a.milestone.offset, &a.name).cmp(&(b.milestone.offset, &b.name)));
    let mut known = HashSet::new();
    named.retain(|it| known.insert(it.name.clone()));
    named
}
