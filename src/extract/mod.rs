//! From a run's path to its timeline: `scan` finds the hits in each stream, and `assemble` settles them.

mod assemble;
mod durations;
mod errors;
mod explain;
mod marks;
mod order;
mod scan;
mod stream;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::object::Recording;
pub use assemble::{Clocks, Moment};
use assemble::{Found, Log, assemble, pass_over_workloads, quotes};
pub use explain::Explanation;
use explain::explain;
use scan::{Scanned, Scanner};
use stream::Stream;

use crate::graph::Located;
use crate::health::diagnose;
use crate::id::{ActivityKind, Scope};
use crate::input::{Content, File, Input};
use crate::limits::Limits;
use crate::log::{BUFFER_BYTES, Search};
use crate::scenario::Scenario;
use crate::text::{Text, some_of};
use crate::time::Instant;
use crate::timeline::{Problem, Quote, Timeline, Unread, saved};

/// A scenario's rules, compiled once for any number of runs.
pub struct Extractor<'a> {
    scenario: &'a Scenario,
    search: Search,
    revisions: BTreeMap<Text, Text>,
    clocks: Clocks,
    scope: Scope,
    limits: Limits,
    now: Option<Instant>,
}

/// The error of a run with no milestone and no activity. `report::words` says it.
#[derive(Debug)]
pub struct EmptyRun {
    /// Why it has none, if its logs say.
    pub problems: Vec<Problem>,
    /// Or else what they repeat most.
    pub errors: Vec<Quote>,
    pub files: String,
    pub has_window: bool,
}

pub enum Unextracted {
    Empty(EmptyRun),
    Unreadable(anyhow::Error),
}

impl From<anyhow::Error> for Unextracted {
    fn from(error: anyhow::Error) -> Self {
        Self::Unreadable(error)
    }
}

pub struct Extracted {
    pub timeline: Result<Timeline, Unextracted>,
    /// Empty unless asked for.
    pub files: Vec<Explanation>,
}

impl<'a> Extractor<'a> {
    pub fn new(scenario: &'a Scenario, clocks: Clocks, limits: Limits) -> Result<Self> {
        let (search, revisions) = (Search::new(&scenario.rules)?, scenario.revisions());
        Ok(Self { scenario, search, revisions, clocks, scope: Scope::default(), limits, now: None })
    }

    pub fn with_scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// Reads a recording that is still going on.
    pub fn look(&mut self, folder: &Path) -> Option<Timeline> {
        self.now = Some(Instant::now());
        self.extract(folder, &Text::default(), false).timeline.ok()
    }

    fn scanner(&self, keep_errors: bool) -> Scanner<'_> {
        Scanner {
            scenario: self.scenario,
            search: &self.search,
            buffer_bytes: BUFFER_BYTES,
            record_bytes: self.limits.record_bytes,
            keep_repeats: self.clocks.has_window(),
            keep_errors,
        }
    }

    pub fn extract(&self, run: &Path, name: &Text, with_files: bool) -> Extracted {
        let mut input = Input::new(run);
        let mut read = |keep_errors| input.read(self.limits, &|bytes| self.scanner(keep_errors).scan(bytes));
        let files = match read(false) {
            Ok(files) => files,
            Err(error) => return Extracted { timeline: Err(error.into()), files: Vec::new() },
        };
        let explained = if with_files { self.explain(&files) } else { Vec::new() };
        let mut timeline = self.timeline(&files);
        // Finding errors takes parsing every line, so a healthy run is spared that.
        let has_logs = scanned(&files)
            .any(|(_, file)| (file.objects.is_empty() && file.recording.is_none()) || !file.streams.is_empty());
        if has_logs && wants_evidence(&timeline) {
            drop(files);
            if let Ok(files) = read(true) {
                timeline = self.timeline(&files);
            }
        }
        // A saved timeline has the name of the run that it was made of.
        if let Some(timeline) = timeline.as_mut().ok().filter(|it| it.name.is_empty()) {
            timeline.name = name.clone();
        }
        Extracted { timeline, files: explained }
    }

    /// Reads one stream of text, with a buffer of any size.
    #[cfg(any(test, fuzzing))]
    pub fn extract_text(&self, mut text: &[u8], buffer_bytes: usize, keep_errors: bool) -> Option<Timeline> {
        let (scanned, result) = Scanner { buffer_bytes, ..self.scanner(keep_errors) }.scan(&mut text);
        let file = File { path: Text::new("log"), containers: Vec::new(), content: Content::Log(scanned), fault: None };
        result.ok().and(self.timeline(&[file]).ok())
    }

    fn logs<'f>(&self, files: &'f [File<Scanned>]) -> Vec<Log<'f>> {
        let streams = streams(files).into_iter().filter(|(_, stream)| stream.is_of_use());
        let mut logs: Vec<Log> = streams.map(|(path, stream)| Log::new(path, stream, self.scenario)).collect();
        pass_over_workloads(&mut logs, self.scenario);
        logs
    }

    fn explain(&self, files: &[File<Scanned>]) -> Vec<Explanation> {
        explain(files, &self.logs(files), &self.clocks, self.scenario)
    }

    fn timeline(&self, files: &[File<Scanned>]) -> Result<Timeline, Unextracted> {
        let recording = recording(files)?;
        let scope = recording.map(|(_, it)| &it.scope).filter(|_| self.scope.is_everything()).unwrap_or(&self.scope);
        let found = Found {
            logs: &self.logs(files),
            streams: &streams(files),
            objects: &objects(files),
            recording,
            now: self.now,
        };
        let mut timeline = assemble(found, &self.clocks, scope, self.scenario)?;
        (timeline.rules, timeline.unread) = (self.revisions.clone(), unread(files));
        timeline.broken_objects = broken_objects(files);
        if timeline.is_empty() {
            timeline = self.saved(files)?.unwrap_or(timeline);
        }
        timeline.problems = diagnose(&timeline, self.scenario);
        if !timeline.is_empty() {
            return Ok(timeline);
        }
        let mut explanations = self.explain(files);
        explanations.sort_by_key(|file| (file.fault.is_none(), file.passed_over.is_some()));
        Err(Unextracted::Empty(EmptyRun {
            problems: timeline.problems,
            errors: quotes::of_any_log(&streams(files)),
            files: if files.is_empty() { "it has no files".to_owned() } else { some_of(&explanations, 3) },
            has_window: self.clocks.has_window(),
        }))
    }

    /// None unless a saved timeline is all that the run has. Beside logs that gave nothing, it is an earlier run's.
    fn saved(&self, files: &[File<Scanned>]) -> Result<Option<Timeline>> {
        // Such as the `.DS_Store` that macOS leaves in folders and archives.
        let is_hidden = |file: &&File<Scanned>| file.path.rsplit('/').next().is_some_and(|name| name.starts_with('.'));
        let files: Vec<_> = files.iter().filter(|file| files.len() == 1 || !is_hidden(file)).collect();
        let [File { content: Content::SavedTimeline(json), .. }] = files[..] else { return Ok(None) };
        ensure!(
            !self.clocks.has_window() && self.clocks.started_at.is_none(),
            "a saved timeline has no time of day; give --started-at, --since or --until to the `extract` that saves it"
        );
        let timeline = saved::open(json)?;
        ensure!(
            self.scope.is_everything() || self.scope == timeline.scope,
            "it was saved with another scope; give --scope to the `extract` that saves it"
        );
        Ok(Some(timeline))
    }
}

fn wants_evidence(timeline: &Result<Timeline, Unextracted>) -> bool {
    let Ok(timeline) = timeline else { return matches!(timeline, Err(Unextracted::Empty(_))) };
    let mut unfinished = timeline.activities.iter().filter(|it| it.end.is_none() && !it.just_started && !it.is_idle);
    timeline.problems.iter().any(|it| !it.failures().is_empty())
        || timeline.assessment.troubles.iter().any(|it| it.is_failing)
        || unfinished.any(|it| it.kind() >= ActivityKind::Workload)
}

fn streams(files: &[File<Scanned>]) -> Vec<(&Text, &Stream)> {
    scanned(files).flat_map(|(path, file)| file.streams.iter().map(move |stream| (path, stream))).collect()
}

fn scanned(files: &[File<Scanned>]) -> impl Iterator<Item = (&Text, &Scanned)> {
    files.iter().filter_map(|file| match &file.content {
        Content::Log(scanned) => Some((&file.path, scanned)),
        _ => None,
    })
}

fn objects(files: &[File<Scanned>]) -> Vec<Located<'_>> {
    scanned(files).flat_map(|(path, file)| file.objects.iter().map(move |object| Located { path, object })).collect()
}

fn recording(files: &[File<Scanned>]) -> Result<Option<(&Text, &Recording)>> {
    let mut recordings = scanned(files).filter_map(|(path, file)| Some((path, file.recording.as_ref()?)));
    let first = recordings.next();
    ensure!(recordings.next().is_none(), "it holds several recordings; pass each one's folder as a run of its own");
    Ok(first)
}

fn broken_objects(files: &[File<Scanned>]) -> Vec<Unread> {
    let broken = |(path, file): (&Text, &Scanned)| {
        Some(Unread {
            path: path.clone(),
            cause: format!("the object on line {} is broken or cut short", file.broken_at?).into(),
        })
    };
    scanned(files).filter_map(broken).collect()
}

fn unread(files: &[File<Scanned>]) -> Vec<Unread> {
    // The kubelet compresses a rotated log into `NAME.tmp`, and keeps `NAME` until that is whole.
    let has = |path: &str| files.binary_search_by(|file| (*file.path).cmp(path)).is_ok();
    let counted = files.iter().filter(|file| !file.path.strip_suffix(".tmp").is_some_and(has));
    counted.filter_map(|file| Some(Unread { path: file.path.clone(), cause: file.fault.clone()? })).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_of_the_buffer_never_changes_a_timeline() {
        let read =
            |name| std::fs::read_to_string(format!("{}/samples/slow/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let (etcd, apiserver) = (read("etcd.log"), read("kube-apiserver.log"));
        let filler = "I1225 23:00:00.000000 1 trace.go:1] Trace[1]: (total time: 600ms):\n".repeat(3000);
        let cri = |line: &str| {
            let (a, b) = line.split_at(line.floor_char_boundary(70));
            format!("2026-12-25T23:00:00Z stderr P {a}\n2026-12-25T23:00:00Z stderr F {b}\n")
        };
        let shapes = [
            format!("==> a <==\n{etcd}==> b <==\n{apiserver}Error: the end\n"),
            format!("{filler}{apiserver}{filler}").replace('\n', " "),
            etcd.repeat(20).replace('\n', ""),
            apiserver.lines().map(cri).collect(),
            format!("{etcd}{}", "junk\r\n".repeat(63)),
        ];
        let scenario = Scenario::load(None).unwrap();
        let extractor = Extractor::new(&scenario, Clocks::default(), Limits::default()).unwrap();
        let mut random = fastrand::Rng::with_seed(7);
        for text in shapes {
            let whole = extractor.extract_text(text.as_bytes(), text.len() + 1, true).unwrap();
            assert_eq!(extractor.extract_text(text.as_bytes(), 4096, false).unwrap().milestones, whole.milestones);
            assert!(whole.milestones.len() >= 3);
            for _ in 0..25 {
                let most = 1 << random.u32(1..18);
                let size = random.usize(1..most);
                assert_eq!(
                    extractor.extract_text(text.as_bytes(), size, random.bool() || !whole.problems.is_empty()).unwrap(),
                    whole,
                    "{size}"
                );
            }
        }
    }
}
