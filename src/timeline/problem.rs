//! How a deploy failed, as `health` finds it.

use super::{ClockStep, Quote, QuoteKind, Source, Symptom, Trouble};
use crate::id::{ActivityId, Id};
use crate::text::Text;
use crate::time::Elapsed;

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// What never recovered. The first is the likeliest cause of the rest. A cause of its own is a problem of its own.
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
    Chain(Box<Chain>),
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

/// A root cause, and what it held up.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    /// With what those that it lies in add to it. Its standing is the gravest in the chain.
    pub root: Trouble,
    /// The rest, but for what the root lies in.
    pub others: Vec<ActivityId>,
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

impl From<Chain> for Failure {
    fn from(chain: Chain) -> Self {
        Self { evidence: chain.root.evidence.clone(), what: Failed::Chain(chain.into()) }
    }
}

impl Failure {
    pub fn chain(&self) -> Option<&Chain> {
        if let Failed::Chain(chain) = &self.what { Some(chain) } else { None }
    }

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
