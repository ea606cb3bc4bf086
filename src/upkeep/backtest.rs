//! Judges each of a set of runs against the others.

use rayon::prelude::*;

use crate::baseline::{Baseline, Member};
use crate::scenario::Scenario;
use crate::timeline::Timeline;
use crate::verdict::{Finding, History, Judge, Judgement, Kind, Sight};

pub struct Backtest {
    pub judgements: Vec<Judgement>,
    /// How many runs each was held against.
    pub others: usize,
    /// Of the baseline that the runs would make.
    pub sight: Sight,
}

/// Each run is held against as many of its neighbours as a baseline keeps.
pub fn backtest(runs: &[Timeline], scenario: &Scenario) -> Backtest {
    let others = runs.len().saturating_sub(1).min(scenario.policy.keep);
    let judge = |(index, run): (usize, &Timeline)| {
        let first = index.saturating_sub(others);
        let baseline = Baseline::of((first..=first + others).filter(|other| *other != index).map(|other| &runs[other]));
        Judge::new(&History::new(&baseline, scenario)).judge(run)
    };
    let newest = Baseline::of(&runs[runs.len().saturating_sub(scenario.policy.keep)..]);
    let sight = Judge::new(&History::new(&newest, scenario)).sight();
    Backtest { judgements: runs.par_iter().enumerate().map(judge).collect(), others, sight }
}

/// A run of a baseline that would fail against the rest, and so blinds a step.
pub struct StandingOut<'a> {
    pub run: &'a Member,
    pub finding: Finding,
}

pub fn standing_out<'a>(baseline: &'a Baseline, scenario: &Scenario) -> Vec<StandingOut<'a>> {
    /// Of two runs that differ, neither stands out.
    const FEWEST_RUNS: usize = 3;
    // A run from before an accepted change is expected to differ.
    let since = baseline.runs.iter().rposition(|run| run.accepted.is_some()).map_or(0, |accepted| accepted + 1);
    let runs = baseline.plain_runs().count();
    let judge = |index: usize| {
        let mut rest = baseline.clone();
        rest.runs.remove(index);
        let history = History::new(&rest, scenario);
        // The rate is for the whole baseline, so that a healthy one seldom has a run named.
        let judge = Judge::with_false_alarms(&history, scenario.policy.false_alarms / runs as f64);
        let run = &baseline.runs[index];
        let is_own = |finding: &Finding| finding.kind != Kind::Inconclusive && finding.is_of_the_run();
        Some(StandingOut { run, finding: judge.judge(&run.timeline).findings.into_iter().find(is_own)? })
    };
    (since..baseline.runs.len()).into_par_iter().filter(|_| runs >= FEWEST_RUNS).filter_map(judge).collect()
}
