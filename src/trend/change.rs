//! One change in a history of runs.

use std::ops::Range;

use super::run::PastRun;
use super::series::Series;
use crate::blame::ChangedFact;
use crate::id::{ActivityId, Id};
use crate::learn::Part;
use crate::text::Text;
use crate::time::Elapsed;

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
