//! Measures each step of a run against its limit, and tells its own delay from what only looks like one.

use std::borrow::Cow;

use super::history::CLEAR_GAP;
use super::model::{Model, SURE_OF_ORDER, Step};
use super::pace::{self, Pace};
use super::subject::{Newcomer, Subject};
use crate::time::Elapsed;

/// A time within this many times its noise of what an explanation predicts is consistent with it.
const CONSISTENT: f64 = 3.0;
/// Two healthy branches drift apart by up to this share of the time that they have run, against one run.
const BRANCH_DRIFT: f64 = 0.3;
/// A step that is this many times its noise shorter than usual did not wait for what it is measured from.
const MADE_UP: f64 = 4.0;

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
        // One slow branch of two reverses up to a quarter of the pairs, but nothing in it comes early.
        let is_early = |it: &Measured| {
            let entries = &self.model.history.entries;
            let lead = (entries[it.step.index].usual - entries[0].usual).times(0.5) - self.model.history.floor;
            matches!(it.state, State::Reordered(_)) || (matches!(it.step, Cow::Owned(_)) && it.end < lead)
        };
        is_late
            && self.model.history.runs.len() < SURE_OF_ORDER
            && self.model.history.is_shuffled(&self.subject.at, 0.2)
            && self.steps.iter().flatten().any(is_early)
    }

    /// Each entry that came after one that it usually precedes, with that one, unless it is late.
    pub fn swaps(&self) -> Vec<[usize; 2]> {
        let swap = |it: &Measured| {
            if let State::Reordered(other) = it.state {
                return Some([it.step.index, other]);
            }
            let first = self.steps[self.model.usual_start(self.model.steps[it.step.index].as_ref()?)].as_ref()?;
            let is_passed =
                matches!(first.state, State::OnTime) && first.end - it.end > self.model.history.floor_of(it.step.index);
            (is_passed && self.model.has_stable_order).then_some([first.step.index, it.step.index])
        };
        let mut swaps: Vec<_> = self.steps.iter().flatten().filter_map(swap).collect();
        swaps.sort_unstable();
        swaps.dedup_by_key(|[moved, _]| *moved);
        swaps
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
        if !is_judged || late.own() - self.head_start(late) <= late.limit || self.may_be_another_branch(late) {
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

    /// Whether the step may be measured from a parallel branch, and is no later than two branches drift apart.
    /// A step in a chain passes its delay on, so the sign of a branch is a later milestone that made the time up.
    fn may_be_another_branch(&self, late: &Measured) -> bool {
        let (history, index, runs) = (self.model.history, late.step.index, late.step.samples.len());
        let entry = &history.entries[index];
        if runs >= SURE_OF_ORDER || !entry.is_deploy() || self.model.tolerances[index].is_some() {
            return false;
        }
        let deploy = || self.steps.iter().flatten().filter(|it| history.entries[it.step.index].is_deploy());
        let since = deploy().map(|it| it.begin).min().unwrap_or(late.begin);
        let drift = (late.begin + late.step.usual - since).times(BRANCH_DRIFT / (runs as f64).sqrt());
        let made_up = |it: &Measured| {
            let usual = history.entries[it.step.index].usual - history.entries[it.after].usual;
            let was_overtaken = matches!(it.step, Cow::Owned(_));
            was_overtaken || usual - it.own() > it.step.noise().times(MADE_UP).max(late.lost().times(0.5))
        };
        late.lost() <= drift && deploy().any(made_up)
    }

    /// How much of the step is a delay that an earlier milestone already had, and that the one it is measured
    /// from did not pass on. It would be inherited if the step really waits for the earlier one.
    fn head_start(&self, late: &Measured) -> Elapsed {
        let (history, index) = (self.model.history, late.step.index);
        let has_tolerance = self.model.tolerances[index].is_some();
        let Some(before) =
            self.steps[late.after].as_ref().filter(|_| late.step.spread.count < SURE_OF_ORDER && !has_tolerance)
        else {
            return Elapsed::ZERO;
        };
        let lag = |it: &Measured| it.end - history.entries[it.step.index].usual;
        let since = history.entries[before.after].usual - CLEAR_GAP;
        let near =
            self.steps[..index].iter().flatten().rev().take_while(|it| history.entries[it.step.index].usual >= since);
        let near = near.filter(|it| {
            history.entries[it.step.index].is_deploy() && it.end <= late.end && history.is_before(it.step.index, index)
        });
        let passed_on = |it: &Measured| {
            (lag(it) - lag(before))
                .min((it.end - late.begin).max(Elapsed::ZERO) + before.step.noise().times(CONSISTENT))
        };
        near.map(passed_on).fold(Elapsed::ZERO, Elapsed::max)
    }

    /// `other` always comes first, and came later than it ever has: the delay is inherited from it.
    fn waited_for(&self, late: &Measured, other: &Measured) -> Option<State<'a>> {
        let (history, index) = (self.model.history, other.step.index);
        history.is_before(index, late.step.index).then_some(())?;
        let leads = history.speakers(late.step.index).filter_map(|(_, past)| late.step.start.own(index, &past.at));
        let lead = other.end - late.begin;
        match history.entries[index].random_wait {
            Some(dice) => {
                let bad_luck = (lead - Elapsed::median(leads)?).min(dice.max(other.lost()));
                (late.own() - bad_luck <= late.limit).then_some(State::Unlucky(bad_luck))
            }
            None => (lead > leads.max()? + CLEAR_GAP && late.end - other.end <= late.limit).then_some(State::OnTime),
        }
    }

    /// A milestone that usually follows came first, and early by the time of the steps that it passed.
    /// A parallel branch that overtakes a slow step comes first too, but no earlier than usual.
    fn swapped<'b>(&self, late: &Measured, others: impl Iterator<Item = &'b Measured<'b>>) -> Option<State<'a>> {
        let (history, index) = (self.model.history, late.step.index);
        let usual = |it: usize| {
            (history.entries[it].usual - history.entries[late.after].usual).times(self.pace.unwrap_or(Pace::USUAL).0)
        };
        let follows = |it: &&Measured| {
            history.entries[it.step.index].is_deploy() && history.is_mostly_before(index, it.step.index)
        };
        let overtakers: Vec<&Measured> = others.filter(follows).filter(|it| late.end - it.end >= CLEAR_GAP).collect();
        let (first, last) = (*overtakers.first()?, *overtakers.iter().max_by_key(|it| it.end)?);
        let is_passed = |&it: &usize| self.steps[it].as_ref().is_some_and(|it| it.end > last.end);
        let passed = (index..first.step.index).rfind(is_passed)?;
        let lead = |it: &Measured| usual(it.step.index) - (it.end - late.begin);
        let early = lead(last);
        // When a longer step took this one's place, those between the two come late, and only that one is early.
        let soonest = *overtakers.iter().min_by_key(|it| it.end)?;
        let jumped =
            overtakers.iter().rfind(|it| it.step.index < soonest.step.index && it.end - soonest.end >= CLEAR_GAP);
        let has_jumped =
            jumped.is_some_and(|it| lead(soonest) >= usual(it.step.index) - soonest.step.noise().times(CONSISTENT));
        // A short step can change places with a long one and hide in its noise. Then only the baseline's order tells.
        let took_its_place =
            self.model.steps[first.step.index].as_ref().is_some_and(|it| is_passed(&self.model.usual_start(it)));
        let noise = overtakers.iter().map(|it| it.step.noise()).max()?;
        let may_hide = took_its_place && early >= usual(passed) - noise.times(CONSISTENT);
        let (own, in_order) = (late.end - last.end, self.model.steps[index].as_ref()?);
        let is_early = has_jumped
            || early >= usual(passed).times(0.5)
            || (may_hide && own >= in_order.usual - in_order.noise().times(CONSISTENT));
        (is_early && own <= late.limit).then_some(State::Reordered(last.step.index))
    }

    fn added(&self, late: &Measured) -> Option<State<'a>> {
        let new = &self.subject.new;
        let inside =
            &new[new.partition_point(|it| it.offset <= late.begin)..new.partition_point(|it| it.offset <= late.end)];
        (late.end - inside.last()?.offset <= late.limit).then_some(State::Added(inside))
    }
}
