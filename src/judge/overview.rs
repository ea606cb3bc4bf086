//! What a baseline would catch, with no run to judge.

use super::drift;
use super::finding::Finding;
use super::rows::StepRow;
use crate::id::Id;
use crate::learn::{Expected, Limit, Model, Part, Subject};
use crate::time::Elapsed;

pub struct Overview {
    pub steps: Vec<StepRow>,
    pub span: Option<StepRow>,
    pub floor: Elapsed,
    /// In the order of their usual starts.
    pub parts: Vec<PartLimit>,
    pub activity_floor: Elapsed,
    /// Milestones that only some runs have.
    pub occasional: Vec<Id>,
    pub drifts: Vec<Finding>,
}

/// One part of an activity.
pub struct PartLimit {
    pub id: Id,
    pub part: Part,
    pub usual: Elapsed,
    pub limit: Limit,
}

impl Overview {
    pub fn of(model: &Model) -> Self {
        let past = &model.past;
        let offset = |subject: Subject| subject.step().map(|index| past.usual_offset(index)).unwrap_or_default();
        let row = |after: Subject, ends: &[Subject], expected: &Expected, limit: Limit| StepRow {
            after: model.id(after),
            milestones: ends.iter().map(|end| model.id(*end)).collect(),
            begin: offset(after),
            own: expected.usual(),
            usual: expected.usual(),
            usual_end: offset(ends[0]),
            earlier: expected.times.current.clone(),
            limit,
            control_plane: ends[0].step().is_some_and(|end| past.milestones[end].control_plane),
            blamed: false,
            excuse: None,
            is_faster: false,
            within_random_wait: false,
        };
        let steps = model.graph.leading_steps().filter(|(step, _)| step.after != step.end);
        let steps = steps.map(|(step, burst)| {
            let ends: Vec<Subject> = burst.iter().map(|end| Subject::Step(*end)).collect();
            let whole_seconds = [step.after, step.end].iter().any(|index| past.milestones[*index].whole_seconds);
            row(
                Subject::Step(step.after),
                &ends,
                &step.start.expected,
                step.limit(&past.usual, &[]).widened_for_whole_seconds(whole_seconds),
            )
        });
        let span = model.span.as_ref();
        let mut parts = Vec::new();
        for known in &model.activities.known {
            for (&part, expected) in &known.parts {
                let limit = expected.limit(Vec::new()).widened_for_whole_seconds(known.newest_times.whole_seconds);
                parts.push(PartLimit { id: known.id.clone(), part, usual: expected.usual(), limit });
            }
        }
        Self {
            parts,
            activity_floor: model.activities.floor,
            steps: steps.collect(),
            span: span.map(|span| row(span.ends[0], &span.ends[1..], &span.expected, span.expected.limit(Vec::new()))),
            floor: past.floor.max(past.stall),
            occasional: past.milestones.iter().filter(|it| !it.is_timed()).map(|it| it.id.clone()).collect(),
            drifts: model.drifts.iter().map(|it| drift::finding(model, it)).collect(),
        }
    }
}
