//! Timeline × baseline × policy → findings and notes. Pure. `docs/method.md` explains the method.

mod accept;
mod blame;
mod bound;
mod doubt;
mod drift;
mod history;
mod judgement;
mod model;
mod names;
mod notes;
mod order;
mod pace;
mod picture;
mod span;
mod structure;
mod subject;
mod timing;
mod waits;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use history::History;
pub use judgement::{Finding, Judgement, Kind, Note, NoteKind, Scope, Verdict};
pub use notes::ENOUGH_RUNS;
pub use picture::{MilestoneRow, StepRow};

use crate::baseline::{Accepted, Original};
use crate::id::{Glob, MilestoneId};
use crate::scenario::Downgrade;
use crate::text::{Text, some_of};
use crate::time::Elapsed;
use crate::timeline::{Timeline, diagnose};
use judgement::{Figures, Suspect, arrow};
use model::Model;
use span::Span;
use subject::Subject;
use timing::Timing;

/// Judges any number of runs against one baseline.
pub struct Judge<'a> {
    history: &'a History<'a>,
    /// For a run that has every milestone, as most do.
    usual: Model<'a>,
    drifts: Vec<Finding>,
    false_alarms: f64,
}

/// What a baseline can see.
pub struct Sight {
    pub steps: Vec<StepRow>,
    pub span: Option<StepRow>,
    pub floor: Elapsed,
    pub has_stable_order: bool,
    /// Milestones that only some runs have.
    pub occasional: Vec<MilestoneId>,
    pub drifts: Vec<String>,
}

impl<'a> Judge<'a> {
    pub fn new(history: &'a History<'a>) -> Self {
        Self::with_false_alarms(history, history.policy().false_alarms)
    }

    pub fn with_false_alarms(history: &'a History<'a>, false_alarms: f64) -> Self {
        let usual = Model::new(history, history.entries.iter().map(|entry| entry.is_timed()).collect(), false_alarms);
        Self { history, drifts: drift::findings(&usual), usual, false_alarms }
    }

    pub fn judge(&self, run: &Timeline) -> Judgement {
        let (subject, findings) = self.structure(run);
        self.timed(&subject, |timing| self.conclude(timing, run.name.clone(), findings))
    }

    /// Judges the mean of a group. A change of structure in any run counts, since the mean is blind where one run is.
    pub fn judge_group(&self, runs: &[Timeline], name: Text) -> Option<Judgement> {
        let (subjects, of_each): (Vec<Subject>, Vec<Vec<Finding>>) = runs.iter().map(|run| self.structure(run)).unzip();
        let is_same = |a: &Finding, b: &Finding| (a.kind, a.milestones.first()) == (b.kind, b.milestones.first());
        let mut findings = doubt::absent_before(self.history, subjects.first()?);
        for finding in of_each.iter().flatten() {
            if !findings.iter().any(|known| is_same(finding, known)) {
                let with = runs.iter().zip(&of_each).filter(|(_, own)| own.iter().any(|it| is_same(finding, it)));
                let with: Vec<&Text> = with.map(|(run, _)| &run.name).collect();
                let which = format!("in {} of {} runs: {}", with.len(), runs.len(), some_of(&with, 3));
                let mut finding = finding.clone();
                finding.details.extend((runs.len() > 1).then_some(which));
                findings.push(finding);
            }
        }
        Some(self.timed(&Subject::mean(&subjects)?, |timing| self.conclude(timing, name, findings)))
    }

    /// What accepting a run would record. `only` picks findings by their milestones.
    pub fn changes(&self, run: &Timeline, only: &[Glob]) -> Accepted {
        let judgement = self.judge(run);
        self.timed(&self.structure(run).0, |timing| accept::changes(timing, &self.usual, &judgement, only))
    }

    pub fn sight(&self) -> Sight {
        let (steps, span) = picture::usual_steps(&self.usual);
        let occasional =
            self.history.entries.iter().filter(|entry| !entry.is_timed()).map(|entry| entry.id.clone()).collect();
        let drifts = self.drifts.iter().map(|finding| finding.message.clone()).collect();
        Sight {
            steps,
            span,
            floor: self.history.floor,
            has_stable_order: self.usual.has_stable_order,
            occasional,
            drifts,
        }
    }

    /// Each timed milestone's step as it is now, for a later drift to be held against.
    pub fn usual_times(&self) -> BTreeMap<MilestoneId, Original> {
        drift::usual_times(&self.usual)
    }

    /// The run with only the times that can be trusted, and all its findings that are not about time.
    fn structure<'t>(&self, run: &'t Timeline) -> (Subject<'t>, Vec<Finding>) {
        let history = self.history;
        let mut subject = Subject::new(history, run);
        let doubts = doubt::doubts(history, &subject);
        subject.at.iter_mut().zip(&doubts).filter(|(_, doubt)| doubt.is_some()).for_each(|(at, _)| *at = None);
        let mut findings = structure::restarted(history, &subject);
        findings.extend(structure::missing(history, &subject, &doubts));
        findings.extend(doubt::findings(history, &subject, &doubts));
        (subject, findings)
    }

    fn timed<T>(&self, subject: &Subject, then: impl FnOnce(&Timing) -> T) -> T {
        let present: Vec<bool> =
            subject.at.iter().zip(&self.usual.present).map(|(at, timed)| at.is_some() && *timed).collect();
        let own = (present != self.usual.present).then(|| Model::new(self.history, present.clone(), self.false_alarms));
        let timing = Timing::new(own.as_ref().unwrap_or(&self.usual), subject);
        // A small baseline cannot show that a deploy has no stable order, but the run may.
        if timing.is_shuffled() {
            let mut model = Model::new(self.history, present, self.false_alarms);
            model.has_stable_order = false;
            return then(&Timing::new(&model, subject));
        }
        then(&timing)
    }

    fn conclude(&self, timing: &Timing, name: Text, mut findings: Vec<Finding>) -> Judgement {
        let (history, subject, policy) = (self.history, timing.subject, self.history.policy());
        let mut slow = blame::slow_steps(timing);
        let span = Span::new(timing.model, &subject.group);
        let of_span = span.as_ref().and_then(|span| span.finding(timing, &slow));
        blame::fold_into_restarts(&mut slow, &mut findings, subject.timeline);
        findings.extend(slow.into_iter().chain(of_span).chain(span::deadlines(timing)));
        findings.extend(span.as_ref().and_then(|span| span.deadline(timing)));
        findings.extend(span::idle_deadline(timing));
        let mut notes = Vec::new();
        match policy.drift_fails {
            true => findings.extend(self.drifts.iter().cloned()),
            false => notes.extend(self.drifts.iter().map(|drift| drift.clone().into_note(NoteKind::Drift, ""))),
        }
        findings.sort_by_key(|finding| match finding.kind {
            Kind::Restarted => (0, Reverse(Elapsed::ZERO)),
            Kind::Missing => (1, Reverse(Elapsed::ZERO)),
            Kind::Slower | Kind::Added => (2, Reverse(finding.lost())),
            Kind::Inconclusive => (3, Reverse(Elapsed::ZERO)),
        });
        notes.extend(diagnose(subject.timeline).into_iter().map(|sentence| Note::new(NoteKind::Diagnosis, sentence)));
        notes.extend(notes::of_milestones(timing, &findings));
        notes.extend(notes::of_components(history, subject));
        notes.extend(notes::of_scenario(history, subject));
        notes.extend((!timing.model.has_stable_order).then(notes::no_stable_order));
        notes.extend(notes::small_baseline(history));

        let usual = subject.usual_offsets(history);
        let (steps, headlines) =
            (picture::steps(timing, &findings, &usual), picture::headlines(timing, &findings, &usual));
        let milestones = picture::milestones(timing, &findings, &usual);
        let span = span.and_then(|span| picture::span(timing, &span, &findings, &usual));
        let is_allowed = |finding: &mut Finding| policy.notes.iter().any(|kind| Kind::from(*kind) == finding.kind);
        let allowed = findings.extract_if(.., is_allowed).map(|it| (format!("{}, which policy allows: ", it.kind), it));
        notes.splice(..0, allowed.map(|(why, finding)| finding.into_note(NoteKind::Finding, &why)).collect::<Vec<_>>());
        let of =
            |finding: &Finding| if finding.kind == Kind::Inconclusive { Verdict::Inconclusive } else { Verdict::Fail };
        let verdict = findings.iter().map(of).max().unwrap_or(Verdict::Pass);
        let symptoms = subject.timeline.symptoms.clone();
        Judgement { name, verdict, notes, findings, floor: history.floor, span, steps, headlines, milestones, symptoms }
    }
}

impl From<Downgrade> for Kind {
    fn from(kind: Downgrade) -> Self {
        match kind {
            Downgrade::Slower => Self::Slower,
            Downgrade::Added => Self::Added,
            Downgrade::Missing => Self::Missing,
            Downgrade::Restarted => Self::Restarted,
        }
    }
}
