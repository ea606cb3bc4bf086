//! Where a command's reports go.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;

use super::reading::Format;
use super::{Status, output};
use crate::report::{self, Report, terminal};
use crate::text::did_you_mean;

#[derive(clap::Args)]
pub struct Reports {
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Also write a report: html or json, or for a verdict junit, markdown or github. The path - is standard output
    #[arg(long = "report", value_name = "FORMAT=PATH")]
    reports: Vec<Wanted>,
    /// List everything, and not only what fits a screen
    #[arg(long)]
    pub all: bool,
}

#[derive(Clone)]
struct Wanted {
    format: report::Format,
    /// None for standard output.
    path: Option<PathBuf>,
}

impl FromStr for Wanted {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        const FORMATS: [&str; 5] = ["json", "junit", "markdown", "html", "github"];
        let (format, path) =
            text.split_once('=').filter(|(_, path)| !path.is_empty()).ok_or("write it as in html=report.html")?;
        let unknown = |_| format!("the formats are {}{}", FORMATS.join(", "), did_you_mean(format, FORMATS));
        let path = Some(path).filter(|path| !matches!(*path, "-" | "/dev/stdout")).map(PathBuf::from);
        Ok(Self { format: report::Format::from_str(format, true).map_err(unknown)?, path })
    }
}

/// The reports' files, opened before the slow part.
pub struct Opened<'a> {
    reports: &'a Reports,
    files: Vec<(report::Format, &'a Path, File)>,
    on_stdout: Option<report::Format>,
}

fn unwritable(path: &Path, cause: std::io::Error) -> anyhow::Error {
    anyhow!("{}: cannot write the report: {cause}; check that the folder exists and has room", path.display())
}

/// What tells one regular file from another, whatever its path.
fn identity(path: &Path) -> Option<(u64, u64)> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| (file.dev(), file.ino()))
}

/// Other commands of a GitHub step write to its summary too, and a shell may have opened /dev/fd/N to append.
fn is_shared(path: &Path) -> bool {
    std::env::var_os("GITHUB_STEP_SUMMARY").is_some_and(|summary| summary == *path)
        || path.starts_with("/dev/fd")
        || path == Path::new("/dev/stderr")
}

/// The start of a regular file. Empty for anything else.
fn head(path: &Path) -> String {
    let mut head = Vec::new();
    if identity(path).is_some() {
        let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head));
    }
    String::from_utf8_lossy(&head).into_owned()
}

/// It is in one of these folders, or is what a user would give to another command: a log, a baseline or a scenario.
fn is_precious(path: &Path, folders: &[PathBuf]) -> bool {
    let head = head(path);
    let is_in_a_run = path.canonicalize().is_ok_and(|path| folders.iter().any(|folder| path.starts_with(folder)));
    let is_input = path.extension().is_some_and(|it| it == "yaml" || it == "yml" || it == "log")
        || head.starts_with("# A bootgate baseline")
        || head.starts_with(r#"{"schema":"#);
    !head.is_empty() && !is_shared(path) && !report::is_a_report(&head) && (is_in_a_run || is_input)
}

impl Reports {
    /// Empties the reports of an earlier command, so that no error leaves a green one behind.
    pub fn clear(&self) {
        for path in self.reports.iter().filter_map(|it| it.path.as_deref()) {
            if !is_shared(path) && report::is_a_report(&head(path)) {
                // If it cannot be written, `open` says so.
                let _ = File::create(path);
            }
        }
    }

    pub fn add(&mut self, format: report::Format, path: &Path) {
        self.reports.push(Wanted { format, path: Some(path.to_owned()) });
    }

    pub fn has(&self, path: &Path) -> bool {
        identity(path).is_some()
            && self.reports.iter().any(|it| it.path.as_deref().and_then(identity) == identity(path))
    }

    /// For a command that gives no verdict.
    pub fn ensure_html_or_json(&self) -> Result<()> {
        let is_known = |it: &Wanted| matches!(it.format, report::Format::Html | report::Format::Json);
        ensure!(self.reports.iter().all(is_known), "this command has no such report; its formats are html and json");
        Ok(())
    }

    /// No report may be written over one of `inputs`.
    pub fn open<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Opened<'_>> {
        let printed = self.reports.iter().filter(|it| it.path.is_none()).map(|it| it.format);
        let mut printed: Vec<_> =
            printed.chain((self.format == Format::Json).then_some(report::Format::Json)).collect();
        printed.dedup();
        ensure!(printed.len() <= 1, "two outputs are sent to standard output; give one of them a file");
        let inputs: Vec<&PathBuf> = if self.reports.is_empty() { Vec::new() } else { inputs.into_iter().collect() };
        let mut taken: Vec<_> = inputs.iter().filter_map(|it| identity(it)).collect();
        let folders: Vec<PathBuf> =
            inputs.iter().filter(|it| it.is_dir()).filter_map(|it| it.canonicalize().ok()).collect();
        let mut files = Vec::new();
        for (format, path) in self.reports.iter().filter_map(|it| Some((it.format, it.path.as_deref()?))) {
            ensure!(
                identity(path).is_none_or(|file| !taken.contains(&file)) && !is_precious(path, &folders),
                "{}: it is a log, a baseline, a scenario or another report of this command; give the report a path of its own",
                path.display()
            );
            // In place and never renamed over, so that pipes and devices work.
            let file = File::options().append(true).create(true).open(path).map_err(|cause| unwritable(path, cause))?;
            taken.extend(identity(path));
            files.push((format, path, file));
        }
        Ok(Opened { reports: self, files, on_stdout: printed.pop() })
    }
}

impl Opened<'_> {
    /// Gives the status of the verdicts.
    pub fn write_verdicts(self, report: &Report) -> Result<Status> {
        let statuses = report.runs.iter().map(|run| run.outcome.as_ref().map_or(Status::Error, |it| it.verdict.into()));
        let text = terminal::render(report, self.reports.all);
        Ok(statuses.fold(self.write(&text, |format| report.render(format))?, Status::max))
    }

    /// Writes every output that can be written. `text` is the one for people.
    pub fn write(self, text: &str, render: impl Fn(report::Format) -> Result<String>) -> Result<Status> {
        let mut status = Status::Pass;
        for (format, path, file) in &self.files {
            let emptied = if identity(path).is_some() && !is_shared(path) { file.set_len(0) } else { Ok(()) };
            let report = render(*format)?;
            if let Err(cause) = emptied.and_then(|()| output::write(file, &report)) {
                output::error(&unwritable(path, cause).to_string());
                status = Status::Error;
            }
        }
        match self.on_stdout {
            None => output::text(text)?,
            Some(format) => {
                if self.reports.format == Format::Text {
                    output::aside(text);
                }
                output::data(&render(format)?)?;
            }
        }
        Ok(status)
    }
}
