//! `bootgate extract`

use std::path::PathBuf;

use anyhow::Result;

use super::reading::{Read, Reading};
use super::{Status, output};
use crate::baseline::Baseline;
use crate::extract::Explanation;
use crate::report::{csv, json, openmetrics, otlp, perfetto, timeline};
use crate::scenario::Scenario;
use crate::timeline::Timeline;

/// Print each run's milestones and activities in time order
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bootgate extract logs/
  bootgate extract logs.tar.gz --format json > run-42.json    save a timeline, which is a run too")]
pub struct Extract {
    /// A log file, a folder, an archive, a saved timeline, or - for standard input
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// List every activity, and not only the longest
    #[arg(long)]
    all: bool,
    /// Say what each file was read as, or why it was passed over
    #[arg(long)]
    explain: bool,
    /// Read with the scenario that this baseline remembers, as `check` would
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    /// For Prometheus and Grafana
    Openmetrics,
    /// A trace for OpenTelemetry, as JSON
    Otlp,
    /// Chrome's trace events
    Perfetto,
}

impl Extract {
    pub(super) fn run(self) -> Result<Status> {
        let baseline = self.baseline.as_deref().map(Baseline::load).transpose()?;
        let scenario = self.reading.scenario(baseline.as_ref().zip(self.baseline.as_deref()))?;
        if let Format::Json = self.format {
            return self.print_json(&scenario);
        }
        let runs = self.reading.each(&self.runs, &scenario, self.explain, |timeline, _| timeline)?;
        let explained = runs.iter().map(|(run, files)| {
            let name = run.as_ref().map_or_else(|run| &run.name, |timeline| &timeline.name);
            (!files.is_empty()).then(|| timeline::explained(name, files))
        });
        if let Format::Text = self.format {
            let timelines = runs.iter().map(|(run, _)| run.as_ref().ok().map(|run| timeline::render(run, self.all)));
            let parts: Vec<String> = explained.zip(timelines).flat_map(<[_; 2]>::from).flatten().collect();
            output::text(&parts.join("\n"))?;
        } else {
            for files in explained.flatten() {
                output::aside(&files);
            }
            output::data(&export(self.format, &runs.iter().flat_map(|(run, _)| run).collect::<Vec<_>>())?)?;
        }
        Ok(status(&runs))
    }

    /// Each timeline becomes text as soon as it is read, so thousands take little memory.
    fn print_json(&self, scenario: &Scenario) -> Result<Status> {
        let runs =
            self.reading.each(&self.runs, scenario, self.explain, |run, files| json::timeline(Ok(&run), files))?;
        let status = status(&runs);
        let texts = runs.into_iter().map(|(run, files)| run.unwrap_or_else(|run| json::timeline(Err(&run), &files)));
        output::data_in_pieces(json::timelines(texts.collect::<Result<_>>()?))?;
        Ok(status)
    }
}

fn status<T>(runs: &[(Read<T>, Vec<Explanation>)]) -> Status {
    if runs.iter().all(|(run, _)| run.is_ok()) { Status::Pass } else { Status::Error }
}

fn export(format: Format, runs: &[&Timeline]) -> Result<String> {
    let needs_dates = matches!(format, Format::Openmetrics | Format::Otlp);
    for run in runs.iter().filter(|run| needs_dates && run.started_at.is_none()) {
        output::warning(&format!("{}: its logs do not tell the year, so it has no date; give --started-at", run.name));
    }
    Ok(match format {
        Format::Openmetrics => openmetrics::render(runs),
        Format::Otlp => otlp::render(runs),
        Format::Perfetto => perfetto::render(runs),
        _ => csv::render(runs)?,
    })
}
