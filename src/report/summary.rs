//! The summary that opens a baseline, and what an update changed in it.

use similar::{ChangeTag, TextDiff};

use super::table::{self, row};
use super::terminal::{GREEN, RED};
use super::words;
use crate::baseline::Baseline;
use crate::judge::Overview;
use crate::text::{Text, count, some_of};
use crate::time::Elapsed;
use crate::timeline::Timeline;
use crate::tuning::ENOUGH_RUNS;
use crate::upkeep::StandingOut;

const MOST_PARTS: usize = 40;

pub fn render(baseline: &Baseline, overview: &Overview, standing_out: &[StandingOut]) -> String {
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
        lines.push(format!("The newest run: {} ({}){brought}", run.timeline.name, run.id));
    }
    for run in baseline.runs.iter().rev() {
        lines.extend(run.accepted.iter().map(|accepted| {
            format!("Accepted from {} ({}): {}", run.timeline.name, run.id, words::accepted(accepted))
        }));
    }
    lines.extend(baseline.scenario.iter().map(|path| format!("Scenario: {}", Text::new(&path.to_string_lossy()))));
    let components = baseline.runs.last().into_iter().flat_map(|run| &run.timeline.components);
    let versions: Vec<String> =
        components.filter_map(|(name, it)| Some(format!("{name} {}", it.version.as_ref()?))).collect();
    lines.extend((!versions.is_empty()).then(|| format!("Versions: {}", versions.join(", "))));
    lines.extend(warnings(overview, standing_out).into_iter().map(|warning| format!("Note: {warning}")));
    lines.extend(
        (runs < ENOUGH_RUNS)
            .then(|| format!("Note: the limits are wide; it wants {}", count(ENOUGH_RUNS - runs, "more run"))),
    );
    lines.extend(
        (!overview.occasional.is_empty())
            .then(|| format!("In some runs only, and not required: {}", some_of(&overview.occasional, 5))),
    );
    lines.push(String::new());
    lines.extend(overview_lines(overview));
    lines.push(String::new());
    lines.iter().map(|line| format!("{line}\n")).collect()
}

pub fn warnings(overview: &Overview, standing_out: &[StandingOut]) -> Vec<String> {
    standing_out.iter().map(words::standing_out).chain(overview.drifts.iter().map(words::message)).collect()
}

/// What looks unhealthy in a run that a new baseline takes even so.
pub fn problems(run: &Timeline) -> Vec<String> {
    let mut problems: Vec<String> = run.problems.iter().map(words::problem).collect();
    let cut_off = run.components.iter().filter(|(_, log)| log.cut_off);
    problems.extend(cut_off.map(|(name, _)| format!("{name}'s log is cut off at the start")));
    problems.iter().map(|problem| format!("{}: {problem}", run.name)).collect()
}

/// Each step's usual time, its limit, and so the smallest slowdown that it would catch.
pub fn overview_lines(overview: &Overview) -> Vec<String> {
    let mut lines = vec![format!(
        "A step fails over its limit. A slowdown under the floor, {}, never does.",
        overview.floor.roughly()
    )];
    let mut rows = vec![row!["usual", "limit", "catches", "step"]];
    rows.extend(overview.steps.iter().map(|step| cells(step.usual, step.limit.time, words::step_title(step))));
    rows.extend(
        overview
            .span
            .iter()
            .map(|span| cells(span.usual, span.limit.time, format!("the whole span, {}", words::step_title(span)))),
    );
    lines.extend(table::lines("rrrl", &rows));
    if overview.steps.is_empty() {
        lines.clear();
    }
    lines.extend(activity_lines(overview, lines.is_empty()));
    lines
}

/// The longest parts, in the order of time.
fn activity_lines(overview: &Overview, is_first: bool) -> Vec<String> {
    let mut usual: Vec<Elapsed> = overview.parts.iter().map(|part| part.usual.roughly()).collect();
    usual.sort_unstable_by_key(|time| -*time);
    let Some(least) = usual.get(MOST_PARTS - 1).or(usual.last()) else { return Vec::new() };
    let least = (*least).max(overview.activity_floor);
    let mut rows = vec![row!["usual", "limit", "catches", "activity"]];
    for it in overview.parts.iter().filter(|part| part.usual.roughly() >= least).take(2 * MOST_PARTS) {
        rows.push(cells(it.usual, it.limit.time, words::part_title(&it.id, it.part)));
    }
    let heading = format!(
        "An activity fails over the limit of any of its parts. These are the longest of {}.",
        overview.parts.len()
    );
    let gap = if is_first { None } else { Some(String::new()) };
    gap.into_iter().chain([heading]).chain(table::lines("rrrl", &rows)).collect()
}

fn cells(usual: Elapsed, limit: Elapsed, title: String) -> Vec<String> {
    let (usual, limit) = (usual.roughly(), limit.roughly());
    let catches = (limit - usual).signed();
    // Of a fixed width, so that one row's change never moves the others.
    row![format!("{usual:>8}"), format!("{limit:>8}"), format!("{catches:>8}"), title]
}

/// Of the summary that opens each file. The rest of a file is for programs.
pub fn diff(path: &str, old: &str, new: &str) -> String {
    let summary = |file: &str| file.split_inclusive('\n').take_while(|line| line.starts_with('#')).collect::<String>();
    let (old, new) = (summary(old), summary(new));
    let mut text = format!("--- {path}\n+++ {path}\n");
    for change in TextDiff::from_lines(&old, &new).iter_all_changes().filter(|change| change.tag() != ChangeTag::Equal)
    {
        let (sign, style) = if change.tag() == ChangeTag::Delete { ('-', RED) } else { ('+', GREEN) };
        text += &format!("{style}{sign}{}{style:#}\n", Text::new(change.value().trim_end()));
    }
    text
}
