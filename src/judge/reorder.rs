//! Charts that are installed in turn may change places, and each wait then ends at another milestone.
//!
//! Nothing says whether a wait belongs to the chart before it or after it, so the steps that moved are judged together.

use super::timing::{Excuse, StepTiming, Timing};
use crate::learn::{ByMilestone, Graph, Limit, MilestoneIndex, Past};
use crate::stats::combined;
use crate::time::Elapsed;
use crate::tuning::BURST;

type Steps = ByMilestone<Option<StepTiming>>;

pub fn excuse_moves(graph: &Graph, past: &Past, steps: &mut Steps) {
    let is_deploy = |burst: &&Vec<MilestoneIndex>| past.milestones[burst[0]].is_deploy();
    let (bursts, leading): (Vec<_>, Vec<StepTiming>) =
        graph.bursts.iter().filter(is_deploy).filter_map(|burst| Some((burst, steps[burst[0]]?))).unzip();
    let may_move =
        |step: &StepTiming| graph.steps[step.index].as_ref().is_some_and(|it| it.is_in_turn && !it.is_stated);
    for stretch in disturbed(&leading) {
        let (bursts, leading) = (&bursts[stretch.clone()], &leading[stretch]);
        // A slow parallel branch disturbs the order too, but then nothing overtakes what it waits for.
        if !leading.iter().all(may_move) || leading.iter().all(|step| step.lead < BURST) {
            continue;
        }
        let moved = moved(leading);
        let together: Elapsed = moved.iter().map(|(_, step)| step.lost()).sum();
        let margin = Elapsed::from_secs_f64(combined(moved.iter().map(|(_, step)| step.margin().as_secs_f64())));
        let late_now = moved.iter().filter(|(_, step)| step.is_over()).count();
        let late_before = moved.iter().filter(|(place, _)| leading[*place].is_over()).count();
        // If they lost time together, the new order is believed only if it puts the loss on one step and not on several.
        if together > margin && !(late_now == 1 && late_before > 1) {
            continue;
        }
        for (place, first) in moved {
            for &index in bursts[place] {
                let Some(step) = &mut steps[index] else { continue };
                // The rest of a burst goes with its first, unless it came long after.
                let behind = step.end - first.end;
                if behind <= first.margin() {
                    let excuse = (together <= margin).then_some(Excuse::Reordered);
                    let limit = Limit { time: first.limit.time + behind.max(Elapsed::ZERO), ..first.limit };
                    let Timing { subject, end, .. } = step.timing;
                    let timing = Timing { subject, end, limit, excuse, ..first.timing }.beginning_at(first.begin);
                    *step = StepTiming { timing, index, lead: step.lead, ..first };
                }
            }
        }
    }
}

/// The stretches of the usual order that the run has in another order, each with the step after it.
fn disturbed(steps: &[StepTiming]) -> Vec<std::ops::Range<usize>> {
    let mut earliest_from: Vec<Elapsed> = steps.iter().map(|step| step.end).collect();
    for place in (1..steps.len()).rev() {
        earliest_from[place - 1] = earliest_from[place - 1].min(earliest_from[place]);
    }
    let mut stretches: Vec<std::ops::Range<usize>> = Vec::new();
    let mut latest = None;
    for place in 1..steps.len() {
        latest = latest.max(Some(steps[place - 1].end));
        if latest >= Some(earliest_from[place] + BURST) {
            let end = (place + 2).min(steps.len());
            match stretches.last_mut() {
                Some(stretch) if stretch.end >= place => stretch.end = end,
                _ => stretches.push(place - 1..end),
            }
        }
    }
    stretches
}

/// The steps that follow another than they usually do, by their usual place, and timed from what they now follow.
fn moved(usual_order: &[StepTiming]) -> Vec<(usize, StepTiming)> {
    let mut places: Vec<usize> = (0..usual_order.len()).collect();
    places.sort_by_key(|place| usual_order[*place].end);
    let mut previous = (usual_order[0].after, usual_order[0].begin);
    let mut all = Vec::new();
    for place in places {
        let step = &usual_order[place];
        let has_moved = (step.begin + step.lead - previous.1).abs() >= BURST;
        all.push((place, StepTiming { timing: step.beginning_at(previous.1), after: previous.0, has_moved, ..*step }));
        previous = (step.index, step.end);
    }
    all.retain(|(_, step)| step.has_moved);
    all
}
