//! Many timelines → the changes in them. Pure.
//!
//! `run` cuts a timeline down as it is read, `series` follows each duration through the runs and finds where it
//! changed, `presence` finds what came or went, and `causes` makes one change of each cause.

mod causes;
mod presence;
mod run;
mod series;

use std::cmp::Reverse;
use std::ops::Range;

pub use run::{Names, PastRun};
pub use series::{Point, Series};

use crate::blame::ChangedFact;
use crate::id::{ActivityId, Id};
use crate::learn::Part;
use crate::scenario::Scenario;
use crate::text::Text;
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

#[derive(Clone)]
pub struct Change {
    pub kind: Kind,
    pub subject: Subject,
    /// The runs that a creep went on for. Any other change has only its first.
    pub runs: Range<usize>,
    pub before: Elapsed,
    pub after: Elapsed,
    /// What changed with it or because of it, the most first.
    pub with: Vec<Id>,
    pub changed: Vec<ChangedFact>,
    pub series: Series,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Shift,
    Creep,
    Came,
    Went,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// `ends` is never empty. There is no `after` for milestones that came or went at no cost to a step.
    Step {
        after: Option<Id>,
        ends: Vec<Id>,
    },
    /// `within` has the outermost first.
    Activity {
        id: ActivityId,
        part: Part,
        within: Vec<ActivityId>,
    },
    Span,
}

impl Change {
    pub fn lost(&self) -> Elapsed {
        self.after - self.before
    }

    /// The `commit` labels of the last run without it and of the first that has all of it.
    pub fn commits<'a>(&self, runs: &'a [PastRun]) -> Option<[&'a Text; 2]> {
        let commit = |run: usize| runs.get(run)?.labels.get("commit");
        Some([commit(self.runs.start.saturating_sub(1))?, commit(self.runs.end - 1)?])
    }

    /// The first is the one to blame.
    pub fn ids(&self) -> Vec<Id> {
        let own = match &self.subject {
            Subject::Step { ends, .. } => &ends[..],
            Subject::Activity { id, .. } => std::slice::from_ref(&**id),
            Subject::Span => &[],
        };
        [own, &self.with].concat()
    }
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

    let search = series::Search::new(&runs, scenario);
    let mut changes = causes::by_cause(&search, search.changes(), presence::changes(&search));
    changes.sort_by_key(|change| (Reverse(change.lost()), change.runs.start));
    let whole = search.whole.clone();
    // The whole may be too noisy to show a change that a part does, so neither median reaches across one.
    let before_all = changes.iter().map(|change| change.runs.start).min().unwrap_or(runs.len());
    let after_all = changes.iter().map(|change| runs.len() + 1 - change.runs.end).min().unwrap_or(runs.len());
    let [then, now] = whole.ends([before_all, after_all].map(|runs| runs.clamp(RUNS_OF_A_CHANGE, RUNS_AT_AN_END)));
    Some(Trend { failed: all - runs.len(), runs, whole, then, now, changes })
}
