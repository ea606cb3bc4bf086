//! A run's times beside their limits. Steps and parts are measured in their own ways, and are alike from there on.

use std::collections::HashSet;
use std::ops::Deref;

use super::activities::RunActivities;
use super::fault::Figures;
use super::matched::Matched;
use crate::id::ActivityId;
use crate::learn::{ActivityIndex, Limit, MilestoneIndex, Model, Part, Past, Step, Subject, has_source};
use crate::time::Elapsed;

/// A step, a part of an activity or the span, as it was in one run.
#[derive(Clone, Copy)]
pub struct Timing {
    pub subject: Subject,
    pub begin: Elapsed,
    pub end: Elapsed,
    pub own: Elapsed,
    pub usual: Elapsed,
    pub limit: Limit,
    pub excuse: Option<Excuse>,
}

pub struct SpanTiming {
    pub timing: Timing,
    /// What it began and ended with.
    pub ends: [Subject; 2],
    /// Its time in the baseline's runs.
    pub earlier: Vec<Elapsed>,
    /// How many times as long as usual the middle timing took, if that alone puts the span over its limit.
    pub slow_pace: Option<f64>,
}

/// Every way for a time over its limit to be no finding of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excuse {
    /// Charts changed places, and together took no longer. `reorder.rs` sets it.
    Reordered,
    /// It is as slow as all the others, which is one finding on the span. `excuses.rs` sets it.
    SlowMachine,
    /// It is the span, and what is blamed accounts for its loss. `rows.rs` sets it.
    SlowSteps,
    /// It waited for the activity that is blamed. `rows.rs` and `activity_rows.rs` set it.
    Waited,
    /// The second run of `--confirm` was within the limit. `Finding::excuse` gives it.
    Unconfirmed,
    /// The scenario's `notes` has its kind, or its tolerance for an activity covers the loss. `Finding::excuse` gives
    /// the former, and `excuses.rs` sets the latter.
    Policy,
}

#[derive(Clone, Copy)]
pub struct StepTiming {
    pub timing: Timing,
    /// The milestone that it ends at.
    pub index: MilestoneIndex,
    /// The milestone that it began at in this run.
    pub after: MilestoneIndex,
    /// How long before `after` it ended, if it overtook that.
    pub lead: Elapsed,
    /// It follows another chart than it usually does.
    pub has_moved: bool,
}

impl Timing {
    pub fn lost(&self) -> Elapsed {
        self.own - self.usual
    }

    /// What it may lose.
    pub fn margin(&self) -> Elapsed {
        self.limit.time - self.usual
    }

    pub fn is_over(&self) -> bool {
        self.own > self.limit.time
    }

    pub fn is_late(&self) -> bool {
        self.is_over() && self.excuse.is_none()
    }

    /// Whether it is as far below its usual time as its limit is above.
    pub fn is_much_faster(&self, floor: Elapsed) -> bool {
        (self.usual + floor).over(self.own + floor) > (self.limit.time + floor).over(self.usual + floor)
    }

    pub fn figures(&self) -> Figures {
        Figures::new(self.own, self.usual, self.limit.time)
    }

    pub fn beginning_at(self, begin: Elapsed) -> Self {
        let begin = begin.min(self.end);
        Self { begin, own: self.end - begin, ..self }
    }
}

impl Deref for StepTiming {
    type Target = Timing;
    fn deref(&self) -> &Timing {
        &self.timing
    }
}

pub fn of_step(step: &Step, past: &Past, run: &Matched) -> Option<StepTiming> {
    let (end, (after, start)) = (run.offsets.get(step.end)?, step.start.wait.begin(&run.offsets)?);
    let is_rounded = |index: MilestoneIndex| {
        past.milestones[index].whole_seconds || run.found[index].as_ref().is_some_and(|it| it.milestone.whole_seconds)
    };
    let limit =
        step.limit(&run.offsets, &run.group).widened_for_whole_seconds(is_rounded(after) || is_rounded(step.end));
    let (subject, begin) = (Subject::Step(step.end), start.min(end));
    let timing = Timing { subject, begin, end, own: end - begin, usual: step.usual(), limit, excuse: None };
    Some(StepTiming { timing, index: step.end, after, lead: start - begin, has_moved: false })
}

/// In the order of their subjects. With `others`, each time is the mean of this run's and theirs.
pub fn of_parts(model: &Model, run: &RunActivities, others: &[RunActivities]) -> Vec<Timing> {
    let times = |index: ActivityIndex, part: Part| -> Vec<Elapsed> {
        if others.is_empty() {
            return Vec::new();
        }
        [run].into_iter().chain(others).filter_map(|run| run.parts(index)?.length(part)).collect()
    };
    // Without the log or the objects that show its children, an activity's own time cannot be told.
    let unseen = model.activities.timed().filter(|known| !has_source(run.timeline, known.seen_in()));
    let with_unseen_children: HashSet<&ActivityId> = unseen.filter_map(|known| known.newest.parent.as_ref()).collect();
    let mut timings = Vec::new();
    for (index, known) in model.activities.known.iter_enumerated() {
        let Some(found) = run.parts(index) else { continue };
        for (&part, expected) in &known.parts {
            let Some(length) = found.length(part) else { continue };
            let (group, usual) = (times(index, part), expected.usual());
            let mut own = Elapsed::mean(&group).unwrap_or(length);
            if part == Part::Own && with_unseen_children.contains(&known.newest.id) {
                continue;
            } else if part == Part::Own {
                // A child that is not inside it this time leaves it more time of its own, though it took no longer.
                let usual_in_all =
                    run.found[index].as_ref().and_then(|it| run.usual(it.place)).unwrap_or(known.whole.usual);
                let lost_in_all = Elapsed::mean(&times(index, Part::Whole)).unwrap_or(found.whole()) - usual_in_all;
                own = own.min(usual + lost_in_all.max(Elapsed::ZERO));
            }
            let limit = expected.limit(if group.len() > 1 { group } else { Vec::new() });
            let limit = limit.widened_for_whole_seconds(found.whole_seconds || known.newest_times.whole_seconds);
            let (begin, end) = found.interval(part);
            timings.push(Timing { subject: Subject::Part(index, part), begin, end, own, usual, limit, excuse: None });
        }
    }
    timings
}
