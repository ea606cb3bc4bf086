//! The deploy as a graph: for each milestone, where its step begins and how long it may take.

use super::index::{ByMilestone, MilestoneIndex};
use super::limit::{Basis, Distribution, Expected, Limit, Strictness};
use super::offsets::Offsets;
use super::past::Past;
use super::presence::is_most;
use super::waits::{Candidate, Search, Wait};
use crate::scenario::Tolerance;
use crate::stats::median;
use crate::time::Elapsed;
use crate::tuning::{ASSUMED_NOISE, BURST, LEAST_SLOWDOWN};

#[derive(Clone)]
pub struct Graph {
    /// For each milestone that is timed and that the run has.
    pub steps: ByMilestone<Option<Step>>,
    /// Milestones that come together, in their usual order. The first of each stands for its step.
    pub bursts: Vec<Vec<MilestoneIndex>>,
}

#[derive(Clone)]
pub struct Step {
    pub end: MilestoneIndex,
    /// The likeliest.
    pub start: Start,
    /// Those that the baseline cannot rule out.
    pub other_starts: Vec<Start>,
    /// The milestone that it usually begins at.
    pub after: MilestoneIndex,
    /// The same thing comes just before it in run after run, and it waits for that.
    pub is_in_turn: bool,
    /// The scenario gives its wait or its tolerance.
    pub is_stated: bool,
}

#[derive(Clone)]
pub struct Start {
    pub wait: Wait,
    pub expected: Expected,
}

impl Graph {
    /// The baseline is timed with only the milestones that are `usable`, so that one which a run lacks
    /// does not make its follower look slow. `false_alarms` is for all the steps together.
    pub fn new(past: &Past, usable: &ByMilestone<bool>, false_alarms: f64, judged: Option<&Offsets>) -> Self {
        let bursts = bursts(past, usable);
        let mut burst_of: ByMilestone<MilestoneIndex> = usable.keys().collect();
        let mut tolerances: ByMilestone<_> = past.milestones.iter().map(|it| past.policy().tolerance(&it.id)).collect();
        for burst in &bursts {
            // A tolerance for any milestone of a burst is one for its step.
            let shared = burst.iter().find_map(|index| tolerances[*index]);
            for &index in burst {
                burst_of[index] = burst[0];
                tolerances[index] = tolerances[index].or(shared);
            }
        }
        let search = Search::new(past, usable, &burst_of, judged);
        let candidates: ByMilestone<Vec<Candidate>> =
            usable.keys().map(|index| if usable[index] { search.candidates(index) } else { Vec::new() }).collect();

        let leading =
            || bursts.iter().filter_map(|burst| Some((&past.milestones[burst[0]], candidates[burst[0]].first()?)));
        let tests = leading().filter(|(known, best)| known.control_plane || best.times.can_fail()).count();
        let each = false_alarms / tests.max(1) as f64;
        let typical =
            Distribution::typical_noise(leading().filter(|(known, _)| known.is_deploy()).map(|(_, best)| &best.times));

        // In a parallel deploy, the judged run also shows the noise that a baseline of one cannot.
        let judged = if search.is_parallel() { judged } else { None };
        let against_judged = leading().filter(|(known, _)| known.is_deploy()).filter_map(|(known, best)| {
            Some(best.times.noise_with(best.wait.own_time(past.index[&known.id], judged?)?))
        });
        let typical = typical.max(median(against_judged).unwrap_or_default());

        let step = |(end, candidates): (MilestoneIndex, Vec<Candidate>)| {
            let known = &past.milestones[end];
            let noise = if known.is_deploy() { typical } else { ASSUMED_NOISE };
            let is_in_turn = search.is_in_turn(end) && candidates.first()?.is_nearest;
            let mut starts = starts(candidates, each, noise, past.stall, tolerances[end]);
            let start = starts.next()?;
            Some(Step {
                end,
                after: start.wait.begin(&past.usual)?.0,
                start,
                other_starts: starts.collect(),
                is_in_turn,
                is_stated: tolerances[end].is_some() || !search.stated(end, &known.periods).is_empty(),
            })
        };
        Self { steps: candidates.into_iter_enumerated().map(step).collect(), bursts }
    }

    /// Each burst with the step that stands for it.
    pub fn leading_steps(&self) -> impl Iterator<Item = (&Step, &[MilestoneIndex])> {
        self.bursts.iter().filter_map(|burst| Some((self.steps[burst[0]].as_ref()?, &burst[..])))
    }
}

/// An unlikely start is allowed more false alarms (the rate over its likelihood), so its limit is tighter.
/// One that could fail half the time would widen nothing, and is dropped. A tolerance holds from the likeliest alone.
fn starts(
    candidates: Vec<Candidate>,
    false_alarms: f64,
    assumed_noise: f64,
    stall: Elapsed,
    tolerance: Option<Tolerance>,
) -> impl Iterator<Item = Start> {
    let possible = candidates.into_iter().take_while(move |it| false_alarms / it.likelihood < 0.5);
    possible.take(if tolerance.is_some() { 1 } else { usize::MAX }).map(
        move |Candidate { wait, times, likelihood, .. }| {
            let least_slowdown = times.usual.times(LEAST_SLOWDOWN * likelihood);
            let strictness = Strictness {
                false_alarms: false_alarms / likelihood,
                assumed_noise,
                least_slowdown,
                stall: stall.times(likelihood),
                tolerance,
            };
            Start { wait, expected: Expected::new(times, strictness) }
        },
    )
}

impl Step {
    pub fn usual(&self) -> Elapsed {
        self.start.expected.usual()
    }

    /// The latest that any of its possible starts allows in this run, counted from the likeliest.
    /// If `run` is the mean of several, `group` has each of them.
    pub fn limit(&self, run: &Offsets, group: &[Offsets]) -> Limit {
        let own_limit = |start: &Start| {
            start.expected.limit(group.iter().filter_map(|run| start.wait.own_time(self.end, run)).collect())
        };
        let mut limit = own_limit(&self.start);
        for other in &self.other_starts {
            if let Some(((_, likeliest), (_, begin))) = self.start.wait.begin(run).zip(other.wait.begin(run)) {
                let time = begin + own_limit(other).time - likeliest;
                if time > limit.time {
                    limit = Limit { time, basis: Basis::OtherStart };
                }
            }
        }
        limit
    }
}

/// A milestone of the deploy joins a burst if it is close to that one's first in most runs.
fn bursts(past: &Past, usable: &ByMilestone<bool>) -> Vec<Vec<MilestoneIndex>> {
    /// Parallel branches interleave, so it need not be the newest burst.
    const OPEN_BURSTS: usize = 4;
    let mut bursts: Vec<Vec<MilestoneIndex>> = Vec::new();
    for (index, known) in past.milestones.iter_enumerated().filter(|(index, _)| usable[*index]) {
        let belongs = |burst: &&mut Vec<MilestoneIndex>| {
            let gaps = || known.periods.current().iter().filter_map(|run| past.runs[*run].between(burst[0], index));
            let close = gaps().filter(|gap| gap.abs() < BURST).count();
            known.is_deploy() && past.milestones[burst[0]].is_deploy() && is_most(close, gaps().count())
        };
        match bursts.iter_mut().rev().take(OPEN_BURSTS).find(belongs) {
            Some(burst) => burst.push(index),
            None => bursts.push(vec![index]),
        }
    }
    bursts
}
