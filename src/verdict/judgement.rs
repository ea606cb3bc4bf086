//! A verdict, with its findings and notes. Their words are set here, so that every report says the same.

use std::fmt;

use serde::Serialize;

use super::picture::{MilestoneRow, StepRow};
use crate::id::MilestoneId;
use crate::text::{Text, some_of};
use crate::time::Elapsed;
use crate::timeline::{Source, Symptom};

/// What the gate says of a run. A worse verdict is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing is slower, missing or restarted.
    Pass,
    /// Nothing failed, but the logs cannot speak for every milestone.
    Inconclusive,
    /// A step is slower, a milestone is missing, or a process restarted.
    Fail,
}

#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    pub name: Text,
    #[serde(serialize_with = "as_text")]
    pub verdict: Verdict,
    pub notes: Vec<Note>,
    pub findings: Vec<Finding>,
    #[serde(rename = "floor_s")]
    pub floor: Elapsed,
    pub span: Option<StepRow>,
    pub steps: Vec<StepRow>,
    #[serde(skip)]
    pub headlines: Vec<MilestoneRow>,
    #[serde(skip)]
    pub milestones: Vec<MilestoneRow>,
    #[serde(skip)]
    pub symptoms: Vec<Symptom>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    #[serde(serialize_with = "as_text")]
    pub kind: Kind,
    pub after: Option<MilestoneId>,
    /// Never empty. The first is the one to blame.
    pub milestones: Vec<MilestoneId>,
    pub scope: Scope,
    pub message: String,
    pub details: Vec<String>,
    #[serde(flatten)]
    pub figures: Option<Figures>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub symptoms: Vec<Suspect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<Text>,
    /// The history's entries whose steps are over their limits.
    #[serde(skip)]
    pub(super) steps: Vec<usize>,
    #[serde(skip)]
    pub(super) interval: Option<(Elapsed, Elapsed)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Restarted,
    Missing,
    Slower,
    Added,
    Inconclusive,
}

/// What a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Step,
    Span,
    Drift,
    Process,
    /// A deadline or a demand of the scenario.
    Policy,
    /// A log that is absent, partial or of another kind of start.
    Log,
    /// A rule that changed, or that does not fit the version.
    Rule,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figures {
    #[serde(rename = "own_s")]
    pub own: Elapsed,
    #[serde(rename = "usual_s")]
    pub usual: Elapsed,
    #[serde(rename = "limit_s")]
    pub limit: Elapsed,
    #[serde(rename = "lost_s")]
    pub lost: Elapsed,
}

/// Symptoms inside a slow step that are more than is usual there.
#[derive(Clone, Debug, Serialize)]
pub struct Suspect {
    #[serde(flatten)]
    pub symptom: Symptom,
    pub usual_count: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Note {
    pub kind: NoteKind,
    pub message: String,
    pub milestones: Vec<MilestoneId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NoteKind {
    /// A finding that policy lets pass.
    Finding,
    Diagnosis,
    Drift,
    New,
    Occasional,
    Absent,
    Renamed,
    Reordered,
    Faster,
    Version,
    Nodes,
    Setting,
    Rule,
    Unmatched,
    NoStableOrder,
    SmallBaseline,
}

impl Finding {
    pub(super) fn new(
        kind: Kind,
        scope: Scope,
        after: Option<MilestoneId>,
        milestones: Vec<MilestoneId>,
        message: String,
    ) -> Self {
        let (details, figures, symptoms, source, component, steps, interval) = Default::default();
        Self { kind, after, milestones, scope, message, details, figures, symptoms, source, component, steps, interval }
    }

    pub fn lost(&self) -> Elapsed {
        self.figures.map_or(Elapsed::ZERO, |figures| figures.lost)
    }

    /// Its details, and then where to look.
    pub fn lines(&self) -> Vec<String> {
        let source = self.source.as_ref().map(Source::to_string);
        let unsaid = source.filter(|source| !self.details.iter().any(|line| line.contains(&format!("({source})"))));
        self.details.iter().cloned().chain(unsaid).collect()
    }

    /// Whether `update --accept` takes it without being told to with `--only`.
    pub fn can_be_accepted(&self) -> bool {
        !matches!(self.scope, Scope::Policy | Scope::Log)
    }

    /// A drift is the baseline's, and a deadline the scenario's.
    pub fn is_of_the_run(&self) -> bool {
        !matches!(self.scope, Scope::Drift | Scope::Policy)
    }

    pub(super) fn into_note(self, kind: NoteKind, why: &str) -> Note {
        let figures = self.details.first().filter(|_| self.figures.is_some()).map(|line| format!(": {line}"));
        Note {
            kind,
            message: format!("{why}{}{}", self.message, figures.unwrap_or_default()),
            milestones: self.milestones,
        }
    }
}

impl Note {
    pub(super) fn new(kind: NoteKind, message: String) -> Self {
        Self { kind, message, milestones: Vec::new() }
    }
}

/// A step is an interval, so it is named by both ends: `A → B and 2 more`.
pub fn arrow(after: &MilestoneId, milestones: &[MilestoneId]) -> String {
    format!("{after} → {}", some_of(milestones, 1))
}

fn as_text<S: serde::Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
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
