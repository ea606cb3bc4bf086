//! Changes of structure: milestones that are missing, and processes that restarted.

use std::collections::BTreeMap;

use super::doubt::{self, Doubt};
use super::history::{CLEAR_GAP, Expectation, History};
use super::subject::Subject;
use super::{Finding, Kind, Scope};
use crate::id::{Glob, MilestoneId};
use crate::scenario;
use crate::text::{count, some_of};
use crate::timeline::{Component, Milestone};

/// Whether anything follows a milestone is asked of this many of its log's last.
const LAST_FEW: usize = 8;

pub fn missing(history: &History, subject: &Subject, doubts: &[Option<Doubt>]) -> Vec<Finding> {
    let entries = &history.entries;
    let is_missing = |&index: &usize| {
        entries[index].expectation == Expectation::Required && subject.found[index].is_none() && doubts[index].is_none()
    };
    let firm: Vec<usize> =
        (0..entries.len()).filter(|&it| subject.at[it].is_some() && entries[it].random_wait.is_none()).collect();
    let is_followed = |index: usize| {
        let kin = firm
            .iter()
            .rev()
            .filter(|&&other| entries[index].component.is_none_or(|it| entries[other].component == Some(it)));
        kin.take(LAST_FEW).any(|&other| other > index && history.is_before(index, other))
    };
    let before = |index: usize| {
        firm[..firm.partition_point(|&it| entries[it].usual + CLEAR_GAP <= entries[index].usual)].last().copied()
    };
    let (gaps, tail): (Vec<usize>, Vec<usize>) =
        (0..entries.len()).filter(is_missing).partition(|&index| is_followed(index));
    let mut groups: BTreeMap<Option<usize>, Vec<usize>> = BTreeMap::new();
    gaps.into_iter().for_each(|index| groups.entry(before(index)).or_default().push(index));
    let names = |indices: &[usize]| indices.iter().map(|&index| entries[index].id.clone()).collect::<Vec<_>>();
    let absent = |after: Option<usize>, indices: &[usize]| {
        let (after, milestones) = (after.map(|after| subject.name(history, after)), names(indices));
        let place = after.as_ref().map(|after| format!(", which usually comes after {after}")).unwrap_or_default();
        let message = format!("{}{place}", some_of(&milestones, 3));
        Finding::new(Kind::Missing, Scope::Step, after, milestones, message)
    };
    let mut findings: Vec<Finding> = groups.iter().map(|(after, indices)| absent(*after, indices)).collect();
    if let Some(&next) = tail.first() {
        findings.push(stop(history, subject, next, names(&tail)).unwrap_or_else(|| absent(before(next), &tail)));
    }
    findings.extend(never_seen(history, subject));
    findings
}

/// The log just stops: says after what, and whether the next milestone was due yet.
fn stop(history: &History, subject: &Subject, next: usize, milestones: Vec<MilestoneId>) -> Option<Finding> {
    let entries = &history.entries;
    let is_kin = |&index: &usize| entries[next].component.is_none_or(|it| entries[index].component == Some(it));
    let last = (0..entries.len())
        .filter(|&index| subject.at[index].is_some())
        .filter(is_kin)
        .max_by_key(|&it| subject.at[it])?;
    let wait = Some(entries[next].usual - entries[last].usual).filter(|wait| *wait >= CLEAR_GAP)?;
    let after = subject.name(history, last);
    let message = format!("the log stops after {after}: {} never came", count(milestones.len(), "milestone"));
    let usual = format!("next was {}, usually {wait} later", entries[next].id);
    let log = entries[next].component.and_then(|name| subject.timeline.components.get(name));
    let reached = subject.at[last]?;
    let due = match log.map(|log| (log.last - reached).max(Default::default())) {
        Some(_) if log.is_some_and(|log| log.exit.is_some()) => vec![usual],
        Some(more) if more < wait => vec![
            format!("{usual}; the log ends {more} later, so that was not due yet"),
            "either the deploy stopped there, or the logs were collected too early".to_owned(),
        ],
        Some(more) => vec![format!("{usual}; the log goes on for {more}, so that was overdue")],
        None => vec![usual],
    };
    let source = subject.milestone(last).and_then(|milestone| milestone.source.clone());
    Some(Finding { details: due, source, ..Finding::new(Kind::Missing, Scope::Step, Some(after), milestones, message) })
}

/// What policy demands, though neither the baseline nor the run has it.
fn never_seen(history: &History, subject: &Subject) -> Vec<Finding> {
    let policy = history.policy();
    let has_rule = |glob: &&Glob| history.scenario.families.iter().any(|family| &*family.name == glob.as_str());
    let with_deadline = policy.deadlines.iter().map(|(glob, _)| glob).filter(has_rule).filter(|glob| glob.is_exact());
    let demanded: BTreeMap<&str, _> =
        policy.required.iter().chain(with_deadline).map(|glob| (glob.as_str(), glob)).collect();
    let finding = |(id, glob): (&str, &Glob)| {
        let mut names = history.entries.iter().map(|entry| &entry.id).chain(subject.new.iter().map(|new| &new.id));
        let is_met = names.any(|name| glob.matches(name)) || subject.timeline.milestone(id).is_some();
        let family = history.scenario.family(id).filter(|_| !is_met && !policy.is_optional(id))?;
        let milestones = vec![MilestoneId::new(id)];
        Some(match doubt::unlogged(history, subject.timeline, id, Some(family), false) {
            Some(doubt) => doubt.finding(milestones),
            None => Finding::new(
                Kind::Missing,
                Scope::Policy,
                None,
                milestones,
                format!("{id}, which the scenario demands"),
            ),
        })
    };
    demanded.into_iter().filter_map(finding).collect()
}

pub fn restarted(history: &History, subject: &Subject) -> Vec<Finding> {
    let watched = history.scenario.components.iter().filter(|component| component.must_stay_up);
    watched.filter_map(|component| restart(history, subject, component)).collect()
}

fn restart(history: &History, subject: &Subject, component: &scenario::Component) -> Option<Finding> {
    let name = &component.name;
    let log = subject.timeline.components.get(name)?;
    let speaking =
        history.baseline.runs.iter().filter(|run| run.accepted.as_ref().is_none_or(|it| it.restarts.contains(name)));
    let usual: Vec<&Component> = speaking.filter_map(|run| run.timeline.components.get(name)).collect();
    let most = usual.iter().map(|log| log.restarts.len()).max().unwrap_or(0);
    let (offset, source, message) = match (log.restarts.get(most), &log.exit) {
        (Some(restart), _) => {
            let node = restart.source.as_ref().and_then(|source| source.node.as_ref());
            let node = node.map(|node| format!(" on {node}")).unwrap_or_default();
            let usually = if most == 0 { "never".to_owned() } else { format!("at most {}", count(most, "time")) };
            let times = count(log.restarts.len(), "time");
            (
                restart.offset,
                &restart.source,
                format!("{name} restarted {times}{node} (usually {usually}), at {}", restart.offset),
            )
        }
        (None, Some(exit)) if usual.iter().all(|log| log.exit.is_none()) => {
            (exit.offset, &exit.source, format!("{name} exited on a fatal error at {}", exit.offset))
        }
        _ => return None,
    };
    let is_before = |it: &&Milestone| it.offset < offset && !history.scenario.is_total(&it.id);
    let after = subject.timeline.milestones.iter().rfind(is_before).map(|milestone| milestone.id.clone());
    let message = after.as_ref().map_or(message.clone(), |after| format!("{message}, after {after}"));
    let fatal = log
        .last_fatal()
        .map_or("it logged no fatal line, so it may have been killed".into(), |it| format!("last fatal line: {it}"));
    let milestones = vec![component.started.clone().unwrap_or_else(|| MilestoneId::new(name))];
    let finding = Finding::new(Kind::Restarted, Scope::Process, after, milestones, message);
    Some(Finding { details: vec![fatal], source: source.clone(), component: Some(name.clone()), ..finding })
}
