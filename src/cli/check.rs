//! `bootgate check`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Status;
use super::reading::{Read, Reading};
use super::reports::Reports;
use crate::baseline::Baseline;
use crate::judge::{self, Judgement};
use crate::learn::Model;
use crate::report::{Against, Report, Run};
use crate::scenario::Downgrade;
use crate::text::Text;
use crate::time::Elapsed;

/// Judge each run: is anything broken, gone or slower?
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bootgate check logs/ --deadline deploy=15m
  bootgate check logs/ --baseline baseline.yaml --report html=report.html
  bootgate check logs/ --baseline baseline.yaml --confirm retry-logs/

Exit status: 0 pass, 1 fail, 2 the command could not do its job, 3 inconclusive.")]
pub struct Check {
    /// A log file, a folder, an archive, a saved timeline, or - for standard input
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// The baseline that `bootgate update` made. Without one, only what is broken, required or past a deadline fails
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The longest time for activities or the whole `deploy`, or the latest offset of milestones; may be given again
    #[arg(long = "deadline", value_name = "GLOB=TIME", value_parser = deadline)]
    deadlines: Vec<(String, Elapsed)>,
    /// With `broken`, what is only slower is shown and fails nothing
    #[arg(long, value_enum, value_name = "WHAT", default_value = "any")]
    fail_on: FailOn,
    /// A second run, such as a retry: a finding about time stands only if that one is slow in the same place
    #[arg(long, value_name = "OTHER")]
    confirm: Option<PathBuf>,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FailOn {
    Any,
    Broken,
}

fn deadline(text: &str) -> Result<(String, Elapsed), String> {
    let parts = text.rsplit_once('=').filter(|(glob, _)| !glob.trim().is_empty());
    let (glob, time) = parts.ok_or("write it as in deploy=15m or 'release:shop/*=2m'")?;
    Ok((glob.trim().to_owned(), time.parse()?))
}

impl Check {
    pub(super) fn run(self) -> Result<Status> {
        self.reports.clear();
        let baseline = self.baseline.as_deref().map(Baseline::load).transpose()?.unwrap_or_default();
        let mut scenario = self.reading.scenario(self.baseline.as_deref().map(|path| (&baseline, path)))?;
        self.deadlines.iter().for_each(|(glob, time)| scenario.policy.set_deadline(glob, *time));
        if self.fail_on == FailOn::Broken {
            scenario.policy.notes.extend([Downgrade::Slower, Downgrade::Added]);
        }
        let reports =
            self.reports.open(self.runs.iter().chain(&self.confirm).chain(&self.baseline).chain(&scenario.files))?;
        let second =
            self.confirm.as_deref().map(|run| self.reading.second_run(run, &self.runs, &scenario)).transpose()?;
        let model = Model::new(&baseline, &scenario);
        let judged = self.reading.each(&self.runs, &scenario, false, |timeline, _| match &second {
            Some(second) => judge::judge_confirmed(&model, &timeline, second),
            None => judge::judge(&model, &timeline),
        })?;
        let runs = self.runs.iter().zip(judged).map(|(run, (outcome, _))| (run, outcome));
        reports.write_verdicts(&report(&baseline, self.baseline.as_deref(), &self.reading, runs))
    }
}

pub fn report<'a>(
    baseline: &Baseline,
    path: Option<&Path>,
    reading: &Reading,
    runs: impl Iterator<Item = (&'a PathBuf, Read<Judgement>)>,
) -> Report {
    let text = |path: &Path| Text::new(&path.to_string_lossy());
    Report {
        against: path.map_or(Against::Nothing, |path| Against::Baseline {
            path: text(path),
            runs: baseline.plain_runs().count(),
            flags: reading.as_flags(),
        }),
        runs: runs.map(|(run, outcome)| Run { argument: text(run), outcome }).collect(),
    }
}
