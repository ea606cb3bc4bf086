//! News that decides nothing.

use std::collections::HashSet;

use super::comparison::Comparison;
use super::drift;
use super::finding::{Finding, Scope};
use crate::id::{ActivityKind, Id};
use crate::learn::{Drift, Presence, Subject};
use crate::scenario::SPAN;
use crate::text::{Text, near};
use crate::time::Elapsed;
use crate::timeline::{Bystander, Failure, Problem, Remark, Timeline};
use crate::tuning::ENOUGH_RUNS;

#[derive(Clone, Debug)]
pub enum Note {
    /// A finding that policy or a second run lets pass.
    Passed(Box<Finding>),
    Problem(Problem),
    Drift(Box<Finding>),
    /// `most` are the steps and activities that have drifted by themselves, the furthest first.
    WholeDrift {
        then: Elapsed,
        now: Elapsed,
        most: Vec<Id>,
    },
    New(Vec<Id>),
    NewActivities(Vec<Id>),
    WorkloadRestarted(Vec<Id>),
    JustStarted(Vec<Id>),
    Bystander(Bystander),
    Remark(Remark),
    /// What the deploy changed, and has no status that we can read.
    Unjudged(Vec<Id>),
    /// The API groups and the kinds that the cluster could not serve.
    Unserved(Vec<Text>),
    /// The kinds of object that the recording had no right to watch.
    Forbidden(Vec<Text>),
    /// It is an upgrade, and the baseline has only installs.
    OtherKind,
    /// Activities whose times come from another kind of log or object than the baseline's, and are not judged.
    OtherSource(Vec<Id>),
    Occasional(Vec<Id>),
    Absent(Vec<Id>),
    Renamed(Vec<Id>),
    /// The first of those that `moved` came after `overtaker`.
    Reordered {
        moved: Vec<Id>,
        overtaker: Id,
    },
    Faster {
        after: Id,
        milestones: Vec<Id>,
        own: Elapsed,
        usual: Elapsed,
    },
    Version {
        component: Text,
        now: Text,
        was: Text,
    },
    Nodes {
        component: Text,
        now: usize,
        was: usize,
    },
    Setting {
        component: Text,
        name: Text,
        now: Text,
        was: Text,
    },
    UnmatchedGlob {
        key: &'static str,
        glob: Text,
        near: Option<Text>,
    },
    UnmatchedRule(Text),
    /// Rules that the baseline's runs were read without.
    NewRules(Vec<Text>),
    NoRule(Vec<Id>),
    SmallBaseline {
        runs: usize,
    },
}

pub fn notes(comparison: &Comparison, findings: &[Finding]) -> Vec<Note> {
    let past = comparison.past;
    let mut notes = of_drift(comparison, findings);
    // A finding about broken activities may be about fewer of them than the run's problem is.
    let is_of_activities = |it: &Failure| it.chain().is_some();
    let is_like = |a: &Failure, b: &Failure| a == b || (is_of_activities(a) && is_of_activities(b));
    let is_in_a_finding =
        |failure: &Failure| findings.iter().flat_map(|it| &it.failures).any(|it| is_like(it, failure));
    let problems = comparison.run.timeline.problems.iter().filter(|it| !it.failures().iter().any(is_in_a_finding));
    notes.extend(problems.cloned().map(Note::Problem));
    let assessment = &comparison.run.timeline.assessment;
    notes.extend(assessment.remarks.iter().cloned().map(Note::Remark));
    notes.extend(unless_empty(assessment.unjudged.iter().map(|id| id.to_id()), Note::Unjudged));
    notes.extend(unless_empty(comparison.run.timeline.unserved.iter().cloned(), Note::Unserved));
    notes.extend(comparison.run.timeline.bystanders.iter().cloned().map(Note::Bystander));
    let forbidden = &comparison.run.timeline.forbidden;
    notes.extend((!forbidden.is_empty()).then(|| Note::Forbidden(forbidden.clone())));
    if comparison.activities.is_of_another_kind() {
        return [notes, vec![Note::OtherKind]].concat();
    }
    if comparison.model.has_a_baseline() {
        notes.extend(of_milestones(comparison, findings));
    }
    notes.extend(of_activities(comparison, findings));
    notes.extend(of_order(comparison));
    for step in comparison.much_faster().filter_map(|it| comparison.steps[it.subject.step()?]) {
        let (after, milestones) =
            (comparison.run.name(step.after), comparison.run.names(comparison.burst_of(step.index)));
        notes.push(Note::Faster { after, milestones, own: step.own, usual: step.usual });
    }
    notes.extend(of_components(comparison));
    notes.extend(of_scenario(comparison));
    let runs = past.baseline.plain_runs().count();
    if (1..ENOUGH_RUNS).contains(&runs) {
        notes.push(Note::SmallBaseline { runs });
    }
    notes
}

/// Where the span has drifted in more than one place, that is one note.
fn of_drift(comparison: &Comparison, findings: &[Finding]) -> Vec<Note> {
    let model = comparison.model;
    let (whole, mut drifts): (Vec<&Drift>, Vec<&Drift>) =
        model.drifts.iter().partition(|it| it.subject == Subject::Span);
    let is_a_finding =
        |drift: &Drift| findings.iter().any(|it| it.scope() == Scope::Drift && it.subjects.contains(&drift.subject));
    if let Some(whole) = whole.first().filter(|whole| drifts.len() != 1 && !is_a_finding(whole)) {
        drifts.sort_by_key(|drift| drift.original - drift.usual);
        let most = drifts.iter().map(|drift| model.id(drift.subject)).collect();
        return vec![Note::WholeDrift { then: whole.original, now: whole.usual, most }];
    }
    drifts.iter().filter(|it| !is_a_finding(it)).map(|it| Note::Drift(drift::finding(model, it).into())).collect()
}

fn unless_empty<T>(items: impl Iterator<Item = T>, note: fn(Vec<T>) -> Note) -> Option<Note> {
    let items: Vec<T> = items.collect();
    (!items.is_empty()).then(|| note(items))
}

fn of_milestones(comparison: &Comparison, findings: &[Finding]) -> impl Iterator<Item = Note> {
    let (past, run) = (comparison.past, &comparison.run);
    let blamed: HashSet<&Id> = findings.iter().flat_map(|finding| &finding.ids).collect();
    let extra = |is_new| run.extra.iter().filter(move |it| it.is_new == is_new).map(|it| it.id.clone());
    let pairs = || past.milestones.iter().zip(&run.found);
    // What only one run ever had is no news when it is absent.
    let absent = pairs().filter(|(known, found)| {
        found.is_none()
            && !run.timeline.untimed.contains(&known.id)
            && known.presence != Presence::Required
            && (known.is_timed() || known.periods.current().len() > 1)
    });
    let renamed = pairs().filter_map(|(known, found)| Some(found.as_ref()?.name.clone()).filter(|it| *it != known.id));
    let notes = [
        unless_empty(extra(true).filter(|id| !blamed.contains(id)), Note::New),
        unless_empty(extra(false).filter(|id| !blamed.contains(id)), Note::Occasional),
        unless_empty(absent.map(|(known, _)| known.id.clone()), Note::Absent),
        unless_empty(renamed, Note::Renamed),
    ];
    notes.into_iter().flatten()
}

fn of_order(comparison: &Comparison) -> Option<Note> {
    let (mut moved, mut overtaker) = (Vec::new(), None);
    for (step, _) in comparison.leading().filter(|(step, _)| step.lead > Elapsed::ZERO) {
        let Some(usual) = comparison.graph.steps[step.index].as_ref().filter(|it| it.is_in_turn) else { continue };
        let is_late = comparison.steps[usual.after].as_ref().is_some_and(|passed| passed.is_late());
        if !is_late && (step.has_moved || step.lead > comparison.past.floor_of(step.index)) {
            moved.push(comparison.run.name(usual.after));
            overtaker.get_or_insert(comparison.run.name(step.index));
        }
    }
    moved.dedup();
    Some(Note::Reordered { moved, overtaker: overtaker? })
}

/// Versions, nodes and settings that differ from the newest run's.
fn of_components(comparison: &Comparison) -> Vec<Note> {
    let (past, timeline) = (comparison.past, comparison.run.timeline);
    let is_same = |a: &Text, b: &Text| a == b || a.parse::<Elapsed>().is_ok_and(|a| b.parse() == Ok(a));
    let mut notes = Vec::new();
    for (component, log) in &timeline.components {
        let newest = past.baseline.runs.iter().rev().find_map(|run| run.timeline.components.get(component));
        let Some(usual) = newest else { continue };
        if let Some((now, was)) = log.version.clone().zip(usual.version.clone()).filter(|(now, was)| now != was) {
            notes.push(Note::Version { component: component.clone(), now, was });
        }
        if let Some((now, was)) = past.lacks_nodes(timeline, component) {
            notes.push(Note::Nodes { component: component.clone(), now, was });
        }
        for (name, now) in log.settings.clone() {
            if let Some(was) = usual.settings.get(&name).filter(|was| !is_same(&now, was)) {
                notes.push(Note::Setting { component: component.clone(), name, now, was: was.clone() });
            }
        }
    }
    notes
}

/// Globs and rules that match nothing, which are likely to be mistyped, and rules that came or went.
fn of_scenario(comparison: &Comparison) -> Vec<Note> {
    let (past, timeline) = (comparison.past, comparison.run.timeline);
    let earlier = || past.baseline.runs.iter().map(|run| &*run.timeline);
    let ids = || {
        earlier()
            .chain([timeline])
            .rev()
            .flat_map(Timeline::ids)
            .chain(&timeline.untimed)
            .chain(past.milestones.iter().map(|it| &it.id))
    };
    let mut notes = Vec::new();
    let accepts = timeline.accepts();
    let of_policy = past.policy().written.iter().map(|(key, glob)| (*key, glob));
    let of_labels = accepts.iter().filter(|glob| !glob.matches(SPAN)).map(|glob| ("accept", glob));
    for (key, glob) in of_policy.chain(of_labels).filter(|(_, glob)| !ids().any(|id| glob.matches(id))) {
        let near = near(glob.as_str(), timeline.ids().map(|id| &**id)).map(Text::new);
        notes.push(Note::UnmatchedGlob { key, glob: Text::new(glob.as_str()), near });
    }
    for family in past.scenario.families.iter().filter(|family| !family.built_in) {
        if !ids().any(|id| family.glob.matches(id)) {
            notes.push(Note::UnmatchedRule(family.name.clone()));
        }
    }
    for rule in past.scenario.activities.iter().filter(|rule| !rule.built_in) {
        if !ids().any(|id| rule.glob.matches(id)) {
            notes.push(Note::UnmatchedRule(Text::new(rule.glob.as_str())));
        }
    }
    let is_new = |rule: &&Text| {
        comparison.model.has_a_baseline()
            && earlier().all(|run| !run.rules.is_empty() && !run.rules.contains_key(*rule))
    };
    notes.extend(unless_empty(timeline.rules.keys().filter(is_new).cloned(), Note::NewRules));
    let orphans = past.milestones.iter().filter(|it| it.family.is_none() && !it.is_timed() && !it.control_plane);
    notes.extend(unless_empty(orphans.map(|known| known.id.clone()), Note::NoRule));
    notes
}

fn of_activities(comparison: &Comparison, findings: &[Finding]) -> Vec<Note> {
    let run = &comparison.activities;
    let blamed: HashSet<&Id> = findings.iter().flat_map(|finding| &finding.ids).collect();
    let is_unblamed = |id: &Id| !blamed.contains(id);
    let mut new = run.outermost_new();
    // A downtime has a note of its own.
    new.retain(|it| {
        comparison.model.has_a_baseline() && it.has_ended_well() && it.activity.kind() != ActivityKind::Downtime
    });
    new.sort_by_key(|it| std::cmp::Reverse(it.whole()));
    let new: Vec<_> = new.into_iter().map(|it| it.name.clone()).collect();
    let starting = run.found.iter().flatten().chain(&run.new).filter(|it| it.activity.just_started);
    let starting = starting.map(|it| it.name.clone()).collect();
    let [mut restarted, mut other_source, mut absent]: [Vec<Id>; 3] = Default::default();
    let has_finding_on_absence = findings.iter().any(|finding| !finding.is_about_time());
    for (index, known) in comparison.model.activities.known.iter_enumerated().filter(|(_, known)| known.is_timed()) {
        match &run.found[index] {
            Some(found) if found.has_ended_well() && run.parts(index).is_none() => {
                other_source.push(found.name.clone())
            }
            Some(found) if found.activity.restarts > known.newest.restarts => restarted.push(found.name.clone()),
            None if run.passes_over(known) || run.timeline.is_upgrade() => {}
            None if known.presence == Presence::Optional || !has_finding_on_absence => absent.push(known.id.clone()),
            _ => {}
        }
    }
    let lists: [(_, fn(_) -> _); 5] = [
        (new, Note::NewActivities),
        (restarted, Note::WorkloadRestarted),
        (starting, Note::JustStarted),
        (other_source, Note::OtherSource),
        (absent, Note::Absent),
    ];
    let mut notes = Vec::new();
    for (mut ids, note) in lists {
        ids.retain(is_unblamed);
        if !ids.is_empty() {
            notes.push(note(ids));
        }
    }
    notes
}
