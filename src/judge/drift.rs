//! Fails a run for a usual time that has crept up too far.

use super::comparison::Comparison;
use super::fault::{Fault, Figures};
use super::finding::Finding;
use crate::learn::{Drift, Model, Subject};
use crate::time::Elapsed;

/// A run that is quick again has mended the drift, so it passes and the baseline can follow it down.
/// The span fails only where nothing in it does.
pub fn findings(comparison: &Comparison) -> Vec<Finding> {
    let mut failing: Vec<&Drift> = comparison.model.drifts.iter().collect();
    failing.retain(|drift| drift.fails && time_in_run(comparison, drift.subject) > Some(drift.limit));
    if failing.len() > 1 {
        failing.retain(|drift| drift.subject != Subject::Span);
    }
    failing.into_iter().map(|drift| finding(comparison.model, drift)).collect()
}

fn time_in_run(comparison: &Comparison, subject: Subject) -> Option<Elapsed> {
    let timings = comparison.timings().chain(comparison.timing(Subject::Span));
    timings.filter(|it| it.subject.whole() == subject).map(|it| it.own).reduce(|sum, own| sum + own)
}

pub fn finding(model: &Model, drift: &Drift) -> Finding {
    let (after, subjects) = match (drift.subject, &model.span) {
        (Subject::Step(end), _) => {
            let burst = model.graph.bursts.iter().find(|burst| burst[0] == end).into_iter().flatten();
            (
                model.graph.steps[end].as_ref().map(|step| Subject::Step(step.after)),
                burst.map(|it| Subject::Step(*it)).collect(),
            )
        }
        (Subject::Span, Some(span)) => (Some(span.ends[0]), vec![span.ends[1]]),
        (subject, _) => (None, vec![subject]),
    };
    let fault = Fault::Drift(Figures::new(drift.usual, drift.original, drift.limit));
    let finding = Finding::new(fault, after.map(|it| model.id(it)), subjects.iter().map(|it| model.id(*it)).collect());
    Finding { subjects: if drift.subject == Subject::Span { vec![Subject::Span] } else { subjects }, ..finding }
}
