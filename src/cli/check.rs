//! `bootgate check`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Status;
use super::reading::{Read, Reading};
use super::reports::Reports;
use crate::baseline::Baseline;
use crate::report::{Against, Report, Run};
use crate::text::Text;
use crate::verdict::{History, Judge, Judgement};

/// Judge each run against a baseline: pass, fail or inconclusive
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bootgate check logs/ --baseline baseline.yaml --report html=report.html

Exit status: 0 pass, 1 fail, 2 the command could not do its job, 3 inconclusive.")]
pub struct Check {
    /// A log file, a folder, an archive, a saved timeline, or - for standard input
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// The baseline that `bootgate update` made
    #[arg(long, value_name = "FILE")]
    baseline: PathBuf,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    reading: Reading,
}

impl Check {
    pub(super) fn run(self) -> Result<Status> {
        let baseline = Baseline::load(&self.baseline)?;
        let scenario = self.reading.scenario(Some((&baseline, &self.baseline)))?;
        let remembered = baseline.scenario_path(&self.baseline);
        let reports = self
            .reports
            .open(self.runs.iter().chain([&self.baseline]).chain(&self.reading.scenario).chain(&remembered))?;
        let history = History::new(&baseline, &scenario);
        let judge = Judge::new(&history);
        let judged = self.reading.each(&self.runs, &scenario, false, |timeline| judge.judge(&timeline))?;
        let runs = self.runs.iter().zip(judged).map(|(run, (outcome, _))| (run, outcome));
        reports.write(&report(&baseline, &self.baseline, &self.reading, runs))
    }
}

pub fn report<'a>(
    baseline: &Baseline,
    path: &Path,
    reading: &Reading,
    runs: impl Iterator<Item = (&'a PathBuf, Read<Judgement>)>,
) -> Report {
    let text = |path: &Path| Text::new(&path.to_string_lossy());
    Report {
        against: Against::Baseline { path: text(path), runs: baseline.plain_runs().count(), flags: reading.as_flags() },
        runs: runs.map(|(run, outcome)| Run { argument: text(run), outcome }).collect(),
    }
}
