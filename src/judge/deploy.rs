//! The time of the deploy as a whole, for a report and for a deadline.

use super::comparison::Comparison;
use crate::id::Id;
use crate::learn::{MilestoneIndex, Part, Periods, Presence, RunIndex, Subject};
use crate::time::{Elapsed, extent};
use crate::timeline::WindowSource;

/// From a run's first milestone or activity to its last, with what is new and without what tests made afterwards.
#[derive(Clone, Debug)]
pub struct WholeDeploy {
    pub own: Elapsed,
    /// None with no baseline.
    pub usual: Option<Elapsed>,
    /// The offset at which it began.
    pub begin: Elapsed,
    /// What came after the last thing that the baseline times.
    pub new_at_end: Vec<Id>,
    /// The run lacks what usually comes last. With nothing to compare it with, it failed.
    pub is_partial: bool,
    /// If not, it took at least this long, and no time line can be drawn.
    pub has_every_start: bool,
    pub window: Option<WindowSource>,
    /// How many workloads it did not change.
    pub left_alone: usize,
}

impl WholeDeploy {
    pub(super) fn of(comparison: &Comparison) -> Self {
        let (past, run, activities) = (comparison.past, &comparison.run, &comparison.activities);
        let offset = |index| run.offsets.get(index).or(run.found[index].as_ref().map(|it| it.milestone.offset));
        let milestones = timed_milestones(comparison).filter_map(offset).map(|at| (at, at));
        let (first, known_end) = extent(milestones.chain(activities.extent())).unwrap_or_default();

        let mut new: Vec<(&Id, (Elapsed, Elapsed))> = Vec::new();
        let extra = run.extra.iter().filter(|extra| !past.is_made_by_tests(extra.offset, &run.offsets));
        new.extend(extra.map(|extra| (&extra.id, (extra.offset, extra.offset))));
        let is_comparable = comparison.model.has_a_baseline() && activities.is_the_usual_deploy();
        let new_activities =
            if is_comparable { activities.new_to_the_deploy() } else { activities.new.iter().collect() };
        new.extend(
            new_activities
                .iter()
                .map(|it| (&it.name, (it.activity.start, it.activity.end.unwrap_or(it.activity.start)))),
        );

        let known = (first.min(Elapsed::ZERO), known_end);
        let (begin, end) = extent(new.iter().map(|(_, interval)| *interval).chain([known])).unwrap_or(known);
        let at_end = new.iter().filter(|(_, (_, end))| is_comparable && *end > known_end);
        Self {
            own: end - begin,
            usual: usual(comparison).filter(|_| is_comparable),
            window: run.timeline.window,
            has_every_start: run.timeline.has_every_start(),
            left_alone: run.timeline.untimed.iter().filter(|id| id.starts_with("workload:")).count(),
            begin,
            new_at_end: at_end.map(|(id, _)| (*id).clone()).collect(),
            is_partial: match is_comparable {
                true => usually_last(comparison).is_some_and(|last| !comparison.has(last)),
                false => run.timeline.has_failed(),
            },
        }
    }

    pub fn end(&self) -> Elapsed {
        self.begin + self.own
    }
}

fn timed_milestones(comparison: &Comparison) -> impl Iterator<Item = MilestoneIndex> {
    comparison.past.milestones.keys().filter(|index| comparison.past.milestones[*index].is_timed())
}

/// Each of the baseline's runs is put on this run's clock, since one of them may lack its first log.
fn usual(comparison: &Comparison) -> Option<Elapsed> {
    let (past, activities) = (comparison.past, &comparison.model.activities);
    let has_activities = comparison.activities.extent().is_some();
    let length = |run: &RunIndex| {
        let (offsets, shift) = (&past.runs[*run], past.runs[*run].shift_onto(&comparison.run.offsets));
        let last = timed_milestones(comparison).filter_map(|index| offsets.get(index)).max().map(|last| (-shift, last));
        let (begin, end) =
            extent(last.into_iter().chain(activities.extent_in(*run).filter(|_| has_activities || last.is_none())))?;
        Some(end - begin.min(-shift))
    };
    let mut runs = Periods::of_whole(past.baseline).current().to_vec();
    // A run that times none of the activities, such as the install before the upgrades, would seem very short.
    let times_activities = |run: &RunIndex| activities.extent_in(*run).is_some();
    if has_activities && runs.iter().any(times_activities) {
        runs.retain(times_activities);
    }
    Elapsed::median(runs.iter().filter_map(length))
}

/// Of what every run must have.
fn usually_last(comparison: &Comparison) -> Option<Subject> {
    let (past, activities) = (comparison.past, &comparison.model.activities);
    let milestones = past.milestones.iter_enumerated().filter(|(_, known)| known.presence == Presence::Required);
    let milestones = milestones.filter(|(_, known)| known.is_due_in(comparison.run.timeline));
    let milestones = milestones.map(|(index, _)| (past.usual_offset(index), Subject::Step(index)));
    let required = activities.known.iter_enumerated().filter(|(_, known)| known.presence == Presence::Required);
    let required = required.filter(|(_, known)| !known.newest.kind().is_a_download);
    let activities = required.map(|(index, known)| (known.usual_end(), Subject::Part(index, Part::Whole)));
    milestones.chain(activities).max().map(|(_, last)| last)
}
