//! Waits until what the deploy changed is ready or broken. It reads the recording so far as `check` will, so the two agree.

use std::path::Path;
use std::thread::sleep;

use anyhow::Result;

use super::TICK;
use super::signals::{Signals, cancelled};
use crate::cli::output;
use crate::cluster::Recorder;
use crate::extract::{Clocks, Extractor};
use crate::health::is_pending;
use crate::limits::Limits;
use crate::report::words;
use crate::scenario::Scenario;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Activity, Cause, Timeline};
use crate::tuning::LONG_WAIT;

/// A controller takes a moment to begin on what was applied, so nothing must be pending for this long.
const CALM: Elapsed = Elapsed::seconds(2);
/// What reports an error may recover, as when its Secret arrives, so it gets this long after the last progress.
/// A container that crashes gets `LONG_WAIT`, since the kubelet pauses ever longer before it tries again.
const PATIENCE: Elapsed = Elapsed::seconds(30);
/// What is waited for is said at most this often.
const REPORTS_APART: Elapsed = Elapsed::seconds(30);
/// Reading the recording takes at most one part in this many of the time.
const REST: f64 = 20.0;

pub struct Waiting<'a> {
    folder: &'a Path,
    extractor: Extractor<'a>,
    last_report: Option<Instant>,
}

impl<'a> Waiting<'a> {
    pub fn new(folder: &'a Path, scenario: &'a Scenario) -> Result<Self> {
        Ok(Self {
            folder,
            extractor: Extractor::new(scenario, Clocks::default(), Limits::default())?,
            last_report: None,
        })
    }

    pub fn look(&self) -> Option<Timeline> {
        self.extractor.extract(self.folder, &Text::default(), false).timeline.ok()
    }

    fn pending(&self) -> Vec<Activity> {
        self.look().map(|run| run.activities).unwrap_or_default().into_iter().filter(is_pending).collect()
    }

    fn report(&mut self, what: impl FnOnce(&Self) -> Option<String>) {
        if self.last_report.is_none_or(|last| Instant::now() >= last + REPORTS_APART) {
            self.last_report = Some(Instant::now());
            if let Some(what) = what(self) {
                output::aside(&format!("bootgate: waiting for {what}\n"));
            }
        }
    }

    /// Gives the failure, if the wait itself failed.
    pub fn wait(
        &mut self,
        recorder: &Recorder,
        limit: Elapsed,
        commit: Option<&str>,
        signals: &mut Signals,
    ) -> Option<String> {
        let began = Instant::now();
        let (mut pending, mut changes, mut next_look, mut last_progress) = (Vec::new(), None, began, began);
        self.last_report = None;
        loop {
            let now = Instant::now();
            if let Some(signal) = signals.received() {
                return Some(cancelled(signal));
            }
            let has_looked = now >= next_look && changes != Some(recorder.changes());
            if has_looked {
                changes = Some(recorder.changes());
                let before: Vec<Activity> = std::mem::replace(&mut pending, self.pending());
                if !before.iter().map(|it| &it.id).eq(pending.iter().map(|it| &it.id)) {
                    last_progress = now;
                }
                next_look = now + (Instant::now() - now).times(REST).max(CALM.times(0.1));
            }
            // Even with no time to wait, the last changes have to arrive.
            let is_over = now >= began + limit.max(CALM);
            if let Some((commit, follower)) = commit.and_then(|commit| Some((commit, recorder.lagging(commit)?))) {
                if is_over {
                    return Some(format!("{follower} had not taken up the commit {commit:.12} after {limit}"));
                }
                self.report(|_| Some(format!("{follower} to take up the commit {commit:.12}")));
                last_progress = now;
            } else if recorder.has_lost_contact() {
                self.report(|_| Some("the cluster to answer again".to_owned()));
                last_progress = now;
            } else if !pending.is_empty() {
                self.report(|_| words::pending(&pending));
            }
            let is_up_to_date = has_looked || changes == Some(recorder.changes());
            if is_over
                || (is_up_to_date
                    && recorder.has_begun()
                    && patience(&pending).is_some_and(|it| now >= last_progress + it))
            {
                return None;
            }
            sleep(TICK);
        }
    }
}

/// How long to go on after the last progress. None while anything is on its way and reports no error.
fn patience(pending: &[Activity]) -> Option<Elapsed> {
    let mut longest = CALM;
    // What holds another only waits for it.
    let parents: std::collections::HashSet<_> = pending.iter().filter_map(|it| it.parent.as_ref()).collect();
    for activity in pending.iter().filter(|it| !parents.contains(&it.id) || it.is_failing()) {
        let said = activity.unfinished.as_ref().filter(|said| said.is_failing)?;
        longest = longest.max(if said.cause == Some(Cause::Restart) { LONG_WAIT } else { PATIENCE });
    }
    Some(longest)
}
