//! A timeline for people.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::table::row;
use super::terminal::{BOLD, DIM, YELLOW, join, more, titled};
use super::words;
use crate::extract::Explanation;
use crate::text::count;
use crate::timeline::{Component, Timeline, Tree};

/// A run may have a thousand short tasks.
const MOST_ACTIVITIES: usize = 40;

/// Without `all`, only the longest activities are listed.
pub fn render(timeline: &Timeline, all: bool) -> String {
    let name = |(name, component): (_, &Component)| {
        let version = component.version.as_ref().map(|version| format!(" {version}")).unwrap_or_default();
        let nodes = if component.nodes > 1 { format!(" on {} nodes", component.nodes) } else { String::new() };
        format!("{name}{version}{nodes}")
    };
    let components = timeline.components.iter().map(name).collect::<Vec<_>>().join(", ");
    let mut counts = count(timeline.milestones.len(), "milestone");
    if !timeline.activities.is_empty() {
        counts += &format!(", {}", count(timeline.activities.len(), "activity"));
    }
    let title = words::run_title(&timeline.name, &timeline.labels, timeline.started_at);
    let heading = format!("run {BOLD}{title}{BOLD:#}: {counts}; {components}");
    let mut rows = vec![row!["offset", "milestone", "source"]];
    rows.extend(timeline.milestones.iter().map(|milestone| {
        let source = milestone.source.as_ref().map(|source| match &source.node {
            Some(node) => format!("{source} on {node}"),
            None => source.to_string(),
        });
        row![format!("{:.3} s", milestone.offset.as_secs_f64()), milestone.id, source.unwrap_or_default()]
    }));
    let mut problems = Vec::new();
    for problem in &timeline.problems {
        let (lines, label) =
            (words::problem_lines(problem), if problem.is_a_symptom() { "symptom" } else { "problem" });
        problems.extend(lines.iter().take(1).map(|line| format!("  {YELLOW}{label}{YELLOW:#}  {BOLD}{line}{BOLD:#}")));
        problems.extend(lines.iter().skip(1).map(|line| format!("           {line}")));
    }
    let logs = timeline.components.iter().filter_map(|(name, component)| match (component.cut_off, component.fresh) {
        (true, _) => Some(format!("{name}'s log is cut off at the start")),
        (_, Some(false)) => Some(format!("{name} began on old data, so this is no fresh bootstrap")),
        _ => None,
    });
    let unread = timeline.unread_files().map(|file| format!("{} was not read in full: {}", file.path, file.cause));
    let window = timeline.window.map(|source| format!("the deploy is what changed {}", words::window(source)));
    let bystanders = timeline.bystanders.iter().map(words::bystander);
    let notes = window
        .into_iter()
        .chain(bystanders)
        .chain(logs)
        .chain(unread)
        .map(|note| format!("  {DIM}note{DIM:#}  {note}"));
    join(vec![
        vec![heading.trim_end_matches("; ").to_owned()],
        problems,
        titled("rll", &rows),
        activities(timeline, all),
        notes.collect(),
    ])
}

fn activities(timeline: &Timeline, all: bool) -> Vec<String> {
    let (activities, tree) = (&timeline.activities, Tree::of(&timeline.activities));
    let mut longest: Vec<usize> = (0..activities.len()).collect();
    longest.sort_by_key(|place| activities[*place].duration().map(Reverse));
    longest.truncate(if all { usize::MAX } else { MOST_ACTIVITIES });
    let shown: BTreeSet<usize> = longest.iter().flat_map(|place| tree.ancestors(*place).chain([*place])).collect();
    let mut rows = vec![row!["start", "took", "activity", "source"]];
    for place in tree.walk(&tree.roots).into_iter().filter(|place| shown.contains(place)) {
        let it = &activities[place];
        let took = it
            .duration()
            .map_or_else(|| if it.is_idle { "idle" } else { "never ended" }.to_owned(), |took| took.to_string());
        let name = format!(
            "{}{}{}",
            "  ".repeat(tree.ancestors(place).count()),
            it.id,
            if it.failed { " (failed)" } else { "" }
        );
        let start = if it.has_no_stamps { "unknown".to_owned() } else { it.start.to_string() };
        rows.push(row![start, took, name, it.source.as_ref().map(ToString::to_string).unwrap_or_default()]);
    }
    [titled("rrll", &rows), more(activities.len() - shown.len(), "activity")].concat()
}

pub fn explained(name: &str, files: &[Explanation]) -> String {
    let lines = files.iter().map(|file| match file.passed_over {
        Some(_) => format!("  {DIM}skip  {file}{DIM:#}"),
        None => format!("  read  {file}"),
    });
    join(vec![vec![format!("files of {BOLD}{name}{BOLD:#}")], lines.collect()])
}
