//! Works out what a baseline must record for an intended change to pass from now on.

use std::collections::BTreeSet;

use crate::baseline::Accepted;
use crate::id::{Glob, Id};
use crate::judge::{self, Comparison, Fault, Finding, Scope};
use crate::learn::{Part, Subject};
use crate::tuning::BURST;

/// With no `only`, every finding that can be accepted, and all that is new, much faster or has drifted.
pub fn changes(comparison: &Comparison, only: &[Glob]) -> Accepted {
    let is_named = |id: &Id| only.iter().any(|glob| glob.matches(id));
    let is_taken = |finding: &Finding| match only {
        [] => finding.can_be_accepted(),
        _ => finding.scope() != Scope::Policy && finding.is_named_by(only),
    };
    let (taken, left): (Vec<Finding>, Vec<Finding>) = judge::findings(comparison, only).into_iter().partition(is_taken);
    let mut accepted = Accepted { added: new_things(comparison, &taken, only), ..Accepted::default() };

    let faster = comparison.much_faster().map(|timing| timing.subject.whole());
    let mut changed: BTreeSet<Subject> =
        faster.chain(comparison.model.drifts.iter().map(|drift| drift.subject)).collect();
    changed.retain(|subject| {
        let burst = subject.step().map_or(&[][..], |end| comparison.burst_of(end));
        only.is_empty() || is_named(&comparison.name(*subject)) || comparison.run.names(burst).iter().any(is_named)
    });
    for finding in &taken {
        changed.extend(changed_by(comparison, finding));
        accepted.restarts.extend(finding.program().cloned());
        if finding.chain().is_some()
            || (matches!(finding.fault, Fault::MissingActivities { .. }) && finding.subjects.is_empty())
        {
            // It is not expected to be there, or to end well, any more.
            accepted.removed.extend(finding.ids.iter().cloned());
        }
    }
    let gone = changed.iter().filter(|subject| **subject != Subject::Span && !comparison.has(**subject));
    accepted.removed.extend(gone.map(|subject| comparison.model.id(*subject)));
    let mut named = BTreeSet::new();
    accepted.removed.retain(|id| named.insert(id.clone()));

    changed.extend(with_another_start(comparison, &accepted));
    // Another order alone needs no accepting. With other changes, it becomes the usual one.
    if only.is_empty() && !(changed.is_empty() && accepted == Accepted::default()) {
        changed.extend(comparison.step_timings().filter(|step| step.has_moved).map(|step| step.subject));
    }
    add_whole_bursts(comparison, &mut changed);
    // What a finding that was not accepted is about keeps its limit.
    let kept: BTreeSet<Subject> = left.iter().flat_map(|finding| &finding.subjects).map(|it| it.whole()).collect();
    accepted.retimed =
        changed.difference(&kept).filter(|it| comparison.has(**it)).map(|it| comparison.name(*it)).collect();
    accepted
}

/// The milestones and activities of the baseline whose times or whose presence the finding is about.
fn changed_by(comparison: &Comparison, finding: &Finding) -> Vec<Subject> {
    let model = comparison.model;
    let milestones = model.past.milestones.keys().map(Subject::Step);
    let all = milestones.chain(model.activities.known.keys().map(|index| Subject::Part(index, Part::Whole)));
    let mut changed: Vec<Subject> = finding.subjects.iter().map(|subject| subject.whole()).collect();
    if finding.scope() == Scope::Span {
        let is_steady = |it: &Subject| it.step().is_none_or(|index| model.past.milestones[index].random_wait.is_none());
        changed.extend(comparison.timings().map(|timing| timing.subject.whole()).filter(is_steady));
    } else if finding.figures().is_none() && finding.program().is_none() {
        let ids: BTreeSet<&Id> = finding.ids.iter().collect();
        changed.extend(all.filter(|it| ids.contains(&comparison.name(*it)) || ids.contains(&model.id(*it))));
    }
    changed
}

/// The new milestones and activities to take, in the order of their ids.
fn new_things(comparison: &Comparison, taken: &[Finding], only: &[Glob]) -> Vec<Id> {
    let (past, run, activities) = (comparison.past, &comparison.run, &comparison.activities);
    let mut blamed: BTreeSet<&Id> = taken.iter().flat_map(Finding::replaced_by).collect();
    blamed.extend(
        taken.iter().filter(|it| matches!(it.fault, Fault::Added(_) | Fault::AddedActivity(_))).flat_map(|it| &it.ids),
    );
    let is_chosen = |id: &Id| blamed.contains(id) || only.iter().any(|glob| glob.matches(id));

    let mut added = BTreeSet::new();
    for extra in &run.extra {
        // One that has always come and gone stays that way, unless it is named.
        let is_on_trial = || past.baseline.runs.iter().any(|earlier| earlier.brought.contains(&extra.id));
        let is_of_the_deploy = || !past.is_made_by_tests(extra.offset, &run.offsets) && (extra.is_new || is_on_trial());
        if is_chosen(&extra.id) || (only.is_empty() && is_of_the_deploy()) {
            added.insert(extra.id.clone());
        }
    }
    let outermost = activities.new_to_the_deploy().into_iter().filter(|it| only.is_empty() || is_chosen(&it.name));
    let inside: BTreeSet<usize> =
        activities.tree.walk(&Vec::from_iter(outermost.map(|it| it.place))).into_iter().collect();
    let ended = activities.new.iter().filter(|it| inside.contains(&it.place) && it.has_ended_well());
    added.extend(ended.map(|it| it.name.clone()));
    added.into_iter().collect()
}

/// Such a step inherits neither the slack of a removed milestone nor the cost of a new one.
fn with_another_start(comparison: &Comparison, accepted: &Accepted) -> Vec<Subject> {
    let added: Vec<_> =
        comparison.run.extra.iter().filter(|extra| accepted.added.binary_search(&extra.id).is_ok()).collect();
    let mut steps = Vec::new();
    for step in comparison.step_timings() {
        let lost_its_start = comparison.model.graph.steps[step.index].as_ref().is_some_and(|was| {
            (was.usual() - step.usual).abs() >= BURST && accepted.removed.contains(&comparison.past.id(was.after))
        });
        let inside = (step.begin + BURST)..=(step.end - BURST);
        if lost_its_start || added.iter().any(|new| inside.contains(&new.offset)) {
            steps.push(step.subject);
        }
    }
    steps
}

/// A burst moves as one, even if only part of it was over the limit.
fn add_whole_bursts(comparison: &Comparison, changed: &mut BTreeSet<Subject>) {
    for burst in &comparison.graph.bursts {
        let moved: Vec<_> = burst.iter().copied().filter(|index| changed.contains(&Subject::Step(*index))).collect();
        let is_close = |a, b| comparison.run.offsets.between(a, b).is_some_and(|gap| gap.abs() < BURST);
        let with_them = burst.iter().filter(|index| moved.iter().any(|other| is_close(*other, **index)));
        changed.extend(with_them.map(|index| Subject::Step(*index)));
    }
}
