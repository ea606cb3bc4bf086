//! Fails a run for a usual time that has crept up too far.

use super::{Comparison, Finding};
use crate::learn::Drift;
use crate::time::Elapsed;

/// A run that is quick again has mended the drift, so it passes and the baseline can follow it down.
pub fn findings(comparison: &Comparison) -> Vec<Finding> {
    let drifts = comparison.model.drifts.iter();
    let failing = drifts.filter(|drift| drift.fails && time_in_run(comparison, drift) > Some(drift.limit));
    failing.map(Finding::of_drift).collect()
}

fn time_in_run(comparison: &Comparison, drift: &Drift) -> Option<Elapsed> {
    let id = &drift.milestones[0];
    if drift.after.is_some() {
        return Some(comparison.steps[*comparison.history.index.get(id)?].as_ref()?.own());
    }
    let index = comparison.activities.model.index.get(id)?;
    let parts = comparison.activities.measured.iter().filter(|part| part.index == *index);
    parts.map(|part| part.own).reduce(|sum, own| sum + own)
}
