//! What died or got stuck in a run, in the order of cause and effect.

use std::collections::HashSet;

use super::activities::troubles;
use super::chains::chains;
use crate::scenario::{self, Scenario};
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::{
    Component, Failed, FailedProgram, Failure, ProcessFailure, Quote, Source, Standing, Timeline, Tree,
};

/// None if the component never restarted, exited or got stuck.
pub(super) fn of_process(timeline: &Timeline, component: &scenario::Component) -> Option<Failure> {
    let log = timeline.components.get(&component.name)?;
    let last_restart = log.restarts.last().map(|it| &it.source);
    let source = log.exit.as_ref().map(|it| &it.source).or(log.stuck.as_ref().map(|it| &it.source)).or(last_restart)?;
    let node = if log.nodes > 1 { source.as_ref().and_then(|source| source.node.clone()) } else { None };
    let is_there = |source: &Option<Source>| node.is_none() || source.as_ref().is_some_and(|it| it.node == node);
    // Of a component that may restart, only the starts that ended badly count.
    let restarts =
        log.restarts.iter().filter(|it| is_there(&it.source) && (it.fatal.is_some() || !component.may_restart));
    let restarts: Vec<_> = restarts.collect();
    let first_death = restarts.first().map(|it| it.fatal.as_ref().map_or(it.offset, |fatal| fatal.offset));
    let times = [first_death, log.exit.as_ref().map(|it| it.offset), log.stuck.as_ref().map(|it| it.offset)];
    let stuck = log.stuck.as_ref().and_then(|stuck| {
        let goal = component.reaches.iter().find(|goal| goal.id == stuck.milestone)?;
        Some((goal.id.clone(), goal.otherwise.clone(), stuck.waited))
    });
    let fatal = if log.stuck.is_some() { log.exit.as_ref() } else { log.last_fatal() };
    // The component's first line may be another node's.
    let began = match (first_death, log.life) {
        (Some(death), Some(life)) if node.is_some() => death - life,
        _ => log.first,
    };
    let has_seen_restarts = restarts.first().is_some_and(|first| first.offset > log.first);
    let process = ProcessFailure {
        component: component.name.clone(),
        since: times.into_iter().flatten().min()?,
        restarts: restarts.len(),
        restarted_within: if has_seen_restarts { restarts.last().map(|it| it.offset - began) } else { None },
        life: log.life,
        has_exited: log.exit.is_some(),
        stuck,
        symptoms: symptoms_while_stuck(timeline, &component.name, log),
        source: source.clone(),
        node,
    };
    let evidence = fatal.map(Quote::from).into_iter().chain(log.evidence.clone()).collect();
    Some(Failure { what: Failed::Process(process), evidence })
}

fn symptoms_while_stuck(timeline: &Timeline, name: &Text, log: &Component) -> Vec<(Text, usize)> {
    let mut counts: Vec<(Text, usize)> = Vec::new();
    let Some(stuck) = &log.stuck else { return counts };
    for symptom in
        timeline.symptoms.iter().filter(|it| it.component.as_ref() == Some(name) && it.offset >= stuck.offset)
    {
        match counts.iter_mut().find(|(known, _)| *known == symptom.name) {
            Some((_, count)) => *count += symptom.count as usize,
            None => counts.push((symptom.name.clone(), symptom.count as usize)),
        }
    }
    counts
}

/// In each list the first is the likeliest cause of the rest. `processes` are those that never recovered.
pub(super) fn by_root_cause(timeline: &Timeline, scenario: &Scenario, processes: Vec<Failure>) -> Vec<Vec<Failure>> {
    let program = |failed: &FailedProgram| {
        let name = failed.name.clone();
        let what = if scenario.components.iter().any(|it| it.name == name) {
            Failed::NoStart { name }
        } else {
            Failed::Installer { name, during: failed.during.clone() }
        };
        Failure { what, evidence: failed.evidence.clone() }
    };
    let (mut failures, installers): (Vec<Failure>, Vec<Failure>) =
        timeline.failed_programs.iter().map(program).partition(|it| matches!(it.what, Failed::NoStart { .. }));
    failures.extend(by_cause(timeline, scenario, processes));

    let troubles = troubles(timeline, &Tree::of(&timeline.activities));
    let mut chains =
        chains(&Vec::from_iter(&troubles), |it| it.standing == Standing::Broken).into_iter().map(Failure::from);
    // Anything may follow from a control plane that is down.
    let followers = if failures.is_empty() { 1 } else { usize::MAX };
    failures.extend(chains.by_ref().take(followers));
    failures.extend(installers);
    [failures].into_iter().filter(|it| !it.is_empty()).chain(chains.map(|it| vec![it])).collect()
}

/// By time, but one that is stuck comes after what it needs.
fn by_cause(timeline: &Timeline, scenario: &Scenario, mut failures: Vec<Failure>) -> Vec<Failure> {
    let processes: Vec<ProcessFailure> = failures.iter().filter_map(Failure::process).cloned().collect();
    failures.sort_by_cached_key(|failure| {
        let process = failure.process()?;
        let needs = &scenario.components.iter().find(|it| it.name == process.component)?.needs;
        let needed = processes.iter().filter(|it| process.stuck.is_some() && needs.contains(&it.component));
        let since = needed.map(|it| it.since).fold(process.since, Elapsed::max);
        Some((since, needs.len(), timeline.components.get(&process.component)?.first))
    });
    // Where one process is all the components, they all die of the same line.
    let mut lines = HashSet::new();
    failures.retain(|it| it.fatal_line().is_none_or(|(path, line)| lines.insert((path.clone(), line))));
    failures
}
