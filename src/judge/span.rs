//! The span: many small slowdowns together, and a slow machine.

use super::activities::RunActivities;
use super::comparison::Comparison;
use super::fault::{Fault, Figures, SlowSpan};
use super::finding::Finding;
use super::symptoms;
use super::timing::{Excuse, SpanTiming, Timing};
use crate::learn::{Basis, Limit, Offsets, Span, Subject};
use crate::time::Elapsed;

/// `others` are the activities of the rest of a group.
pub fn measure(span: &Span, comparison: &Comparison, others: &[RunActivities]) -> Option<SpanTiming> {
    let (run, usual) = (&comparison.run, span.expected.usual());
    let group: Vec<(&Offsets, &RunActivities)> =
        run.group.iter().zip([&comparison.activities].into_iter().chain(others)).collect();
    let (begin, end) = span.interval(&run.offsets, comparison.activities.extent())?;
    let intervals = group.iter().filter_map(|(offsets, activities)| span.interval(offsets, activities.extent()));
    let lengths: Vec<Elapsed> = intervals.map(|(begin, end)| end - begin).collect();
    let own = Elapsed::mean(&lengths).unwrap_or(end - begin);

    // What a tolerance lets one timing lose does not count against the span.
    let tolerated = inside(comparison).filter(|it| it.limit.basis == Basis::Tolerance && !it.is_over());
    let tolerated: Elapsed = tolerated.map(|it| it.lost().max(Elapsed::ZERO)).sum();
    let widened = |limit: Limit| Limit { time: limit.time + tolerated, ..limit };
    let slow_pace = span.pace.as_ref().and_then(|pace| {
        let paces = group
            .iter()
            .filter_map(|(offsets, activities)| pace.of(|subject| time_in(comparison, offsets, activities, subject)));
        let limit = widened(pace.expected.limit(paces.map(|times| usual.times(times)).collect()));
        let times = pace.of(|subject| Some(comparison.timing(subject)?.own))?;
        // What is late even at that pace has a cause of its own, and says nothing of the machine.
        let outliers = inside(comparison).filter(|it| it.own > it.limit.time.times(times));
        let of_their_own: Elapsed = outliers.map(|it| it.own - it.usual.times(times)).sum();
        (usual.times(times).min(own - of_their_own) > limit.time).then_some((times, limit))
    });
    let limit = widened(span.expected.limit(lengths));
    let limit = slow_pace.map(|(_, by_pace)| by_pace).filter(|by_pace| by_pace.time < limit.time).unwrap_or(limit);
    let ends = match (span.ends, span.milestones(&run.offsets)) {
        ([first, Subject::Step(_)], Some([_, last])) => [first, Subject::Step(last)],
        (ends, _) => ends,
    };
    Some(SpanTiming {
        timing: Timing { subject: Subject::Span, begin, end, own, usual, limit, excuse: None },
        ends,
        earlier: span.expected.times.current.clone(),
        slow_pace: slow_pace.map(|(times, _)| times),
    })
}

/// A time in one run of a group.
fn time_in(
    comparison: &Comparison,
    offsets: &Offsets,
    activities: &RunActivities,
    subject: Subject,
) -> Option<Elapsed> {
    match subject {
        Subject::Step(end) => comparison.graph.steps[end].as_ref()?.start.wait.own_time(end, offsets),
        Subject::Part(index, part) => activities.parts(index)?.length(part),
        Subject::Span => None,
    }
}

/// The parts, and one step for each burst of the deploy.
fn inside<'a>(comparison: &'a Comparison) -> impl Iterator<Item = &'a Timing> {
    let steps = comparison.leading().filter(|(step, _)| comparison.past.milestones[step.index].is_deploy());
    steps.map(|(step, _)| &step.timing).chain(&comparison.parts)
}

/// The span is a finding if the machine was slow, or if it is over its limit by more than the `slow` findings lost.
pub fn slow_span(comparison: &Comparison, slow: &[Finding]) -> Option<Finding> {
    let SpanTiming { timing: span, ends: [first, last], slow_pace, .. } = comparison.span.as_ref()?;
    let delays = slow.iter().filter_map(|finding| finding.delay).filter(|delay| delay.end > span.begin);
    let blamed: Elapsed = delays.map(|delay| delay.lost).sum();
    if slow_pace.is_none() && span.own - blamed <= span.limit.time {
        return None;
    }
    let unblamed = inside(comparison).filter(|it| !it.is_late() && it.limit.basis != Basis::Tolerance);
    // An activity says more than the step that it lies in.
    let rank = |it: &Timing| (it.subject.activity().is_some(), it.lost().over(it.margin()));
    let worst = unblamed.max_by(|a, b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
    let start_of = |it: &Timing| Some(comparison.run.name(comparison.steps[it.subject.step()?]?.after));
    let mut ids = vec![comparison.name(worst.map_or(*last, |it| it.subject)), comparison.name(*last)];
    ids.dedup();
    let slow = SlowSpan {
        last: comparison.name(*last),
        figures: Figures { lost: span.lost() - blamed, ..span.figures() },
        pace: *slow_pace,
        worst: worst.map(|it| (start_of(it), comparison.name(it.subject), it.lost())),
        symptoms: symptoms::unusual(comparison, |offsets| offsets.get(first.step()?).zip(offsets.get(last.step()?))),
    };
    let slowed = comparison.timings().filter(|it| it.excuse == Some(Excuse::SlowMachine)).map(|it| it.subject);
    Some(Finding {
        subjects: slowed.collect(),
        ..Finding::new(Fault::SlowSpan(slow), Some(comparison.name(*first)), ids)
    })
}
