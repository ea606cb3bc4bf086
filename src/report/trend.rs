//! A history's changes, for the terminal and as JSON.

use serde_json::{Value, json};

use super::table::{self, row};
use super::terminal::{BOLD, DIM, GREEN, RED, join, more};
use super::words::{self, trend as say};
use crate::learn::Part;
use crate::time::Elapsed;
use crate::timeline::SCHEMA;
use crate::trend::{Change, Kind, Point, Series, Subject, Trend};

const CHANGES: usize = 8;
const COLUMNS: usize = 48;

pub fn text(trend: &Trend, all: bool) -> String {
    let runs = trend.runs.len();
    let parts: Vec<_> = say::made_of(trend).into_iter().map(|(lost, name)| row![lost.signed(), name]).collect();
    let mut paragraphs = vec![
        vec![format!("{BOLD}{}{BOLD:#}", say::history(trend))],
        vec![format!("  {}", say::then_and_now(trend)), format!("  {}", sparkline(&trend.whole, runs))],
        table::lines("rl", &parts),
    ];
    // A large speed-up is last in the list, and is no less news.
    let mut by_size: Vec<Elapsed> = trend.changes.iter().map(|change| change.lost().abs()).collect();
    by_size.sort_unstable();
    let least = if all { None } else { by_size.iter().nth_back(CHANGES - 1).copied() };
    let shown: Vec<&Change> = trend.changes.iter().filter(|it| Some(it.lost().abs()) >= least).collect();
    for change in &shown {
        let style = if change.lost() > Elapsed::ZERO { RED } else { GREEN };
        let (kind, lost, subject) = (say::kind(change.kind), change.lost().signed(), say::subject(change));
        let mut lines = vec![format!("  {style}{kind:5}{style:#}  {BOLD}{subject}{BOLD:#}, {style}{lost}{style:#}")];
        lines.extend(say::details(change, &trend.runs).iter().map(|line| format!("         {line}")));
        lines.push(format!("         {}", sparkline(&change.series, runs)));
        let [first, last] = [change.runs.start, change.runs.end - 1].map(|run| run * COLUMNS.min(runs) / runs);
        lines.push(format!("         {}{style}{}{style:#}", " ".repeat(first), "^".repeat(last - first + 1)));
        paragraphs.push(lines);
    }
    paragraphs.push(more(trend.changes.len() - shown.len(), "change"));
    join(paragraphs)
}

/// Each column is the median of its runs, so a spike does not flatten the rest. It is blank where no run has a time.
fn sparkline(series: &Series, runs: usize) -> String {
    let mut columns = vec![Vec::new(); COLUMNS.min(runs)];
    let count = columns.len();
    for point in &series.points {
        columns[point.run * count / runs].push(point.own);
    }
    let columns: Vec<Option<Elapsed>> = columns.into_iter().map(Elapsed::median).collect();
    let most = columns.iter().flatten().copied().max().unwrap_or_default();
    // Noise of a few percent must not fill the height.
    let least = columns.iter().flatten().copied().fold(most.times(0.7), Elapsed::min);
    let bar = |time: Elapsed| {
        ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][((time - least).over(most - least) * 7.0).round() as usize]
    };
    let bars: String = columns.iter().map(|time| time.map_or(' ', bar)).collect();
    format!("{bars} {DIM}{least} to {most}{DIM:#}")
}

pub fn json(trend: &Trend) -> String {
    let run = |point: &Point| {
        let run = &trend.runs[point.run];
        json!({"name": run.name, "started_at": run.started_at, "labels": run.labels, "own_s": point.own})
    };
    let changes: Vec<Value> = trend.changes.iter().map(|it| change(it, trend)).collect();
    let deploy = json!({"then_s": trend.then, "now_s": trend.now});
    let history: Vec<Value> = trend.whole.points.iter().map(run).collect();
    let [changes, history] =
        [changes, history].map(|all| all.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n"));
    let failed = trend.failed;
    format!(
        "{{\"schema\":{SCHEMA},\"deploy\":{deploy},\"failed\":{failed},\"changes\":[\n{changes}\n],\"history\":[\n{history}\n]}}\n"
    )
}

fn change(change: &Change, trend: &Trend) -> Value {
    let facts = change.changed.iter().map(|fact| json!({"fact": fact.name, "was": fact.was, "now": fact.now}));
    let mut value = json!({
        "kind": if change.kind == Kind::Creep { "creep" } else { "shift" },
        "milestones": change.ids(),
        "first_run": trend.runs[change.runs.start].name,
        "before_s": change.before, "after_s": change.after, "lost_s": change.lost(),
        "changed": facts.collect::<Vec<_>>(),
        "message": say::subject(change), "details": say::details(change, &trend.runs),
    });
    match &change.subject {
        Subject::Step { after, .. } => (value["scope"], value["after"]) = ("step".into(), json!(after)),
        Subject::Activity { id, part, within } => {
            (value["scope"], value["within"]) = ("activity".into(), json!(within));
            match part {
                Part::Cause(cause) => value["cause"] = words::cause(*cause).into(),
                _ if id.kind().is_a_download => value["cause"] = "pull".into(),
                _ => {}
            }
        }
        Subject::Span => value["scope"] = "span".into(),
    }
    match change.kind {
        Kind::Creep => value["last_run"] = json!(trend.runs[change.runs.end - 1].name),
        Kind::Came | Kind::Went => value["presence"] = say::kind(change.kind).into(),
        Kind::Shift => {}
    }
    if let Some([from, to]) = change.commits(&trend.runs) {
        value["commits"] = json!({"from": from, "to": to});
    }
    value
}
