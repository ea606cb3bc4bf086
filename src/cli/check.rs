//! `bootgate check`

use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;

use super::reading::{Read, Reading};
use super::reports::Reports;
use super::saver::Saver;
use super::{Status, history_folder};
use crate::baseline::Baseline;
use crate::judge::{self, Judgement};
use crate::learn::Model;
use crate::report::{Against, Report, Run};
use crate::scenario::{Downgrade, Policy, Scenario};
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::Timeline;
use crate::upkeep::Update;

/// Judge each run: is anything broken, gone or slower?
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bootgate check run/ --deadline deploy=15m
  bootgate check run/ --history history/ --save history/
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
    /// A folder of saved timelines, whose newest healthy runs take the place of a baseline
    #[arg(long, value_name = "DIR", conflicts_with = "baseline")]
    history: Option<PathBuf>,
    /// A second run, such as a retry: a finding about time stands only if that one is slow in the same place
    #[arg(long, value_name = "OTHER")]
    confirm: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
}

// The flags that `gate` takes too.
#[derive(clap::Args)]
pub struct Judging {
    /// Also save the run's timeline, whatever the verdict. In a folder, such as a history, it gets a name of its own
    #[arg(long, value_name = "PATH")]
    pub save: Option<PathBuf>,
    /// The longest time for activities or the whole `deploy`, or the latest offset of milestones; may be given again
    #[arg(long = "deadline", value_name = "GLOB=TIME", value_parser = deadline)]
    deadlines: Vec<(String, Elapsed)>,
    /// With `broken`, what is only slower is shown and fails nothing
    #[arg(long, value_enum, value_name = "WHAT", default_value = "any")]
    fail_on: FailOn,
    #[command(flatten)]
    pub reports: Reports,
    #[command(flatten)]
    pub reading: Reading,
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
        let Judging { reports, reading, save, .. } = &self.judging;
        reports.clear();
        let baseline = self.baseline.as_deref().map(Baseline::load).transpose()?.unwrap_or_default();
        let mut scenario = reading.scenario(self.baseline.as_deref().map(|path| (&baseline, path)))?;
        let inputs = self.runs.iter().chain(&self.confirm).chain(&self.baseline).chain(&self.history);
        let reports = reports.open(inputs.chain(&scenario.files))?;
        let saver = save.as_deref().map(|path| Saver::new(path, self.runs.len())).transpose()?;

        let second = self.confirm.as_deref().map(|run| reading.second_run(run, &self.runs, &scenario)).transpose()?;
        let runs = reading.timelines(&self.runs, &scenario)?;
        let usual = match &self.history {
            Some(folder) => Usual::of_history(folder, reading, &scenario, &runs)?,
            None => Usual { baseline, lost_history: Vec::new() },
        };
        self.judging.apply(&mut scenario.policy);
        let judged = usual.judge(&scenario, &runs, second.as_ref());
        let mut report = report(&usual.baseline, self.baseline.as_deref(), reading, self.runs.iter().zip(judged));
        if let Some(folder) = &self.history {
            let (path, runs) = (Text::new(&folder.to_string_lossy()), usual.baseline.plain_runs().count());
            report.against = Against::History { path, runs, flags: reading.as_flags() };
        }
        let status = reports.write_verdicts(&report)?;
        if let Some(saver) = saver {
            for run in runs.iter().flatten() {
                saver.save(run)?;
            }
        }
        Ok(status)
    }
}

impl Judging {
    /// These flags are about this verdict, and must change nothing that a history teaches.
    pub fn apply(&self, policy: &mut Policy) {
        for (glob, time) in &self.deadlines {
            policy.set_deadline(glob, *time);
        }
        if self.fail_on == FailOn::Broken {
            policy.notes.extend([Downgrade::Slower, Downgrade::Added]);
        }
    }
}

/// What runs are held against.
pub struct Usual {
    pub baseline: Baseline,
    /// The files of a history of which nothing could be read.
    pub lost_history: Vec<Text>,
}

impl Usual {
    /// It leaves out `runs`, since a run is never held against itself.
    pub fn of_history(folder: &Path, reading: &Reading, scenario: &Scenario, runs: &[Read<Timeline>]) -> Result<Self> {
        let (mut update, judged) = (Update::of(Baseline::default(), scenario), Vec::from_iter(runs.iter().flatten()));
        let lost_history = history_folder::learn(&mut update, folder, &judged, reading, scenario)?;
        Ok(Self { baseline: update.into_baseline(), lost_history })
    }

    pub fn judge(
        &self,
        scenario: &Scenario,
        runs: &[Read<Timeline>],
        second: Option<&Timeline>,
    ) -> Vec<Read<Judgement>> {
        let (model, lost) = (Model::new(&self.baseline, scenario), &self.lost_history);
        let judge = |run: &Read<Timeline>| {
            let run = run.as_ref().map_err(Clone::clone)?;
            let judgement = match second {
                Some(second) => judge::judge_confirmed(&model, run, second),
                None => judge::judge(&model, run),
            };
            Ok(if lost.is_empty() { judgement } else { judgement.with_an_unreadable_history(lost) })
        };
        runs.par_iter().map(judge).collect()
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
