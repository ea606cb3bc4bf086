//! Model × timeline → findings and notes, as data. Pure. `docs/method.md` explains the method.
//!
//! `compare` lines a run up with the model, and three questions follow in turn:
//!
//! 1. Is anything broken? `broken` asks that of activities and `processes` of components, with no need of a baseline.
//! 2. Is anything gone? `missing` and `missing_activities` ask, unless `missing_data` says that the run cannot tell.
//!    `failures` then makes one finding of a failure and all that followed from it.
//! 3. Is anything slower? `timing` measures, `slower` has `blame` group what is late, and `span`, `drift` and `demands`
//!    add theirs.
//!
//! `what_is_broken_or_gone` in `compare.rs` asks the first two, and `findings` below asks the third.
//! Policy and a second run may then turn a finding into a note. Whatever finding is left decides the verdict.

mod activities;
mod activity_rows;
mod added;
mod broken;
mod compare;
mod comparison;
mod confirm;
mod demands;
mod deploy;
mod drift;
mod excuses;
mod failures;
mod fault;
mod finding;
mod matched;
mod missing;
mod missing_activities;
mod missing_data;
mod notes;
mod overview;
mod processes;
mod reorder;
mod rows;
mod slower;
mod span;
mod symptoms;
mod timing;
mod together;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use activities::Link;
pub use activity_rows::{ActivityRow, PartRow};
pub use comparison::Comparison;
pub use deploy::WholeDeploy;
pub use fault::{
    Due, Fate, Fault, Figures, MissedDeadline, MissingData, ProcessFault, SlowActivity, SlowSpan, SlowStep, Suspect,
};
pub use finding::{Allowance, Confirmation, Finding, Kind, Scope, Verdict};
pub use notes::Note;
pub use overview::{Overview, PartLimit};
pub use rows::{Headline, MilestoneRow, Remark, StepRow};
pub use timing::Excuse;

use crate::id::{Glob, Id};
use crate::learn::Model;
use crate::scenario::SPAN;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Changed, Symptom, Timeline};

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
    /// What the deploy changed.
    pub changes: Vec<Changed>,
    pub whole: WholeDeploy,
    /// A step that loses less never fails: the floor, or a stall if that is longer. Reports call it the floor.
    pub least_loss: Elapsed,
    pub span: Option<StepRow>,
    pub steps: Vec<StepRow>,
    pub activities: Vec<ActivityRow>,
    pub headlines: Vec<Headline>,
    pub milestones: Vec<MilestoneRow>,
    pub symptoms: Vec<Symptom>,
}

impl Judgement {
    /// Such a history is not the same as an empty one, since a slow deploy would pass unseen.
    pub(crate) fn with_an_unreadable_history(mut self, files: &[Text]) -> Self {
        self.findings.push(MissingData::UnreadableHistory(files.to_vec()).finding(vec![Id::new(SPAN)]));
        self.verdict = self.verdict.max(Verdict::Inconclusive);
        self
    }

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
/// A release that the globs of what is `accepted` name shares no finding with one that they do not.
pub fn findings(comparison: &Comparison, accepted: &[Glob]) -> Vec<Finding> {
    let mut findings = comparison.broken_or_gone.clone();
    slower::add_findings(comparison, accepted, &mut findings);
    findings.extend(demands::missed_deadlines(comparison));
    missing_data::allow_for_a_clock_step(comparison.run.timeline, &mut findings);
    // With some pods or Events lost, a rollout's time is put down to the wrong causes.
    if !comparison.run.timeline.broken_objects.is_empty() {
        findings.retain(|it| !matches!(it.fault, Fault::SlowActivity(_)));
    }
    findings.extend(drift::findings(comparison));
    findings.sort_by_key(|finding| match finding.kind() {
        Kind::Failed | Kind::Restarted => (0, Reverse(Elapsed::ZERO)),
        Kind::Missing => (1, Reverse(Elapsed::ZERO)),
        Kind::Slower | Kind::Added => (2, Reverse(finding.lost())),
        Kind::Inconclusive => (3, Reverse(Elapsed::ZERO)),
    });
    findings
}

/// The findings that would decide the verdict, if the run's label let none pass.
pub fn failing_but_for_a_label(comparison: &Comparison) -> Vec<Finding> {
    let mut findings = findings(comparison, &comparison.run.timeline.accepts());
    for finding in &mut findings {
        finding.allow_by(comparison.past.policy(), &[]);
    }
    failing(comparison, &findings)
}

fn failing(comparison: &Comparison, all: &[Finding]) -> Vec<Finding> {
    let mut findings: Vec<Finding> = all.iter().filter(|it| it.excuse().is_none()).cloned().collect();
    let unmatched = &comparison.run.timeline.assessment.unmatched_scope;
    if !unmatched.is_empty() {
        findings.push(MissingData::UnmatchedScope(unmatched.clone()).finding(vec![Id::new(SPAN)]));
    }
    if findings.is_empty() && !comparison.run.timeline.shows_a_deploy() {
        findings.push(MissingData::NoDeploy.finding(vec![Id::new(SPAN)]));
    }
    findings
}

pub fn conclude(comparison: &Comparison, second: Option<&Comparison>) -> Judgement {
    let (past, timeline) = (comparison.past, comparison.run.timeline);
    let mut all = findings(comparison, &timeline.accepts());
    for finding in &mut all {
        finding.allow_by(past.policy(), &timeline.accepts());
        finding.confirmation = second.and_then(|second| confirm::ask(finding, comparison, second));
    }
    let (passed, findings) = (all.iter().filter(|it| it.excuse().is_some()).cloned(), failing(comparison, &all));
    let verdict = findings.iter().map(Finding::verdict).max().unwrap_or(Verdict::Pass);
    let rows = rows::Rows::new(comparison, &all);
    Judgement {
        name: timeline.name.clone(),
        started_at: timeline.started_at,
        labels: timeline.labels.clone(),
        verdict,
        findings,
        notes: passed.map(|it| Note::Passed(it.into())).chain(notes::notes(comparison, &all)).collect(),
        changes: timeline.assessment.changes.clone(),
        whole: WholeDeploy::of(comparison),
        least_loss: past.floor.max(past.stall),
        span: rows.span(),
        steps: rows.steps(),
        activities: activity_rows::rows(comparison, &all),
        headlines: rows.headlines(),
        milestones: rows.milestones(),
        symptoms: timeline.symptoms.clone(),
    }
}
