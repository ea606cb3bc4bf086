//! The summary that opens a baseline, and the diff of an update.

use similar::{ChangeTag, TextDiff};

use super::table::{self, row};
use super::terminal::{DIM, GREEN, RED};
use super::{or_dash, shell_word};
use crate::baseline::Baseline;
use crate::text::{Text, count, shorten, some_of};
use crate::time::Elapsed;
use crate::upkeep::StandingOut;
use crate::verdict::{ENOUGH_RUNS, Sight, StepRow};

/// A run's line in the file is kilobytes long, and its start says enough.
const DIFF_COLUMNS: usize = 150;

pub fn render(baseline: &Baseline, sight: &Sight, standing_out: &[StandingOut]) -> String {
    let runs = baseline.plain_runs().count();
    let mut lines = vec![format!(
        "A bootgate baseline of {}. `bootgate update` writes it; change policy in a scenario.",
        count(runs, "run")
    )];
    if let Some(run) = baseline.runs.last().filter(|run| run.accepted.is_none()) {
        let brought = if run.brought.is_empty() {
            String::new()
        } else {
            format!(", which brought {}", some_of(&run.brought, 3))
        };
        lines.push(format!("Last added: {} ({}){brought}", run.timeline.name, run.id));
    }
    for run in baseline.runs.iter().rev() {
        lines.extend(
            run.accepted.iter().map(|accepted| format!("Accepted from {} ({}): {accepted}", run.timeline.name, run.id)),
        );
    }
    let components = baseline.runs.last().into_iter().flat_map(|run| &run.timeline.components);
    let versions: Vec<String> =
        components.filter_map(|(name, it)| Some(format!("{name} {}", it.version.as_ref()?))).collect();
    lines.extend((!versions.is_empty()).then(|| format!("Versions: {}", versions.join(", "))));
    lines.extend(warnings(sight, standing_out).into_iter().map(|warning| format!("Note: {warning}")));
    lines.extend(
        (runs < ENOUGH_RUNS)
            .then(|| format!("Note: the limits are wide; it wants {}", count(ENOUGH_RUNS - runs, "more run"))),
    );
    lines.extend(
        (!sight.occasional.is_empty())
            .then(|| format!("In some runs only, and not required: {}", some_of(&sight.occasional, 5))),
    );
    lines.push(String::new());
    lines.extend(sight_lines(sight));
    lines.push(String::new());
    lines.iter().map(|line| format!("{line}\n")).collect()
}

pub fn warnings(sight: &Sight, standing_out: &[StandingOut]) -> Vec<String> {
    let odd = standing_out.iter().map(|StandingOut { run, finding }| {
        let figures = finding
            .figures
            .map(|it| format!(", {} against {}", it.own.roughly(), it.usual.roughly()))
            .unwrap_or_default();
        let (name, id) = (&run.timeline.name, shell_word(&run.id.to_string()));
        format!("{name} stands out ({}: {}{figures}); `--drop {id}` takes it out", finding.kind, finding.message)
    });
    odd.chain(sight.drifts.iter().cloned()).collect()
}

/// Each step's usual time, its limit, and so the smallest slowdown that it would catch.
pub fn sight_lines(sight: &Sight) -> Vec<String> {
    let mut lines = vec![format!(
        "A step fails over its limit. A slowdown under the floor, {}, never does.",
        sight.floor.roughly()
    )];
    if !sight.has_stable_order {
        lines.push("The deploy has no stable order, so only the control plane and the span are judged.".into());
    }
    let mut rows = vec![row!["usual", "limit", "catches", "step"]];
    let cells = |step: &StepRow, title: String| {
        let (usual, limit) = (step.usual.roughly(), step.limit.map(Elapsed::roughly));
        let catches = limit.map_or_else(|| "-".to_owned(), |limit| (limit - usual).signed());
        // Of a fixed width, so that one step's change never moves the other rows.
        row![format!("{usual:>8}"), format!("{:>8}", or_dash(limit)), format!("{catches:>8}"), title]
    };
    rows.extend(sight.steps.iter().filter(|step| step.limit.is_some()).map(|step| cells(step, step.title())));
    rows.extend(sight.span.iter().map(|span| cells(span, format!("the whole span, {}", span.title()))));
    lines.extend(table::lines("rrrl", &rows));
    lines
}

pub fn diff(path: &str, old: &str, new: &str) -> String {
    let diff = TextDiff::from_lines(old, new);
    let mut text = format!("--- {path}\n+++ {path}\n");
    for hunk in diff.unified_diff().context_radius(0).iter_hunks() {
        text += &format!("{DIM}{}{DIM:#}\n", hunk.header());
        for change in hunk.iter_changes() {
            let (sign, style) = if change.tag() == ChangeTag::Delete { ('-', RED) } else { ('+', GREEN) };
            let line = Text::new(change.value().trim_end());
            let line = if line.starts_with('#') { line.to_string() } else { shorten(&line, DIFF_COLUMNS) };
            text += &format!("{style}{sign}{line}{style:#}\n");
        }
    }
    text
}
