//! What the scenario demands, whatever the baseline says: `required` and `deadlines`.

use std::collections::BTreeMap;

use super::comparison::Comparison;
use super::deploy::WholeDeploy;
use super::fault::{Due, Fault, MissedDeadline, MissingData};
use super::finding::Finding;
use super::matched::Matched;
use super::missing_data;
use crate::id::{Glob, Id};
use crate::learn::{Model, Past, Presence, Subject};
use crate::scenario::{DEPLOY_STARTED, SPAN, Scenario};
use crate::text::{Text, nearest};
use crate::time::Elapsed;

/// The demands that nothing in the run meets. One for something that the baseline expects is `missing` already.
pub fn unmet(model: &Model, run: &Matched) -> Vec<Finding> {
    let past = &model.past;
    let (scenario, policy) = (past.scenario, past.policy());
    let deadlines = policy.deadlines.iter().map(|(glob, _)| (glob.as_str(), ("deadlines", glob)));
    let demands: BTreeMap<_, _> =
        deadlines.chain(policy.required.iter().map(|it| (it.as_str(), ("required", it)))).collect();
    let mut findings = Vec::new();
    for (text, (key, glob)) in demands {
        let id = Id::new(text);
        let is_waived = policy.is_optional(text) || (key == "deadlines" && policy.name(&id).is_none());
        let is_left_alone = run.timeline.untimed.iter().any(|id| glob.matches(id));
        if is_waived || is_left_alone || is_met(glob, past, run) || is_met_by_an_activity(glob, model, run) {
            continue;
        }
        let family = scenario.family_that_could_make(glob);
        let has_rule = family.is_some() || text == DEPLOY_STARTED || scenario.activity_that_could_match(glob).is_some();
        let fault = match missing_data::not_logged(past, run.timeline, text, family, false) {
            Some(cause) => Fault::MissingData(cause),
            None if has_rule => Fault::UnmetDemand { key, nearest: None },
            None => Fault::UnmetDemand { key, nearest: nearest_valid_id(text, scenario, run) },
        };
        findings.push(Finding::new(fault, None, vec![id]));
    }
    findings
}

fn is_met(glob: &Glob, past: &Past, run: &Matched) -> bool {
    let expected = past.milestones.iter().filter(|it| it.presence != Presence::Occasional).map(|it| &it.id);
    let present = run.timeline.milestones.iter().map(|it| &it.id).chain(run.extra.iter().map(|it| &it.id));
    let mut totals = past.scenario.totals.iter().filter(|(total, _)| glob.matches(total));
    expected.clone().chain(present).any(|id| glob.matches(id))
        || totals.any(|(_, members)| expected.clone().any(|id| members.matches(id)))
}

/// One that is there and has not ended is broken, which is a finding of its own.
fn is_met_by_an_activity(glob: &Glob, model: &Model, run: &Matched) -> bool {
    let expected = model.activities.timed().map(|known| &known.id);
    let present = run.timeline.activities.iter().filter(|it| it.kind().is_in_cluster || it.end.is_some());
    expected.chain(present.map(|it| &*it.id)).any(|id| glob.matches(id))
}

fn nearest_valid_id(typed: &str, scenario: &Scenario, run: &Matched) -> Option<Text> {
    let mut valid: Vec<String> = run.timeline.ids().map(Id::to_string).collect();
    valid.extend([SPAN, "deploy", DEPLOY_STARTED].map(str::to_owned));
    for family in &scenario.families {
        // `services:apps/web` has the wrong prefix, and the rest may be right.
        match (family.name.split_once(':'), typed.split_once(':')) {
            (Some((prefix, _)), Some((_, rest))) => valid.push(format!("{prefix}:{rest}")),
            _ => valid.push(family.name.to_string()),
        }
    }
    nearest(typed, valid.iter().map(String::as_str).filter(|id| *id != typed)).map(Text::new)
}

pub fn missed_deadlines(comparison: &Comparison) -> Vec<Finding> {
    let missed = [late_milestones, late_activities, long_span, long_deploy, deadline_on_first];
    missed.iter().filter_map(|find| find(comparison)).collect()
}

/// A total is never blamed, so its deadline falls on each of the milestones that it stands for.
fn deadline_of(id: &str, scenario: &Scenario) -> Option<Elapsed> {
    let is_of_a_total = |glob: &Glob| {
        !glob.matches(id) && scenario.totals.iter().any(|(total, members)| glob.matches(total) && members.matches(id))
    };
    let of_totals = scenario.policy.deadlines.iter().filter(|(glob, _)| is_of_a_total(glob)).map(|(_, time)| *time);
    of_totals.chain(scenario.policy.deadline(id)).min()
}

/// One finding for all of them. The first to come is blamed.
fn late_milestones(comparison: &Comparison) -> Option<Finding> {
    let (scenario, run) = (comparison.past.scenario, &comparison.run);
    scenario.policy.deadlines.first()?;
    let timed = comparison.step_timings().map(|step| {
        (step.end, run.name(step.index), run.source(step.index), Some(comparison.usual_offset(step.index)))
    });
    let extra = run.extra.iter().map(|extra| (extra.offset, extra.id.clone(), extra.source.clone(), None));
    let mut late: Vec<_> = timed.chain(extra).collect();
    late.retain(|(offset, id, ..)| deadline_of(id, scenario).is_some_and(|deadline| *offset > deadline));
    late.sort_by_key(|(offset, ..)| *offset);
    let (offset, id, source, usual) = late.first()?.clone();
    let fault = Fault::Deadline(MissedDeadline {
        of: Due::Milestone,
        took: offset,
        usual,
        deadline: deadline_of(&id, scenario)?,
    });
    let after = run.timeline.milestones.first().map(|first| first.id.clone());
    Some(Finding { source, ..Finding::new(fault, after, late.into_iter().map(|(_, id, ..)| id).collect()) })
}

/// One finding for all of them. The outermost of the first is named.
fn late_activities(comparison: &Comparison) -> Option<Finding> {
    let (policy, run) = (comparison.past.policy(), &comparison.activities);
    policy.deadlines.first()?;
    let mut late: Vec<_> = (run.found.iter().flatten().chain(&run.new))
        .filter_map(|it| Some((it, it.activity.duration()?, policy.activity_deadline(&it.name)?)))
        .filter(|(_, took, deadline)| took > deadline)
        .collect();
    late.sort_by_key(|(it, ..)| it.place);
    let &(first, took, deadline) = late.first()?;
    let usual = run.usual(first.place);
    let fault = Fault::Deadline(MissedDeadline { of: Due::Activity, took, usual, deadline });
    let ids = late.iter().map(|(it, ..)| it.name.clone()).collect();
    Some(Finding { source: first.activity.source.clone(), ..Finding::new(fault, None, ids) })
}

/// It counts from the end of the control plane's start, if the run shows that, and holds for what is new at the end too.
fn long_span(comparison: &Comparison) -> Option<Finding> {
    let policy = comparison.past.policy();
    let (deadline, whole) = (policy.span_deadline?, WholeDeploy::of(comparison));
    let is_its_start = |id: &Id| policy.is_control_plane(id) && policy.random_wait(id).is_none();
    let start = comparison.run.timeline.milestones.iter().rfind(|it| is_its_start(&it.id) && it.offset < whole.end());
    let usual_begin =
        start.and_then(|it| comparison.past.index.get(&it.id)).map(|index| comparison.usual_offset(*index));
    let usual = whole.usual.map(|usual| usual + whole.begin - usual_begin.unwrap_or(whole.begin));
    let took = whole.end() - start.map_or(whole.begin, |it| it.offset);
    let missed = MissedDeadline { of: Due::Span, took, usual, deadline };
    of_the_whole(comparison, missed, start.map(|it| &it.id), whole.end())
}

fn long_deploy(comparison: &Comparison) -> Option<Finding> {
    let (deadline, whole) = (comparison.past.policy().deploy_deadline?, WholeDeploy::of(comparison));
    of_the_whole(
        comparison,
        MissedDeadline { of: Due::Deploy, took: whole.own, usual: whole.usual, deadline },
        None,
        whole.end(),
    )
}

/// It names the longest activity or, if there is none, the last milestone.
fn of_the_whole(comparison: &Comparison, missed: MissedDeadline, start: Option<&Id>, end: Elapsed) -> Option<Finding> {
    let (run, activities) = (&comparison.run, &comparison.activities);
    let milestones =
        run.timeline.milestones.iter().filter(|it| it.offset <= end && !comparison.past.scenario.is_total(&it.id));
    let all = &run.timeline.activities;
    let leading = activities.tree.leading(all).into_iter().filter(|place| activities.by_place[*place].is_some());
    let longest = leading.map(|place| &all[place]).max_by_key(|it| it.duration()).map(|it| &*it.id);
    let ids = vec![longest.or(milestones.map(|it| &it.id).next_back())?.clone()];
    let finding = Finding::new(Fault::Deadline(missed), start.or(run.timeline.ids().next()).cloned(), ids);
    (missed.took > missed.deadline).then_some(Finding { subjects: vec![Subject::Span], ..finding })
}

/// Deadlines count from the run's first milestone, so one on that very milestone could never fail.
fn deadline_on_first(comparison: &Comparison) -> Option<Finding> {
    let first = &comparison.run.timeline.milestones.first()?.id;
    comparison.past.policy().deadlines.iter().find(|(glob, _)| glob.as_str() == &**first)?;
    Some(Finding::new(Fault::MissingData(MissingData::DeadlineOnFirst), None, vec![first.clone()]))
}
