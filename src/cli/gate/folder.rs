//! The folder in which the gate leaves its reports, the timeline and the recordings.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::report::Format;

const REPORTS: [(Format, &str); 5] = [
    (Format::Html, "report.html"),
    (Format::Markdown, "report.md"),
    (Format::Json, "report.json"),
    (Format::Junit, "junit.xml"),
    (Format::Github, "annotations.txt"),
];

/// `record` leaves one of these, however it ends.
const RECORDED: [&str; 2] = ["recording.json", "record.incomplete"];

pub struct Folder {
    pub reports: [(Format, PathBuf); 5],
    pub timeline: PathBuf,
    pub proposal: PathBuf,
    pub recording: PathBuf,
    pub retry: PathBuf,
}

impl Folder {
    /// Removes what an earlier gate left there, so that no error leaves a green report behind. `inputs` stay.
    pub fn prepare(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let folder = Self {
            reports: REPORTS.map(|(format, name)| (format, path.join(name))),
            timeline: path.join("timeline.json"),
            proposal: path.join("proposal.md"),
            recording: path.join("recording"),
            retry: path.join("retry"),
        };
        let prepared = if path.exists() { folder.clear(inputs) } else { create(path) };
        prepared.with_context(|| format!("{}: cannot write there; give --out another folder", path.display()))?;
        Ok(folder)
    }

    fn clear(&self, inputs: &[&Path]) -> io::Result<()> {
        let inputs: Vec<PathBuf> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        let is_stale =
            |path: &&PathBuf| path.canonicalize().is_ok_and(|path| !inputs.iter().any(|it| it.starts_with(&path)));
        let files = self.reports.iter().map(|(_, path)| path).chain([&self.timeline, &self.proposal]);
        files.filter(is_stale).try_for_each(fs::remove_file)?;
        // A folder that only has the name of a recording is the user's own.
        let is_a_recording = |path: &&PathBuf| RECORDED.iter().any(|file| path.join(file).exists());
        let recordings = [&self.recording, &self.retry].into_iter();
        recordings.filter(is_stale).filter(is_a_recording).try_for_each(fs::remove_dir_all)
    }
}

/// Git ignores it, since a deploy may well commit all that it finds.
fn create(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    fs::write(path.join(".gitignore"), "*\n")
}
