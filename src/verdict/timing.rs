//! Measures each step of a run against its limit, and tells its own delay from what only looks like one.

use std::borrow::Cow;

use super::history::CLEAR_GAP;
use super::model::{Model, Step, is_shuffled};
use super::pace::{self, Pace};
use super::subject::{Newcomer, Subject};
use crate::time::Elapsed;

/// With fewer runs, what a step waits for is a guess: it may be a parallel branch that happened to end first.
const SURE_OF_ORDER: usize = 8;
/// A time within this many times its noise of what an explanation predicts is consistent with it.
const CONSISTENT: f64 = 3.0;

pub struct Measured<'a> {
    pub step: Cow<'a, Step>,
    /// The entry that it began at in this run.
    pub after: usize,
    pub begin: Elapsed,
    pub end: Elapsed,
    pub limit: Elapsed,
    pub state: State<'a>,
}

#[derive(Clone)]
pub enum State<'a> {
    OnTime,
    Late,
    /// It is on time when measured from the last of these.
    Added(&'a [Newcomer<'a>]),
    /// It changed places with this entry.
    Reordered(usize),
    /// It waited for a dice roll that fell this much later than usual.
    Unlucky(Elapsed),
}

pub struct Timing<'a> {
    pub model: &'a Model<'a>,
    pub subject: &'a Subject<'a>,
    /// For each entry that is timed.
    pub steps: Vec<Option<Measured<'a>>>,
    pub pace: Option<Pace>,
    pub is_slow_machine: bool,
}

impl Measured<'_> {
    pub fn own(&self) -> Elapsed {
        self.end - self.begin
    }

    pub fn lost(&self) -> Elapsed {
        self.own() - self.step.usual
    }
}

impl<'a> Timing<'a> {
    pub fn new(model: &'a Model<'a>, subject: &'a Subject<'a>) -> Self {
        let pace = pace::of_run(model, &subject.at);
        let is_slow_machine =
            pace.zip(pace::limit(model, &subject.group)).is_some_and(|(pace, limit)| pace.0 > limit.0);
        let mut timing = Self { model, subject, steps: Vec::new(), pace, is_slow_machine };
        timing.steps = (0..subject.at.len()).map(|index| timing.measure(index)).collect();
        for index in 0..timing.steps.len() {
            let state = timing.steps[index].as_ref().map(|measured| timing.state(measured));
            timing.steps[index].iter_mut().zip(state).for_each(|(measured, state)| measured.state = state);
        }
        timing
    }

    /// Many milestones are late, and the order is nothing like the baseline's.
    pub fn is_shuffled(&self) -> bool {
        let is_late = self.steps.iter().flatten().any(|it| matches!(it.state, State::Late));
        is_late
            && self.model.history.runs.len() < SURE_OF_ORDER
            && is_shuffled(self.model.history, &[&self.subject.at], 0.2)
            && self.steps.iter().flatten().any(|it| matches!(it.state, State::Reordered(_)))
    }

    fn measure(&self, index: usize) -> Option<Measured<'a>> {
        let (subject, entries) = (self.subject, &self.model.history.entries);
        let step = self.model.step_in(index, &subject.at)?;
        let (after, begin) = step.start.find(&subject.at)?;
        // The pace is the deploy's, and says little of the control plane unless the whole machine is slow.
        let pace = self.pace.filter(|_| entries[index].is_deploy() || self.is_slow_machine).unwrap_or(Pace::USUAL);
        let is_rough =
            |&it: &usize| entries[it].whole_seconds || subject.milestone(it).is_some_and(|it| it.whole_seconds);
        let rounding = Elapsed::seconds([after, index].into_iter().filter(is_rough).count() as i64);
        let limit = self.model.limit(&step, pace, &subject.group) + rounding;
        Some(Measured { step, after, begin, end: subject.at[index]?, limit, state: State::OnTime })
    }

    fn state(&self, late: &Measured<'a>) -> State<'a> {
        let is_judged = self.model.has_stable_order || !self.model.history.entries[late.step.index].is_deploy();
        if !is_judged || late.own() - self.head_start(late) <= late.limit {
            return State::OnTime;
        }
        let inside =
            |other: &&Measured| other.step.index != late.step.index && late.begin < other.end && other.end <= late.end;
        let others = || self.steps.iter().flatten().filter(inside);
        (others().find_map(|other| self.waited_for(late, other)))
            .or_else(|| self.swapped(late, others()))
            .or_else(|| self.added(late))
            .unwrap_or(State::Late)
    }

    /// How much of the step is only its predecessor coming early.
    fn head_start(&self, late: &Measured) -> Elapsed {
        let before = self.steps[late.after].as_ref().filter(|_| late.step.spread.count < SURE_OF_ORDER);
        let has_tolerance =
            self.model.history.policy().tolerance(&self.model.history.entries[late.step.index].id).is_some();
        let early = before.map(|before| (-before.lost()).min(before.step.noise().times(CONSISTENT)));
        early.filter(|_| !has_tolerance).unwrap_or_default().max(Elapsed::ZERO)
    }

    /// `other` always comes first, and came later than it ever has: the delay is inherited from it.
    fn waited_for(&self, late: &Measured, other: &Measured) -> Option<State<'a>> {
        let (history, index) = (self.model.history, other.step.index);
        history.is_before(index, late.step.index).then_some(())?;
        let usual = history.speakers(late.step.index).filter_map(|(_, past)| late.step.start.own(index, &past.at));
        let lead = other.end - late.begin;
        match history.entries[index].random_wait {
            Some(dice) => {
                let bad_luck = (lead - Elapsed::median(usual)?).min(dice.max(other.lost()));
                (late.own() - bad_luck <= late.limit).then_some(State::Unlucky(bad_luck))
            }
            None => (lead > usual.max()? && late.end - other.end <= late.limit && other.own() > other.limit)
                .then_some(State::OnTime),
        }
    }

    /// A milestone that usually follows came first, and early by about this step's time. A parallel branch
    /// that overtakes a slow step comes first too, but no earlier than usual.
    fn swapped<'b>(&self, late: &Measured, others: impl Iterator<Item = &'b Measured<'b>>) -> Option<State<'a>> {
        let entries = &self.model.history.entries;
        let (index, usual) = (late.step.index, late.step.usual);
        let follows = |other: &&Measured| {
            entries[other.step.index].is_deploy() && self.model.history.is_before(index, other.step.index)
        };
        let other =
            others.filter(follows).filter(|other| late.end - other.end >= CLEAR_GAP).max_by_key(|other| other.end)?;
        let usually = entries[other.step.index].usual - entries[late.after].usual;
        let early = usually.times(self.pace.unwrap_or(Pace::USUAL).0) - (other.end - late.begin);
        let noise =
            other.step.noise().max((usually - usual).times(other.step.noise().over(other.step.usual).min(0.1) / 2.0));
        let is_early = early >= usual.times(0.5).min(usual - noise.times(CONSISTENT));
        let own = late.end - other.end;
        let is_usual =
            own <= late.limit && (early >= usual.times(0.5) || own >= usual - late.step.noise().times(CONSISTENT));
        (is_early && is_usual).then_some(State::Reordered(other.step.index))
    }

    fn added(&self, late: &Measured) -> Option<State<'a>> {
        let new = &self.subject.new;
        let inside =
            &new[new.partition_point(|it| it.offset <= late.begin)..new.partition_point(|it| it.offset <= late.end)];
        (late.end - inside.last()?.offset <= late.limit).then_some(State::Added(inside))
    }
}
