//! Judges each of a set of runs against the others.

use std::collections::HashMap;
use std::ops::Range;

use rayon::prelude::*;

use super::{RunName, unfit};
use crate::baseline::{Baseline, Member, sort_by_start};
use crate::id::Id;
use crate::judge::{self, Comparison, Finding, Judgement, Kind, Overview, Scope, Verdict};
use crate::learn::Model;
use crate::scenario::Scenario;
use crate::timeline::Timeline;
use crate::tuning::FEWEST_RUNS;

pub struct Backtest {
    pub judgements: Vec<Judgement>,
    /// How many runs each was held against.
    pub others: usize,
    /// How many would still fail with `--confirm` and the next run. None if there are too few runs to tell.
    pub failed_confirmed: Option<usize>,
    /// Of the baseline that the runs would make.
    pub overview: Overview,
}

/// A run is held against this many others to see whether it stands out. In a backtest, one in this many is held out at a time.
const NEIGHBOURS: usize = 20;

/// Each run is held against as many of its neighbours as a baseline keeps. Where that is many, a few runs in a row share
/// one baseline, so that the time grows only with the number of runs.
pub fn backtest(given: &[Timeline], scenario: &Scenario) -> Backtest {
    let mut in_order: Vec<(usize, &Timeline)> = given.iter().enumerate().collect();
    sort_by_start(&mut in_order, |(_, run)| run);
    let (places, runs): (Vec<usize>, Vec<&Timeline>) = in_order.into_iter().unzip();
    let left_out = unfit(given, scenario);
    let members: Vec<Member> = runs.par_iter().map(|run| Member::new(run)).collect();
    let baseline_of = |indices: &mut dyn Iterator<Item = usize>| {
        let fit = indices.filter(|index| left_out[places[*index]].is_none());
        Baseline { runs: fit.map(|index| members[index].clone()).collect(), ..Baseline::default() }
    };
    let kept = runs.len().saturating_sub(1).min(scenario.policy.keep);
    let held_out = (kept / NEIGHBOURS).max(1);
    let others = kept.min(runs.len() - held_out);
    let baseline_without = |left_out: Range<usize>| {
        let first = (left_out.end.saturating_sub(others + held_out)).min(left_out.start);
        let mut neighbours =
            (first..runs.len().min(first + others + held_out)).filter(|other| !left_out.contains(other));
        baseline_of(&mut neighbours)
    };
    let judge_block = |first: usize| {
        let block = first..runs.len().min(first + held_out);
        let baseline = baseline_without(block.clone());
        let model = Model::new(&baseline, scenario);
        let judge = |index: usize| {
            let judgement = judge::judge(&model, runs[index]);
            let end = if block.len() > 1 { block.end } else { runs.len() };
            let second = if index + 1 < end { index + 1 } else { index.saturating_sub(1) };
            let is_confirmed =
                |model: &Model| judge::judge_confirmed(model, runs[index], runs[second]).verdict == Verdict::Fail;
            let fails_again = judgement.verdict == Verdict::Fail
                && runs.len() >= FEWEST_RUNS
                && match block.contains(&second) {
                    true => is_confirmed(&model),
                    false => {
                        is_confirmed(&Model::new(&baseline_without(index.min(second)..index.max(second) + 1), scenario))
                    }
                };
            (judgement, fails_again)
        };
        block.clone().map(judge).collect::<Vec<_>>()
    };
    let (judgements, fails_again): (Vec<Judgement>, Vec<bool>) =
        (0..runs.len()).into_par_iter().step_by(held_out).flat_map_iter(judge_block).unzip();
    let failed_confirmed = (runs.len() >= FEWEST_RUNS).then(|| fails_again.iter().filter(|fails| **fails).count());
    let newest = baseline_of(&mut (runs.len().saturating_sub(scenario.policy.keep)..runs.len()));
    let mut as_given: Vec<(usize, Judgement)> = places.iter().copied().zip(judgements).collect();
    as_given.sort_by_key(|(place, _)| *place);
    let judgements = as_given.into_iter().map(|(_, judgement)| judgement).collect();
    Backtest { others, failed_confirmed, overview: Overview::of(&Model::new(&newest, scenario)), judgements }
}

/// A run of a baseline that is unlike the rest.
pub struct StandingOut {
    pub run: RunName,
    pub oddity: Oddity,
}

pub enum Oddity {
    /// It would fail against the rest, and so blinds a step.
    Fails(Box<Finding>),
    AloneWith(Vec<Id>),
}

/// The rate of false alarms is for the whole baseline, so that a healthy one seldom has a run named.
pub fn standing_out(baseline: &Baseline, scenario: &Scenario) -> Vec<StandingOut> {
    let runs = baseline.plain_runs().count().max(1);
    unlike_the_rest(baseline, scenario, scenario.policy.false_alarms / runs as f64)
}

/// `false_alarms` is for each run.
pub(super) fn unlike_the_rest(baseline: &Baseline, scenario: &Scenario, false_alarms: f64) -> Vec<StandingOut> {
    if baseline.plain_runs().count() < FEWEST_RUNS {
        return Vec::new();
    }
    let mut runs_with: HashMap<&Id, usize> = HashMap::new();
    for milestone in baseline.runs.iter().flat_map(|run| &run.timeline.milestones) {
        *runs_with.entry(&milestone.id).or_default() += 1;
    }
    let stands_out = |index: usize| {
        let first = index.saturating_sub(NEIGHBOURS);
        let window = &baseline.runs[first..baseline.runs.len().min(first + NEIGHBOURS + 1)];
        let mut rest = Baseline { runs: window.to_vec(), ..Baseline::default() };
        let run = rest.runs.remove(index - first);
        let model = Model::with_false_alarms(&rest, scenario, false_alarms);
        let comparison = Comparison::new(&model, &run.timeline);
        let is_its_own =
            |it: &Finding| it.kind() != Kind::Inconclusive && !matches!(it.scope(), Scope::Drift | Scope::Policy);
        if let Some(finding) = judge::findings(&comparison, &[]).into_iter().find(is_its_own) {
            return Some(StandingOut { run: RunName::of(&run), oddity: Oddity::Fails(finding.into()) });
        }
        // What the newest run brought may be there to stay.
        let is_on_trial = |id: &Id| index + 1 == baseline.runs.len() && run.brought.contains(id);
        let new = comparison
            .run
            .new_milestones()
            .filter(|new| !model.past.is_made_by_tests(new.offset, &comparison.run.offsets));
        let alone: Vec<_> = new
            .map(|new| new.id.clone())
            .filter(|id| !is_on_trial(id) && runs_with.get(id).is_none_or(|runs| *runs == 1))
            .collect();
        (!alone.is_empty()).then(|| StandingOut { run: RunName::of(&run), oddity: Oddity::AloneWith(alone) })
    };
    // A run from before an accepted change is expected to differ.
    let since = baseline.runs.iter().rposition(|run| run.accepted.is_some()).map_or(0, |accepted| accepted + 1);
    (since..baseline.runs.len())
        .into_par_iter()
        .filter(|index| baseline.runs[*index].predates.is_empty())
        .filter_map(stands_out)
        .collect()
}
