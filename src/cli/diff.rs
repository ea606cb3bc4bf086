//! `bootgate diff`

use std::path::PathBuf;

use anyhow::Result;

use super::Status;
use super::reading::{Reading, whole_or_error};
use super::reports::Reports;
use crate::baseline::Baseline;
use crate::judge::{self, Note};
use crate::learn::Model;
use crate::report::{Against, Report, Run};
use crate::text::{Text, some_of};

/// Compare two runs, or two groups of runs, with no baseline
#[derive(clap::Args)]
#[command(
    override_usage = "bootgate diff [OPTIONS] <RUN> <RUN>\n       bootgate diff [OPTIONS] --before <RUN>... --after <RUN>...",
    after_help = "\
Example:
  bootgate diff yesterday/ today/
  bootgate diff --before main-*/ --after branch-*/ --exit-code"
)]
pub struct Diff {
    /// The run before and the run after
    #[arg(value_name = "RUN", num_args = 2, action = clap::ArgAction::Set, required_unless_present_any = ["before", "after"], conflicts_with_all = ["before", "after"])]
    pair: Vec<PathBuf>,
    /// The runs before a change
    #[arg(long, value_name = "RUN", num_args = 1.., requires = "after")]
    before: Vec<PathBuf>,
    /// The runs after it
    #[arg(long, value_name = "RUN", num_args = 1.., requires = "before")]
    after: Vec<PathBuf>,
    /// Exit as `check` does, and not with 0
    #[arg(long)]
    exit_code: bool,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    reading: Reading,
}

impl Diff {
    pub(super) fn run(self) -> Result<Status> {
        self.reports.clear();
        let scenario = self.reading.scenario(None)?;
        let paths = [&self.pair[..], &self.before, &self.after].concat();
        let reports = self.reports.open(paths.iter().chain(&scenario.files))?;
        let (mut before, mut after, mut unreadable) = (Vec::new(), Vec::new(), Vec::new());
        for (index, run) in self.reading.timelines(&paths, &scenario)?.into_iter().enumerate() {
            let is_before = index < self.before.len().max(1);
            // The verdict on the runs after says itself what they lack.
            match if is_before { whole_or_error(run) } else { run } {
                Ok(timeline) if is_before => before.push(timeline),
                Ok(timeline) => after.push(timeline),
                Err(run) => unreadable.push(Err(run)),
            }
        }
        let [before_names, after_names] =
            [&before, &after].map(|runs| Vec::from_iter(runs.iter().map(|run| run.name.clone())));
        let baseline = Baseline::of(&before);
        let after = if before.is_empty() { &[] } else { &after[..] };
        let judged = judge::judge_group(&Model::new(&baseline, &scenario), after, some_of(&after_names, 2).into());
        let judged = judged.map(|mut judgement| {
            judgement.notes.retain(|note| !matches!(note, Note::SmallBaseline { .. }));
            Ok(judgement)
        });
        let runs =
            judged.into_iter().chain(unreadable).map(|outcome| Run { argument: Text::default(), outcome }).collect();
        Ok(match reports.write_verdicts(&Report { against: Against::Before(before_names), runs })? {
            Status::Fail | Status::Inconclusive if !self.exit_code => Status::Pass,
            status => status,
        })
    }
}
