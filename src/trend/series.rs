//! Follows each step, each part of an activity and the whole deploy through the runs, and finds where they changed.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use super::run::{PastRun, Timed};
use super::{Change, Kind, Subject};
use crate::baseline::Baseline;
use crate::id::{ActivityId, Id};
use crate::learn::{Model, Offsets};
use crate::scenario::Scenario;
use crate::stats::{Piece, pieces};
use crate::time::{Elapsed, extent};
use crate::timeline::{Milestone, Timeline};
use crate::tuning::{FLOOR_RANGE, LEAST_CHANGE, LEAST_CHANGE_OF_WHOLE, RUNS_OF_A_CHANGE, RUNS_PER_ODD_ONE};

/// What waits for what is learned from this many of the newest runs.
const RUNS_LEARNED_FROM: usize = 50;
/// The time on each side of a shift is the median of at most this many runs.
const RUNS_BESIDE_A_SHIFT: usize = 30;

/// One duration in each run that has it.
#[derive(Clone, Default)]
pub struct Series {
    pub points: Vec<Point>,
    pieces: Vec<Piece>,
    /// Added to each time before its logarithm is taken, so that a short one's jitter counts for nothing.
    slack: Elapsed,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub run: usize,
    pub begin: Elapsed,
    pub own: Elapsed,
}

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

impl Series {
    pub fn unfitted(points: Vec<Point>) -> Self {
        Self { points, ..Self::default() }
    }

    /// `growth` gives the logarithm of what each run's time is divided by first.
    fn fitted(points: Vec<Point>, slack: Elapsed, tests: usize, growth: impl Fn(usize) -> f64) -> Self {
        let values: Vec<f64> = points.iter().map(|it| (it.own + slack).as_secs_f64().ln() - growth(it.run)).collect();
        Self { pieces: pieces(&values, tests), points, slack }
    }

    fn time(&self, value: f64) -> Elapsed {
        (Elapsed::from_secs_f64(value.exp()) - self.slack).max(Elapsed::ZERO)
    }

    /// Each piece's first and last run, with its time there.
    pub fn lines(&self) -> impl Iterator<Item = [(usize, Elapsed); 2]> {
        let end = |place: usize, value| (self.points[place].run, self.time(value));
        self.pieces.iter().map(move |it| [end(it.places.start, it.from), end(it.places.end - 1, it.to)])
    }

    /// The time at a piece's first or last place. Where it is level, that is the median of the `most` runs there.
    fn at_end(&self, piece: &Piece, is_last: bool, most: usize) -> Elapsed {
        if piece.from != piece.to {
            return self.time(if is_last { piece.to } else { piece.from });
        }
        let points = &self.points[piece.places.clone()];
        let near =
            if is_last { &points[points.len().saturating_sub(most)..] } else { &points[..points.len().min(most)] };
        Elapsed::median(near.iter().map(|point| point.own)).unwrap_or_default()
    }

    /// Its time at the start of the history, and at the end, each over at most so many runs.
    pub fn ends(&self, [first, last]: [usize; 2]) -> [Elapsed; 2] {
        let ends = [(self.pieces.first(), false, first), (self.pieces.last(), true, last)];
        ends.map(|(piece, is_last, most)| piece.map(|piece| self.at_end(piece, is_last, most)).unwrap_or_default())
    }

    /// Its time just before a run, and from that one on. A change may lie between the two.
    pub fn beside(&self, run: usize) -> [Elapsed; 2] {
        let place = self.points.partition_point(|point| point.run < run);
        [place.saturating_sub(1), place].map(|place| {
            let piece = self.pieces.iter().find(|piece| piece.places.end > place).or(self.pieces.last());
            piece.map(|piece| self.time(piece.at(place.min(piece.places.end - 1)))).unwrap_or_default()
        })
    }

    /// When it began and ended in the first run from this one on.
    pub fn interval(&self, run: usize) -> (Elapsed, Elapsed) {
        let point = self.points.iter().find(|point| point.run >= run).or(self.points.last());
        point.map(|it| (it.begin, it.begin + it.own)).unwrap_or_default()
    }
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
        let floor =
            scenario.policy.floor.unwrap_or(usual.times(LEAST_CHANGE_OF_WHOLE).clamp(FLOOR_RANGE.0, FLOOR_RANGE.1));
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
