//! The English for what the other modules found. Every format takes its sentences from here, so all say the same.

mod activities;
mod findings;
mod missing_data;
mod notes;
mod problems;
mod rows;
pub mod trend;
mod upkeep;

use std::fmt;

pub use activities::{activity, cause, part, part_title};
pub use findings::{changes, details, glob_to_accept, lines, message};
pub use notes::note;
pub use problems::{bystander, not_read_in_full, outcome, problem, problem_lines, shortfall, unextracted};
pub use rows::{basis, excuse, headline, remark, run_title, span_title, step_remark, step_title, whole_deploy, window};
pub use upkeep::{accepted, left_out, news, standing_out};

use crate::id::Id;
use crate::judge::{Figures, Kind, Verdict};
use crate::text::some_of;

/// A step is an interval, so it is named by both ends: `A → B and 2 more`.
fn arrow(after: &Id, milestones: &[Id]) -> String {
    format!("{after} → {}", some_of(milestones, 1))
}

/// A sentence that names a release says no more with the command around it.
fn only_runs_helm(id: &Id) -> bool {
    id.starts_with("command:helm ")
}

/// What `say` makes of a value, or nothing if there is none.
fn if_any<T>(value: Option<T>, say: impl FnOnce(T) -> String) -> String {
    value.map(say).unwrap_or_default()
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Inconclusive => "inconclusive",
            Self::Fail => "fail",
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Failed => "failed",
            Self::Restarted => "restarted",
            Self::Missing => "missing",
            Self::Slower => "slower",
            Self::Added => "added",
            Self::Inconclusive => "inconclusive",
        })
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, usually {} (limit {})", self.own, self.usual, self.limit)
    }
}
