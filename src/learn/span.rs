//! The span: the deploy from its first timed activity, or the end of the control plane's start, to its last milestone
//! or activity. It catches many small slowdowns together, and its pace catches a slow machine.

use super::activities::Activities;
use super::graph::{Graph, Step};
use super::index::{MilestoneIndex, RunIndex, Subject};
use super::limit::{Distribution, Expected, Strictness};
use super::offsets::Offsets;
use super::parts::Part;
use super::past::Past;
use super::periods::Periods;
use super::waits::Wait;
use crate::stats::{combined, median};
use crate::time::{Elapsed, extent};
use crate::tuning::{ASSUMED_NOISE, FEWEST_STEPS, LEAST_SLOWDOWN, MACHINE_NOISE};

#[derive(Clone)]
pub struct Span {
    /// The milestone that it begins at, and those that may come last.
    milestones: Option<(MilestoneIndex, Wait)>,
    /// False for a run that lacks a kind of log or object, and so has another first or last activity.
    has_activities: bool,
    /// What it usually begins and ends with.
    pub ends: [Subject; 2],
    pub expected: Expected,
    /// None with too few timings to tell a slow machine from a slow step.
    pub pace: Option<Pace>,
}

/// The span as it would be if every timing were as slow as the middle one. One long wait does not move that,
/// so it is steadier than the span itself.
#[derive(Clone)]
pub struct Pace {
    /// The timings that are long enough to tell, each with its usual time.
    sizeable: Vec<(Subject, Elapsed)>,
    pub expected: Expected,
}

impl Span {
    pub(super) fn new(past: &Past, graph: &Graph, activities: Option<&Activities>, false_alarms: f64) -> Option<Self> {
        if activities.is_some_and(|it| it.varies) {
            return None;
        }
        let activities = activities.filter(|it| it.noise.is_some());
        let ends = past.span_ends(|index| graph.steps[index].is_some());
        let is_inside =
            |step: &&Step| ends.is_some_and(|(from, _)| step.end > from) && past.milestones[step.end].is_deploy();
        let inside = || graph.steps.iter().flatten().filter(is_inside);
        let milestones = ends.map(|(from, _)| (from, Wait::LatestOf(inside().map(|step| step.end).collect())));

        let is_whole = |run: RunIndex| {
            let sources = &past.timeline(run).seen_in;
            let has_sources =
                |it: &Activities| it.timed().all(|it| it.runs[run].is_some() || sources.contains(it.seen_in()));
            ends.is_none_or(|(from, to)| past.runs[run].between(from, to).is_some())
                && activities.is_none_or(has_sources)
        };
        let mut periods = Periods::of_whole_with_every_change(past.baseline);
        periods.retain(is_whole);
        let floor = past.floor.max(activities.map_or(Elapsed::ZERO, |it| it.floor));
        let distribution = |length: &dyn Fn(RunIndex) -> Option<Elapsed>| {
            Distribution::of(&periods.samples(length), floor, Elapsed::ZERO)
        };
        let lengths = distribution(&|run| {
            let (begin, end) = interval(&milestones, &past.runs[run], activities.and_then(|it| it.extent_in(run)))?;
            Some(end - begin)
        })?;
        let usual = lengths.usual;

        // What one timing may lose without failing must not fail the span.
        let path = ends.map(|ends| path(graph, ends)).unwrap_or_default();
        let parts = || activities.iter().flat_map(|it| &it.known).flat_map(|known| known.parts.values());
        let margins = parts().map(|part| part.limit(Vec::new()).time - part.usual());
        let least_floor = ends.map_or(floor, |(from, _)| past.floor_of(from));
        let least_slowdown = path.iter().map(|step| step.times(LEAST_SLOWDOWN)).chain(margins).max()?.max(least_floor);
        // The noise of independent timings partly cancels, in their sum and in their median.
        let least_noise = activities.and_then(|it| it.noise).unwrap_or_default() / 2.0;
        let expected = |times, noise_of_steps: f64| {
            let assumed_noise = combined([MACHINE_NOISE, noise_of_steps.min(ASSUMED_NOISE)]).max(least_noise);
            Expected::new(
                times,
                Strictness { false_alarms, assumed_noise, least_slowdown, stall: past.stall, tolerance: None },
            )
        };

        let steps = graph.leading_steps().map(|(step, _)| step).filter(is_inside);
        let mut sizeable: Vec<_> = steps.map(|step| (Subject::Step(step.end), step.usual())).collect();
        for (index, known) in activities.iter().flat_map(|it| it.known.iter_enumerated()) {
            sizeable.extend(known.parts.iter().map(|(part, expected)| (Subject::Part(index, *part), expected.usual())));
        }
        sizeable.retain(|(_, usual)| *usual >= floor);
        let time_in = |run: RunIndex, subject| match subject {
            Subject::Step(end) => graph.steps[end].as_ref()?.start.wait.own_time(end, &past.runs[run]),
            Subject::Part(index, part) => activities?.known[index].runs[run].as_ref()?.length(part),
            Subject::Span => None,
        };
        let at_pace = distribution(&|run| Some(usual.times(pace_of(&sizeable, |subject| time_in(run, subject))?)));
        let pace = at_pace
            .map(|times| Pace { expected: expected(times, ASSUMED_NOISE / (sizeable.len() as f64).sqrt()), sizeable });
        Some(Self {
            milestones,
            has_activities: activities.is_some(),
            ends: usual_ends(past, ends, activities)?,
            expected: expected(lengths, combined(path.iter().map(|step| ASSUMED_NOISE * step.over(usual)))),
            pace,
        })
    }

    /// Its begin and its end in a run, whose timed activities have that extent.
    pub fn interval(&self, run: &Offsets, activities: Option<(Elapsed, Elapsed)>) -> Option<(Elapsed, Elapsed)> {
        interval(&self.milestones, run, activities.filter(|_| self.has_activities))
    }

    /// The milestone that it begins at, and the one that came last in a run.
    pub fn milestones(&self, run: &Offsets) -> Option<[MilestoneIndex; 2]> {
        let (from, last) = self.milestones.as_ref()?;
        Some([*from, last.begin(run)?.0])
    }
}

fn interval(
    milestones: &Option<(MilestoneIndex, Wait)>,
    run: &Offsets,
    activities: Option<(Elapsed, Elapsed)>,
) -> Option<(Elapsed, Elapsed)> {
    let of_milestones = milestones.as_ref().and_then(|(from, last)| Some((run.get(*from)?, last.begin(run)?.1)));
    extent(of_milestones.into_iter().chain(activities))
}

/// The usual times of the steps that lead from one milestone to the other.
fn path(graph: &Graph, (from, to): (MilestoneIndex, MilestoneIndex)) -> Vec<Elapsed> {
    let (mut path, mut at) = (Vec::new(), to);
    while let Some(step) = graph.steps[at].as_ref().filter(|step| at > from && step.after < at) {
        path.push(step.usual());
        at = step.after;
    }
    path
}

fn usual_ends(
    past: &Past,
    ends: Option<(MilestoneIndex, MilestoneIndex)>,
    activities: Option<&Activities>,
) -> Option<[Subject; 2]> {
    let milestones = ends.into_iter().flat_map(<[_; 2]>::from);
    let mut all: Vec<_> =
        milestones.map(|it| (Subject::Step(it), past.usual_offset(it), past.usual_offset(it))).collect();
    for (index, known) in activities.iter().flat_map(|it| it.known.iter_enumerated()).filter(|(_, it)| it.is_timed()) {
        all.push((Subject::Part(index, Part::Whole), known.usual_start, known.usual_end()));
    }
    Some([all.iter().min_by_key(|(_, begin, _)| *begin)?.0, all.iter().max_by_key(|(.., end)| *end)?.0])
}

impl Pace {
    /// How many times as long as usual the middle timing took.
    pub fn of(&self, time: impl Fn(Subject) -> Option<Elapsed>) -> Option<f64> {
        pace_of(&self.sizeable, time)
    }
}

fn pace_of(sizeable: &[(Subject, Elapsed)], time: impl Fn(Subject) -> Option<Elapsed>) -> Option<f64> {
    if sizeable.len() < FEWEST_STEPS {
        return None;
    }
    median(sizeable.iter().filter_map(|(subject, usual)| Some(time(*subject)?.over(*usual))))
}
