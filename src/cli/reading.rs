//! The flags that say how runs are read, and reading them side by side.

use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use foldhash::HashMap;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use jiff::tz::TimeZone;
use rayon::prelude::*;

use super::output;
use crate::baseline::Baseline;
use crate::extract::{Clocks, Explanation, Extractor, Moment, Unextracted};
use crate::id::Scope;
use crate::input::is_stdin;
use crate::limits::{Limits, MIB};
use crate::report::{Unreadable, shell_word, words};
use crate::scenario::Scenario;
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::{ACCEPT, Timeline};

/// Work that ends sooner shows no progress bar.
const LONG_WORK: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Clone, clap::Args)]
pub struct Reading {
    /// Rules and policy [default: the one that the baseline remembers, or else the built-in one]
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Something to say about the run, such as commit=3f9c2e1, branch=main, url=LINK, or accept=GLOB for a change that is intended; may be given again
    #[arg(long = "label", value_name = "KEY=VALUE", value_parser = label)]
    pub labels: Vec<(Text, Text)>,
    /// The namespaces, or the releases and workloads in them, that are this deploy's, as globs; may be given again
    #[arg(long, value_name = "NAMESPACE[/NAME]")]
    pub scope: Vec<String>,
    /// The zone of stamps that state none, as in Asia/Kolkata or +05:30
    #[arg(long, value_name = "ZONE", value_parser = Clocks::parse_zone, allow_hyphen_values = true, help_heading = "Clocks")]
    timezone: Option<TimeZone>,
    /// When the deploy began, as in 2026-01-02T03:04:05Z or seconds since 1970; adds deploy.started
    #[arg(long, value_name = "TIME", help_heading = "Clocks")]
    started_at: Option<Moment>,
    /// Leave out what was logged before this
    #[arg(long, value_name = "TIME", help_heading = "Clocks")]
    since: Option<Moment>,
    /// Leave out what was logged after this
    #[arg(long, value_name = "TIME", help_heading = "Clocks")]
    until: Option<Moment>,
    /// The longest record
    #[arg(long, value_name = "N", default_value_t = Limits::default().record_bytes / MIB, value_parser = clap::value_parser!(u64).range(1..=4096), hide_short_help = true, help_heading = "Limits")]
    max_record_mib: u64,
    /// The most that a run's archives may expand to
    #[arg(long, value_name = "N", default_value_t = Limits::default().expanded_bytes / MIB, hide_short_help = true, help_heading = "Limits")]
    max_expanded_mib: u64,
    /// The most files in a run
    #[arg(long, value_name = "N", default_value_t = Limits::default().files, hide_short_help = true, help_heading = "Limits")]
    max_files: u64,
}

fn label(text: &str) -> Result<(Text, Text), &'static str> {
    // As a whole, since the key may mark the value as a secret.
    let text = Text::new(text);
    let (key, value) =
        text.split_once('=').filter(|(key, _)| !key.trim().is_empty()).ok_or("write it as in commit=3f9c2e1")?;
    Ok((Text::new(key.trim()), Text::new(value)))
}

pub type Read<T> = Result<T, Unreadable>;

/// For a command that would take a part of a run for a quick deploy.
pub fn only_if_whole(run: Timeline) -> Read<Timeline> {
    if run.is_read_in_full() {
        return Ok(run);
    }
    let error = format!("{}: {}; it is left out", run.name, words::not_read_in_full(&run)).into();
    Err(Unreadable { name: run.name, error, is_empty: false, has_failed: false })
}

/// The same, and says so.
pub fn whole_or_error(run: Read<Timeline>) -> Read<Timeline> {
    only_if_whole(run?).inspect_err(|run| output::error(&run.error))
}

impl Reading {
    /// The scenario that was asked for, or else the one that the baseline at that path remembers.
    pub fn scenario(&self, baseline: Option<(&Baseline, &Path)>) -> Result<Scenario> {
        let scenario = self.load_scenario(baseline)?;
        for warning in &scenario.warnings {
            output::warning(warning);
        }
        Ok(scenario)
    }

    fn load_scenario(&self, baseline: Option<(&Baseline, &Path)>) -> Result<Scenario> {
        match (&self.scenario, baseline.and_then(|(baseline, path)| Some((baseline.scenario_path(path)?, path)))) {
            (None, Some((scenario, path))) if !scenario.exists() => {
                Scenario::load(Some(&scenario)).with_context(|| {
                    format!("{}: the scenario that it remembers has moved, so give it with --scenario", path.display())
                })
            }
            (None, Some((scenario, _))) => Scenario::load(Some(&scenario)),
            (given, _) => Scenario::load(given.as_deref()),
        }
    }

    /// The flags that another command needs to read the same runs in the same way.
    pub fn as_flags(&self) -> String {
        let zone = self.timezone.as_ref().map(|zone| match (zone.iana_name(), zone.to_fixed_offset()) {
            (None, Ok(offset)) => offset.to_string(),
            (name, _) => name.unwrap_or("UTC").to_owned(),
        });
        let moments = [("started-at", self.started_at), ("since", self.since), ("until", self.until)];
        let moments = moments.map(|(flag, moment)| (flag, moment.map(|moment| moment.to_string())));
        let scenario = self.scenario.as_ref().map(|path| shell_word(&Text::new(&path.to_string_lossy())));
        let flags = [("scenario", scenario), ("timezone", zone)]
            .into_iter()
            .chain(moments)
            .chain(self.scope.iter().map(|glob| ("scope", Some(shell_word(&Text::new(glob))))));
        flags.filter_map(|(flag, value)| Some(format!(" --{flag} {}", value?))).collect()
    }

    pub fn extractor<'a>(&self, scenario: &'a Scenario) -> Result<Extractor<'a>> {
        let clocks = Clocks {
            timezone: self.timezone.clone(),
            since: self.since,
            until: self.until,
            started_at: self.started_at,
        };
        let expanded_bytes = self.max_expanded_mib.saturating_mul(MIB);
        let limits = Limits { record_bytes: self.max_record_mib * MIB, expanded_bytes, files: self.max_files };
        Ok(Extractor::new(scenario, clocks, limits)?
            .with_scope(Scope(self.scope.iter().map(|glob| Text::new(glob)).collect())))
    }

    /// For the logs of a later deploy. They get a start only if the first run was given one.
    pub fn for_a_deploy_at(&self, start: Instant) -> Self {
        let started_at = self.started_at.and_then(|_| start.strftime("%FT%T%.6fZ").parse().ok());
        Self { labels: Vec::new(), started_at, since: None, until: None, ..self.clone() }
    }

    /// The run of `--confirm`. It took place at another time than `runs`, so no flag with a time applies to it.
    pub fn second_run(&self, run: &Path, runs: &[PathBuf], scenario: &Scenario) -> Result<Timeline> {
        let all = [runs, &[run.to_owned()]].concat();
        ensure_one_stdin(&all)?;
        let reading = Self { started_at: None, since: None, until: None, ..self.clone() };
        let extracted = reading.extractor(scenario)?.extract(run, &names(&all)[runs.len()], false);
        extracted.timeline.map_err(|cause| anyhow!(words::unextracted(run, &cause)))
    }

    /// No flag applies to the runs in a history, since each was read when it was saved.
    pub fn of_a_history(&self) -> Self {
        Self { labels: Vec::new(), scope: Vec::new(), started_at: None, since: None, until: None, ..self.clone() }
    }

    pub fn one_quietly(&self, extractor: &Extractor, run: &Path) -> Read<Timeline> {
        let name = Text::new(&run.file_name().unwrap_or_default().to_string_lossy());
        let timeline = extractor.extract(run, &name, false).timeline;
        timeline.map(|timeline| self.labelled(timeline)).map_err(|cause| unreadable(run, name, &cause))
    }

    /// A label with no value, as from a variable that is not set, is left out.
    fn labelled(&self, mut timeline: Timeline) -> Timeline {
        for (key, value) in self.labels.iter().filter(|(_, value)| !value.is_empty()) {
            // Any number of changes may be accepted.
            let earlier = timeline.labels.get(key).filter(|earlier| **key == *ACCEPT && *earlier != value);
            timeline
                .labels
                .insert(key.clone(), earlier.map_or(value.clone(), |earlier| format!("{earlier}, {value}").into()));
        }
        timeline
    }

    pub fn timelines(&self, runs: &[PathBuf], scenario: &Scenario) -> Result<Vec<Read<Timeline>>> {
        Ok(self
            .each(runs, scenario, false, |timeline, _| timeline)?
            .into_iter()
            .map(|(timeline, _)| timeline)
            .collect())
    }

    /// Reads each run and hands it to `then`. The results keep the order of `runs`, and the errors are printed in it.
    pub fn each<T: Send>(
        &self,
        runs: &[PathBuf],
        scenario: &Scenario,
        explain: bool,
        then: impl Fn(Timeline, &[Explanation]) -> T + Sync,
    ) -> Result<Vec<(Read<T>, Vec<Explanation>)>> {
        let results = self.each_quietly(runs, scenario, explain, then)?;
        for run in results.iter().filter_map(|(result, _)| result.as_ref().err()) {
            output::error(&run.error);
        }
        Ok(results)
    }

    pub fn each_quietly<T: Send>(
        &self,
        runs: &[PathBuf],
        scenario: &Scenario,
        explain: bool,
        then: impl Fn(Timeline, &[Explanation]) -> T + Sync,
    ) -> Result<Vec<(Read<T>, Vec<Explanation>)>> {
        ensure_one_stdin(runs)?;
        let extractor = self.extractor(scenario)?;
        let read = |(run, name): (&PathBuf, Text)| {
            let extracted = extractor.extract(run, &name, explain);
            let unreadable = |cause| unreadable(run, name, &cause);
            (
                extracted.timeline.map(|timeline| then(self.labelled(timeline), &extracted.files)).map_err(unreadable),
                extracted.files,
            )
        };
        Ok(with_progress(runs.len(), |bar| {
            // The scope puts even a single run on one of rayon's threads, from which it shares out work best.
            rayon::scope(|_| runs.par_iter().zip(names(runs)).map(read).inspect(|_| bar.inc(1)).collect())
        }))
    }
}

fn unreadable(run: &Path, name: Text, cause: &Unextracted) -> Unreadable {
    Unreadable {
        name,
        error: words::unextracted(run, cause).into(),
        is_empty: matches!(cause, Unextracted::Empty(_)),
        has_failed: matches!(cause, Unextracted::Empty(run) if !run.problems.is_empty() || !run.errors.is_empty()),
    }
}

fn ensure_one_stdin(runs: &[PathBuf]) -> Result<()> {
    ensure!(runs.iter().filter(|run| is_stdin(run)).count() <= 1, "standard input is one run; give `-` only once");
    Ok(())
}

/// The last part of each path, with as many more as tell it from the others.
fn names(runs: &[PathBuf]) -> Vec<Text> {
    let parts = |run: &PathBuf| -> Vec<String> {
        let path =
            if run.file_name().is_none() { run.canonicalize().unwrap_or_else(|_| run.clone()) } else { run.clone() };
        path.iter().map(|part| part.to_string_lossy().into_owned()).filter(|part| part != "/" && part != ".").collect()
    };
    let parts: Vec<Vec<String>> = runs.iter().map(parts).collect();
    let mut paths_with: HashMap<&[String], (&[String], bool)> = HashMap::default();
    for (path, tail) in parts.iter().flat_map(|path| (0..path.len()).map(move |start| (&path[..], &path[start..]))) {
        let (first, is_shared) = paths_with.entry(tail).or_insert((path, false));
        *is_shared |= *first != path;
    }
    let name = |path: &Vec<String>| {
        let start = (0..path.len()).rev().find(|&start| !paths_with[&path[start..]].1).unwrap_or(0);
        Text::from(path[start..].join("/"))
    };
    parts.iter().map(name).collect()
}

fn with_progress<T>(runs: usize, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = ProgressBar::with_draw_target(Some(runs as u64), ProgressDrawTarget::hidden());
    if !stderr().is_terminal() {
        return work(&bar);
    }
    let (done, wait) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let shown = bar.clone();
        scope.spawn(move || {
            if wait.recv_timeout(LONG_WORK) == Err(RecvTimeoutError::Timeout) {
                let style = ProgressStyle::with_template("{spinner} reading {pos}/{len} runs {wide_bar} {elapsed}");
                shown.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
                shown.set_draw_target(ProgressDrawTarget::stderr());
                while wait.recv_timeout(LONG_WORK / 5) == Err(RecvTimeoutError::Timeout) {
                    shown.tick();
                }
                shown.finish_and_clear();
            }
        });
        let result = work(&bar);
        drop(done);
        result
    })
}

#[test]
fn names_are_as_short_as_tells_the_runs_apart() {
    let runs = ["a/run-1/", "ci/7/logs", "ci/8/logs", "-", "./a/run-1"].map(PathBuf::from);
    assert_eq!(
        names(&runs).iter().map(|name| &**name).collect::<Vec<_>>(),
        ["run-1", "7/logs", "8/logs", "-", "run-1"]
    );
}
