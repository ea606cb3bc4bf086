//! Asks a second run about a finding. A rare long wait seldom comes twice in one place, and a slowdown does.

use super::activities::whole;
use super::steps::Measured;
use super::{Comparison, Confirmation, Excuse, Fault, Finding, demands, span};

/// None if the finding is not about time.
pub fn ask(finding: &Finding, first: &Comparison, second: &Comparison) -> Option<Confirmation> {
    if !finding.is_about_time() {
        return None;
    }
    let (is_over, is_measured) = match finding.fault {
        Fault::SlowSpan(_) => {
            let of_activities = whole::figures(&second.activities);
            let is_over = span::measure(second).is_some_and(|span| span.is_over())
                || of_activities.is_some_and(|it| it.own > it.limit);
            (is_over, span::measure(first).map_or(of_activities.is_some(), |span| has_ends(second, &span)))
        }
        Fault::SlowActivity(ref slow) if slow.late_step.is_none() => {
            // Not those that waited for it, which may have waited for something else in the second run.
            let is_blamed = |index| {
                finding.path().iter().any(|link| link.id == first.activities.name(index))
                    || index == finding.activities[0]
            };
            let late = || first.activities.measured.iter().filter(|it| it.is_late() && is_blamed(it.index));
            let again = second
                .activities
                .measured
                .iter()
                .filter(|it| late().any(|late| (late.index, late.part) == (it.index, it.part)));
            (again.clone().any(|part| part.is_over()), again.count() > 0)
        }
        Fault::AddedActivity(_) => {
            let key = first.activities.new.iter().find(|it| it.name == finding.milestones[0]).map(|it| &it.key);
            let again = second.activities.new_to_the_deploy(second.history);
            (again.iter().any(|it| Some(&it.key) == key), whole::figures(&second.activities).is_some())
        }
        Fault::Deadline { .. } | Fault::SpanDeadline(_) | Fault::ActivityDeadline(_) => {
            let is_same = |other: &Finding| match (&finding.fault, &other.fault) {
                (Fault::Deadline { .. }, Fault::Deadline { .. })
                | (Fault::ActivityDeadline(_), Fault::ActivityDeadline(_)) => {
                    other.milestones.iter().any(|id| finding.milestones.contains(id))
                }
                faults => matches!(faults, (Fault::SpanDeadline(_), Fault::SpanDeadline(_))),
            };
            let has_activities =
                first.activities.measured.iter().all(|it| second.activities.comparable(it.index).is_some());
            let is_measured = has_activities && first.measured().all(|step| has_ends(second, step));
            (demands::missed_deadlines(second).iter().any(is_same), is_measured)
        }
        _ => {
            let is_slow = |step: &Measured| step.is_over() && step.excuse != Some(Excuse::Reordered);
            let is_over = finding.steps.iter().any(|index| second.steps[*index].as_ref().is_some_and(is_slow));
            (is_over, first.steps[*finding.steps.first()?].as_ref().is_some_and(|step| has_ends(second, step)))
        }
    };
    let name = second.run.timeline.name.clone();
    if !second.run.timeline.is_read_in_full() {
        return Some(Confirmation::Unmeasured(name));
    }
    Some(match (is_over, is_measured) {
        (true, _) => Confirmation::Confirmed(name),
        (false, true) => Confirmation::Refuted(name),
        (false, false) => Confirmation::Unmeasured(name),
    })
}

fn has_ends(comparison: &Comparison, step: &Measured) -> bool {
    comparison.run.offsets.between(step.after, step.index).is_some()
}
