//! Turns the folder of a history into a baseline. Its runs are read one at a time, and only those that are needed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde::Deserialize;

use super::output;
use super::reading::{Read, Reading};
use crate::baseline::RunId;
use crate::limits::TIMELINE_BYTES;
use crate::scenario::Scenario;
use crate::text::Text;
use crate::timeline::Timeline;
use crate::tuning::ENOUGH_RUNS;
use crate::upkeep::{Heading, Update};

/// Takes the runs in `folder` into the update's baseline, but for those that are about to be `judged`.
///
/// Gives the names of the files that cannot be read, if they are so many that a slow run might pass for lack of them.
pub fn learn(
    update: &mut Update,
    folder: &Path,
    judged: &[&Timeline],
    reading: &Reading,
    scenario: &Scenario,
) -> Result<Vec<Text>> {
    let reading = reading.of_a_history();
    let mut unreadable = BTreeMap::new();
    let mut leave_out =
        |path: &Path, run: Read<Timeline>| run.map_err(|run| unreadable.insert(path.to_owned(), run)).ok();

    // Anything but a saved timeline has to be read in full to tell its date, and is slow to read twice.
    let paths = paths(folder)?;
    let headings: Vec<Option<Heading>> = paths.iter().map(|path| heading(path)).collect();
    let others = paths.iter().zip(&headings).filter(|(_, heading)| heading.is_none()).map(|(path, _)| path.clone());
    let mut others = reading.each_quietly(&Vec::from_iter(others), scenario, false, |run, _| run)?.into_iter();
    let (mut history, mut files) = (Vec::new(), Vec::new());
    for (path, heading) in paths.iter().zip(headings) {
        let run = if heading.is_none() { others.next().and_then(|(run, _)| leave_out(path, run)) } else { None };
        if let Some(heading) = heading.or(run.as_ref().map(Heading::of)) {
            history.push(heading);
            files.push((path, run));
        }
    }

    let (extractor, mut readable) = (reading.extractor(scenario)?, 0);
    // Two runs with no date may well have the same times.
    let is_judged = |run: &Timeline| {
        let mut alike = judged.iter().filter(|it| it.started_at.is_some() && it.started_at == run.started_at);
        alike.any(|it| RunId::of(it) == RunId::of(run))
    };
    let next = judged.iter().max_by_key(|run| run.started_at).map(|run| Heading::of(run));
    update.follow(&history, next.as_ref(), |place| {
        let (path, run) = &files[place];
        let run = run.clone().or_else(|| leave_out(path, reading.one_quietly(&extractor, path)))?;
        readable += 1;
        (!is_judged(&run)).then_some(run)
    });

    for run in unreadable.values() {
        output::warning(&format!("left out of the history: {}", run.error));
    }
    let is_lost = unreadable.len() > readable && update.runs() < ENOUGH_RUNS;
    Ok(unreadable.into_values().filter(|_| is_lost).map(|run| run.name).collect())
}

fn paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let remedy = "check the path, or make an empty folder to begin a history";
    let entries = fs::read_dir(folder)
        .map_err(|cause| anyhow!("{}: cannot read the history: {cause}; {remedy}", folder.display()))?;
    let may_be_a_run = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        !name.starts_with('.') && !name.starts_with("README")
    };
    let mut paths: Vec<PathBuf> = entries.flatten().filter(may_be_a_run).map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

/// None unless the file is a saved timeline.
fn heading(path: &Path) -> Option<Heading> {
    #[derive(Deserialize)]
    struct Saved {
        runs: [Heading; 1],
    }
    let file = fs::metadata(path).ok()?;
    if !file.is_file() || file.len() > TIMELINE_BYTES {
        return None;
    }
    let Saved { runs: [heading] } = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    Some(heading)
}
