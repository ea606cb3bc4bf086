//! JSON for programs: one object with `schema` and `runs`, and a line for each run. Fields are only ever added,
//! so a verdict's types here are apart from those that `judge` computes with.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Against, Report, Unreadable, words};
use crate::extract::Explanation;
use crate::id::Id;
use crate::judge::{
    ActivityRow, Allowance, Confirmation, Excuse, Fault, Finding, Judgement, Note, PartLimit, Scope, StepRow, Verdict,
};
use crate::learn::Basis;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Changed, FORMAT, Quote, SCHEMA, Source, Symptom, Timeline, WindowSource};
use crate::upkeep::Backtest;

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<'a, T> {
    Read(T),
    Unreadable(&'a Unreadable),
}

#[derive(Serialize)]
struct RunJson<'a> {
    name: &'a Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    started_at: Option<Instant>,
    labels: &'a BTreeMap<Text, Text>,
    verdict: String,
    notes: Vec<NoteJson<'a>>,
    findings: Vec<FindingJson<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    changes: &'a [Changed],
    #[serde(skip_serializing_if = "Option::is_none")]
    confirm_with: Option<String>,
    deploy: DeployJson<'a>,
    floor_s: Elapsed,
    span: Option<StepJson<'a>>,
    steps: Vec<StepJson<'a>>,
    activities: Vec<Value>,
}

#[derive(Serialize)]
struct DeployJson<'a> {
    own_s: Elapsed,
    usual_s: Option<Elapsed>,
    new_at_end: &'a [Id],
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<WindowSource>,
}

#[derive(Serialize)]
struct NoteJson<'a> {
    kind: &'static str,
    message: String,
    milestones: &'a [Id],
}

#[derive(Serialize)]
struct FindingJson<'a> {
    kind: String,
    after: &'a Option<Id>,
    milestones: &'a [Id],
    scope: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<Vec<&'a Id>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed: Vec<Value>,
    message: String,
    details: Vec<String>,
    #[serde(flatten)]
    figures: Option<FiguresJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    symptoms: Vec<SuspectJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: &'a Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    component: Option<&'a Text>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    evidence: &'a [Quote],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    replaced_by: &'a [Id],
    #[serde(skip_serializing_if = "Option::is_none")]
    confirmed_by: Option<&'a Text>,
}

#[derive(Serialize)]
struct FiguresJson {
    own_s: Elapsed,
    usual_s: Elapsed,
    limit_s: Elapsed,
    lost_s: Elapsed,
}

#[derive(Serialize)]
struct SuspectJson<'a> {
    #[serde(flatten)]
    symptom: &'a Symptom,
    usual_count: u32,
}

#[derive(Serialize)]
struct StepJson<'a> {
    after: &'a Id,
    milestones: &'a [Id],
    own_s: Elapsed,
    usual_s: Elapsed,
    limit_s: Elapsed,
    limit_by: &'static str,
    blamed: bool,
    within_random_wait: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    passed_because: Option<&'static str>,
}

fn run(judgement: &Judgement, confirm_with: Option<String>) -> RunJson<'_> {
    let whole = &judgement.whole;
    RunJson {
        name: &judgement.name,
        started_at: judgement.started_at,
        labels: &judgement.labels,
        verdict: judgement.verdict.to_string(),
        notes: judgement.notes.iter().map(note).collect(),
        findings: judgement.findings.iter().map(finding).collect(),
        changes: &judgement.changes,
        confirm_with,
        deploy: DeployJson {
            own_s: whole.own,
            usual_s: whole.usual,
            new_at_end: &whole.new_at_end,
            window: whole.window,
        },
        floor_s: judgement.least_loss,
        span: judgement.span.as_ref().map(step),
        steps: judgement.steps.iter().map(step).collect(),
        activities: judgement.activities.iter().map(activity).collect(),
    }
}

fn activity(row: &ActivityRow) -> Value {
    let parts = row.parts.iter().map(|it| {
        json!({
            "part": words::part(it.part), "own_s": it.own, "usual_s": it.usual, "limit_s": it.limit.time,
            "limit_by": basis(it.limit.basis), "passed_because": it.excuse.map(excuse),
        })
    });
    json!({
        "id": row.id, "depth": row.depth, "start_s": row.start, "own_s": row.took,
        "usual_s": row.usual.map(|(_, usual)| usual), "blamed": row.blamed, "critical": row.is_critical,
        "parts": parts.collect::<Vec<_>>(),
    })
}

fn note(note: &Note) -> NoteJson<'_> {
    let (kind, milestones): (_, &[Id]) = match note {
        Note::Passed(finding) if matches!(finding.allowance, Some(Allowance::Waived(_))) => ("waived", &finding.ids),
        Note::Passed(finding) if matches!(finding.allowance, Some(Allowance::Accepted)) => ("accepted", &finding.ids),
        Note::Passed(finding) if finding.is_allowed() => ("finding", &finding.ids),
        Note::Passed(finding) => ("unconfirmed", &finding.ids),
        Note::Problem(_) => ("diagnosis", &[]),
        Note::Drift(finding) => ("drift", &finding.ids),
        Note::WholeDrift { most, .. } => ("drift", most),
        Note::New(ids) | Note::NewActivities(ids) => ("new", ids),
        Note::WorkloadRestarted(ids) => ("restarted", ids),
        Note::JustStarted(ids) => ("just_started", ids),
        Note::Bystander(it) => {
            (if it.is_in_scope { "broken_before" } else { "out_of_scope" }, std::slice::from_ref(&*it.id))
        }
        Note::Remark(it) => ("remark", std::slice::from_ref(&*it.id)),
        Note::Unjudged(ids) => ("unjudged", ids),
        Note::Unserved(_) => ("unserved", &[]),
        Note::Forbidden(_) => ("forbidden", &[]),
        Note::OtherKind => ("other_kind", &[]),
        Note::OtherSource(ids) => ("other_source", ids),
        Note::Occasional(ids) => ("occasional", ids),
        Note::Absent(ids) => ("absent", ids),
        Note::Renamed(ids) => ("renamed", ids),
        Note::Reordered { moved, .. } => ("reordered", moved),
        Note::Faster { milestones, .. } => ("faster", milestones),
        Note::Version { .. } => ("version", &[]),
        Note::Nodes { .. } => ("nodes", &[]),
        Note::Setting { .. } => ("setting", &[]),
        Note::UnmatchedGlob { .. } | Note::UnmatchedRule(_) => ("unmatched", &[]),
        Note::NewRules(_) => ("rule", &[]),
        Note::NoRule(ids) => ("rule", ids),
        Note::SmallBaseline { .. } => ("small_baseline", &[]),
    };
    NoteJson { kind, message: words::note(note), milestones }
}

fn finding(finding: &Finding) -> FindingJson<'_> {
    let figures = finding.figures();
    let suspects = finding.symptoms().iter();
    let slow = if let Fault::SlowActivity(slow) = &finding.fault { Some(slow) } else { None };
    let facts = slow.iter().flat_map(|slow| &slow.changed);
    let facts = facts.map(|fact| json!({"fact": fact.name, "was": fact.was, "now": fact.now}));
    let differences = finding.differences().iter().map(|it| json!({"fact": it.what, "was": it.was, "now": it.now}));
    let around = finding.path().split_last().map_or(&[][..], |(_, around)| around);
    FindingJson {
        within: (finding.scope() == Scope::Activity).then(|| around.iter().map(|link| &*link.id).collect()),
        cause: match &finding.fault {
            Fault::SlowActivity(slow) => slow.cause.map(words::cause),
            _ => finding.chain().and_then(|chain| chain.root.cause).map(words::cause),
        },
        changed: facts.chain(differences).collect(),
        kind: finding.kind().to_string(),
        after: &finding.after,
        milestones: &finding.ids,
        scope: match finding.scope() {
            Scope::Step => "step",
            Scope::Activity => "activity",
            Scope::Span => "span",
            Scope::Drift => "drift",
            Scope::Process => "process",
            Scope::Policy => "policy",
            Scope::Log => "log",
            Scope::Rule => "rule",
        },
        message: words::message(finding),
        details: words::details(finding),
        figures: figures.map(|it| FiguresJson { own_s: it.own, usual_s: it.usual, limit_s: it.limit, lost_s: it.lost }),
        symptoms: suspects.map(|it| SuspectJson { symptom: &it.symptom, usual_count: it.usual_count }).collect(),
        source: &finding.source,
        component: finding.program(),
        evidence: finding.failures.first().map_or(&[], |failure| &failure.evidence),
        replaced_by: finding.replaced_by(),
        confirmed_by: if let Some(Confirmation::Confirmed(run)) = &finding.confirmation { Some(run) } else { None },
    }
}

fn step(step: &StepRow) -> StepJson<'_> {
    StepJson {
        after: &step.after,
        milestones: &step.milestones,
        own_s: step.own,
        usual_s: step.usual,
        limit_s: step.limit.time,
        limit_by: basis(step.limit.basis),
        blamed: step.blamed,
        within_random_wait: step.within_random_wait,
        passed_because: step.excuse.map(excuse),
    }
}

fn excuse(excuse: Excuse) -> &'static str {
    match excuse {
        Excuse::Waited => "waited",
        Excuse::Reordered => "reordered",
        Excuse::SlowMachine => "slow_machine",
        Excuse::SlowSteps => "slow_steps",
        Excuse::Unconfirmed => "unconfirmed",
        Excuse::Policy => "policy",
    }
}

fn basis(basis: Basis) -> &'static str {
    match basis {
        Basis::Noise => "noise",
        Basis::Floor => "floor",
        Basis::LeastSlowdown => "least_slowdown",
        Basis::Stall => "stall",
        Basis::RandomWait => "random_wait",
        Basis::Tolerance => "tolerance",
        Basis::OtherStart => "other_start",
    }
}

fn document<T: Serialize + Sync>(head: &[(&str, Value)], runs: Vec<T>) -> Result<String> {
    Ok(pieces(head, runs.par_iter().map(serde_json::to_string).collect::<Result<_, _>>()?).collect())
}

/// A document, around `runs` that are JSON already.
fn pieces(head: &[(&str, Value)], runs: Vec<String>) -> impl Iterator<Item = String> + use<> {
    let head: String = head.iter().map(|(key, value)| format!("\"{key}\":{value},")).collect();
    let runs = runs.into_iter().flat_map(|run| [",\n".to_owned(), run]).skip(1);
    [format!("{{\"schema\":{SCHEMA},{head}\"runs\":[\n")].into_iter().chain(runs).chain(["\n]}\n".to_owned()])
}

/// One run of `extract`.
pub fn timeline(run: Result<&Timeline, &Unreadable>, files: &[Explanation]) -> Result<String> {
    #[derive(Serialize)]
    struct Run<'a> {
        #[serde(flatten)]
        timeline: Outcome<'a, &'a Timeline>,
        problems: Vec<String>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        files: &'a [Explanation],
    }
    let problems = run.iter().flat_map(|it| &it.problems).filter(|it| !it.is_a_symptom());
    let problems = problems.map(words::problem).collect();
    Ok(serde_json::to_string(&Run { timeline: run.map_or_else(Outcome::Unreadable, Outcome::Read), problems, files })?)
}

pub fn timelines(runs: Vec<String>) -> impl Iterator<Item = String> {
    pieces(&[("format", json!(FORMAT))], runs)
}

pub fn report(report: &Report) -> Result<String> {
    let against = match &report.against {
        Against::Baseline { path, runs, .. } => ("baseline", json!({"path": path, "runs": runs})),
        Against::History { path, runs, .. } | Against::Kept { name: path, runs, .. } => {
            ("baseline", json!({"path": path, "runs": runs, "is_history": true}))
        }
        Against::Nothing => ("baseline", Value::Null),
        Against::Before(names) => ("before", json!(names)),
    };
    let runs = report.runs.iter().map(|it| match &it.outcome {
        Ok(judgement) => Outcome::Read(run(judgement, report.confirm_command(it))),
        Err(unreadable) => Outcome::Unreadable(unreadable),
    });
    document(&[against], runs.collect())
}

pub fn backtest(backtest: &Backtest, unreadable: &[(usize, Unreadable)]) -> Result<String> {
    let limit = |step: &StepRow| {
        json!({
            "after": step.after, "milestones": step.milestones, "usual_s": step.usual,
            "limit_s": step.limit.time, "limit_by": basis(step.limit.basis), "catches_s": step.catches(),
        })
    };
    let part_limit = |it: &PartLimit| {
        json!({
            "id": it.id, "part": words::part(it.part), "usual_s": it.usual, "limit_s": it.limit.time,
            "limit_by": basis(it.limit.basis), "catches_s": it.limit.time - it.usual,
        })
    };
    let head = [
        ("activities", backtest.overview.parts.iter().map(part_limit).collect()),
        ("failed", json!(backtest.judgements.iter().filter(|run| run.verdict == Verdict::Fail).count())),
        ("failed_confirmed", json!(backtest.failed_confirmed)),
        ("steps", backtest.overview.steps.iter().map(limit).collect()),
        ("span", json!(backtest.overview.span.as_ref().map(limit))),
    ];
    let mut runs: Vec<_> = backtest.judgements.iter().map(|judgement| Outcome::Read(run(judgement, None))).collect();
    for (place, unreadable) in unreadable {
        runs.insert(*place, Outcome::Unreadable(unreadable));
    }
    document(&head, runs)
}
