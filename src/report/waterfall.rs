//! A small waterfall for the terminal, on one axis: what is blamed, and the longest activities or else steps.

use std::cmp::Reverse;

use super::terminal::{DIM, RED};
use super::{Report, words};
use crate::judge::{ActivityRow, Judgement, StepRow};
use crate::time::Elapsed;

const COLUMNS: usize = 28;
const STEPS: usize = 4;
const ACTIVITIES: usize = 6;

struct Bar {
    begin: Elapsed,
    own: Elapsed,
    has_ended: bool,
    /// If it is blamed, the rest of it is drawn as lost.
    usual: Option<Elapsed>,
    name: String,
}

pub fn lines(report: &Report, judgement: &Judgement, all: bool) -> Vec<String> {
    let has_slow_step = judgement.steps.iter().any(|step| step.blamed);
    let is_shown = |row: &ActivityRow| row.usual.is_some() || judgement.whole.usual.is_none();
    if judgement.activities.iter().any(is_shown) && !has_slow_step {
        of_activities(report, judgement, all)
    } else {
        of_steps(judgement, all)
    }
}

fn of_activities(report: &Report, judgement: &Judgement, all: bool) -> Vec<String> {
    let rows = report.activities(judgement, if all { usize::MAX } else { ACTIVITIES });
    if rows.is_empty() {
        return Vec::new();
    } else if !judgement.whole.has_every_start {
        let line = |row: &&ActivityRow| {
            let took = row.took.map_or("never ended".to_owned(), |took| took.to_string());
            format!("  {took:>11}  {}", words::activity(&row.id))
        };
        let heading = format!("  {DIM}the longest activities; the run does not say when each began{DIM:#}");
        return [heading].into_iter().chain(rows.iter().map(line)).collect();
    }
    let begin = judgement.whole.begin;
    let end = rows.iter().map(|row| row.end()).fold(begin + judgement.whole.own, Elapsed::max);
    let bar = |row: &&ActivityRow| Bar {
        begin: row.start - begin,
        own: row.took.unwrap_or(end - row.start),
        has_ended: row.took.is_some(),
        usual: row.blamed.then(|| row.usual.map(|(_, usual)| usual).unwrap_or_default()),
        name: words::activity(&row.id) + if row.took.is_none() { ", which never ended" } else { "" },
    };
    draw(rows.iter().map(bar).collect(), end - begin, "the longest activities".to_owned())
}

fn of_steps(judgement: &Judgement, all: bool) -> Vec<String> {
    if judgement.steps.len() <= 2 {
        return Vec::new();
    }
    let end = judgement.steps.iter().map(StepRow::end).max().unwrap_or_default();
    let mut steps: Vec<&StepRow> = judgement.steps.iter().collect();
    steps.sort_by_key(|step| Reverse((step.blamed, step.own)));
    steps.truncate(if all { usize::MAX } else { STEPS });
    steps.sort_by_key(|step| step.end());
    let what = if steps.len() < judgement.steps.len() { "the longest steps" } else { "the steps" };
    let bar = |step: &&StepRow| Bar {
        begin: step.begin,
        own: step.own,
        has_ended: true,
        usual: step.blamed.then_some(step.usual),
        name: format!("→ {}", step.milestones[0]),
    };
    draw(steps.iter().map(bar).collect(), end, format!("{what}; the floor is {}", judgement.least_loss))
}

fn draw(bars: Vec<Bar>, end: Elapsed, heading: String) -> Vec<String> {
    let column = |at: Elapsed| ((at.over(end) * COLUMNS as f64).round() as usize).min(COLUMNS);
    let line = |bar: Bar| {
        let from = column(bar.begin).min(COLUMNS - 1);
        let to = column(bar.begin + bar.own).max(from + 1);
        let usual = bar.usual.map_or(to, |usual| column(bar.begin + usual).clamp(from, to - 1));
        let (before, after) = ("·".repeat(from), "·".repeat(COLUMNS - to));
        let (own, lost) = ("━".repeat(usual - from), "█".repeat(to - usual));
        format!(
            "  {DIM}{before}{DIM:#}{own}{RED}{lost}{RED:#}{DIM}{after}{DIM:#} {:>8}  {}",
            if bar.has_ended { bar.own.to_string() } else { String::new() },
            bar.name
        )
    };
    let axis = format!("  {DIM}0{end:>width$}  {heading}{DIM:#}", width = COLUMNS - 1);
    [axis].into_iter().chain(bars.into_iter().map(line)).collect()
}
