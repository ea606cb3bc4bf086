//! Markdown, for a job summary or a comment on a pull request.

use std::sync::LazyLock;

use regex::Regex;

use super::table::row;
use super::{Report, Run, or_dash, words};
use crate::judge::{Finding, Headline, Judgement};
use crate::text::count;
use crate::time::Elapsed;

/// GitHub drops a step's summary that is over 1 MiB.
const MOST_BYTES: usize = 900_000;
const MOST_ACTIVITIES: usize = 40;
/// This many findings, changes and notes are in plain view, and the rest are folded.
const UNFOLDED: usize = 3;

/// A quote ends with the file and the line that it is from, which only the runner had.
static SOURCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r" \([^()]+(?::\d+|\.json)\)(;|$)").expect("the pattern is valid"));

/// GitHub makes mentions and links of these whatever escapes them, but not inside code.
static LINKED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)@|#\d|\bgh-\d|:[:/]|\bwww\.").expect("the pattern is valid"));

fn text(raw: &str) -> String {
    words_of(raw, code)
}

/// A bar ends a cell even inside code.
fn cell(raw: &str) -> String {
    words_of(raw, |word| code(word).replace('|', r"\|"))
}

fn words_of(raw: &str, code: fn(&str) -> String) -> String {
    let word = |(place, word)| if LINKED.is_match(word) { code(word) } else { escaped(word, place == 0) };
    raw.split(' ').enumerate().map(word).collect::<Vec<_>>().join(" ")
}

fn code(word: &str) -> String {
    let longest_run = word.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{gap}{word}{gap}{fence}")
}

fn escaped(word: &str, is_first: bool) -> String {
    let chars: Vec<char> = word.chars().collect();
    let is_letter = |at: Option<usize>| at.and_then(|at| chars.get(at)).is_some_and(|c| c.is_alphanumeric());
    let escape = |(at, &c): (usize, &char)| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        // Inside a word it means nothing, and ids are full of them.
        '_' if is_letter(at.checked_sub(1)) && is_letter(Some(at + 1)) => c.to_string(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '!' => format!("\\{c}"),
        '-' | '+' | '=' if is_first && at == 0 && !is_letter(Some(1)) => format!("\\{c}"),
        _ => c.to_string(),
    };
    chars.iter().enumerate().map(escape).collect()
}

fn table(align: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut lines: Vec<String> =
        rows.into_iter().map(|row| row.iter().map(|it| format!("| {} ", cell(it))).collect()).collect();
    lines.insert(1, align.chars().map(|side| if side == 'r' { "|---:" } else { "|---" }).collect());
    lines.join("|\n") + "|\n\n"
}

pub fn render(report: &Report) -> String {
    let mut page = String::new();
    if report.runs.len() > 1 {
        page += &format!(
            "## bootgate: {} {}: {}\n\n",
            count(report.runs.len(), "run"),
            text(&report.against()),
            report.tally()
        );
        let rows = report.runs.iter().map(|run| row![run.word(), run.name(), run.cause()]);
        page += &table("lll", [row!["verdict", "run", "cause"]].into_iter().chain(rows));
    }
    let mut runs: Vec<&Run> = report.runs.iter().collect();
    runs.sort_by_key(|run| run.word() == "pass");
    for run in runs {
        page += &format!("### {} {} {}\n\n", run.word().to_uppercase(), text(&run.title()), text(&report.against()));
        page += &match &run.outcome {
            Ok(judgement) => section(report, run, judgement),
            Err(unreadable) => format!("Not read: {}\n\n", text(&unreadable.error)),
        };
    }
    if page.len() > MOST_BYTES {
        page.truncate(page[..page.floor_char_boundary(MOST_BYTES)].rfind('\n').unwrap_or(0));
        page += "\n\nCut short here to fit a job summary. The JSON report has the rest.\n";
    }
    page
}

/// A branch of a finding's tree becomes a nested item.
fn bullet(line: &str) -> String {
    let line = SOURCE.replace_all(line, "$1");
    if let Some(command) = line.strip_prefix("look: ") {
        return format!("- look: {}\n", code(command));
    }
    match line.split_once("└ ").filter(|(indent, _)| indent.trim().is_empty()) {
        Some((indent, rest)) => format!("{indent}- {}\n", text(rest)),
        None => format!("- {}\n", text(&line)),
    }
}

fn folded(items: Vec<String>, noun: &str) -> String {
    let (shown, rest) = items.split_at(if items.len() > UNFOLDED + 1 { UNFOLDED } else { items.len() });
    if rest.is_empty() {
        return shown.concat();
    }
    let summary = count(rest.len(), &format!("more {noun}"));
    format!("{}\n<details><summary>{summary}</summary>\n\n{}\n</details>\n\n", shown.concat(), rest.concat())
}

fn finding(finding: &Finding) -> String {
    let details: String = words::details(finding).iter().map(|line| bullet(line)).collect();
    format!("**{}** {}\n\n{details}\n", finding.kind(), text(&words::message(finding)))
}

fn section(report: &Report, run: &Run, judgement: &Judgement) -> String {
    let mut page = folded(judgement.findings.iter().map(finding).collect(), "finding");
    let changes = words::changes(judgement);
    if !changes.is_empty() {
        page += &format!(
            "What the deploy changed:\n\n{}\n",
            folded(changes.iter().map(|it| bullet(it)).collect(), "change")
        );
    }
    let [own, other] = report.columns();
    page += &format!("{}\n\n", text(&report.whole_deploy(judgement)));
    if !judgement.headlines.is_empty() {
        let cells = |it: &Headline| {
            row![words::headline(it), or_dash(it.row.offset), or_dash(it.row.usual), words::remark(it.row.remark)]
        };
        page += &table(
            "lrrl",
            [row!["milestone", own, other, ""]].into_iter().chain(judgement.headlines.iter().map(cells)),
        );
    }
    page +=
        &folded(judgement.notes.iter().map(|note| bullet(&format!("note: {}", words::note(note)))).collect(), "note");
    if !judgement.activities.is_empty() && report.runs.len() == 1 {
        let rows = report
            .activities(judgement, MOST_ACTIVITIES)
            .into_iter()
            .filter(|it| it.blamed || it.took >= Some(Elapsed::seconds(1)))
            .map(|it| {
                let remark = if it.blamed {
                    "blamed"
                } else if it.is_critical {
                    "on the critical path"
                } else {
                    ""
                };
                row![words::activity(&it.id), or_dash(it.took), or_dash(it.usual.map(|(_, usual)| usual)), remark]
            });
        let table = table("lrrl", [row!["activity", "took", other, ""]].into_iter().chain(rows));
        page += &format!("\n<details><summary>The longest activities</summary>\n\n{table}</details>\n");
    }
    if !judgement.steps.is_empty() && report.runs.len() == 1 {
        let own = if report.is_diff() { own } else { "own time" };
        let steps = report.steps(judgement).into_iter();
        let rows = steps.map(|it| row![words::step_title(it), it.own, it.usual, it.limit.time, words::step_remark(it)]);
        let table = table("lrrrl", [row!["step", own, other, "limit", ""]].into_iter().chain(rows));
        page += &format!("\n<details><summary>Every step</summary>\n\n{table}</details>\n");
    }
    for (when, command) in report.advice_from_afar(run) {
        page += &format!("\n{when}\n\n    {command}\n");
    }
    page + "\n"
}
