//! Model × timeline → findings and notes, as data. Pure. `docs/method.md` explains the method.
//!
//! `comparison` lines a run up with the model and gives each step its outcome. The functions here then ask each
//! kind of check for its findings, and let policy and a second run turn some of them into notes.

mod activities;
mod blame;
mod comparison;
mod confirm;
mod demands;
mod deploy;
mod drift;
mod failures;
mod finding;
mod matched;
mod missing;
mod missing_data;
mod notes;
mod overview;
mod processes;
mod reorder;
mod rows;
mod span;
mod steps;
mod symptoms;
mod timing;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use activities::Link;
pub use activities::absent::NeverEnded;
pub use activities::blame::{ChangedFact, SlowActivity};
pub use activities::rows::{ActivityRow, PartRow};
pub use comparison::Comparison;
pub use deploy::WholeDeploy;
pub use finding::{Confirmation, Fault, Figures, Finding, Kind, Scope, SlowSpan, SlowStep};
pub use missing_data::MissingData;
pub use notes::Note;
pub use overview::{Overview, PartLimit};
pub use processes::{Fate, ProcessFault};
pub use rows::{Headline, MilestoneRow, Remark, StepRow};
pub use steps::Excuse;
pub use symptoms::Suspect;

use crate::learn::Model;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Symptom, Timeline};

/// What the gate says of a run. A worse verdict is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing is slower, missing or restarted.
    Pass,
    /// Nothing failed, but the logs cannot speak for every milestone.
    Inconclusive,
    /// A step or an activity is slower, something is missing, or a process restarted.
    Fail,
}

/// All that a report can say of a run.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub name: Text,
    pub started_at: Option<Instant>,
    pub labels: BTreeMap<Text, Text>,
    pub verdict: Verdict,
    /// The gravest first.
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    pub whole: WholeDeploy,
    pub floor: Elapsed,
    pub span: Option<StepRow>,
    pub steps: Vec<StepRow>,
    pub activities: Vec<ActivityRow>,
    pub headlines: Vec<Headline>,
    pub milestones: Vec<MilestoneRow>,
    pub symptoms: Vec<Symptom>,
}

impl Judgement {
    /// It failed on time alone, and no second run has been heard.
    pub fn can_be_confirmed(&self) -> bool {
        let is_open = |finding: &Finding| finding.is_about_time() && finding.confirmation.is_none();
        self.verdict == Verdict::Fail && self.findings.iter().filter(|it| it.kind() != Kind::Inconclusive).all(is_open)
    }
}

pub fn judge(model: &Model, run: &Timeline) -> Judgement {
    conclude(&Comparison::new(model, run), None)
}

/// A finding about time stands only if the `second` run has it too.
pub fn judge_confirmed(model: &Model, run: &Timeline, second: &Timeline) -> Judgement {
    conclude(&Comparison::new(model, run), Some(&Comparison::new(model, second)))
}

/// Judges the mean of several runs. None if there are none.
pub fn judge_group(model: &Model, runs: &[Timeline], name: Text) -> Option<Judgement> {
    let mut judgement = Judgement { name, ..conclude(&Comparison::of_group(model, runs)?, None) };
    judgement.labels.retain(|key, value| runs.iter().all(|run| run.labels.get(key) == Some(value)));
    if runs.len() > 1 {
        judgement.started_at = None;
    }
    Some(judgement)
}

/// Every finding, the gravest first, before policy or a second run lets any pass.
pub fn findings(comparison: &Comparison) -> Vec<Finding> {
    let mut findings = comparison.structure.clone();
    timing::add_findings(comparison, &mut findings);
    findings.extend(demands::missed_deadlines(comparison));
    missing_data::allow_for_a_clock_step(comparison.run.timeline, &mut findings);
    findings.extend(drift::findings(comparison));
    findings.sort_by_key(|finding| match finding.kind() {
        Kind::Restarted => (0, Reverse(Elapsed::ZERO)),
        Kind::Missing => (1, Reverse(Elapsed::ZERO)),
        Kind::Slower | Kind::Added => (2, Reverse(finding.lost())),
        Kind::Inconclusive => (3, Reverse(Elapsed::ZERO)),
    });
    findings
}

pub fn conclude(comparison: &Comparison, second: Option<&Comparison>) -> Judgement {
    let (history, timeline) = (comparison.history, comparison.run.timeline);
    let mut all = findings(comparison);
    for finding in &mut all {
        finding.is_allowed = history.policy().notes.iter().any(|kind| Kind::from(*kind) == finding.kind());
        finding.confirmation = second.and_then(|second| confirm::ask(finding, comparison, second));
    }
    let (passed, findings): (Vec<Finding>, Vec<Finding>) = all.iter().cloned().partition(|it| it.excuse().is_some());
    let verdict = findings.iter().map(Finding::verdict).max().unwrap_or(Verdict::Pass);
    let rows = rows::Rows::new(comparison, &all);
    Judgement {
        name: timeline.name.clone(),
        started_at: timeline.started_at,
        labels: timeline.labels.clone(),
        verdict,
        findings,
        notes: passed.into_iter().map(|it| Note::Passed(it.into())).chain(notes::notes(comparison, &all)).collect(),
        whole: WholeDeploy::of(comparison),
        floor: history.floor.max(history.stall),
        span: rows.span(),
        steps: rows.steps(),
        activities: activities::rows::rows(&comparison.activities, &all, comparison.shift),
        headlines: rows.headlines(),
        milestones: rows.milestones(),
        symptoms: timeline.symptoms.clone(),
    }
}
