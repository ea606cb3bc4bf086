//! Asks a second run about a finding. A rare long wait seldom comes twice in one place, and a slowdown does.

use super::comparison::Comparison;
use super::fault::Fault;
use super::finding::{Confirmation, Finding, Kind, Scope};
use super::timing::Excuse;
use super::{demands, together};
use crate::learn::Subject;

/// None if the finding is not about time.
pub fn ask(finding: &Finding, first: &Comparison, second: &Comparison) -> Option<Confirmation> {
    if !finding.is_about_time() {
        return None;
    }
    let name = second.run.timeline.name.clone();
    Some(match is_slow_again(finding, first, second) {
        Some(true) => Confirmation::Confirmed(name),
        Some(false) => Confirmation::Refuted(name),
        None => Confirmation::Unmeasured(name),
    })
}

/// None if the second run cannot say.
fn is_slow_again(finding: &Finding, first: &Comparison, second: &Comparison) -> Option<bool> {
    // A run that broke may have skipped the slow part, or be slow for that very reason.
    let has_broken =
        |it: &Finding| it.stops_short || (matches!(it.kind(), Kind::Failed | Kind::Restarted) && !it.is_allowed());
    if !second.run.timeline.is_read_in_full()
        || second
            .broken_or_gone
            .iter()
            .any(|it| has_broken(it) || (it.failed().is_some() && it.kind() == Kind::Missing))
    {
        return None;
    }
    let is_measured = |subject: Subject| match subject {
        // With one of its ends gone, it is another step.
        Subject::Step(end) => {
            first.steps[end].is_some_and(|step| second.run.offsets.between(step.after, end).is_some())
        }
        _ => second.timing(subject).is_some(),
    };
    let has_every_time = || first.timings().all(|it| is_measured(it.subject) || may_be_cached(first, it.subject));
    let (is_slow, can_tell) = match &finding.fault {
        Fault::SlowSpan(_) => (second.timing(Subject::Span)?.is_over(), has_every_time()),
        Fault::AddedActivity(_) => {
            let again = second.activities.new_to_the_deploy();
            let is_there = again.iter().any(|it| finding.ids.iter().any(|id| id.is_alike(&it.name)));
            (is_there, second.activities.has_every_source())
        }
        Fault::SlowActivity(slow) if slow.together.is_some() => {
            let service = together::service(first, first.timing(finding.subjects[0])?)?;
            let mut again: Vec<_> = second.parts.iter().collect();
            again.retain(|it| together::service(second, it) == Some(service));
            let is_slow = again.iter().any(|it| it.is_over()) || !together::slow_pools(second, &again).is_empty();
            let measured = finding.subjects.iter().filter(|subject| is_measured(**subject)).count();
            (is_slow, 2 * measured > finding.subjects.len())
        }
        Fault::Deadline(missed) => {
            let is_same = |other: &Finding| {
                matches!(other.fault, Fault::Deadline(it) if it.of == missed.of)
                    && (finding.subjects.contains(&Subject::Span)
                        || other.ids.iter().any(|id| finding.ids.iter().any(|own| own.is_alike(id))))
            };
            let has_it = |id| second.run.timeline.ids().any(|other| other.is_alike(id));
            (demands::missed_deadlines(second).iter().any(is_same), has_every_time() && has_it(&finding.ids[0]))
        }
        _ => {
            let late = own_subjects(finding, first);
            let is_slow = |subject: &Subject| {
                second.timing(*subject).is_some_and(|it| it.is_over() && it.excuse != Some(Excuse::Reordered))
            };
            (late.iter().any(is_slow), is_measured(*late.first()?))
        }
    };
    (is_slow || can_tell).then_some(is_slow)
}

fn may_be_cached(comparison: &Comparison, subject: Subject) -> bool {
    subject.activity().is_some_and(|index| comparison.model.activities.known[index].newest.kind().is_a_download)
}

/// The late timings of what is blamed. Those that only waited for it may have waited for something else in the second run.
fn own_subjects(finding: &Finding, first: &Comparison) -> Vec<Subject> {
    let blames_a_late_part = finding.scope() == Scope::Activity
        && finding.subjects.first().and_then(|it| first.timing(*it)).is_some_and(|it| it.is_late());
    let is_its_own = |(place, subject): &(usize, &Subject)| match subject {
        Subject::Step(_) => !blames_a_late_part,
        _ => blames_a_late_part && (*place == 0 || finding.path().iter().any(|link| *link.id == first.name(**subject))),
    };
    finding.subjects.iter().enumerate().filter(is_its_own).map(|(_, subject)| *subject).collect()
}
