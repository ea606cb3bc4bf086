//! What a timeline keeps of a failure: what got stuck, and the lines that explain it.

use serde::{Deserialize, Serialize};

use super::{is_default, Cause, Fatal, Source};
use crate::id::{ActivityId, Id};
use crate::text::Text;
use crate::time::Elapsed;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    pub kind: QuoteKind,
    pub text: Text,
    /// How often it came, with other numbers and addresses or the same.
    pub count: u64,
    pub source: Option<Source>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QuoteKind {
    Fatal,
    Error,
    LastLine,
    /// From an object's status.
    Status,
    Event,
}

/// A milestone that a process never got to, though its log goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stuck {
    pub milestone: Id,
    /// Of the node's last progress.
    #[serde(rename = "offset_s")]
    pub offset: Elapsed,
    #[serde(rename = "waited_s")]
    pub waited: Elapsed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// How an activity stood when the run's logs and objects end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Unfinished {
    /// How long the run goes on after its start.
    #[serde(rename = "waited_s")]
    pub waited: Elapsed,
    /// What a workload's pod had got as far as.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// Its status shows an error, and not just a wait.
    #[serde(skip_serializing_if = "is_default")]
    pub is_failing: bool,
    /// A recording waited for it as long as it was allowed to.
    #[serde(skip_serializing_if = "is_default")]
    pub is_overdue: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Quote>,
}

/// An Event that tells of a wait, and the part of a workload's time that it explains.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub cause: Option<Cause>,
    pub quote: Quote,
}

/// Something that is broken and is not this deploy's: it was so before, or it is outside the scope.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bystander {
    pub id: ActivityId,
    pub is_in_scope: bool,
    pub quote: Option<Quote>,
}

/// An installer that failed, or a component that died before it logged its start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FailedProgram {
    pub name: Text,
    /// The task, stage or release that it failed in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub during: Option<ActivityId>,
    /// The first is its fatal line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Quote>,
}

impl Quote {
    pub fn once(kind: QuoteKind, text: Text, source: Source) -> Self {
        Self { kind, text, count: 1, source: Some(source) }
    }
}

impl From<&Fatal> for Quote {
    fn from(fatal: &Fatal) -> Self {
        Self { kind: QuoteKind::Fatal, text: fatal.quote.clone(), count: 1, source: fatal.source.clone() }
    }
}
