//! What the library exports. All of it is a promise, so the types are opaque.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use crate::extract::Extractor;
use crate::judge::{self, Verdict};
use crate::learn::Model;
use crate::report::{Against, Report, Run, terminal, words};
use crate::scenario::Scenario;
use crate::text::Text;
use crate::{baseline, report, timeline};

/// Why a run, a baseline or a scenario could not be read. It shows the path, the cause and the remedy.
#[derive(Debug)]
pub struct Error(String);

/// What happened in one run, and when. It shows as `bootgate extract` prints them, which suits a snapshot.
#[derive(Clone, Debug)]
pub struct Timeline(timeline::Timeline);

/// The runs that a new one is held against, with the scenario that they remember.
#[derive(Debug)]
pub struct Baseline {
    path: Text,
    baseline: baseline::Baseline,
    scenario: Scenario,
}

/// A verdict with its causes. It shows as `bootgate check` prints it.
#[derive(Clone, Debug)]
pub struct Judgement {
    verdict: Verdict,
    blamed: Vec<String>,
    shown: String,
}

fn error(error: anyhow::Error) -> Error {
    Error(format!("{error:#}"))
}

fn extract(run: &Path, scenario: &Scenario) -> Result<Timeline, Error> {
    let name = Text::new(&run.file_name().unwrap_or(run.as_os_str()).to_string_lossy());
    let extractor = Extractor::new(scenario, Default::default(), Default::default()).map_err(error)?;
    extractor.extract(run, &name, false).timeline.map(Timeline).map_err(|cause| Error(words::unextracted(run, &cause)))
}

impl Timeline {
    /// Reads a log file, a folder, an archive or a saved timeline with the built-in scenario.
    pub fn extract(run: impl AsRef<Path>) -> Result<Self, Error> {
        extract(run.as_ref(), &Scenario::load(None).map_err(error)?)
    }

    /// Each milestone's id and its offset from the first, in time order.
    pub fn milestones(&self) -> impl Iterator<Item = (&str, Duration)> {
        self.0.milestones.iter().map(|it| (&*it.id, Duration::from_micros(it.offset.as_micros().max(0).unsigned_abs())))
    }
}

impl Baseline {
    /// Opens a file that `bootgate update` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let baseline = baseline::Baseline::load(path).map_err(error)?;
        let scenario = Scenario::load(baseline.scenario_path(path).as_deref()).map_err(error)?;
        Ok(Self { path: Text::new(&path.to_string_lossy()), baseline, scenario })
    }

    /// Reads a run as [`Timeline::extract`] does, but with this baseline's scenario.
    pub fn extract(&self, run: impl AsRef<Path>) -> Result<Timeline, Error> {
        extract(run.as_ref(), &self.scenario)
    }

    /// Judges a run as `bootgate check` does.
    pub fn judge(&self, run: &Timeline) -> Judgement {
        let judgement = judge::judge(&Model::new(&self.baseline, &self.scenario), &run.0);
        let verdict = judgement.verdict;
        let blamed = judgement.findings.iter().map(|finding| finding.ids[0].to_string()).collect();
        let against = Against::Baseline {
            path: self.path.clone(),
            runs: self.baseline.plain_runs().count(),
            flags: String::new(),
        };
        let report = Report { against, runs: vec![Run { argument: Text::new("RUN"), outcome: Ok(judgement) }] };
        Judgement { verdict, blamed, shown: terminal::render(&report, false) }
    }
}

impl Judgement {
    /// Pass, fail or inconclusive.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The id of the milestone or the activity that each finding blames, the gravest first. None for a pass.
    pub fn blamed(&self) -> impl Iterator<Item = &str> {
        self.blamed.iter().map(String::as_str)
    }
}

impl fmt::Display for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        anstream::adapter::strip_str(&report::timeline::render(&self.0, false)).fmt(f)
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        anstream::adapter::strip_str(&self.shown).fmt(f)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
