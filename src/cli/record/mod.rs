//! `bootgate record`. Whatever goes wrong with the recording, the command runs to its end.

mod command;
mod console;
mod herald;
mod relay;
mod screen;
mod signals;
mod waiting;

use std::ffi::OsString;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;

use super::live::{Cluster, Live};
use super::{Status, output};
use crate::cluster::{Address, Prober, Recorder};
use crate::extract::{Clocks, Extractor};
use crate::limits::Limits;
use crate::object::Recording;
use crate::report::words;
use crate::scenario::Scenario;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use command::Ending;
use console::Console;
use herald::Herald;
use screen::Screen;
use signals::Signals;
use waiting::{Look, Waiting};

const MARK: &str = "record";
/// How often the command, the signals and the recording are looked at.
const TICK: Duration = Duration::from_millis(20);
/// The command starts after this long, even if the cluster's objects have not all been listed.
const LONGEST_START: Elapsed = Elapsed::seconds(10);
/// The custom kinds are not waited for longer than this, since a cluster may have hundreds.
const USUAL_START: Elapsed = Elapsed::millis(1500);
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
    /// Go on watching until the deploy's newest pods have been ready for this long, so that an early crash fails `check`. 0 turns it off
    #[arg(long, value_name = "TIME", default_value = "20s")]
    settle: Elapsed,
    /// Ask this address several times a second. Errors that begin with the deploy and last fail `check`; may be given again
    #[arg(long, value_name = "URL")]
    probe: Vec<String>,
    /// Interrupt the command, as Ctrl-C would, once it is no use waiting for what it has deployed
    #[arg(long)]
    fail_fast: bool,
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
        usual: &dyn Fn(&str) -> Option<Elapsed>,
    ) -> Result<Status> {
        // Else `check` would judge the run that is there.
        live.ensure_empty()?;
        let addresses = self.probe.iter().map(|url| Address::parse(url)).collect::<Result<_>>()?;
        let extractor = Extractor::new(scenario, Clocks::default(), Limits::default())?;
        let mut signals = Signals::catch()?;
        let job = Job { options: self, live, command };
        let ending = match job.begin(addresses) {
            Ok((recorder, prober, console)) => {
                let (folder, herald) = (&live.folder, Herald::new(Screen::default(), usual));
                wait_for_the_start(&recorder, &prober, &mut signals);
                let recording = Recording::new(Instant::now(), live.request(&self.cluster).scope);
                let waiting = Waiting { folder, extractor, recorder, prober, recording, herald, last: Look::default() };
                job.record(waiting, &console, &mut signals)
            }
            Err(cause) => {
                output::warning(&format!("{cause:#}; the command runs, but is not recorded"));
                command::run(command, None, &mut signals, |_| {})
            }
        };
        Ok(Status::OfCommand(ending.status))
    }
}

fn wait_for_the_start(recorder: &Recorder, prober: &Prober, signals: &mut Signals) {
    let asked = Instant::now();
    while Instant::now() < asked + LONGEST_START && signals.received().is_none() {
        if recorder.has_begun()
            && prober.has_begun()
            && (recorder.has_seen_all() || Instant::now() > asked + USUAL_START)
        {
            return;
        }
        sleep(TICK);
    }
}

struct Job<'a> {
    options: &'a Options,
    live: &'a Live,
    command: &'a [OsString],
}

impl Job<'_> {
    fn begin(&self, addresses: Vec<Address>) -> Result<(Recorder, Prober, Console)> {
        self.live.mark_incomplete(Path::new(MARK), "`bootgate record` was killed before its end")?;
        let console = Console::create(&self.live.folder)?;
        let recorder = Recorder::start(self.live.request(&self.options.cluster), &self.live.folder)?;
        Ok((recorder, Prober::start(addresses)?, console))
    }

    fn record(&self, mut waiting: Waiting, console: &Console, signals: &mut Signals) -> Ending {
        waiting.recording.probes = waiting.prober.probes();
        // If this fails, so does the same at the end, which says so.
        let _ = waiting::save(&waiting.recording, waiting.folder);
        let (screen, mut was_interrupted) = (waiting.herald.screen.clone(), false);
        let mut ending = command::run(self.command, Some((console, &screen)), signals, |running| {
            if waiting.meanwhile() && self.options.fail_fast && !std::mem::replace(&mut was_interrupted, true) {
                screen.say(&["it is no use waiting, so the command is interrupted (--fail-fast)".to_owned()]);
                signals::interrupt(running);
            }
        });
        console.close();
        waiting.herald.take_over();
        waiting.recording.command_ended_at = Some(Instant::now());
        let mut failure = ending.failure.take();
        if was_interrupted {
            failure = Some("it was interrupted, since it was no use waiting".to_owned());
            ending.status = ending.status.max(1);
        } else if failure.is_none() {
            failure = waiting.wait(self.options, signals);
            waiting.recording.has_waited = failure.is_none() && waiting.recorder.can_write();
            ending.status = signals.received().map_or(ending.status, signals::status_after);
        }
        screen.show_table(Vec::new());
        (waiting.recording.failure, waiting.recording.exit_status) = (failure.map(Text::from), Some(ending.status));
        self.finish(waiting, console, signals.received().is_some());
        ending
    }

    fn finish(&self, waiting: Waiting, console: &Console, is_cancelled: bool) {
        let Waiting { folder, mut extractor, recorder, prober, mut recording, herald, .. } = waiting;
        (recording.ended_at, recording.probes) = (Some(Instant::now()), prober.probes());
        let mut gaps = recorder.finish(if is_cancelled { TIME_FOR_LOGS_IF_CANCELLED } else { TIME_FOR_LOGS });
        [recording.forbidden, recording.unserved] =
            [gaps.forbidden, gaps.unserved].map(|it| it.into_iter().map(Text::from).collect());
        gaps.faults.extend(console.error());
        gaps.faults.extend(waiting::save(&recording, folder).err().map(|cause| format!("{cause:#}")));
        self.close(&gaps.faults);
        for problem in extractor.look(folder).unwrap_or_default().problems {
            if problem.failures().first().is_some_and(|it| it.chain().is_none_or(|chain| !herald.has_told(&chain.root)))
            {
                herald.screen.say(&words::problem_lines(&problem));
            }
        }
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
