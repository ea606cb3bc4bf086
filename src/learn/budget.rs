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
    /// For the span, and as much again for the pace.
    pub span: f64,
}

impl Budget {
    pub fn new(false_alarms: f64, baseline: &Baseline) -> Self {
        let runs = || baseline.runs.iter().map(|run| &run.timeline);
        let has_both = runs().any(|run| run.milestones.len() > 1) && runs().any(|run| !run.activities.is_empty());
        let rest = 1.0 - 2.0 * SPAN_SHARE;
        let each = false_alarms * MOST_FOR_ONE_SORT.min(if has_both { rest / 2.0 } else { rest });
        Self { steps: each, parts: each, span: false_alarms * SPAN_SHARE }
    }
}
