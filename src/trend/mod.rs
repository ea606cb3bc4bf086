//! Many timelines → the changes in them. Pure.
//!
//! `run` cuts a timeline down as it is read, `search` follows each duration through the runs as a `series` and finds
//! each `change`, `presence` finds what came or went, and `causes` makes one change of each cause.

mod causes;
mod change;
mod presence;
mod run;
mod search;
mod series;

use std::cmp::Reverse;

pub use change::{Change, Kind, Subject};
pub use run::{Names, PastRun};
pub use series::{Point, Series};

use crate::scenario::Scenario;
use crate::time::Elapsed;
use crate::tuning::RUNS_OF_A_CHANGE;

/// The deploy's time then and now is the median of at most this many runs.
const RUNS_AT_AN_END: usize = 20;

pub struct Trend {
    /// Those that count, in order. Never empty.
    pub runs: Vec<PastRun>,
    pub failed: usize,
    pub whole: Series,
    pub then: Elapsed,
    pub now: Elapsed,
    /// By seconds lost.
    pub changes: Vec<Change>,
}

/// None if every run failed. `runs` are put in the order of their starts, if all of them have one.
pub fn trend(mut runs: Vec<PastRun>, scenario: &Scenario) -> Option<Trend> {
    if runs.iter().all(|run| run.started_at.is_some()) {
        runs.sort_by_key(|run| run.started_at);
    }
    let all = runs.len();
    runs.retain(|run| !run.has_failed);
    run::share_ids(&mut runs);
    run::leave_out_short_ones(&mut runs);
    runs.first()?;

    let search = search::Search::new(&runs, scenario);
    let mut changes = causes::by_cause(&search, search.changes(), presence::changes(&search));
    changes.sort_by_key(|change| (Reverse(change.lost()), change.runs.start));
    let whole = search.whole.clone();
    // The whole may be too noisy to show a change that a part does, so neither median reaches across one.
    let before_all = changes.iter().map(|change| change.runs.start).min().unwrap_or(runs.len());
    let after_all = changes.iter().map(|change| runs.len() + 1 - change.runs.end).min().unwrap_or(runs.len());
    let [then, now] = whole.ends([before_all, after_all].map(|runs| runs.clamp(RUNS_OF_A_CHANGE, RUNS_AT_AN_END)));
    Some(Trend { failed: all - runs.len(), runs, whole, then, now, changes })
}
