//! Milestones that the run should have, and whose logs could have shown them.

use std::collections::{BTreeMap, HashSet};

use super::fault::{Fault, MissingData};
use super::finding::Finding;
use super::matched::Matched;
use crate::learn::{ByMilestone, MilestoneIndex, Past, Presence};
use crate::time::Elapsed;
use crate::tuning::BURST;

/// Whether anything follows a milestone is asked of this many of its log's last, to keep the search linear.
const LAST_FEW: usize = 8;

/// One finding for each gap in the run, and one for what is missing at its end.
pub fn missing(past: &Past, run: &Matched, causes: &ByMilestone<Option<MissingData>>) -> Vec<Finding> {
    let known = &past.milestones;
    let is_missing = |index: &MilestoneIndex| {
        known[*index].presence == Presence::Required
            && known[*index].is_due_in(run.timeline)
            && run.found[*index].is_none()
            && causes[*index].is_none()
    };
    let steady: Vec<_> = known.keys().filter(|it| run.offsets.has(*it) && known[*it].random_wait.is_none()).collect();
    let is_followed = |index: &MilestoneIndex| {
        let same_log = steady.iter().rev().filter(|other| is_in_log_of(past, *index, **other));
        same_log.take(LAST_FEW).any(|other| other > index && past.is_always_before(*index, *other))
    };
    let before = |index: MilestoneIndex| {
        let count = steady.partition_point(|it| past.usual_offset(*it) + BURST <= past.usual_offset(index));
        steady[..count].last().copied()
    };
    let (inside, tail): (Vec<_>, Vec<_>) = known.keys().filter(is_missing).partition(is_followed);
    let mut gaps: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for index in inside {
        gaps.entry(before(index)).or_default().push(index);
    }
    let mut findings: Vec<Finding> = gaps.iter().map(|(after, indices)| gap(run, *after, indices)).collect();
    if let Some(&next) = tail.first() {
        let as_gap = gap(run, before(next), &tail);
        let is_replaced = matches!(&as_gap.fault, Fault::Missing { replaced_by } if replaced_by.len() >= tail.len());
        let finding = if is_replaced { as_gap } else { log_stops(past, run, &tail).unwrap_or(as_gap) };
        findings.push(Finding { stops_short: !is_replaced && !is_one_chart(past, &tail), ..finding });
    }
    findings
}

/// A chart's milestones come together, or its CRDs come first and then its Services, under the same name.
fn is_one_chart(past: &Past, milestones: &[MilestoneIndex]) -> bool {
    let is_together =
        |a: &MilestoneIndex, b: &MilestoneIndex| past.usual_offset(*b) - past.usual_offset(*a) < past.floor.max(BURST);
    let kind_and_name = |burst: &[MilestoneIndex]| {
        let mut words = past.milestones[burst[0]].id.split([':', '/', '.']);
        (words.next(), words.next())
    };
    let bursts: Vec<_> = milestones.chunk_by(is_together).map(kind_and_name).collect();
    let is_of_the_deploy = milestones.iter().all(|index| !past.milestones[*index].control_plane);
    is_of_the_deploy
        && match bursts[..] {
            [(first_kind, first_name), (kind, name)] => first_kind != kind && first_name == name,
            _ => bursts.len() == 1,
        }
}

fn is_in_log_of(past: &Past, index: MilestoneIndex, other: MilestoneIndex) -> bool {
    past.milestones[index].component.is_none_or(|name| past.milestones[other].component == Some(name))
}

fn gap(run: &Matched, after: Option<MilestoneIndex>, indices: &[MilestoneIndex]) -> Finding {
    let milestones = run.names(indices);
    let stems: HashSet<&str> = milestones.iter().filter_map(|id| id.stem()).collect();
    let new = run.new_milestones().filter(|new| new.id.stem().is_some_and(|stem| stems.contains(stem)));
    let replaced_by = new.map(|new| new.id.clone()).collect();
    Finding::new(Fault::Missing { replaced_by }, after.map(|after| run.name(after)), milestones)
}

fn log_stops(past: &Past, run: &Matched, tail: &[MilestoneIndex]) -> Option<Finding> {
    let next = tail[0];
    let (last, reached) = run.offsets.in_order().rfind(|(index, _)| is_in_log_of(past, next, *index))?;
    let usual_wait = past.usual.between(last, next).filter(|wait| *wait >= BURST)?;
    let log = past.milestones[next].component.and_then(|name| run.timeline.components.get(name));
    let silence = log.filter(|log| log.exit.is_none()).map(|log| (log.last - reached).max(Elapsed::ZERO));
    let finding = Finding::new(Fault::LogStops { usual_wait, silence }, Some(run.name(last)), run.names(tail));
    Some(Finding { source: run.source(last), ..finding })
}
