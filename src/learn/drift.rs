//! A moving window follows a slow drift, so each step is also held against the time that it began with.

use std::collections::BTreeMap;

use super::activities::{Activities, KnownActivity};
use super::graph::Graph;
use super::history::History;
use super::index::{ByMilestone, MilestoneIndex};
use super::limit::{Distribution, Expected};
use crate::baseline::Original;
use crate::id::MilestoneId;
use crate::scenario::DriftPolicy;
use crate::time::Elapsed;
use crate::tuning::{DRIFT_GROWTH, DRIFT_SURE, DRIFT_THAT_FAILS};

/// A step or an activity whose usual time has grown.
#[derive(Clone, Debug)]
pub struct Drift {
    /// None for an activity.
    pub after: Option<MilestoneId>,
    pub milestones: Vec<MilestoneId>,
    pub usual: Elapsed,
    pub original: Elapsed,
    /// Above this it is a note.
    pub limit: Elapsed,
    /// It has grown so far that a run fails, unless that run is quick again.
    pub fails: bool,
}

/// Each step as it is now, for a later drift to be held against.
pub fn usual_times(history: &History, graph: &Graph, activities: &Activities) -> BTreeMap<MilestoneId, Original> {
    // A burst has no fixed order, so it goes by the least of its ids.
    let mut names: ByMilestone<MilestoneIndex> = graph.steps.keys().collect();
    for burst in &graph.bursts {
        let least = burst.iter().min_by_key(|index| &history.milestones[**index].id).unwrap_or(&burst[0]);
        burst.iter().for_each(|index| names[*index] = *least);
    }
    let mut originals = BTreeMap::new();
    for step in graph.steps.iter().flatten() {
        let times = &step.start.expected.times;
        let original = Original { after: history.id(names[step.after]), usual: times.usual, runs: times.current.len() };
        originals.insert(history.id(step.end), original);
    }
    for (known, usual) in activities.known.iter().filter_map(|it| Some((it, own_time(it)?))) {
        // An activity begins at itself.
        if usual >= activities.floor.times(0.5) || history.baseline.originals.contains_key(&known.id) {
            originals
                .insert(known.id.clone(), Original { after: known.id.clone(), usual, runs: known.whole.current.len() });
        }
    }
    originals
}

fn own_time(activity: &KnownActivity) -> Option<Elapsed> {
    activity.parts.values().map(Expected::usual).reduce(|sum, part| sum + part)
}

/// The most that a usual time may grow to.
fn limit(original: &Original, times: &Distribution, floor: Elapsed, history: &History) -> Elapsed {
    let uncertainty = times.noise() * (1.0 / original.runs.max(1) as f64 + 1.0 / times.current.len() as f64).sqrt();
    let growth = (DRIFT_SURE * uncertainty).exp().clamp(DRIFT_GROWTH.0, DRIFT_GROWTH.1);
    // What is under the floor never fails, but a short step that doubles is worth a note.
    let least = floor.times(if history.policy().drift == Some(DriftPolicy::Fail) { 1.0 } else { 0.5 });
    original.usual.times(growth).max(original.usual + least)
}

fn fails(original: Elapsed, usual: Elapsed, floor: Elapsed, history: &History) -> bool {
    match history.policy().drift {
        Some(policy) => policy == DriftPolicy::Fail,
        None => usual >= original.times(DRIFT_THAT_FAILS) && usual - original >= floor.max(history.stall),
    }
}

pub fn drifts(history: &History, graph: &Graph, activities: &Activities) -> Vec<Drift> {
    let now = usual_times(history, graph, activities);
    let mut drifts = Vec::new();
    for (step, burst) in graph.leading_steps() {
        let (known, times) = (&history.milestones[step.end], &step.start.expected.times);
        let Some(original) = history.baseline.originals.get(&known.id) else { continue };
        let limit = limit(original, times, history.floor_of(step.end), history) + known.random_wait.unwrap_or_default();
        if times.usual > limit && original.after == now[&known.id].after {
            drifts.push(Drift {
                after: Some(history.id(step.after)),
                milestones: burst.iter().map(|index| history.id(*index)).collect(),
                usual: times.usual,
                original: original.usual,
                limit,
                fails: fails(original.usual, times.usual, history.floor_of(step.end), history),
            });
        }
    }
    for known in &activities.known {
        let Some((usual, original)) = own_time(known).zip(history.baseline.originals.get(&known.id)) else { continue };
        let limit =
            limit(original, &known.whole, activities.floor, history) + known.newest.probe_period.unwrap_or_default();
        if usual > limit {
            drifts.push(Drift {
                after: None,
                milestones: vec![known.id.clone()],
                usual,
                original: original.usual,
                limit,
                fails: fails(original.usual, usual, activities.floor, history),
            });
        }
    }
    drifts
}

/// The deploy's usual time at first and now, if it has drifted as a whole: by as much as one step must, or in several places.
pub fn of_whole(history: &History, graph: &Graph, activities: &Activities, drifts: &[Drift]) -> Option<[Elapsed; 2]> {
    let usual_times = usual_times(history, graph, activities);
    let (mut at, mut of_steps) = (graph.span.as_ref().map(|span| span.to), Elapsed::ZERO);
    let now = at.map(|last| history.usual_offset(last)).max(activities.extent.as_ref().map(Expected::usual))?;
    // Back along the path to the last milestone, since what runs side by side does not add up.
    while let Some(step) = at.and_then(|at| graph.steps[at].as_ref()).filter(|step| step.after < step.end) {
        let id = &history.milestones[step.end].id;
        if let Some(original) = history.baseline.originals.get(id).filter(|it| it.after == usual_times[id].after) {
            of_steps = of_steps + step.usual() - original.usual;
        }
        at = Some(step.after);
    }
    let of_activities = drifts.iter().filter(|it| it.after.is_none()).map(|it| it.usual - it.original).sum();
    let growth = if graph.span.is_some() && of_steps > history.floor { of_steps } else { of_activities };
    let then = now - growth.min(now.times(0.9));
    let is_far = now > then.times(DRIFT_GROWTH.0) && drifts.len() != 1;
    (now - then > history.floor && (is_far || drifts.len() > 2)).then_some([then, now])
}
