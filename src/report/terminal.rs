//! A verdict for people: one screen, the cause first. The colours are stripped when there is no terminal.

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};

use super::table::{self, row};
use super::{Report, Run, or_dash, title, waterfall, words};
use crate::judge::{Judgement, Kind, MilestoneRow, PartRow, Verdict};
use crate::text::{count, shorten, some_of};
use crate::time::Elapsed;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// How much fits on one screen, unless `--all` is given.
const FINDINGS: usize = 3;
const NOTES: usize = 4;
const CHANGES: usize = 5;
const DIFF_STEPS: usize = 8;
const FAILED_RUNS: usize = 10;

type Paragraph = Vec<String>;

pub fn render(report: &Report, all: bool) -> String {
    let paragraphs = match &report.runs[..] {
        [run] => run.outcome.as_ref().map(|judgement| one(report, run, judgement, all)).unwrap_or_default(),
        _ => several(report, all),
    };
    join(paragraphs)
}

pub fn join(paragraphs: Vec<Paragraph>) -> String {
    let paragraphs = paragraphs.into_iter().filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn colour(verdict: Option<Verdict>) -> Style {
    match verdict {
        Some(Verdict::Pass) => GREEN,
        Some(Verdict::Inconclusive) => YELLOW,
        _ => RED,
    }
}

/// A table whose first row is its heading. With no other row it is left out.
pub fn titled(align: &str, rows: &[Vec<String>]) -> Paragraph {
    if rows.len() < 2 {
        return Vec::new();
    }
    let mut lines = table::lines(align, rows);
    if let Some(heading) = lines.first_mut() {
        *heading = format!("{DIM}{heading}{DIM:#}");
    }
    lines
}

fn one(report: &Report, run: &Run, judgement: &Judgement, all: bool) -> Vec<Paragraph> {
    let mut paragraphs = vec![vec![heading(report, judgement)], findings(judgement, all)];
    paragraphs.push(changes(judgement, all));
    paragraphs.push(vec![format!("  {}", report.whole_deploy(judgement))]);
    paragraphs.push(milestones(report, judgement.headlines.iter().map(|it| (words::headline(it), &it.row))));
    if all {
        paragraphs.push(milestones(report, judgement.milestones.iter().map(|row| (row.id.to_string(), row))));
    }
    if all {
        paragraphs.push(every_activity(judgement));
    } else if report.is_diff() {
        paragraphs.push(changed_activities(report, judgement));
    }
    if all || (report.is_diff() && judgement.activities.is_empty()) {
        paragraphs.push(steps(report, judgement, all));
    }
    if report.is_diff() {
        paragraphs.push(only_in_one(judgement, all));
    } else if all || judgement.findings.len() < 2 {
        paragraphs.push(waterfall::lines(report, judgement, all));
    }
    paragraphs.push(notes(judgement, all));
    paragraphs.push(advice(report.advice(run)));
    paragraphs
}

fn several(report: &Report, all: bool) -> Vec<Paragraph> {
    let fullest = report.judgements().max_by_key(|judgement| judgement.headlines.len());
    let headlines = fullest.map_or(&[][..], |judgement| &judgement.headlines);
    let columns = headlines.iter().map(|headline| headline.column.to_string()).collect();
    let mut rows = vec![[row!["verdict", "run"], columns, row!["deploy", "usually", ""]].concat()];
    for run in &report.runs {
        let mut cells = row![run.word().to_uppercase(), run.name()];
        if let Ok(judgement) = &run.outcome {
            let offset = |column| judgement.headlines.iter().find(|it| it.column == column)?.row.offset;
            cells.extend(headlines.iter().map(|headline| or_dash(offset(headline.column.clone()))));
            cells.extend(row![judgement.whole.own, or_dash(judgement.whole.usual)]);
            cells.extend(judgement.findings.first().map(|it| format!("{} {}", it.kind(), it.ids[0])));
        }
        rows.push(cells);
    }
    let mut table = titled(&format!("ll{}rrl", "r".repeat(headlines.len())), &rows);
    for (line, run) in table.iter_mut().skip(1).zip(&report.runs) {
        let (style, word) = (colour(run.outcome.as_ref().ok().map(|it| it.verdict)), run.word().to_uppercase());
        *line = line.replacen(&word, &format!("{style}{word}{style:#}"), 1);
    }
    let tally = format!("{BOLD}{} {}{BOLD:#}: {}", count(report.runs.len(), "run"), report.against(), report.tally());
    let mut paragraphs = vec![vec![tally], table];
    let shown = report.runs.iter().filter_map(|run| Some((run, run.outcome.as_ref().ok()?)));
    let shown: Vec<_> = shown.filter(|(_, judgement)| all || judgement.verdict != Verdict::Pass).collect();
    for (run, judgement) in shown.iter().take(if all { usize::MAX } else { FAILED_RUNS }) {
        if all {
            paragraphs.extend(one(report, run, judgement, all))
        } else {
            paragraphs.push([vec![heading(report, judgement)], findings(judgement, all)].concat())
        }
    }
    if !all {
        let passed = report.judgements().filter(|it| it.verdict == Verdict::Pass);
        let mut last = more(shown.len().saturating_sub(FAILED_RUNS), "run");
        let mut said = BTreeSet::new();
        let news: Vec<_> =
            passed.flat_map(|it| &it.notes).map(words::note).filter(|it| said.insert(it.clone())).collect();
        last.extend(news.iter().take(NOTES).map(|note| format!("  {DIM}note{DIM:#}  {note}")));
        last.extend(more(news.len().saturating_sub(NOTES), "note"));
        paragraphs.push(last);
        let confirm = shown.iter().find_map(|(run, _)| report.confirm_command(run));
        let confirm = confirm.map(|command| ("A second run can confirm one that was only slow:", command));
        let acceptance = shown.iter().map(|(run, _)| report.acceptance(run)).find(|steps| !steps.is_empty());
        paragraphs.push(advice(confirm.into_iter().chain(acceptance.unwrap_or_default())));
    }
    paragraphs
}

/// Each command has a line of its own, to be copied.
fn advice(steps: impl IntoIterator<Item = (&'static str, String)>) -> Paragraph {
    steps.into_iter().flat_map(|(when, command)| [when.to_owned(), format!("  {command}")]).collect()
}

fn heading(report: &Report, judgement: &Judgement) -> String {
    let (style, word) = (colour(Some(judgement.verdict)), judgement.verdict.to_string().to_uppercase());
    format!("{style}{word}{style:#}  {} {}", title(judgement), report.against())
}

pub fn more(hidden: usize, noun: &str) -> Paragraph {
    Vec::from_iter(
        (hidden > 0).then(|| format!("  {DIM}and {} (--all){DIM:#}", count(hidden, &format!("more {noun}")))),
    )
}

fn findings(judgement: &Judgement, all: bool) -> Paragraph {
    let shown = if all { usize::MAX } else { FINDINGS };
    let mut lines = Vec::new();
    for finding in judgement.findings.iter().take(shown) {
        let (kind, style) =
            (finding.kind().to_string(), if finding.kind() == Kind::Inconclusive { YELLOW } else { RED });
        lines.push(format!("  {style}{kind}{style:#}  {BOLD}{}{BOLD:#}", words::message(finding)));
        lines.extend(words::lines(finding).iter().map(|line| format!("  {}  {line}", " ".repeat(kind.len()))));
    }
    lines.extend(more(judgement.findings.len().saturating_sub(shown), "finding"));
    lines
}

fn changes(judgement: &Judgement, all: bool) -> Paragraph {
    let (changes, shown) = (words::changes(judgement), if all { usize::MAX } else { CHANGES });
    let lines = changes.iter().take(shown).map(|it| format!("  {DIM}changed{DIM:#}  {it}"));
    lines.chain(more(changes.len().saturating_sub(shown), "change")).collect()
}

fn milestones<'a>(report: &Report, milestones: impl Iterator<Item = (String, &'a MilestoneRow)>) -> Paragraph {
    let cells = |label: &str, [own, other]: [String; 2], remark: &str| {
        if report.is_diff() { row![label, other, own, remark] } else { row![label, own, other, remark] }
    };
    let mut rows = vec![cells("milestone", report.columns().map(str::to_owned), "")];
    rows.extend(
        milestones.map(|(label, it)| cells(&label, [it.offset, it.usual].map(or_dash), &words::remark(it.remark))),
    );
    titled("lrrl", &rows)
}

fn steps(report: &Report, judgement: &Judgement, all: bool) -> Paragraph {
    let (steps, shown) = (report.steps(judgement), if all { usize::MAX } else { DIFF_STEPS });
    let mut rows = vec![if report.is_diff() {
        row!["before", "after", "change", "step"]
    } else {
        row!["usual", "own time", "limit", "set by", "step"]
    }];
    let span = judgement.span.iter().map(|span| (span, words::span_title(span, &judgement.whole)));
    for (step, mut name) in steps.iter().take(shown).map(|step| (*step, words::step_title(step))).chain(span) {
        if !words::step_remark(step).is_empty() {
            name += &format!(" ({})", words::step_remark(step));
        }
        rows.push(if report.is_diff() {
            row![step.usual, step.own, step.change().signed(), name]
        } else {
            row![step.usual, step.own, step.limit.time, words::basis(step.limit.basis), name]
        });
    }
    let mut lines = titled("rrrll", &rows);
    lines.extend(more(steps.len().saturating_sub(shown), "step"));
    lines
}

fn changed_activities(report: &Report, judgement: &Judgement) -> Paragraph {
    let mut rows = vec![row!["before", "after", "change", "activity"]];
    for it in report.activities(judgement, DIFF_STEPS) {
        let name = words::activity(&it.id) + if it.blamed { " (blamed)" } else { "" };
        rows.push(row![or_dash(it.usual.map(|(_, usual)| usual)), or_dash(it.took), it.change().signed(), name]);
    }
    let mut lines = titled("rrrl", &rows);
    lines.extend(more(judgement.activities.len() - (rows.len() - 1), "activity"));
    lines
}

/// Each activity, and below it each part that is judged and takes any time.
fn every_activity(judgement: &Judgement) -> Paragraph {
    let mut rows = vec![row!["usual", "took", "limit", "set by", "activity"]];
    for it in &judgement.activities {
        let (indent, usual) = ("  ".repeat(it.depth), or_dash(it.usual.map(|(_, usual)| usual)));
        let cells = |part: &PartRow, name: String| {
            let remark = part.excuse.map(|excuse| format!(" ({})", words::excuse(excuse))).unwrap_or_default();
            row![
                part.usual,
                part.own,
                part.limit.time,
                words::basis(part.limit.basis),
                format!("{indent}{name}{remark}")
            ]
        };
        if let [part] = &it.parts[..]
            && Some(part.own) == it.took
        {
            rows.push(cells(part, it.id.to_string()));
            continue;
        }
        rows.push(row![usual, or_dash(it.took), "", "", format!("{indent}{}", it.id)]);
        let parts = it.parts.iter().filter(|part| part.own.max(part.usual) > Elapsed::ZERO);
        rows.extend(parts.map(|part| cells(part, format!("  · {}", words::part(part.part)))));
    }
    titled("rrrll", &rows)
}

fn only_in_one(judgement: &Judgement, all: bool) -> Paragraph {
    let only = |side: &str, lacks: fn(&MilestoneRow) -> bool| {
        let ids: Vec<_> = judgement.milestones.iter().filter(|row| lacks(row)).map(|row| &row.id).collect();
        (!ids.is_empty()).then(|| format!("  only {side}: {}", some_of(&ids, if all { usize::MAX } else { 3 })))
    };
    [only("before", |row| row.offset.is_none()), only("after", |row| row.usual.is_none())]
        .into_iter()
        .flatten()
        .collect()
}

fn notes(judgement: &Judgement, all: bool) -> Paragraph {
    let (shown, width) = if all { (usize::MAX, usize::MAX) } else { (NOTES, 400) };
    let lines = judgement
        .notes
        .iter()
        .take(shown)
        .map(|note| format!("  {DIM}note{DIM:#}  {}", shorten(&words::note(note), width)));
    lines.chain(more(judgement.notes.len().saturating_sub(shown), "note")).collect()
}
