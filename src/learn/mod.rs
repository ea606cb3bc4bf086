//! Baseline × policy → `Model`: what is expected, what waits for what, and each limit. Pure.
//!
//! `table` lays the baseline out, with `identity` for its columns, and `periods` and `presence` say what counts in each.
//! From that, `past` has the milestones, whose steps `waits` and `graph` find, and `activities` has the activities,
//! which `parts` cuts up. Every step, every part and the `span` get their limits from `limit`, within one `budget`.

mod activities;
mod budget;
mod conditions;
mod drift;
mod graph;
mod identity;
mod index;
mod inventory;
mod limit;
mod names;
mod offsets;
mod parts;
mod past;
mod periods;
mod presence;
mod span;
mod table;
#[cfg(test)]
mod tests;
mod waits;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use activities::{Activities, KnownActivity};
use budget::Budget;
pub use drift::{Drift, usual_times};
pub use graph::{Graph, Step};
pub use identity::Identities;
pub use index::{ActivityIndex, ByActivity, ByMilestone, MilestoneIndex, RunIndex, Subject};
pub use inventory::{Inventory, has_source, is_an_upgrade, is_on_a_running_cluster, outlives_its_deploy};
pub use limit::{Basis, Expected, Limit};
pub use names::{Named, named};
pub use offsets::Offsets;
pub use parts::{NamedActivity, Part, Parts, named_activities};
pub use past::{Known, Past};
pub use periods::Periods;
pub use presence::{Presence, is_most, is_usually_broken};
pub use span::Span;

use crate::baseline::{Baseline, Original};
use crate::id::Id;
use crate::scenario::{SPAN, Scenario};

pub struct Model<'a> {
    pub past: Past<'a>,
    pub activities: Activities<'a>,
    /// This and the span are for a run that has every milestone and every kind of log, as most do.
    pub graph: Graph,
    pub span: Option<Span>,
    pub drifts: Vec<Drift>,
    budget: Budget,
}

impl<'a> Model<'a> {
    /// A baseline with no runs expects nothing but what the scenario demands.
    pub fn new(baseline: &'a Baseline, scenario: &'a Scenario) -> Self {
        Self::with_false_alarms(baseline, scenario, scenario.policy.false_alarms)
    }

    pub fn with_false_alarms(baseline: &'a Baseline, scenario: &'a Scenario, false_alarms: f64) -> Self {
        let budget = Budget::new(false_alarms, baseline);
        let activities = Activities::new(baseline, &scenario.policy, budget);
        let past = Past::new(baseline, scenario, activities.stall);
        let graph = Graph::new(&past, &past.milestones.iter().map(Known::is_timed).collect(), budget.steps, None);
        let span = Span::new(&past, &graph, Some(&activities), budget.span);
        let mut model = Self { past, activities, graph, span, drifts: Vec::new(), budget };
        model.hold_against(&baseline.originals);
        model
    }

    /// Finds the drifts from those times.
    pub fn hold_against(&mut self, originals: &BTreeMap<Id, Original>) {
        self.drifts = drift::drifts(self, originals);
    }

    pub fn has_a_baseline(&self) -> bool {
        !self.past.runs.is_empty()
    }

    /// What the baseline calls it.
    pub fn id(&self, subject: Subject) -> Id {
        match subject {
            Subject::Step(index) => self.past.id(index),
            Subject::Part(index, _) => self.activities.known[index].id.clone(),
            Subject::Span => Id::new(SPAN),
        }
    }

    /// The graph and the span of what this run has. `has_every_source` is about its activities.
    pub fn for_run(&self, run: &Offsets, has_every_source: bool) -> (Cow<'_, Graph>, Option<Cow<'_, Span>>) {
        let timed = || self.past.milestones.iter_enumerated().map(|(index, known)| (index, known.is_timed()));
        let judged = (self.past.runs.len() == 1).then_some(run);
        if has_every_source && judged.is_none() && timed().all(|(index, is_timed)| !is_timed || run.has(index)) {
            return (Cow::Borrowed(&self.graph), self.span.as_ref().map(Cow::Borrowed));
        }
        let usable = timed().map(|(index, is_timed)| is_timed && run.has(index)).collect();
        let graph = Graph::new(&self.past, &usable, self.budget.steps, judged);
        let span = Span::new(&self.past, &graph, has_every_source.then_some(&self.activities), self.budget.span);
        (Cow::Owned(graph), span.map(Cow::Owned))
    }
}
