//! Waits until what the deploy changed is ready and has settled, or until that is hopeless.
//! It reads the recording so far as `check` will, so the two agree.

use std::fs;
use std::path::Path;
use std::thread::sleep;

use anyhow::{Context, Result};

use super::herald::Herald;
use super::screen::Screen;
use super::signals::{Signals, cancelled};
use super::{Options, TICK};
use crate::cluster::{Prober, Recorder};
use crate::extract::Extractor;
use crate::id::ActivityKind;
use crate::object::Recording;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Standing, Timeline, Trouble};

/// A controller takes a moment to begin on what was applied, so nothing must be pending for this long.
const CALM: Elapsed = Elapsed::seconds(2);
/// Reading the recording takes at most one part in this many of the time.
const REST: f64 = 20.0;
const LOOKS_APART: Elapsed = Elapsed::millis(400);
/// A command that is still running may yet mend an error itself, so it is interrupted no sooner than this after one.
const TIME_TO_MEND: Elapsed = Elapsed::seconds(30);
/// A kind that cannot be listed within this is given up on.
const LONGEST_SWEEP: Elapsed = Elapsed::seconds(30);

pub struct Waiting<'a> {
    pub folder: &'a Path,
    pub extractor: Extractor<'a>,
    pub recorder: Recorder,
    pub prober: Prober,
    pub recording: Recording,
    pub herald: Herald<'a>,
    pub last: Look,
}

/// What the recording showed when it was last read.
#[derive(Default)]
pub struct Look {
    run: Timeline,
    at: Instant,
    /// As `Recorder::changes` gave them.
    changes: (u64, u64),
    next: Instant,
}

impl Look {
    fn has_lost_a_release(&self) -> bool {
        let is_lost =
            |it: &Trouble| it.id.kind() == ActivityKind::Release && it.is_failing && it.standing == Standing::Broken;
        self.is_hopeless() && self.run.assessment.troubles.iter().any(is_lost)
    }

    /// Nothing is on its way but what reports an error that has lasted.
    fn is_hopeless(&self) -> bool {
        self.run.outlook.pending.iter().all(|it| it.hopeless_at.is_some_and(|at| at <= self.at))
    }
}

pub fn save(recording: &Recording, folder: &Path) -> Result<()> {
    let path = folder.join("recording.json");
    fs::write(&path, recording.to_json()).with_context(|| format!("cannot write {}", path.display()))
}

impl Waiting<'_> {
    fn look(&mut self) {
        let (at, changes) = (Instant::now(), self.recorder.changes());
        self.recording.probes = self.prober.probes();
        // If this fails, so does the same at the end, which says so.
        let _ = save(&self.recording, self.folder);
        let run = self.extractor.look(self.folder).unwrap_or_default();
        self.herald.tell(&run);
        self.last = Look { run, at, changes, next: at + (Instant::now() - at).times(REST).max(LOOKS_APART) };
    }

    /// While the command runs, the recording is read only if there may be something to say. True if it is no use going on.
    pub fn meanwhile(&mut self) -> bool {
        let ((changes, alarms), first_error) = (self.recorder.changes(), self.herald.first_error());
        let is_on_a_terminal = Screen::size().is_some();
        let has_news = alarms != self.last.changes.1 || first_error.is_some() || !self.recording.probes.is_empty();
        let is_wanted = if is_on_a_terminal { changes != self.last.changes.0 } else { self.herald.is_due() };
        if Instant::now() >= self.last.next && (has_news || is_wanted) {
            self.look();
            self.herald.show_pending(&self.last.run);
        } else if is_on_a_terminal {
            self.herald.show_pending(&self.last.run);
        }
        let has_lasted = first_error.is_some_and(|first| self.last.at >= first + TIME_TO_MEND);
        has_lasted && !self.last.run.outlook.pending.is_empty() && self.last.is_hopeless()
    }

    /// After a command that succeeded. Gives the failure, if the wait itself failed.
    pub fn wait(&mut self, options: &Options, signals: &mut Signals) -> Option<String> {
        let began = Instant::now();
        let (mut last_stir, mut swept_at, mut has_said_it_settles) = (began, began, false);
        self.recorder.sweep();
        self.look();
        while self.recorder.can_write() {
            let now = Instant::now();
            if let Some(signal) = signals.received() {
                return Some(cancelled(signal));
            }
            // Some troubles end by time alone.
            let is_stale = self.recorder.changes() != self.last.changes
                || !self.last.run.outlook.pending.is_empty()
                || !self.recording.probes.is_empty()
                || self.herald.first_error().is_some();
            if !is_stale {
                self.last.at = now;
            } else if now >= self.last.next {
                let before = std::mem::take(&mut self.last.run.outlook.pending);
                self.look();
                if !before.iter().map(|it| &it.id).eq(self.last.run.outlook.pending.iter().map(|it| &it.id)) {
                    last_stir = now;
                }
            }
            // Even with no time to wait, the last changes have to arrive.
            let is_over = now >= began + options.wait.max(CALM);
            let lagging = options.revision.as_deref().and_then(|commit| Some((commit, self.recorder.lagging(commit)?)));
            // A commit that breaks the manifests may never be named, and what depends on a failed release never gets it.
            if let Some((commit, follower)) = lagging.filter(|_| !self.last.has_lost_a_release()) {
                if is_over {
                    return Some(format!("{follower} had not taken up the commit {commit:.12} after {}", options.wait));
                }
                self.herald.waiting_for(Some(format!("{follower} to take up the commit {commit:.12}")));
                last_stir = now;
            } else if self.recorder.has_lost_contact() {
                self.herald.waiting_for(Some("the cluster to answer again".to_owned()));
                last_stir = now;
            } else if !self.last.run.outlook.pending.is_empty() || Screen::size().is_some() {
                self.herald.show_pending(&self.last.run);
            }

            let is_calm = self.last.at >= last_stir + CALM && self.last.is_hopeless();
            let settles_until = self.settles_until(options.settle).filter(|until| *until > self.last.at);
            if is_calm
                && !has_said_it_settles
                && let Some(until) = settles_until.filter(|until| *until > now + CALM)
            {
                let time = (until - now).as_secs_f64();
                has_said_it_settles = self
                    .herald
                    .screen
                    .say(&[format!("all is ready; watching for {time:.0} s more that it stays so (--settle)")]);
            }
            let has_seen_all = self.recorder.has_seen_all();
            if !has_seen_all && now < swept_at + LONGEST_SWEEP && !self.recorder.has_lost_contact() {
                last_stir = last_stir.max(now - CALM.times(0.5));
            } else if is_over || (is_calm && settles_until.is_none()) {
                // What an operator has made since may be of a kind that has no watch.
                if !(has_seen_all && self.recorder.needs_sweeps() && swept_at == began && now > began + CALM.times(3.0))
                {
                    break;
                }
                swept_at = now;
                self.recorder.sweep();
            }
            sleep(TICK);
        }
        None
    }

    /// None if the verdict cannot change any more.
    fn settles_until(&self, settle: Elapsed) -> Option<Instant> {
        let Timeline { outlook, assessment, .. } = &self.last.run;
        let of_pods = [outlook.newest_ready.map(|ready| ready + settle), outlook.unsteady_until];
        let until =
            of_pods.into_iter().filter(|_| settle > Elapsed::ZERO).chain([outlook.unspoken_until]).max().flatten();
        until.filter(|_| {
            outlook.pending.is_empty() && assessment.troubles.iter().all(|it| it.standing != Standing::Broken)
        })
    }
}
