//! Activities that the run should have: those that never ended, those that it lacks, and those that it cannot speak for.

use std::collections::{BTreeMap, HashSet};

use super::{Link, RunActivities};
use crate::id::ActivityId;
use crate::judge::{Fault, Finding, MissingData};
use crate::learn::{ActivityIndex, History, Presence, may_be_absent};
use crate::text::Text;
use crate::timeline::{Activity, Cause, Failure, Level};

#[derive(Clone, Debug)]
pub struct NeverEnded {
    /// The outermost first. The last is blamed.
    pub path: Vec<Link>,
    /// It ended, but not well.
    pub failed: bool,
    /// What its pod had got as far as.
    pub cause: Option<Cause>,
}

/// Adds to `findings`, and folds in those about milestones that have the same cause.
pub fn add_findings(run: &RunActivities, history: &History, findings: &mut Vec<Finding>) {
    let (mut unfinished, mut missing) = (Vec::new(), Vec::new());
    let mut without_source: BTreeMap<&Text, Vec<ActivityIndex>> = BTreeMap::new();
    for (index, known) in run.model.known.iter_enumerated().filter(|(_, it)| it.presence == Presence::Required) {
        match &run.found[index] {
            _ if !run.timeline.has_source(&known.newest.seen_in) => {
                without_source.entry(&known.newest.seen_in).or_default().push(index);
            }
            Some(found) if found.whole().is_none() => unfinished.push(index),
            None if !may_be_absent(&known.id, history.policy()) => missing.push(index),
            _ => {}
        }
    }
    // Nothing waited for it, and it has had no time to get ready.
    if missing.is_empty() && unfinished.iter().all(|index| has_just_started(run, *index)) {
        unfinished.clear();
    }
    // What is lost may be in the file that was not read, and what never ended may have its end there.
    let is_unread = |it: &&mut Finding| matches!(it.fault, Fault::MissingData(MissingData::Unread { .. }));
    if let Some(unread) = findings.iter_mut().find(is_unread) {
        let hidden = unfinished.extract_if(.., |_| !run.timeline.has_failed()).chain(missing.drain(..));
        let hidden: Vec<ActivityId> = hidden.map(|index| run.name(index)).collect();
        if let Fault::MissingData(MissingData::Unread { hides, .. }) = &mut unread.fault
            && !hidden.is_empty()
        {
            if !std::mem::replace(hides, true) {
                unread.milestones.clear();
            }
            unread.milestones.extend(hidden);
        }
    }
    let unlogged: Vec<_> = missing.extract_if(.., |index| may_be_unlogged(run, *index)).collect();
    if !unlogged.is_empty() {
        findings.push(MissingData::MayBeUnlogged.finding(unlogged.iter().map(|index| run.name(*index)).collect()));
    }
    if let Some(mut finding) = never_ended(run, &unfinished) {
        let stuck_from = unfinished.iter().map(|index| run.model.known[*index].usual_start).min();
        let followers = missing.extract_if(.., |index| Some(run.model.known[*index].usual_start) >= stuck_from);
        finding.milestones.extend(followers.map(|index| run.name(index)));
        let stopped = findings.extract_if(.., |other| matches!(other.fault, Fault::LogStops { .. }));
        finding.milestones.extend(stopped.flat_map(|other| other.milestones));
        findings.push(finding);
    }
    if !missing.is_empty() {
        let finding = lacking(run, history, &missing, findings);
        findings.push(finding);
    }
    for (source, indices) in without_source {
        let ids: Vec<ActivityId> = indices.iter().map(|index| run.name(*index)).collect();
        let is_its_log = |it: &&mut Finding| matches!(&it.fault, Fault::MissingData(MissingData::AbsentLog { component }) if component == source);
        let finding = MissingData::AbsentSource { source: source.clone() }.finding(ids);
        match findings.iter_mut().find(is_its_log) {
            Some(known) => known.milestones.extend(finding.milestones),
            None => findings.push(Finding { activities: indices, ..finding }),
        }
    }
}

/// A kubelet that states the time of init containers logs no start for a pod that was ever unschedulable.
fn may_be_unlogged(run: &RunActivities, index: ActivityIndex) -> bool {
    let is_of_such_a_kubelet = |it: &Activity| &*it.seen_in == "kubelet" && it.causes.contains_key(&Cause::Init);
    let usual = run.model.known[index].newest;
    &*usual.seen_in == "kubelet" && run.timeline.activities.iter().chain([usual]).any(is_of_such_a_kubelet)
}

fn has_just_started(run: &RunActivities, index: ActivityIndex) -> bool {
    run.found[index].as_ref().is_some_and(|found| found.activity.just_started)
}

fn never_ended(run: &RunActivities, unfinished: &[ActivityIndex]) -> Option<Finding> {
    let places: Vec<usize> = unfinished.iter().filter_map(|index| Some(run.found[*index].as_ref()?.place)).collect();
    Some(Finding { activities: unfinished.to_vec(), ..stuck(run, &places)? })
}

/// The finding for the unfinished activities at these places. The one to blame may be new, such as an image that is
/// not in its registry.
pub fn stuck(run: &RunActivities, places: &[usize]) -> Option<Finding> {
    let all = &run.timeline.activities;
    let (place, failure) = Failure::of_activities(all, &run.tree, places)?;
    let blamed = &all[place];
    let mut ids = vec![blamed.id.clone()];
    ids.extend(places.iter().filter(|other| **other != place).map(|other| all[*other].id.clone()));
    let cause = blamed.unfinished.as_ref().and_then(|it| it.cause);
    let fault = Fault::NeverEnded(NeverEnded { path: run.path(place), failed: blamed.failed, cause });
    Some(Finding { source: blamed.source.clone(), failures: vec![failure], ..Finding::new(fault, None, ids) })
}

/// One finding, with the releases first, and then what else is outermost.
fn lacking(run: &RunActivities, history: &History, missing: &[ActivityIndex], findings: &mut Vec<Finding>) -> Finding {
    let known = |index: &ActivityIndex| &run.model.known[*index];
    let gone: HashSet<&ActivityId> = missing.iter().map(|index| &known(index).newest.id).collect();
    let is_release = |index: &ActivityIndex| known(index).newest.level() == Level::Release;
    let is_inside = |index: &&ActivityIndex| {
        !is_release(index) && known(index).newest.parent.as_ref().is_some_and(|it| gone.contains(it))
    };
    let (inner, mut outer): (Vec<&ActivityIndex>, Vec<_>) = missing.iter().partition(is_inside);
    outer.sort_by_key(|index| !is_release(index));
    let mut ids: Vec<ActivityId> = outer.iter().chain(&inner).map(|index| run.name(**index)).collect();

    // A Service or a CRD that is gone with its release. Whole seconds may put it a little before that.
    let is_its = |id: &ActivityId| {
        let offset = history.index.get(id).map(|index| history.usual_offset(*index));
        let slack = run.model.floor.max(run.model.stall);
        outer.iter().any(|index| {
            offset.is_some_and(|at| (known(index).usual_start - slack..=known(index).usual_end()).contains(&at))
        })
    };
    let is_of_the_same_cause = |other: &mut Finding| {
        matches!(other.fault, Fault::Missing { .. } | Fault::LogStops { .. }) && other.milestones.iter().all(is_its)
    };
    ids.extend(findings.extract_if(.., is_of_the_same_cause).flat_map(|other| other.milestones));

    let new = run.new_to_the_deploy(history);
    let is_replacement = |id: &&ActivityId| {
        let mut gone = outer.iter().map(|index| &known(index).id);
        gone.any(|old| Level::of(old) == Level::of(id) && strsim::normalized_levenshtein(old, id) > 0.8)
    };
    let replaced_by = new.iter().map(|it| &it.name).take(100).filter(is_replacement).cloned().collect();
    let fault = Fault::MissingActivities { outermost: outer.len().max(1), replaced_by };
    let last_start = run
        .timed()
        .filter(|it| it.activity.level() <= Level::Release)
        .filter_map(|it| run.by_place[it.place])
        .map(|it| known(&it).usual_start)
        .max();
    let at_the_end: Vec<_> = outer
        .iter()
        .filter(|index| Some(known(index).usual_start) > last_start.map(|it| it + run.model.floor))
        .collect();
    let releases = at_the_end.iter().filter(|index| is_release(index)).count();
    let stops_short = if releases > 0 { releases > 1 } else { at_the_end.len() > 1 };
    Finding { activities: missing.to_vec(), stops_short, ..Finding::new(fault, None, ids) }
}
