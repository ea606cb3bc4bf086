//! The one budget of false alarms. Fifty timings at 1% each would fail four healthy runs in ten, so they share it.

use crate::baseline::Baseline;
use crate::tuning::{MOST_FOR_ONE_SORT, SPAN_SHARE};

/// Each is a share of healthy runs. With `span` counted twice, they never add up to more than the policy allows.
#[derive(Clone, Copy)]
pub struct Budget {
    /// For all the steps together.
    pub steps: f64,
    /// For all the parts of activities together.
    pub parts: f64,
    /// For the span, and as much again for the pace. A sum of parts, which stands in for them where deploys differ, has it too.
    pub span: f64,
}

impl Budget {
    pub fn new(false_alarms: f64, baseline: &Baseline) -> Self {
        let has_activities = baseline.runs.iter().any(|run| !run.timeline.activities.is_empty());
        // Where there are activities, the steps mostly time the same waits again, so they get what is left.
        let steps = if has_activities { 1.0 - 2.0 * SPAN_SHARE - MOST_FOR_ONE_SORT } else { MOST_FOR_ONE_SORT };
        Self { steps: false_alarms * steps, parts: false_alarms * MOST_FOR_ONE_SORT, span: false_alarms * SPAN_SHARE }
    }
}
