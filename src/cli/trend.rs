//! `bootgate trend`

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::reading::{Reading, only_if_whole};
use super::reports::Reports;
use super::{Status, output};
use crate::report::{self, Format};
use crate::text::{Text, count, did_you_mean, some_of};
use crate::trend::{self, Names, PastRun};
use crate::tuning::RUNS_OF_A_CHANGE;

/// Say when a history of runs got slower or faster, and what changed then
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bootgate trend runs/ --report html=trend.html
  bootgate trend runs/*.json --label branch=main    only the runs with that label")]
pub struct Trend {
    /// Runs, or one folder of them. They are taken in the order of their starts, or else as given
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    reading: Reading,
}

impl Trend {
    pub(super) fn run(mut self) -> Result<Status> {
        self.reports.clear();
        self.reports.ensure_html_or_json()?;
        let scenario = self.reading.scenario(None)?;
        let paths = match &self.runs[..] {
            [folder] if folder.is_dir() => entries(folder, &self.reports)?,
            runs => runs.to_vec(),
        };
        let reports = self.reports.open(paths.iter().chain(&scenario.files))?;
        let (wanted, names) = (std::mem::take(&mut self.reading.labels), Names::default());
        let (mut runs, mut failed, mut status) = (Vec::new(), 0, Status::Pass);
        let cut_down = |run, _: &_| only_if_whole(run).map(|run| PastRun::of(run, &scenario, &names));
        for (run, _) in self.reading.each_quietly(&paths, &scenario, false, cut_down)? {
            match run {
                Ok(Ok(run)) => runs.push(run),
                Ok(Err(partial)) => output::warning(&partial.error),
                Err(run) if run.is_empty => {
                    output::warning(&run.error);
                    failed += usize::from(run.has_failed);
                }
                Err(run) => {
                    output::error(&run.error);
                    status = Status::Error;
                }
            }
        }
        for (key, value) in wanted {
            keep_labelled(&mut runs, &key, &value)?;
        }
        let mut trend = trend::trend(runs, &scenario)
            .ok_or_else(|| anyhow!("no run got to its end; see why with `bootgate extract RUN`"))?;
        trend.failed += failed;
        let least = 2 * RUNS_OF_A_CHANGE;
        if trend.runs.len() < least {
            let runs = count(trend.runs.len(), "run");
            output::warning(&format!(
                "a change needs {least} runs to show, and this is {runs}; `bootgate diff` compares two"
            ));
        }
        let render = |format| {
            Ok(if format == Format::Html { report::html::trend::render(&trend) } else { report::trend::json(&trend) })
        };
        Ok(status.max(reports.write(&report::trend::text(&trend, self.reports.all), render)?))
    }
}

fn keep_labelled(runs: &mut Vec<PastRun>, key: &Text, value: &Text) -> Result<()> {
    let keys: BTreeSet<&str> = runs.iter().flat_map(|run| run.labels.keys()).map(|key| &**key).collect();
    ensure!(keys.contains(&**key), "no run has the label `{key}`, so it picks none{}", did_you_mean(key, keys));
    let values: BTreeSet<&Text> = runs.iter().filter_map(|run| run.labels.get(key)).collect();
    ensure!(values.contains(value), "no run has {key}={value}; they have {}", some_of(&Vec::from_iter(values), 5));
    runs.retain(|run| run.labels.get(key) == Some(value));
    Ok(())
}

/// By name, without hidden files and the command's own reports.
fn entries(folder: &Path, reports: &Reports) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let mut entries = listed.with_context(|| format!("{}: cannot list it", folder.display()))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".") && !reports.has(&entry.path()));
    ensure!(
        !entries.is_empty(),
        "{}: it has no runs; pass a folder with a file or a folder for each run",
        folder.display()
    );
    let mut paths: Vec<PathBuf> = entries.iter().map(fs::DirEntry::path).collect();
    // run-9 comes before run-10.
    paths.sort_by(|a, b| (a.as_os_str().len(), a).cmp(&(b.as_os_str().len(), b)));
    Ok(paths)
}
