//! The second question, for activities: is any of them gone? And those that the run cannot speak for.

use std::collections::{BTreeMap, HashSet};

use super::activities::RunActivities;
use super::fault::{Fault, MissingData};
use super::finding::Finding;
use crate::id::{ActivityId, ActivityKind, Id};
use crate::learn::{
    ActivityIndex, Inventory, KnownActivity, Model, NamedActivity, Part, Presence, Subject, has_source,
    is_on_a_running_cluster,
};
use crate::text::Text;
use crate::timeline::{Activity, Cause};

/// A new name is held against those that are gone, for this many of each.
const MOST_COMPARED: usize = 100;

/// Adds to `findings`, and folds in those about milestones that have the same cause.
pub fn add_findings(model: &Model, run: &RunActivities, findings: &mut Vec<Finding>) {
    let (all, mut missing) = (&model.activities.known, Vec::new());
    let mut without_source: BTreeMap<&Text, Vec<ActivityIndex>> = BTreeMap::new();
    for (index, known) in all.iter_enumerated().filter(|(_, it)| it.presence == Presence::Required) {
        // An image that a node has already is not pulled, and that is no fault. Nor is it one to have no downtime.
        let is_needless = known.newest.kind().is_a_download || known.newest.kind() == ActivityKind::Downtime;
        let may_be_absent = is_needless && !model.past.policy().demands(&known.id);
        if run.found[index].is_none() && run.passes_over(known) {
            continue;
        } else if !has_source(run.timeline, known.seen_in()) {
            without_source.entry(known.seen_in()).or_default().push(index);
        } else if run.found[index].is_none() && !may_be_absent {
            missing.push(index);
        }
    }
    let names = |indices: &[ActivityIndex]| Vec::from_iter(indices.iter().map(|index| run.name(*index)));

    // What is lost may be in the file that was not read.
    for finding in findings.iter_mut() {
        if let Fault::MissingData(MissingData::Unread { hides, .. }) = &mut finding.fault
            && !missing.is_empty()
        {
            if !std::mem::replace(hides, true) {
                finding.ids.clear();
            }
            finding.ids.extend(names(&std::mem::take(&mut missing)));
        }
    }
    let has_new_kubelet = run.timeline.activities.iter().any(is_of_a_new_kubelet);
    let may_be_unlogged = |known: &KnownActivity| {
        &**known.seen_in() == "kubelet" && (has_new_kubelet || is_of_a_new_kubelet(known.newest))
    };
    let unlogged: Vec<_> = missing.extract_if(.., |index| may_be_unlogged(&all[*index])).collect();
    if !unlogged.is_empty() {
        findings.push(MissingData::MayBeUnlogged.finding(names(&unlogged)));
    }
    if !missing.is_empty() {
        let finding = lacking(model, run, &missing, findings);
        findings.push(finding);
    }
    findings.extend(never_timed(model, run));
    for (source, indices) in without_source {
        let is_its_log = |it: &&mut Finding| matches!(&it.fault, Fault::MissingData(MissingData::AbsentLog { component }) if component == source);
        match findings.iter_mut().find(is_its_log) {
            Some(known) => known.ids.extend(names(&indices)),
            None => findings.push(MissingData::AbsentSource { source: source.clone() }.finding(names(&indices))),
        }
    }
}

/// What earlier upgrades left alone, and this one has lost.
fn never_timed(model: &Model, run: &RunActivities) -> Vec<Finding> {
    let timeline = run.timeline;
    if model.activities.never_timed.is_empty() {
        return Vec::new();
    }
    let inventory = Inventory::of(timeline);
    // A CRD has no namespace, so on a shared cluster it is known as ours only if one of our deploys made it.
    let is_ours =
        |id: &Id| timeline.scope.is_everything() || !id.starts_with("crd:") || model.past.index.contains_key(id);
    let is_renamed = |id: &Id| timeline.ids().take(MOST_COMPARED).any(|new| new.is_alike(id));
    let (mut gone, mut unseen) = (Vec::new(), Vec::new());
    for (&id, _) in model.activities.never_timed.iter().filter(|(_, presence)| **presence == Presence::Required) {
        let is_there = inventory.has(id);
        if is_there == Some(true) || !inventory.should_list(id) || !is_ours(id) || model.past.scenario.is_total(id) {
            continue;
        }
        match is_there {
            _ if is_renamed(id) => {}
            Some(false) => gone.push(id.clone()),
            _ => unseen.push(id.clone()),
        }
    }
    gone.sort_by_key(|id| !id.starts_with("release:"));
    let mut findings = Vec::new();
    if !gone.is_empty() {
        findings.push(Finding::new(Fault::MissingActivities { outermost: 1, replaced_by: Vec::new() }, None, gone));
    }
    if !unseen.is_empty() {
        findings.push(MissingData::AbsentSource { source: Text::new("objects") }.finding(unseen));
    }
    findings
}

/// One that states the time of init containers logs no start for a pod that was ever unschedulable.
fn is_of_a_new_kubelet(it: &Activity) -> bool {
    &*it.seen_in == "kubelet" && it.causes.contains_key(&Cause::Init)
}

/// One finding, with the releases first, and then what else is outermost.
fn lacking(model: &Model, run: &RunActivities, missing: &[ActivityIndex], findings: &mut Vec<Finding>) -> Finding {
    let past = &model.past;
    let known = |index: &ActivityIndex| &model.activities.known[*index];
    let gone: HashSet<&ActivityId> = missing.iter().map(|index| &known(index).newest.id).collect();
    let is_release = |index: &ActivityIndex| known(index).newest.kind() == ActivityKind::Release;
    let is_inside = |index: &&ActivityIndex| {
        !is_release(index) && known(index).newest.parent.as_ref().is_some_and(|it| gone.contains(it))
    };
    let (inner, mut outer): (Vec<&ActivityIndex>, Vec<_>) = missing.iter().partition(is_inside);
    outer.sort_by_key(|index| !is_release(index));
    let mut ids: Vec<Id> = outer.iter().chain(&inner).map(|index| run.name(**index)).collect();

    // A Service or a CRD that is gone with its release. Whole seconds may put it a little before that.
    let is_its = |id: &Id| {
        let offset = past.index.get(id).map(|index| past.usual_offset(*index));
        let slack = model.activities.floor.max(model.activities.stall);
        outer.iter().any(|index| {
            offset.is_some_and(|at| (known(index).usual_start - slack..=known(index).usual_end()).contains(&at))
        })
    };
    let is_of_the_same_cause = |other: &mut Finding| {
        matches!(other.fault, Fault::Missing { .. } | Fault::LogStops { .. }) && other.ids.iter().all(is_its)
    };
    ids.extend(findings.extract_if(.., is_of_the_same_cause).flat_map(|other| other.ids));

    let is_a_replacement = |new: &&NamedActivity| {
        let is_like = |old: &KnownActivity| {
            old.newest.kind() == new.activity.kind() && strsim::normalized_levenshtein(&old.id, &new.name) > 0.8
        };
        outer.iter().take(MOST_COMPARED).any(|index| is_like(known(index)))
    };
    let new = run.new_to_the_deploy().into_iter().take(MOST_COMPARED);
    let replaced_by = new.filter(is_a_replacement).map(|it| it.name.clone()).collect();
    let fault = Fault::MissingActivities { outermost: outer.len().max(1), replaced_by };
    let last_start = run
        .timed()
        .filter(|it| it.activity.kind() <= ActivityKind::Release)
        .filter_map(|it| run.index_at(it.place))
        .map(|it| known(&it).usual_start)
        .max();
    let at_the_end: Vec<_> = outer
        .iter()
        // An upgrade that stops short leaves the rest as it was, so what is gone was taken out.
        .filter(|index| !(known(index).is_lasting && is_on_a_running_cluster(run.timeline)))
        .filter(|index| Some(known(index).usual_start) > last_start.map(|it| it + model.activities.floor))
        .collect();
    let releases = at_the_end.iter().filter(|index| is_release(index)).count();
    let stops_short = if releases > 0 { releases > 1 } else { at_the_end.len() > 1 };
    let subjects = missing.iter().map(|index| Subject::Part(*index, Part::Whole)).collect();
    Finding { subjects, stops_short, ..Finding::new(fault, None, ids) }
}
