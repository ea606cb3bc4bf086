//! A moving window follows a slow drift, so each step is also held against the time that it began with.

use std::collections::BTreeMap;

use super::bound::STEP_NOISE;
use super::model::{Model, Step};
use super::{Figures, Finding, Kind, Scope, arrow};
use crate::baseline::Original;
use crate::id::MilestoneId;

/// A drift is a usual time that grew by this many times the uncertainty of the original one,
const SURE: f64 = 3.5;
/// and by between these factors: less is no news, and more would let a noisy step double unseen.
const GROWTH: (f64, f64) = (1.3, 1.6);

pub fn usual_times(model: &Model) -> BTreeMap<MilestoneId, Original> {
    let id = |index: usize| &model.history.entries[index].id;
    // A burst has no fixed order, so it goes by the least of its ids.
    let mut names = vec![None; model.steps.len()];
    for burst in &model.bursts {
        let least = burst.iter().map(|&index| id(index)).min();
        burst.iter().for_each(|&index| names[index] = least);
    }
    let time = |step: &Step| {
        let after = names[model.usual_start(step)]?.clone();
        Some((id(step.index).clone(), Original { after, usual: step.usual, runs: step.spread.count }))
    };
    model.steps.iter().flatten().filter_map(time).collect()
}

pub fn findings(model: &Model) -> Vec<Finding> {
    let (history, now) = (model.history, usual_times(model));
    let finding = |burst: &Vec<usize>| {
        let (step, entry) = (model.steps[burst[0]].as_ref()?, &history.entries[burst[0]]);
        let begins = &now.get(&entry.id)?.after;
        let &Original { usual: original, runs, .. } =
            history.baseline.originals.get(&entry.id).filter(|original| original.after == *begins)?;
        let uncertainty =
            step.spread.noise(STEP_NOISE) * (1.0 / runs.max(1) as f64 + 1.0 / step.spread.count as f64).sqrt();
        let growth = (SURE * uncertainty).exp().clamp(GROWTH.0, GROWTH.1);
        // What is under the floor never fails, but a short step that doubles is worth a note.
        let least = history.floor_of(burst[0]).times(if history.policy().drift_fails { 1.0 } else { 0.5 });
        let limit = original.times(growth).max(original + least) + entry.random_wait.unwrap_or_default();
        if step.usual <= limit || (!model.has_stable_order && entry.is_deploy()) {
            return None;
        }
        let after = history.entries[model.usual_start(step)].id.clone();
        let milestones: Vec<_> = burst.iter().map(|&index| history.entries[index].id.clone()).collect();
        let message =
            format!("{} has drifted: it is usually {} now, and was {original}", arrow(&after, &milestones), step.usual);
        let figures = Some(Figures { own: step.usual, usual: original, limit, lost: step.usual - original });
        Some(Finding {
            figures,
            steps: burst.clone(),
            ..Finding::new(Kind::Slower, Scope::Drift, Some(after), milestones, message)
        })
    };
    model.bursts.iter().filter_map(finding).collect()
}
