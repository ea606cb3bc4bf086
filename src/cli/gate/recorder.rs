//! Records the deploy and its retry, both with the flags of `record`.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use foldhash::HashMap;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::baseline::Baseline;
use crate::cli::live::Live;
use crate::cli::reading::Reading;
use crate::cli::record;
use crate::id::Id;
use crate::learn::Model;
use crate::scenario::Scenario;
use crate::time::{Elapsed, Instant};
use crate::timeline::Timeline;

pub struct Recorder<'a> {
    options: &'a record::Options,
    reading: &'a Reading,
    /// Whether Ctrl-C ends the gate. While a command runs it goes to that, and `record` leaves it caught for good.
    may_be_stopped: Arc<AtomicBool>,
}

impl<'a> Recorder<'a> {
    pub fn new(options: &'a record::Options, reading: &'a Reading) -> Self {
        Self { options, reading, may_be_stopped: Arc::default() }
    }

    /// Gives the command's exit status.
    pub fn record(&self, folder: &Path, command: &[OsString], scenario: &Scenario, baseline: &Baseline) -> Result<u8> {
        let live = Live { folder: folder.to_owned(), scope: self.reading.scope.clone() };
        let usual = usual_times(baseline, scenario);
        self.may_be_stopped.store(false, Ordering::SeqCst);
        let status = self.options.record(&live, scenario, command, &|id| usual.get(id).copied())?;
        self.may_be_stopped.store(true, Ordering::SeqCst);
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, self.may_be_stopped.clone())?;
        }
        Ok(status.code())
    }

    /// The run is the recording, unless the script leaves logs of its own at the path in `BOOTGATE_RUN`.
    pub fn retry(&self, folder: &Path, script: &str, scenario: &Scenario, baseline: &Baseline) -> Result<Timeline> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let (logs, began) = (scratch.path().join("retry"), Instant::now());
        let mut variable = OsString::from("BOOTGATE_RUN=");
        variable.push(&logs);
        // Standard output may be a report's.
        let command = ["env".into(), variable, "sh".into(), "-ec".into(), format!("exec >&2; {script}").into()];
        let status = self.record(folder, &command, scenario, baseline)?;
        ensure!(status == 0, "the retry exited with status {status}");
        if !logs.exists() {
            return self.reading.second_run(folder, &[], scenario);
        }
        let mut runs = self.reading.for_a_deploy_at(began).timelines(&[logs], scenario)?;
        runs.pop().and_then(Result::ok).ok_or_else(|| anyhow!("the retry's logs could not be read"))
    }
}

fn usual_times(baseline: &Baseline, scenario: &Scenario) -> HashMap<Id, Elapsed> {
    let model = Model::new(baseline, scenario);
    model.activities.known.iter().map(|it| (Id::clone(&it.newest.id), it.whole.usual)).collect()
}
