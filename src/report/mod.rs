//! Verdicts and timelines as text. One file for each output format; none of them prints.

pub mod backtest;
pub mod csv;
mod github;
pub mod html;
pub mod json;
mod junit;
pub mod live;
mod markdown;
pub mod openmetrics;
pub mod otlp;
pub mod perfetto;
pub mod profile;
mod spans;
pub mod summary;
mod table;
pub mod terminal;
pub mod timeline;
pub mod trend;
mod waterfall;
pub mod words;

use std::cmp::Reverse;

use anyhow::Result;
use serde::Serialize;

use crate::judge::{ActivityRow, Finding, Judgement, StepRow, Verdict};
use crate::text::{Text, count, some_of};
use crate::time::Elapsed;
use crate::timeline::SCHEMA;

/// What `check` or `diff` found.
pub struct Report {
    pub against: Against,
    /// In the order of the arguments.
    pub runs: Vec<Run>,
}

pub enum Against {
    /// `flags` are those that the runs were read with.
    Baseline {
        path: Text,
        runs: usize,
        flags: String,
    },
    History {
        path: Text,
        runs: usize,
        flags: String,
    },
    /// A history that `gate` keeps.
    Kept {
        name: Text,
        runs: usize,
        flags: String,
    },
    Before(Vec<Text>),
    /// `check` with no baseline.
    Nothing,
}

pub struct Run {
    /// As it was typed, for the command that accepts it.
    pub argument: Text,
    pub outcome: Result<Judgement, Unreadable>,
}

#[derive(Clone, Serialize)]
pub struct Unreadable {
    pub name: Text,
    pub error: Text,
    /// It could be read, but has no milestone or activity.
    #[serde(skip)]
    pub is_empty: bool,
    /// Its logs say why that is.
    #[serde(skip)]
    pub has_failed: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Json,
    Junit,
    Markdown,
    Html,
    Github,
}

impl Report {
    pub fn render(&self, format: Format) -> Result<String> {
        Ok(match format {
            Format::Json => json::report(self)?,
            Format::Junit => junit::render(self)?,
            Format::Markdown => markdown::render(self),
            Format::Html => html::render(self),
            Format::Github => github::render(self),
        })
    }

    pub fn judgements(&self) -> impl Iterator<Item = &Judgement> {
        self.runs.iter().filter_map(|run| run.outcome.as_ref().ok())
    }

    fn is_diff(&self) -> bool {
        matches!(self.against, Against::Before(_))
    }

    /// The headings of the columns for the run and for what it is held against.
    fn columns(&self) -> [&'static str; 2] {
        if self.is_diff() { ["after", "before"] } else { ["offset", "usual"] }
    }

    /// To follow a run's name.
    fn against(&self) -> String {
        match &self.against {
            Against::Baseline { path, runs, .. } => format!("against {path} ({})", count(*runs, "run")),
            Against::History { path, runs: 0, .. } | Against::Kept { name: path, runs: 0, .. } => {
                format!("with no healthy run in {path} yet, so it is checked only for what is broken")
            }
            Against::History { path, runs, .. } | Against::Kept { name: path, runs, .. } => {
                format!("against {} of {path}", count(*runs, "healthy run"))
            }
            Against::Before(names) => format!("against {}", some_of(names, 2)),
            Against::Nothing => "with no baseline".to_owned(),
        }
    }

    /// `3 pass, 1 fail`.
    fn tally(&self) -> String {
        let words = ["pass", "fail", "inconclusive", "error"];
        let counts = words.map(|word| (self.runs.iter().filter(|run| run.word() == word).count(), word));
        counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("{count} {word}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// What to do if a failure was intended.
    fn acceptance(&self, run: &Run) -> Vec<(&'static str, String)> {
        let findings = match &run.outcome {
            Ok(judgement) if judgement.verdict == Verdict::Fail => &judgement.findings,
            _ => return Vec::new(),
        };
        let argument = shell_word(&run.argument);
        match &self.against {
            Against::Baseline { path, flags, .. } if findings.iter().all(Finding::can_be_accepted) => {
                let command = format!("bootgate update {argument} --baseline {}{flags} --accept", shell_word(path));
                vec![("If this is intended:", command)]
            }
            Against::History { path, flags, .. } if findings.iter().all(Finding::can_be_intended) => {
                let path = shell_word(path);
                by_label(findings, &format!("bootgate check {argument} --history {path}{flags} --save {path}"))
            }
            Against::Kept { name, flags, .. } if findings.iter().all(Finding::can_be_intended) => {
                by_label(findings, &format!("bootgate gate {} --run {argument}{flags} --keep", shell_word(name)))
            }
            _ => Vec::new(),
        }
    }

    /// What to run if a failure may be a rare long wait.
    fn confirm_command(&self, run: &Run) -> Option<String> {
        let argument = shell_word(&run.argument);
        let command = match &self.against {
            Against::Baseline { path, flags, .. } => format!("check {argument} --baseline {}{flags}", shell_word(path)),
            Against::History { path, flags, .. } => format!("check {argument} --history {}{flags}", shell_word(path)),
            Against::Kept { name, flags, .. } => format!("gate {} --run {argument}{flags}", shell_word(name)),
            Against::Before(_) | Against::Nothing => return None,
        };
        let command = format!("bootgate {command} --confirm SECOND-RUN");
        run.outcome.as_ref().is_ok_and(Judgement::can_be_confirmed).then_some(command)
    }

    /// What to do next, and the command for it.
    fn advice(&self, run: &Run) -> Vec<(&'static str, String)> {
        let confirm = self
            .confirm_command(run)
            .map(|command| ("Nothing is broken; it was only slow. A second run can confirm that:", command));
        confirm.into_iter().chain(self.acceptance(run)).collect()
    }

    /// For a reader who has the repository, and none of the runner's folders.
    fn advice_from_afar(&self, run: &Run) -> Vec<(&'static str, String)> {
        if !matches!(self.against, Against::Baseline { .. }) {
            return self.acceptance(run).into_iter().take(1).collect();
        }
        let run = Run { argument: Text::new("RUN"), outcome: run.outcome.clone() };
        let when = "If this is intended, download the job's logs or its timeline, and give their path as RUN:";
        self.acceptance(&run).into_iter().map(|(_, command)| (when, command)).collect()
    }

    /// A finding for a place that shows it alone.
    fn in_full(&self, run: &Run, finding: &Finding) -> String {
        let advice = self.advice(run).into_iter().map(|(when, command)| format!("{when} {command}")).collect();
        [vec![words::message(finding)], words::lines(finding), advice].concat().join("\n")
    }

    fn whole_deploy(&self, judgement: &Judgement) -> String {
        words::whole_deploy(&judgement.whole, if self.is_diff() { "and before" } else { "usually" })
    }

    /// The leading activities that matter most: those that are blamed, and then the longest or, in a diff, the most changed.
    fn activities<'a>(&self, judgement: &'a Judgement, most: usize) -> Vec<&'a ActivityRow> {
        let mut rows: Vec<&ActivityRow> = judgement.activities.iter().filter(|row| row.is_leading).collect();
        let weight = |row: &ActivityRow| if self.is_diff() { Some(row.change().abs()) } else { row.took };
        rows.sort_by_key(|row| Reverse((row.blamed, weight(row))));
        rows.truncate(most);
        if !self.is_diff() {
            rows.sort_by_key(|row| row.start);
        }
        rows
    }

    /// A diff leads with the largest changes, and a check keeps the order of time.
    fn steps<'a>(&self, judgement: &'a Judgement) -> Vec<&'a StepRow> {
        let mut steps: Vec<&StepRow> = judgement.steps.iter().collect();
        if self.is_diff() {
            steps.sort_by_key(|step| Reverse(step.change().abs()));
        }
        steps
    }
}

/// How a history is told that the findings are intended. `command` checks the run again and keeps it.
fn by_label(findings: &[Finding], command: &str) -> Vec<(&'static str, String)> {
    let globs = Vec::from_iter(findings.iter().map(words::glob_to_accept)).join(", ");
    vec![
        ("If this is intended, add this line to the commit's message:", format!("Bootgate-Accept: {globs}")),
        ("Or, outside a pipeline:", format!("{command} --label accept={}", shell_word(&globs))),
    ]
}

impl Run {
    fn name(&self) -> &Text {
        self.outcome.as_ref().map_or_else(|run| &run.name, |judgement| &judgement.name)
    }

    /// Its name, its labels and its date.
    fn title(&self) -> String {
        self.outcome.as_ref().map_or_else(|run| run.name.to_string(), title)
    }

    fn word(&self) -> String {
        self.outcome.as_ref().map_or_else(|_| "error".to_owned(), |judgement| judgement.verdict.to_string())
    }

    /// The first finding, for a table of many runs.
    fn cause(&self) -> String {
        match &self.outcome {
            Err(run) => run.error.to_string(),
            Ok(judgement) => judgement
                .findings
                .first()
                .map(|it| format!("{}: {}", it.kind(), words::message(it)))
                .unwrap_or_default(),
        }
    }
}

/// Whether a file that begins so is one that `render` made.
pub fn is_a_report(head: &str) -> bool {
    const STARTS: [&str; 8] = [
        "### PASS ",
        "### FAIL ",
        "### INCONCLUSIVE ",
        "### ERROR ",
        "## bootgate: ",
        "::error title=bootgate",
        "::warning title=bootgate",
        "::notice title=bootgate",
    ];
    let is_json = [r#","baseline":"#, r#","before":"#, r#","deploy":"#, r#","profile":"#]
        .iter()
        .any(|key| head.starts_with(&format!(r#"{{"schema":{SCHEMA}{key}"#)));
    let is_markup =
        head.starts_with('<') && (head.contains("<title>bootgate") || head.contains(r#"<testsuites name="bootgate""#));
    is_json || is_markup || STARTS.iter().any(|start| head.starts_with(start))
}

fn title(judgement: &Judgement) -> String {
    words::run_title(&judgement.name, &judgement.labels, judgement.started_at)
}

fn or_dash(time: Option<Elapsed>) -> String {
    time.map_or_else(|| "-".to_owned(), |time| time.to_string())
}

/// A word that a shell takes as it is, and that bootgate does not take for a flag.
pub fn shell_word(word: &str) -> String {
    let word = if word.starts_with('-') && word != "-" { format!("./{word}") } else { word.to_owned() };
    if word.chars().all(|c| c.is_alphanumeric() || "-_./+,@:".contains(c)) {
        word
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
