//! `bootgate record`. Whatever goes wrong with the recording, the command runs to its end.

mod command;
mod console;
mod relay;
mod screen;
mod signals;
mod waiting;

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};

use super::live::{Cluster, Live};
use super::{Status, output};
use crate::cluster::Recorder;
use crate::object::Recording;
use crate::report::words;
use crate::scenario::Scenario;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use command::Ending;
use screen::Screen;
use signals::Signals;
use console::Console;
use waiting::Waiting;

const MARK: &str = "record";
/// How often the command, the signals and the recording are looked at.
const TICK: Duration = Duration::from_millis(20);
/// The command starts after this long, even if the cluster's objects have not all been listed.
const LONGEST_START: Elapsed = Elapsed::seconds(10);
const TIME_FOR_LOGS: Duration = Duration::from_secs(60);
/// A CI runner kills a job that it has cancelled within seconds.
const TIME_FOR_LOGS_IF_CANCELLED: Duration = Duration::from_secs(2);

/// Run a deploy, and save its output and the cluster's changes as a run. It only reads the cluster
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bootgate record run/ -- ./deploy.sh
  bootgate check run/

Exit status: that of the command, or 2 if the command was not run because of a wrong argument.")]
pub struct Record {
    #[command(flatten)]
    live: Live,
    #[command(flatten)]
    options: Options,
    /// A scenario that says when other kinds of resource are ready
    #[arg(long, value_name = "FILE")]
    scenario: Option<std::path::PathBuf>,
    /// The command that deploys, and its arguments
    #[arg(value_name = "COMMAND", required = true, last = true)]
    command: Vec<OsString>,
}

// The flags that `gate` takes too. It has `--scope` and `--scenario` from `check`.
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub cluster: Cluster,
    /// After the command has succeeded, how long to go on until what it changed is ready. What is not ready by then fails `check`
    #[arg(long, value_name = "TIME", default_value = "5m")]
    wait: Elapsed,
    /// First wait until Flux or Argo CD has taken up this commit
    #[arg(long, value_name = "SHA", value_parser = commit)]
    revision: Option<String>,
}

fn commit(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    let is_a_commit = text.len() >= 7 && text.chars().all(|c| c.is_ascii_hexdigit());
    is_a_commit.then(|| text.to_owned()).ok_or("give the commit's hash, with at least seven of its digits")
}

impl Record {
    pub(super) fn run(self) -> Result<Status> {
        let scenario = Scenario::load(self.scenario.as_deref())?;
        self.options.record(&self.live, &scenario, &self.command, &|_| None)
    }
}

impl Options {
    /// Gives the command's status. `usual` gives the time that the activity with that id usually takes.
    pub(super) fn record(
        &self,
        live: &Live,
        scenario: &Scenario,
        command: &[OsString],
        _usual: &dyn Fn(&str) -> Option<Elapsed>,
    ) -> Result<Status> {
        // Else `check` would judge the run that is there.
        live.ensure_empty()?;
        let waiting = Waiting::new(&live.folder, scenario)?;
        let mut signals = Signals::catch()?;
        let job = Job { options: self, live, command };
        let ending = match job.begin() {
            Ok((recorder, console)) => job.record(recorder, &console, waiting, &mut signals),
            Err(cause) => {
                output::warning(&format!("{cause:#}; the command runs, but is not recorded"));
                command::run(command, None, &mut signals, |_| {})
            }
        };
        Ok(Status::OfCommand(ending.status))
    }
}

struct Job<'a> {
    options: &'a Options,
    live: &'a Live,
    command: &'a [OsString],
}

impl Job<'_> {
    fn begin(&self) -> Result<(Recorder, Console)> {
        self.live.mark_incomplete(Path::new(MARK), "`bootgate record` was killed before its end")?;
        let console = Console::create(&self.live.folder)?;
        Ok((Recorder::start(self.live.request(&self.options.cluster), &self.live.folder)?, console))
    }

    fn record(&self, recorder: Recorder, console: &Console, mut waiting: Waiting, signals: &mut Signals) -> Ending {
        let asked = Instant::now();
        while !recorder.has_begun() && Instant::now() < asked + LONGEST_START && signals.received().is_none() {
            sleep(TICK);
        }
        let mut recording = Recording::new(Instant::now(), self.live.request(&self.options.cluster).scope);
        // If this fails, so does the same at the end, which says so.
        let _ = self.save(&recording);
        let mut ending = command::run(self.command, Some((console, &Screen::default())), signals, |_| {});
        console.close();
        recording.failure = ending.failure.as_deref().map(Text::new);
        if recording.failure.is_none() {
            recording.failure =
                waiting.wait(&recorder, self.options.wait, self.options.revision.as_deref(), signals).map(Text::from);
            recording.has_waited = recording.failure.is_none();
            ending.status = signals.received().map_or(ending.status, signals::status_after);
        }
        recording.ended_at = Some(Instant::now());

        let mut gaps =
            recorder.finish(if signals.received().is_some() { TIME_FOR_LOGS_IF_CANCELLED } else { TIME_FOR_LOGS });
        (recording.exit_status, recording.forbidden) =
            (Some(ending.status), gaps.forbidden.iter().map(|it| Text::new(it)).collect());
        gaps.faults.extend(console.error());
        gaps.faults.extend(self.save(&recording).err().map(|cause| format!("{cause:#}")));
        self.close(&gaps.faults);
        if let Some(problem) =
            waiting.look().and_then(|run| run.problems.into_iter().find(|it| !it.failures().is_empty()))
        {
            output::aside(&format!("bootgate: {}\n", words::problem_lines(&problem).join("\n          ")));
        }
        ending
    }

    fn save(&self, recording: &Recording) -> Result<()> {
        let path = self.live.folder.join("recording.json");
        fs::write(&path, recording.to_json()).with_context(|| format!("cannot write {}", path.display()))
    }

    fn close(&self, faults: &[String]) {
        let (mark, faults) = (Path::new(MARK), faults.join("; "));
        let closed = if faults.is_empty() {
            self.live.remove_mark(mark)
        } else {
            output::warning(&format!("the recording is incomplete, so `check` will not pass it: {faults}"));
            // The first mark stays until the second is written, which a full disk may refuse.
            self.live.mark_incomplete(Path::new("recording"), &faults).and_then(|()| self.live.remove_mark(mark))
        };
        closed.unwrap_or_else(|cause| output::warning(&format!("{cause:#}")));
    }
}
