//! Settles which ids are one milestone: those that policy merges, and generated names.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::id::MilestoneId;
use crate::scenario::Scenario;
use crate::timeline::{Milestone, Timeline};

/// A run's milestones in time order, under the names that policy gives them, and without totals.
pub fn named<'a>(timeline: &'a Timeline, scenario: &Scenario) -> Vec<(MilestoneId, &'a Milestone)> {
    let judged = timeline.milestones.iter().filter(|milestone| !scenario.is_total(&milestone.id));
    let mut named: Vec<_> =
        judged.filter_map(|milestone| Some((scenario.policy.name(&milestone.id)?, milestone))).collect();
    named.sort_by(|a, b| (a.1.offset, &a.0).cmp(&(b.1.offset, &b.0)));
    let mut known = HashSet::new();
    named.retain(|(name, _)| known.insert(name.clone()));
    named
}

/// Gives generated names their pattern, numbered from the second on. A name that every run has was chosen,
/// however it looks.
pub fn generalise(runs: &mut [Vec<(MilestoneId, &Milestone)>]) {
    let mut counts: HashMap<MilestoneId, usize> = HashMap::new();
    runs.iter().flatten().for_each(|(name, _)| *counts.entry(name.clone()).or_default() += 1);
    let patterns: HashMap<&MilestoneId, MilestoneId> =
        counts.keys().filter_map(|name| Some((name, name.pattern()?))).collect();
    let mut runs_with: HashMap<&MilestoneId, usize> = HashMap::new();
    for run in runs.iter() {
        let own: HashSet<&MilestoneId> = run.iter().filter_map(|(name, _)| patterns.get(name)).collect();
        own.into_iter().for_each(|pattern| *runs_with.entry(pattern).or_default() += 1);
    }
    for run in runs {
        let mut used: BTreeMap<&MilestoneId, usize> = BTreeMap::new();
        for (name, _) in run {
            if let Some(pattern) = patterns.get(&*name).filter(|pattern| counts[&*name] < runs_with[pattern]) {
                let number = used.entry(pattern).and_modify(|number| *number += 1).or_insert(1);
                *name = if *number == 1 { pattern.clone() } else { MilestoneId::new(&format!("{pattern}#{number}")) };
            }
        }
    }
}

/// What the generated names of one kind share, whether `name` is one of them or their pattern.
pub fn kind(name: &MilestoneId) -> Option<MilestoneId> {
    let unnumbered = name.rsplit_once('#').filter(|_| name.contains('*')).map(|(pattern, _)| MilestoneId::new(pattern));
    unnumbered.as_ref().unwrap_or(name).pattern()
}
