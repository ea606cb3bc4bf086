//! JSON for programs: one object with `schema` and `runs`, and a line for each run. Fields are only ever added.

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Against, Report, Unreadable};
use crate::timeline::{Explanation, SCHEMA, Timeline, diagnose};
use crate::upkeep::Backtest;
use crate::verdict::{StepRow, Verdict};

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<'a, T> {
    Read(&'a T),
    Unreadable(&'a Unreadable),
}

impl<'a, T> From<&'a Result<T, Unreadable>> for Outcome<'a, T> {
    fn from(result: &'a Result<T, Unreadable>) -> Self {
        result.as_ref().map_or_else(Self::Unreadable, Self::Read)
    }
}

fn document(head: &[(&str, Value)], runs: Vec<String>) -> String {
    let head: String = head.iter().map(|(key, value)| format!("\"{key}\":{value},")).collect();
    format!("{{\"schema\":{SCHEMA},{head}\"runs\":[\n{}\n]}}\n", runs.join(",\n"))
}

fn lines<T: Serialize + Sync>(runs: &[T]) -> Result<Vec<String>> {
    Ok(runs.par_iter().map(serde_json::to_string).collect::<Result<_, _>>()?)
}

pub fn timelines(runs: &[(Result<Timeline, Unreadable>, Vec<Explanation>)]) -> Result<String> {
    #[derive(Serialize)]
    struct Run<'a> {
        #[serde(flatten)]
        timeline: Outcome<'a, Timeline>,
        problems: Vec<String>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        files: &'a [Explanation],
    }
    let problems = |timeline: &Result<Timeline, _>| timeline.as_ref().map(diagnose).unwrap_or_default();
    let runs =
        runs.iter().map(|(timeline, files)| Run { timeline: timeline.into(), problems: problems(timeline), files });
    Ok(document(&[], lines(&runs.collect::<Vec<_>>())?))
}

pub fn report(report: &Report) -> Result<String> {
    let against = match &report.against {
        Against::Baseline { path, runs, .. } => ("baseline", json!({"path": path, "runs": runs})),
        Against::Before(names) => ("before", json!(names)),
    };
    Ok(document(&[against], lines(&report.runs.iter().map(|run| Outcome::from(&run.outcome)).collect::<Vec<_>>())?))
}

pub fn backtest(backtest: &Backtest, unreadable: &[(usize, Unreadable)]) -> Result<String> {
    let sight = |step: &StepRow| {
        json!({
            "after": step.after, "milestones": step.milestones,
            "usual_s": step.usual, "limit_s": step.limit, "catches_s": step.catches(),
        })
    };
    let head = [
        ("failed", json!(backtest.judgements.iter().filter(|run| run.verdict == Verdict::Fail).count())),
        ("steps", backtest.sight.steps.iter().map(sight).collect()),
        ("span", json!(backtest.sight.span.as_ref().map(sight))),
    ];
    let mut runs: Vec<_> = backtest.judgements.iter().map(Outcome::Read).collect();
    unreadable.iter().for_each(|(place, run)| runs.insert(*place, Outcome::Unreadable(run)));
    Ok(document(&head, lines(&runs)?))
}
