//! `bootgate profile`

use std::path::PathBuf;

use anyhow::Result;

use super::Status;
use super::reading::{Reading, whole_or_error};
use super::reports::Reports;
use crate::profile::{profile, without_ignored};
use crate::report::{self, Format};
use crate::timeline::Timeline;

/// Say where a run's time went, and what to speed up first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bootgate profile logs/ --report html=profile.html")]
pub struct Profile {
    /// A run. Of several, the one with the median time is profiled
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    reading: Reading,
}

impl Profile {
    pub(super) fn run(self) -> Result<Status> {
        self.reports.clear();
        self.reports.ensure_html_or_json()?;
        let scenario = self.reading.scenario(None)?;
        let reports = self.reports.open(self.runs.iter().chain(&scenario.files))?;
        let read = self.reading.each(&self.runs, &scenario, false, |run, _| without_ignored(run, &scenario))?;
        let mut runs: Vec<Timeline> = read.into_iter().flat_map(|(run, _)| whole_or_error(run)).collect();
        let status = if runs.len() < self.runs.len() { Status::Error } else { Status::Pass };
        if runs.iter().any(|run| run.shortfall().is_none()) {
            runs.retain(|run| run.shortfall().is_none());
        }
        runs.sort_by_cached_key(|run| run.extent().1 - run.extent().0);
        let among = runs.len();
        let Some(usual) = runs.into_iter().nth(among / 2).map(profile) else { return Ok(status) };
        let render = |format| match format {
            Format::Html => Ok(report::html::profile::render(&usual, among)),
            _ => Ok(report::profile::json(&usual, among)),
        };
        Ok(status.max(reports.write(&report::profile::text(&usual, among, self.reports.all), render)?))
    }
}
