//! Saves the timelines that `check` and `gate` have judged.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::baseline::RunId;
use crate::report::json;
use crate::time::Instant;
use crate::timeline::Timeline;

pub struct Saver<'a>(&'a Path);

impl<'a> Saver<'a> {
    pub fn new(path: &'a Path, runs: usize) -> Result<Self> {
        let shown = path.display();
        ensure!(path.is_dir() || runs == 1, "{shown}: a file holds one timeline; give --save a folder");
        ensure!(path.is_dir() || !path.exists(), "{shown}: it is there already; give --save a new file or a folder");
        Ok(Self(path))
    }

    pub fn save(&self, run: &Timeline) -> Result<()> {
        if self.0.is_dir() { save(run, &self.0.join(name_of(run))) } else { save(run, self.0) }
    }
}

/// A dated run has the same name each time, so it is in a history once however often it is checked.
pub fn name_of(run: &Timeline) -> String {
    let time = run.started_at.unwrap_or_else(Instant::now).strftime("%Y%m%d-%H%M%S%.3f");
    format!("{time}-{}.json", RunId::of(run))
}

pub fn text_of(run: &Timeline) -> Result<String> {
    Ok(json::timelines(vec![json::timeline(Ok(run), &[])?]).collect())
}

/// No reader ever sees a part of it.
pub fn save(run: &Timeline, path: &Path) -> Result<()> {
    let hidden = path.with_file_name(format!(".saving-{}", std::process::id()));
    let saved = fs::write(&hidden, text_of(run)?).and_then(|()| fs::rename(&hidden, path));
    saved.inspect_err(|_| drop(fs::remove_file(&hidden))).with_context(|| {
        format!("{}: cannot save the timeline; check that its folder exists and has room", path.display())
    })
}
