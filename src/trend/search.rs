//! Follows each step, each part of an activity and the whole deploy through the runs, and finds where they changed.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use super::change::{Change, Kind, Subject};
use super::run::{PastRun, Timed};
use super::series::{Point, Series};
use crate::baseline::Baseline;
use crate::id::{ActivityId, Id};
use crate::learn::{Model, Offsets};
use crate::scenario::Scenario;
use crate::time::{Elapsed, extent};
use crate::timeline::{Milestone, Timeline};
use crate::tuning::{FLOOR_RANGE, FLOOR_SHARE, LEAST_CHANGE, RUNS_OF_A_CHANGE, RUNS_PER_ODD_ONE};

/// What waits for what is learned from this many of the newest runs.
const RUNS_LEARNED_FROM: usize = 50;
/// The time on each side of a shift is the median of at most this many runs.
const RUNS_BESIDE_A_SHIFT: usize = 30;

pub struct Search<'a> {
    pub runs: &'a [PastRun],
    pub scenario: &'a Scenario,
    /// Each activity, in the runs that have it.
    pub activities: BTreeMap<&'a ActivityId, Vec<(usize, &'a Timed)>>,
    steps: Vec<(Subject, Vec<Point>)>,
    pub whole: Series,
    /// The change that is too small to list.
    pub floor: Elapsed,
    /// How many series there are.
    tests: usize,
}

impl<'a> Search<'a> {
    pub fn new(runs: &'a [PastRun], scenario: &'a Scenario) -> Self {
        let mut activities: HashMap<_, Vec<_>> = HashMap::new();
        let mut runs_with: HashMap<&Id, usize> = HashMap::new();
        for (number, run) in runs.iter().enumerate() {
            for it in &run.activities {
                activities.entry(&it.id).or_default().push((number, it));
            }
            for (id, ..) in run.all() {
                *runs_with.entry(id).or_default() += 1;
            }
        }
        // What tests make afterwards differs from run to run.
        let is_usual = |id: &Id| runs_with[id] >= RUNS_OF_A_CHANGE.min(runs.len());
        let whole = |(number, run): (usize, &PastRun)| {
            let times = run.all().filter(|(id, ..)| is_usual(id)).map(|(_, start, end)| (start, end));
            let (begin, end) = extent(times)?;
            Some(Point { run: number, begin, own: end - begin })
        };
        let whole: Vec<Point> = runs.iter().enumerate().filter_map(whole).collect();
        let usual = Elapsed::median(whole.iter().map(|point| point.own)).unwrap_or_default();
        let floor = scenario.policy.floor.unwrap_or(usual.times(FLOOR_SHARE).clamp(FLOOR_RANGE.0, FLOOR_RANGE.1));
        let floor = floor.max(Elapsed::millis(1));
        // A step runs between milestones that nearly every run has, so one that came or went shows in the step around it.
        let steps = steps(runs, scenario, |id| runs.len() - runs_with[id] <= runs.len() / RUNS_PER_ODD_ONE);
        let tests = 1 + steps.len() + activities.len();
        let whole = Series::fitted(whole, floor, tests, |_| 0.0);
        Self { runs, scenario, activities: activities.into_iter().collect(), steps, whole, floor, tests }
    }

    /// Of every step and every part of an activity, each by itself.
    pub fn changes(&self) -> Vec<Change> {
        let of_steps = self.steps.par_iter().flat_map_iter(|(step, points)| self.changes_of(step, points.clone()));
        let of_activities = self.activities.par_iter().flat_map_iter(|(id, seen)| self.changes_of_activity(id, seen));
        of_steps.chain(of_activities).collect()
    }

    /// How many steps and activities take this share of the deploy or more.
    pub fn count_of_large(&self, share: f64) -> usize {
        let least = Elapsed::median(self.whole.points.iter().map(|it| it.own)).map(|usual| usual.times(share));
        let own = |it: &Timed| it.parts.iter().map(|(.., time)| *time).sum::<Elapsed>();
        let activities =
            self.activities.values().filter(|seen| Elapsed::median(seen.iter().map(|(_, it)| own(it))) >= least);
        let steps = self.steps.iter().filter(|(_, points)| Elapsed::median(points.iter().map(|it| it.own)) >= least);
        activities.count().max(steps.count())
    }

    fn changes_of_activity(&self, id: &ActivityId, seen: &[(usize, &Timed)]) -> Vec<Change> {
        let Some((_, newest)) = seen.last() else { return Vec::new() };
        let mut changes = Vec::new();
        for (part, ..) in &newest.parts {
            let point = |(run, it): &(usize, &Timed)| {
                let &(_, begin, own) = it.parts.iter().find(|(other, ..)| other == part)?;
                // Another kind of log or object times it in another way.
                (it.seen_in == newest.seen_in).then_some(Point { run: *run, begin, own })
            };
            let subject = Subject::Activity { id: id.clone(), part: *part, within: Vec::new() };
            changes.extend(self.changes_of(&subject, seen.iter().filter_map(point).collect()));
        }
        changes
    }

    fn changes_of(&self, subject: &Subject, points: Vec<Point>) -> Vec<Change> {
        if points.iter().filter(|point| point.own >= self.floor).count() < RUNS_OF_A_CHANGE {
            return Vec::new();
        }
        self.changes_in(subject, &Series::fitted(points, self.floor, self.tests, |_| 0.0))
    }

    pub fn changes_in(&self, subject: &Subject, series: &Series) -> Vec<Change> {
        let run = |place: usize| series.points[place].run;
        let mut found = Vec::new();
        for piece in &series.pieces {
            let runs = run(piece.places.start)..run(piece.places.end - 1) + 1;
            found.push((Kind::Creep, runs, series.time(piece.from), series.time(piece.to)));
        }
        for pair in series.pieces.windows(2) {
            let before = series.at_end(&pair[0], true, RUNS_BESIDE_A_SHIFT);
            let (first, after) = (run(pair[1].places.start), series.at_end(&pair[1], false, RUNS_BESIDE_A_SHIFT));
            found.push((Kind::Shift, first..first + 1, before, after));
        }
        found.retain(|(.., before, after)| {
            (*after - *before).abs() >= self.floor.max(before.min(after).times(LEAST_CHANGE))
        });
        let change = |(kind, runs, before, after)| {
            let (with, changed) = Default::default();
            Change { kind, subject: subject.clone(), runs, before, after, with, changed, series: series.clone() }
        };
        found.into_iter().map(change).collect()
    }

    /// The changes that are left in a series once it is divided by a growth, which is given as a logarithm for each run.
    pub fn changes_without(&self, change: &Change, growth: impl Fn(usize) -> f64) -> Vec<Change> {
        self.changes_in(&change.subject, &Series::fitted(change.series.points.clone(), self.floor, self.tests, growth))
    }
}

/// One for each burst, timed from what `check` would time it from.
fn steps(runs: &[PastRun], scenario: &Scenario, is_steady: impl Fn(&Id) -> bool) -> Vec<(Subject, Vec<Point>)> {
    let timeline = |run: &PastRun| {
        let steady = run.milestones.iter().filter(|(id, _)| is_steady(id));
        let milestones = steady.map(|(id, offset)| Milestone {
            id: id.clone(),
            offset: *offset,
            whole_seconds: false,
            source: None,
        });
        Timeline { milestones: milestones.collect(), ..Timeline::default() }
    };
    let newest: Vec<Timeline> = runs[runs.len().saturating_sub(RUNS_LEARNED_FROM)..].iter().map(timeline).collect();
    let baseline = Baseline::of(&newest);
    let Model { past, graph, .. } = Model::new(&baseline, scenario);
    let offsets = |run: &PastRun| {
        let known: HashMap<_, _> = run.milestones.iter().map(|(id, offset)| (id, *offset)).collect();
        past.milestones.iter().map(|it| known.get(&it.id).copied()).collect()
    };
    let offsets: Vec<Offsets> = runs.par_iter().map(offsets).collect();
    let mut steps = Vec::new();
    for (step, burst) in graph.leading_steps().filter(|(step, _)| step.after != step.end) {
        let point = |(run, offsets): (usize, &Offsets)| {
            if !offsets.has(step.after) {
                return None;
            }
            let (_, begin) = step.start.wait.begin(offsets)?;
            Some(Point { run, begin, own: step.start.wait.own_time(step.end, offsets)? })
        };
        let (after, ends) = (Some(past.id(step.after)), burst.iter().map(|index| past.id(*index)).collect());
        steps.push((Subject::Step { after, ends }, offsets.iter().enumerate().filter_map(point).collect()));
    }
    steps
}
