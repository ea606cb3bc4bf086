//! `bootgate backtest`

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::reading::{Format, Reading, whole_or_error};
use super::{Status, output};
use crate::baseline::RunId;
use crate::report::{backtest, json};
use crate::upkeep;

/// Judge each of your past runs against the others, to see whether the gate can be trusted
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bootgate backtest runs/*/")]
pub struct Backtest {
    /// Two or more runs. They are taken in the order of their starts, or else as given
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    reading: Reading,
}

impl Backtest {
    pub(super) fn run(self) -> Result<Status> {
        let scenario = self.reading.scenario(None)?;
        let (mut runs, mut unreadable, mut known) = (Vec::new(), Vec::new(), HashSet::new());
        for run in self.reading.timelines(&self.runs, &scenario)? {
            match whole_or_error(run) {
                Ok(run) if known.insert(RunId::of(&run)) => runs.push(run),
                Ok(run) => output::warning(&format!("{} repeats another run, and is left out", run.name)),
                Err(run) => unreadable.push((runs.len() + unreadable.len(), run)),
            }
        }
        ensure!(runs.len() >= 2, "a backtest needs two or more different runs; pass each deploy's logs as an argument");
        let result = upkeep::backtest(&runs, &scenario);
        match self.format {
            Format::Text => output::text(&backtest::render(&result))?,
            Format::Json => output::data(&json::backtest(&result, &unreadable)?)?,
        }
        Ok(if unreadable.is_empty() { Status::Pass } else { Status::Error })
    }
}
