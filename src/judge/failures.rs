//! Makes one finding of a failure and all that followed from it, with the evidence that the timeline has.

use std::collections::HashSet;

use super::fault::{Fault, MissingData};
use super::finding::{Allowance, Finding, Kind};
use crate::id::{ActivityId, Id};
use crate::learn::{Model, Past, is_usually_broken};
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::{Failed, Failure, Problem, Timeline};

pub fn join(model: &Model, timeline: &Timeline, findings: &mut Vec<Finding>) {
    for problem in &timeline.problems {
        if let Problem::Restarted(failure) = problem
            && let Some(finding) = findings.iter_mut().find(|finding| is_about(finding, failure))
        {
            finding.failures.push(failure.clone());
        }
    }
    let mut chain = chain(&model.past, timeline, findings).into_iter();
    let Some(mut first) = chain.next() else { return };
    let since = match &first.failures[0].what {
        Failed::Chain(it) => Some(usual_start(model, &first.ids[0]).unwrap_or(it.root.start).min(it.root.start)),
        Failed::Process(process) => Some(process.since),
        _ => None,
    };
    // What was due later was never reached. That goes for a log too, whose program was never started.
    let followed = |it: &mut Finding| match it.fault {
        Fault::LogStops { .. } => true,
        Fault::Failed(_) => it.kind() == Kind::Inconclusive,
        Fault::Missing { .. }
        | Fault::MissingActivities { .. }
        | Fault::MissingData(MissingData::AbsentLog { .. } | MissingData::AbsentSource { .. }) => {
            it.stops_short || usual_start(model, &it.ids[0]).is_some_and(|due| Some(due) >= since)
        }
        _ => false,
    };
    for follower in chain.chain(findings.extract_if(.., followed)) {
        if follower.program().is_none() {
            first.ids.extend(follower.ids);
        }
        first.stops_short = true;
        first.failures.extend(follower.failures);
        first.subjects.extend(follower.subjects);
    }
    let mut named = HashSet::new();
    first.ids.retain(|id| named.insert(id.clone()));
    findings.insert(0, first);
}

fn usual_start(model: &Model, id: &Id) -> Option<Elapsed> {
    let of_activity = || Some(model.activities.known[*model.activities.index.get(id)?].usual_start);
    model.past.index.get(id).map(|index| model.past.usual_offset(*index)).or_else(of_activity)
}

/// Takes out of `findings` those about the run's failures, in the order of cause and effect. Each has its failure.
fn chain(past: &Past, timeline: &Timeline, findings: &mut Vec<Finding>) -> Vec<Finding> {
    let failures = timeline.problems.first().filter(|_| timeline.has_failed()).map_or(&[][..], Problem::failures);
    let mut chain: Vec<Finding> = Vec::new();
    for failure in failures.iter().filter(|it| it.chain().is_none()) {
        let known = findings.iter().position(|finding| is_about(finding, failure)).map(|place| findings.remove(place));
        let Some(mut finding) = known.or_else(|| new_finding(failure, past, findings)) else { continue };
        finding.failures.push(failure.clone());
        if let Some(program) = finding.program() {
            let waiver = past.policy().waiver([&**program, &finding.ids[0]]);
            finding.allowance = waiver.map(|waiver| Allowance::of_waiver(waiver, timeline));
        }
        chain.push(finding);
    }
    // A broken activity comes after the components, and before the installers that gave up on it.
    let installers = chain.partition_point(|it| !matches!(it.failed(), Some(Failed::Installer { .. })));
    // Anything may follow from a component. Among themselves they have causes of their own.
    let mut followers = if installers > 0 { usize::MAX } else { 1 };
    let follows = |it: &mut Finding| {
        let follows = it.chain().is_some() && it.kind() == Kind::Failed && !it.is_allowed() && followers > 0;
        followers -= usize::from(follows);
        follows
    };
    chain.splice(installers..installers, findings.extract_if(.., follows).collect::<Vec<_>>());
    // What policy lets pass must not take the rest with it.
    for finding in &mut chain {
        finding.allow_by(past.policy(), &[]);
    }
    findings.extend(chain.extract_if(.., |finding| finding.is_allowed()));
    chain
}

fn is_about(finding: &Finding, failure: &Failure) -> bool {
    let Failed::Process(process) = &failure.what else { return false };
    match &finding.fault {
        Fault::Process(fault) => fault.component == process.component,
        Fault::Missing { .. } | Fault::LogStops { .. } => {
            process.stuck.as_ref().is_some_and(|(milestone, ..)| finding.ids[0] == *milestone)
        }
        _ => false,
    }
}

pub(super) fn is_usual(past: &Past, program: &Text, has_it: impl Fn(&Timeline) -> bool) -> bool {
    let runs = past.baseline.runs.iter().map(|run| has_it(&run.timeline));
    is_usually_broken(past.baseline, runs, |accepted| accepted.restarts.contains(program))
}

/// For a failure that nothing which the baseline expects has shown. None if the baseline's runs have it too.
fn new_finding(failure: &Failure, past: &Past, findings: &[Finding]) -> Option<Finding> {
    let component = |name: &Text| past.scenario.components.iter().find(|it| it.name == *name && it.must_stay_up);
    let ids = match &failure.what {
        Failed::Chain(_) => return None,
        Failed::Installer { name, during } => {
            // A baseline of format 2 does not say where it failed.
            let is_there = |earlier: &Option<ActivityId>| {
                earlier.as_deref().zip(during.as_deref()).is_none_or(|(earlier, now): (&Id, &Id)| earlier.is_alike(now))
            };
            let has_it =
                |earlier: &Timeline| earlier.failed_programs.iter().any(|it| it.name == *name && is_there(&it.during));
            let is_ignored = during.as_ref().is_some_and(|it| past.policy().name(it).is_none());
            if is_ignored || is_usual(past, name, has_it) {
                return None;
            }
            during.iter().map(|it| it.to_id()).chain([Id::new(name)]).collect()
        }
        Failed::NoStart { name } => {
            if is_usual(past, name, |earlier| earlier.failed_programs.iter().any(|it| it.name == *name)) {
                return None;
            }
            vec![component(name)?.started.clone().unwrap_or_else(|| Id::new(name))]
        }
        Failed::Process(process) => {
            let (name, (milestone, ..)) = (&process.component, process.stuck.as_ref()?);
            // Its absence proves nothing if healthy runs lack it, but a log that says it is still waiting does.
            let says_it_waits = component(name)?.reaches.iter().any(|goal| goal.id == *milestone && goal.has_waiting);
            let lacks_it =
                |earlier: &Timeline| earlier.components.contains_key(name) && earlier.milestone(milestone).is_none();
            let may_lack_it =
                past.policy().is_optional(milestone) || past.baseline.runs.iter().any(|run| lacks_it(&run.timeline));
            let is_unknown = findings.iter().any(|it| it.kind() == Kind::Inconclusive && it.ids.contains(milestone));
            let is_excused = past.policy().name(milestone).is_none()
                || is_usual(past, name, |earlier| earlier.components.get(name).is_some_and(|log| log.stuck.is_some()));
            if is_unknown || is_excused || (may_lack_it && !says_it_waits) {
                return None;
            }
            vec![milestone.clone()]
        }
    };
    let quoted = failure.evidence.first().and_then(|quote| quote.source.clone());
    let source = quoted.or(failure.process().and_then(|process| process.source.clone()));
    Some(Finding { source, ..Finding::new(Fault::Failed(Vec::new()), None, ids) })
}
