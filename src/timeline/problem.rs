//! How a deploy failed, as `health` finds it.

use super::{Cause, ClockStep, Quote, QuoteKind, Source, Symptom};
use crate::id::{ActivityId, Id};
use crate::text::Text;
use crate::time::Elapsed;

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// What never recovered. The first is the likeliest cause of the rest.
    Failed(Vec<Failure>),
    /// A process that came back.
    Restarted(Failure),
    /// Its log ends before a milestone that `user` could not have gone on without.
    CutShort {
        component: Text,
        milestone: Id,
        user: Text,
    },
    /// All of one kind, as one. It explains, and is no failure.
    Symptom(Symptom),
    LateStart {
        component: Text,
        delay: Elapsed,
        since: Id,
    },
    OtherZone {
        early: Id,
        gap: Elapsed,
        started: Id,
        path: Text,
    },
    ClockStepped {
        component: Text,
        step: ClockStep,
    },
}

impl Problem {
    pub fn is_a_symptom(&self) -> bool {
        matches!(self, Self::Symptom(_))
    }

    pub fn failures(&self) -> &[Failure] {
        match self {
            Self::Failed(failures) => failures,
            Self::Restarted(failure) => std::slice::from_ref(failure),
            _ => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub what: Failed,
    pub evidence: Vec<Quote>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failed {
    Process(ProcessFailure),
    Activity {
        /// The outermost first. The last is the one that is stuck.
        path: Vec<ActivityId>,
        /// It ended, but not well.
        failed: bool,
        cause: Option<Cause>,
        /// The workloads that are unfinished besides.
        others: Vec<ActivityId>,
    },
    /// An installer, and what it was doing.
    Installer {
        name: Text,
        during: Option<ActivityId>,
    },
    /// A component that died before it logged its start.
    NoStart {
        name: Text,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProcessFailure {
    pub component: Text,
    /// If it has several.
    pub node: Option<Text>,
    /// When its trouble began.
    pub since: Elapsed,
    pub restarts: usize,
    /// From its first line to its last restart. None if the run has no log of the starts before that one.
    pub restarted_within: Option<Elapsed>,
    pub life: Option<Elapsed>,
    pub has_exited: bool,
    /// The milestone that it never got to, what the scenario says of that, and how long its log goes on.
    pub stuck: Option<(Id, Text, Elapsed)>,
    /// What it logged while it was stuck, and how often.
    pub symptoms: Vec<(Text, usize)>,
    pub source: Option<Source>,
}

impl Failure {
    pub fn process(&self) -> Option<&ProcessFailure> {
        if let Failed::Process(process) = &self.what { Some(process) } else { None }
    }

    pub fn has_fatal_line_of(&self, other: &Self) -> bool {
        self.fatal_line().is_some() && self.fatal_line() == other.fatal_line()
    }

    pub fn fatal_line(&self) -> Option<(&Text, u64)> {
        let source = self.evidence.first().filter(|quote| quote.kind == QuoteKind::Fatal)?.source.as_ref()?;
        Some((&source.path, source.line))
    }
}
