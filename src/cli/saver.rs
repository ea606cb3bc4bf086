//! Saves the timelines that `check --save` has judged.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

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

    /// A dated run has the same name each time, so it is in a history once however often it is checked.
    fn path_of(&self, run: &Timeline) -> PathBuf {
        if !self.0.is_dir() {
            return self.0.to_owned();
        }
        let time = run.started_at.unwrap_or_else(Instant::now).strftime("%Y%m%d-%H%M%S%.3f");
        self.0.join(format!("{time}-{}.json", RunId::of(run)))
    }

    /// No reader ever sees a part of it.
    pub fn save(&self, run: &Timeline) -> Result<()> {
        let (path, text) = (self.path_of(run), String::from_iter(json::timelines(vec![json::timeline(Ok(run), &[])?])));
        let hidden = path.with_file_name(format!(".saving-{}", std::process::id()));
        let written = fs::File::create(&hidden).and_then(|mut file| file.write_all(text.as_bytes()));
        let saved = written.and_then(|()| fs::rename(&hidden, &path)).inspect_err(|_| drop(fs::remove_file(&hidden)));
        saved.with_context(|| {
            format!("{}: cannot save the timeline; check that its folder exists and has room", path.display())
        })
    }
}
