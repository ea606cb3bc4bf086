//! A moving window follows a slow drift, so each time is also held against the one that it began with.

use std::collections::BTreeMap;

use super::Model;
use super::index::{ByMilestone, MilestoneIndex, Subject};
use super::limit::{Distribution, Expected};
use super::parts::Part;
use crate::baseline::Original;
use crate::id::Id;
use crate::scenario::DriftPolicy;
use crate::time::Elapsed;
use crate::tuning::{DRIFT_THAT_FAILS, LEAST_SLOWDOWN};

/// A step, an activity or the span whose usual time has grown.
#[derive(Clone, Debug)]
pub struct Drift {
    pub subject: Subject,
    pub usual: Elapsed,
    pub original: Elapsed,
    /// Above this it is a note.
    pub limit: Elapsed,
    /// It has grown so far that a run fails, unless that run is quick again.
    pub fails: bool,
}

/// A time that may drift.
struct Watched {
    subject: Subject,
    now: Original,
    floor: Elapsed,
    /// What a random wait or a probe's period may add at any time.
    jitter: Elapsed,
}

fn watched(model: &Model) -> Vec<Watched> {
    let Model { past, graph, activities, .. } = model;
    let now = |after: Id, usual, times: &Distribution| Original { after, usual, runs: times.current.len() };
    // A burst has no fixed order, so it goes by the least of its ids.
    let mut names: ByMilestone<MilestoneIndex> = graph.steps.keys().collect();
    for burst in &graph.bursts {
        let least = burst.iter().min_by_key(|index| &past.milestones[**index].id).unwrap_or(&burst[0]);
        for index in burst.iter() {
            names[*index] = *least;
        }
    }
    let mut all = Vec::new();
    for step in graph.steps.iter().flatten() {
        let (times, known) = (&step.start.expected.times, &past.milestones[step.end]);
        let (floor, jitter) = (past.floor_of(step.end), known.random_wait.unwrap_or_default());
        let now = now(past.id(names[step.after]), times.usual, times);
        all.push(Watched { subject: Subject::Step(step.end), now, floor, jitter });
    }
    for (index, known) in activities.known.iter_enumerated().filter(|(_, known)| !known.parts.is_empty()) {
        let (usual, floor) = (known.parts.values().map(Expected::usual).sum(), activities.floor);
        if usual >= floor.times(0.5) || past.baseline.originals.contains_key(&known.id) {
            // An install begins at itself. An upgrade begins elsewhere, so it is not held against an install's time.
            let after = if known.newest_times.is_upgrade { Id::new("upgrade") } else { known.id.clone() };
            let (now, jitter) = (now(after, usual, &known.whole), known.newest.probe_period.unwrap_or_default());
            all.push(Watched { subject: Subject::Part(index, Part::Whole), now, floor, jitter });
        }
    }
    if let Some(span) = &model.span {
        // It goes by what it ends with, so that something new at its end is no drift.
        let (subject, times) = (Subject::Span, &span.expected.times);
        let now = now(model.id(span.ends[1]), times.usual, times);
        all.push(Watched { subject, now, floor: past.floor, jitter: Elapsed::ZERO });
    }
    all
}

/// Each time as it is now, for a later drift to be held against.
pub fn usual_times(model: &Model) -> BTreeMap<Id, Original> {
    watched(model).into_iter().map(|it| (model.id(it.subject), it.now)).collect()
}

pub fn drifts(model: &Model, originals: &BTreeMap<Id, Original>) -> Vec<Drift> {
    let (past, policy) = (&model.past, model.past.policy().drift);
    let mut drifts = Vec::new();
    for Watched { subject, now, floor, jitter } in watched(model) {
        let Some(original) = originals.get(&model.id(subject)).filter(|it| it.after == now.after) else {
            continue;
        };
        // What is under the floor never fails, but a short step that doubles is worth a note.
        let least = floor.times(if policy == Some(DriftPolicy::Fail) { 1.0 } else { 0.5 });
        let (usual, original) = (now.usual, original.usual);
        let limit = original.times(1.0 + LEAST_SLOWDOWN).max(original + least) + jitter;
        let has_doubled = usual >= original.times(DRIFT_THAT_FAILS) && usual - original >= floor.max(past.stall);
        let leads_its_burst =
            || subject.step().is_none_or(|end| model.graph.bursts.iter().any(|burst| burst[0] == end));
        if usual > limit && leads_its_burst() {
            let fails = policy.map_or(has_doubled, |policy| policy == DriftPolicy::Fail);
            drifts.push(Drift { subject, usual, original, limit, fails });
        }
    }
    drifts
}
