//! Processes that restarted, exited or never got ready, more often than the baseline's did.

use super::failures::is_usual;
use super::fault::{Fate, Fault, ProcessFault};
use super::finding::{Allowance, Finding};
use crate::baseline::Member;
use crate::id::Id;
use crate::learn::Past;
use crate::scenario;
use crate::text::Text;
use crate::timeline::{Component, Fatal, Timeline};

pub fn failed(past: &Past, timeline: &Timeline) -> Vec<Finding> {
    let watched = past.scenario.components.iter().filter(|component| component.must_stay_up);
    watched.filter_map(|component| failure(past, timeline, component)).collect()
}

fn failure(past: &Past, timeline: &Timeline, component: &scenario::Component) -> Option<Finding> {
    let name = &component.name;
    let log = timeline.components.get(name)?;
    let runs =
        past.baseline.runs.iter().filter(|run| run.accepted.as_ref().is_none_or(|it| it.restarts.contains(name)));
    // An accepted run allows the errors that it died of, and no others.
    let speaks_for_it = |run: &&Member| {
        run.accepted.is_none()
            || run.timeline.components.get(name).is_some_and(|earlier| has_the_same_errors(earlier, log))
    };
    let usual: Vec<&Component> =
        runs.filter(speaks_for_it).filter_map(|run| run.timeline.components.get(name)).collect();
    let most = |count: fn(&Component) -> usize| usual.iter().map(|log| count(log)).max().unwrap_or(0);
    let usual_most = most(|log| log.restarts.len());

    let exited_alike =
        |run: &Timeline| run.components.get(name).is_some_and(|it| it.exit.is_some() && has_the_same_errors(it, log));

    let restart = if component.may_restart { None } else { log.restarts.get(usual_most) };
    let (fate, offset, source, blamed) = if let Some(restart) = restart {
        (Fate::Restarted { times: log.restarts.len(), usual_most }, restart.offset, &restart.source, &component.started)
    } else if let Some(exit) = &log.exit
        && !is_usual(past, name, exited_alike)
    {
        (Fate::Exited, exit.offset, &exit.source, &component.started)
    } else {
        let start = log.never_ready.get(most(|log| log.never_ready.len()))?;
        (
            Fate::NeverReady { nodes: log.never_ready.len(), of: log.nodes },
            start.offset,
            &start.source,
            &component.ready,
        )
    };
    let before = timeline.milestones.iter().rfind(|it| it.offset < offset && !past.scenario.is_total(&it.id));
    let fault =
        ProcessFault { component: name.clone(), fate, offset, has_exited: log.exit.is_some(), slowed: Vec::new() };
    let blamed = blamed.clone().unwrap_or_else(|| Id::new(name));
    let finding = Finding::new(Fault::Process(fault), before.map(|it| it.id.clone()), vec![blamed]);
    let allowance = past.policy().waiver([&**name]).map(|waiver| Allowance::of_waiver(waiver, timeline));
    Some(Finding { source: source.clone(), allowance, ..finding })
}

fn has_the_same_errors(earlier: &Component, now: &Component) -> bool {
    let errors = |log: &Component| -> Vec<Text> {
        let before_restarts = log.restarts.iter().filter_map(|restart| restart.fatal.as_ref());
        before_restarts.chain(&log.exit).filter_map(Fatal::fingerprint).collect()
    };
    let known = errors(earlier);
    // A baseline of format 1 does not say what they were.
    known.is_empty() || errors(now).iter().all(|error| known.contains(error))
}

/// What a process restarted in is slow because of that, which makes them one finding. False if none did.
pub fn take_slowed(findings: &mut [Finding], slow: &Finding, timeline: &Timeline) -> bool {
    let Some(delay) = slow.delay.filter(|_| !matches!(slow.fault, Fault::AddedActivity(_))) else { return false };
    let interval = delay.begin..=delay.end;
    for finding in findings {
        if let Fault::Process(fault) = &mut finding.fault
            && let Some(log) = timeline.components.get(&fault.component)
            && log.restarts.iter().any(|restart| interval.contains(&restart.offset))
        {
            fault.slowed.extend(slow.slow_step().cloned());
            finding.subjects.extend(&slow.subjects);
            return true;
        }
    }
    false
}
