//! The steps that a baseline has with a given set of milestones, and the limit of each.

use std::borrow::Cow;

use super::bound::{Bounds, MACHINE_NOISE, STEP_NOISE, Scale, Spread};
use super::history::{CLEAR_GAP, History, Times};
use super::pace::{self, Pace};
use super::waits::Start;
use crate::scenario::Tolerance;
use crate::time::Elapsed;

/// The shares of the run's false alarms for its steps together, and for the span and the pace each.
/// What is left over is for noise that is not as normal as the bounds assume.
const STEPS_SHARE: f64 = 0.7;
const SPAN_SHARE: f64 = 0.08;
/// However fast the machine, a step is not slow until it is this many times its noise above its usual time.
const LEAST_MARGIN: f64 = 2.0;
/// With fewer runs, what a step waits for is a guess: it may be a parallel branch that happened to end first.
pub const SURE_OF_ORDER: usize = 8;
/// A step that is measured from such a branch has the branch's noise, so one run leaves this many times that.
const UNSURE_MARGIN: f64 = 5.5;
/// But most short steps do wait for the long one before them, so that widens a margin only this many times.
const UNSURE_WIDENING: f64 = 3.0;

#[derive(Clone)]
pub struct Step {
    /// The entry that it ends at.
    pub index: usize,
    pub start: Start,
    pub usual: Elapsed,
    /// Its own time in each run that speaks for it.
    pub samples: Vec<(usize, Elapsed)>,
    pub scale: Scale,
    pub spread: Spread,
    /// With each run's pace divided out, and a random wait taken off.
    steady: Spread,
}

pub struct Model<'a> {
    pub history: &'a History<'a>,
    pub present: Vec<bool>,
    /// For each entry that is timed and present.
    pub steps: Vec<Option<Step>>,
    /// Entries that come together, in their usual order. The first of each stands for its step.
    pub bursts: Vec<Vec<usize>>,
    /// Of each of the history's runs.
    pub paces: Vec<Option<Pace>>,
    pub has_stable_order: bool,
    /// For each entry, what policy puts in place of a learned limit.
    pub tolerances: Vec<Option<Tolerance>>,
    /// Of the deploy's steps.
    typical: Spread,
    step_bounds: Bounds,
    pub span_bounds: Bounds,
}

impl Step {
    fn learn(history: &History, index: usize, usable: &dyn Fn(usize) -> bool) -> Self {
        let (start, scale) = (Start::learn(history, index, usable), Scale::with_floor(history.floor_of(index)));
        let samples: Vec<_> =
            history.speakers(index).filter_map(|(run, past)| Some((run, start.own(index, &past.at)?))).collect();
        let spread = Spread::of(samples.iter().map(|&(run, own)| (history.entries[index].era_of(run), scale.of(own))));
        Self { index, start, usual: scale.time(spread.mean), samples, scale, spread, steady: spread }
    }

    fn steady(&mut self, history: &History, paces: &[Option<Pace>]) {
        let entry = &history.entries[self.index];
        let steadied = |run: usize, own: Elapsed| match paces[run].filter(|_| entry.is_deploy()) {
            Some(pace) => own.times(1.0 / pace.0),
            None => own - entry.random_wait.unwrap_or_default(),
        };
        let values = self.samples.iter().map(|&(run, own)| (entry.era_of(run), self.scale.of(steadied(run, own))));
        self.steady = if entry.is_deploy() { Spread::of_the_slow(values) } else { Spread::of(values) };
    }

    /// How much its time varies from run to run.
    pub fn noise(&self) -> Elapsed {
        self.scale.time(self.spread.mean + self.spread.noise(STEP_NOISE)) - self.usual
    }

    /// Its usual time as of one of the history's runs. Accepting a step thus leaves the earlier runs' paces as they were.
    pub fn usual_in(&self, history: &History, run: usize) -> Option<Elapsed> {
        let entry = &history.entries[self.index];
        if entry.is_current(run) {
            return Some(self.usual);
        }
        let era = self.samples.iter().filter(|(other, _)| entry.era_of(*other) == entry.era_of(run));
        Some(self.scale.time(Spread::of(era.map(|&(_, own)| (0, self.scale.of(own)))).mean))
            .filter(|it| *it >= history.floor)
    }

    /// Its own times since it was last accepted.
    pub fn current(&self) -> impl Iterator<Item = Elapsed> {
        self.samples[self.samples.len() - self.spread.count..].iter().map(|(_, own)| *own)
    }
}

impl<'a> Model<'a> {
    /// The baseline's own times are worked out with only what is `present`, so that a milestone that a run
    /// lacks does not make its follower look slow.
    pub fn new(history: &'a History<'a>, present: Vec<bool>, false_alarms: f64) -> Self {
        let usable = |index: usize| present[index] && history.entries[index].is_timed();
        let steps: Vec<_> =
            (0..present.len()).map(|index| usable(index).then(|| Step::learn(history, index, &usable))).collect();
        let bursts = bursts(history, &steps);
        // A step far below the floor is a test that hardly ever fails.
        let can_fail =
            |step: &&Step| history.entries[step.index].control_plane || step.usual.times(2.0) >= history.floor;
        let tests = bursts.iter().filter_map(|burst| steps[burst[0]].as_ref()).filter(can_fail).count().max(1);
        let mut model = Self {
            has_stable_order: history.has_stable_order(),
            tolerances: tolerances(history, &bursts),
            step_bounds: Bounds::at(false_alarms * STEPS_SHARE / tests as f64),
            span_bounds: Bounds::at(false_alarms * SPAN_SHARE),
            paces: Vec::new(),
            typical: Spread::default(),
            history,
            present,
            steps,
            bursts,
        };
        model.paces = (0..history.runs.len()).map(|run| pace::of_past(&model, run)).collect();
        model.steps.iter_mut().flatten().for_each(|step| step.steady(history, &model.paces));
        model.typical = Spread::typical(&pace::steps(&model).map(|step| step.steady).collect::<Vec<_>>());
        model
    }

    /// One step for each burst.
    pub fn leading_steps(&self) -> impl Iterator<Item = &Step> {
        self.bursts.iter().filter_map(|burst| self.steps[burst[0]].as_ref())
    }

    /// The entry that a step usually begins at.
    pub fn usual_start(&self, step: &Step) -> usize {
        let usual = match &step.start {
            Start::After(waits) => waits.iter().max(),
            Start::Previous(others, index) => others.iter().filter(|other| *other < index).max(),
            Start::First(roots) => roots.iter().min(),
        };
        usual.copied().unwrap_or(step.index)
    }

    /// The step again, without the predecessors that came after its end in this run.
    pub fn step_in(&self, index: usize, at: &Times) -> Option<Cow<'_, Step>> {
        let step = self.steps[index].as_ref()?;
        if step.start.find(at)?.1 <= at[index]? {
            return Some(Cow::Borrowed(step));
        }
        let mut step = Step::learn(self.history, index, &|other| self.steps[other].is_some() && at[other] <= at[index]);
        step.steady(self.history, &self.paces);
        Some(Cow::Owned(step))
    }

    /// The longest healthy own time on a machine of that pace, for one run or for the mean of a `group`.
    pub fn limit(&self, step: &Step, pace: Pace, group: &[Times]) -> Elapsed {
        let (entry, floor) = (&self.history.entries[step.index], self.history.floor_of(step.index));
        if let Some(tolerance) = self.tolerances[step.index] {
            return tolerance.limit(step.usual);
        }
        let dice = entry.random_wait.unwrap_or_default();
        let owns = group.iter().filter_map(|at| step.start.own(step.index, at));
        let new = Spread::of(owns.map(|own| (0, step.scale.of(own - dice))));
        let prior = if entry.is_deploy() { step.steady.prior_among(self.typical) } else { STEP_NOISE };
        let bound = step.scale.time(step.steady.mean + self.step_bounds.margin(step.steady, new, prior));
        let limit = match entry.random_wait {
            // The dice may have hidden a little set-up time in every run so far.
            Some(dice) => dice + bound.max(step.scale.time(step.steady.mean) + floor.times(0.5)),
            None => bound + self.unseen_random_wait(&entry.id, 0),
        };
        let least = step
            .scale
            .time(step.spread.mean + LEAST_MARGIN * step.steady.noise(STEP_NOISE) / (new.count.max(1) as f64).sqrt());
        let before =
            self.steps[self.usual_start(step)].as_ref().filter(|it| self.history.entries[it.index].is_deploy());
        let runs = step.samples.len();
        let unsure =
            before.filter(|_| runs < SURE_OF_ORDER).map(|before| before.noise().times(UNSURE_MARGIN / runs as f64));
        let unsure = unsure.unwrap_or_default().min((limit - step.usual).times(UNSURE_WIDENING));
        limit.times(pace.0).max(least).max(step.usual + floor.max(unsure))
    }

    /// The dice that are rolled inside a step, by what it waits for, when the run has no log of that.
    fn unseen_random_wait(&self, id: &str, depth: usize) -> Elapsed {
        const DEEPEST: usize = 3;
        let policy = self.history.policy();
        let is_unseen =
            |id: &&str| depth < DEEPEST && self.history.index.get(*id).is_none_or(|&index| !self.present[index]);
        let own = |id| policy.random_wait(id).map_or(Elapsed::ZERO, |wait| wait.up_to);
        let unseen = policy.waits_for(id).map(|glob| glob.as_str()).filter(is_unseen);
        unseen.map(|id| own(id) + self.unseen_random_wait(id, depth + 1)).max().unwrap_or_default()
    }

    /// What is assumed of the noise of a mean of the deploy's steps, where each has its `weight`.
    pub fn prior_of_all(&self, weight: impl Fn(&Step) -> f64) -> f64 {
        let weights: Vec<f64> = pace::steps(self).map(weight).collect();
        let (sum, squares) = (weights.iter().sum::<f64>(), weights.iter().map(|weight| weight * weight).sum::<f64>());
        MACHINE_NOISE.hypot(if sum > 0.0 { STEP_NOISE * squares.sqrt() / sum } else { STEP_NOISE })
    }
}

/// A milestone joins a burst if it is close to that one's first in nine runs of ten.
fn bursts(history: &History, steps: &[Option<Step>]) -> Vec<Vec<usize>> {
    /// Parallel branches interleave, so it need not be the newest burst.
    const OPEN_BURSTS: usize = 4;
    let mut bursts: Vec<Vec<usize>> = Vec::new();
    for index in steps.iter().flatten().map(|step| step.index) {
        let is_with = |burst: &&mut Vec<usize>| {
            let current = history.speakers(index).filter(|(run, _)| history.entries[index].is_current(*run));
            let gaps: Vec<Elapsed> =
                current.filter_map(|(_, past)| Some((past.at[index]? - past.at[burst[0]]?).abs())).collect();
            let apart = gaps.iter().filter(|gap| **gap >= CLEAR_GAP).count();
            [index, burst[0]].iter().all(|&it| history.entries[it].is_deploy())
                && !gaps.is_empty()
                && apart * 10 <= gaps.len()
        };
        match bursts.iter_mut().rev().take(OPEN_BURSTS).find(is_with) {
            Some(burst) => burst.push(index),
            None => bursts.push(vec![index]),
        }
    }
    bursts
}

/// A tolerance for any milestone of a burst is one for its step.
fn tolerances(history: &History, bursts: &[Vec<usize>]) -> Vec<Option<Tolerance>> {
    let mut tolerances: Vec<_> = history.entries.iter().map(|entry| history.policy().tolerance(&entry.id)).collect();
    for burst in bursts {
        let shared = burst.iter().find_map(|&index| tolerances[index]);
        burst.iter().for_each(|&index| tolerances[index] = tolerances[index].or(shared));
    }
    tolerances
}
