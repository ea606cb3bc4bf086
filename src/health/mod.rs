//! Says what is broken, and why. It needs no baseline.
//!
//! `assess` goes through the graph of objects, with a file for each sort of thing, and gives a timeline its troubles.
//! `activities` adds those that only logs show, `chains` groups them by their causes, and `failure` adds the processes.

mod activities;
mod assess;
mod calls;
mod chains;
mod changes;
mod concern;
mod context;
mod deploy;
mod downtime;
mod evidence;
mod failure;
mod probes;
mod prospect;
mod release;
mod resource;
mod service;
mod setbacks;
mod workload;

pub use activities::troubles;
pub use assess::{Assessed, assess};
pub use chains::chains;
pub use changes::put_first;
pub use concern::{Concern, StuckPod};
pub use deploy::{Deploy, Window};
pub use evidence::reasons;
pub use release::Attempt;

use crate::id::Id;
use crate::scenario::{Component, DEPLOY_STARTED, Role, Scenario};
use crate::time::Elapsed;
use crate::timeline::{Problem, Symptom, Timeline};

/// A kubelet starts its static pods within seconds; the stalls that people reported took 20 to 60 s.
const LATE_START: Elapsed = Elapsed::seconds(20);
/// A busy but healthy machine stalls for a few seconds.
const LONG_STALL: Elapsed = Elapsed::seconds(5);
/// Every zone west of UTC is an hour or more behind it, less what the deploy itself takes.
const LIKE_A_ZONE: Elapsed = Elapsed::seconds(45 * 60);

/// Empty for a healthy deploy.
pub fn diagnose(timeline: &Timeline, scenario: &Scenario) -> Vec<Problem> {
    let (mut problems, mut for_good) = (Vec::new(), Vec::new());
    for component in &scenario.components {
        let Some(failure) = failure::of_process(timeline, component) else { continue };
        if let Some(problem) = cut_short(timeline, scenario, component) {
            problems.push(problem);
        } else if !has_recovered(timeline, component) {
            for_good.push(failure);
        } else if component.must_stay_up && !component.may_restart {
            problems.push(Problem::Restarted(failure));
        }
    }
    // Where one process is all the components, they all die of the same line.
    problems
        .dedup_by(|a, b| a.failures().first().zip(b.failures().first()).is_some_and(|(a, b)| a.has_fatal_line_of(b)));
    problems.splice(..0, failure::by_root_cause(timeline, scenario, for_good).into_iter().map(Problem::Failed));
    problems.extend(symptoms(timeline, scenario));
    problems.extend(scenario.components.iter().filter_map(|component| late_start(timeline, component)));
    problems.extend(other_zone(timeline, scenario));
    for (name, log) in &timeline.components {
        problems.extend(log.clock_step.clone().map(|step| Problem::ClockStepped { component: name.clone(), step }));
    }
    problems
}

/// A crash loop is over once a start has lived twice as long as the one before.
fn has_recovered(timeline: &Timeline, component: &Component) -> bool {
    let Some(log) = timeline.components.get(&component.name) else { return true };
    let is_looping = match (&log.restarts[..], log.life) {
        ([_, .., last], Some(life)) => last.fatal.is_some() && log.last - last.offset < life.times(2.0),
        _ => false,
    };
    log.exit.is_none() && log.stuck.is_none() && !is_looping
}

fn cut_short(timeline: &Timeline, scenario: &Scenario, component: &Component) -> Option<Problem> {
    let log = timeline.components.get(&component.name).filter(|log| log.exit.is_none())?;
    let milestone = log.stuck.as_ref().filter(|it| timeline.milestone(&it.milestone).is_none())?.milestone.clone();
    let went_on = |user: &&Component| {
        user.needs.contains(&component.name) && user.reaches.iter().any(|it| timeline.offset(&it.id) > Some(log.last))
    };
    let user = scenario.components.iter().filter(went_on).min_by_key(|user| user.needs.len())?.name.clone();
    Some(Problem::CutShort { component: component.name.clone(), milestone, user })
}

fn symptoms(timeline: &Timeline, scenario: &Scenario) -> Vec<Problem> {
    let stands_out = |symptom: &Symptom| {
        let mut roles = scenario.rules.iter().map(|rule| &rule.role);
        let is_rare =
            roles.any(|role| matches!(role, Role::Symptom { name, stands_out: true, .. } if *name == symptom.name));
        // Common ones overlap, so only the rare ones are added up.
        let count = if is_rare { symptom.count } else { 1 };
        symptom.worst.map_or(is_rare, |worst| worst.times(count.into()) >= LONG_STALL)
    };
    timeline.symptom_totals().into_iter().filter(stands_out).map(Problem::Symptom).collect()
}

/// Such a delay shows only against the log of what starts it, or the deploy's own start.
fn late_start(timeline: &Timeline, component: &Component) -> Option<Problem> {
    let started = timeline.offset(component.started.as_ref()?)?;
    [component.starts_after.clone()?, Id::new(DEPLOY_STARTED)].into_iter().find_map(|since| {
        let delay = started - timeline.offset(&since)?;
        (delay >= LATE_START).then(|| Problem::LateStart { component: component.name.clone(), delay, since })
    })
}

/// A script that logs in local time seems to have run hours before the cluster.
fn other_zone(timeline: &Timeline, scenario: &Scenario) -> Option<Problem> {
    let starts = || scenario.components.iter().filter(|it| it.static_pod).filter_map(|it| it.started.as_ref());
    let first = timeline.milestones.iter().position(|it| starts().any(|start| *start == it.id))?;
    let [.., early, started] = &timeline.milestones[..=first] else { return None };
    let (gap, path) = (started.offset - early.offset, early.source.as_ref()?.path.clone());
    (gap >= LIKE_A_ZONE && &*early.id != DEPLOY_STARTED).then(|| Problem::OtherZone {
        early: early.id.clone(),
        gap,
        started: started.id.clone(),
        path,
    })
}
