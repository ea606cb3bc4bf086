//! Runs the deploy's command as if we were not there: it gets our input and our signals, and its output goes on at once.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{self, Child};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle, sleep};

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithOrigin;
use signal_hook::low_level::siginfo::Cause;
use signal_hook::low_level::signal_name;

use super::TICK;
use super::console::Console;
use crate::cli::output;

pub struct Ending {
    pub status: u8,
    /// In words. None if it succeeded.
    pub failure: Option<String>,
}

/// As a shell gives it.
pub fn status_after(signal: i32) -> u8 {
    128 + signal as u8
}

pub fn cancelled(signal: i32) -> String {
    format!("it was cancelled by {}", signal_name(signal).unwrap_or("a signal"))
}

pub struct Signals {
    pending: SignalsInfo<WithOrigin>,
    first: Option<i32>,
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        // A file that outgrows its limit is then an error like a full disk.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        let wanted = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|signal| !is_ignored(*signal));
        Ok(Self { pending: SignalsInfo::new(wanted)?, first: None })
    }

    /// The first that has come.
    pub fn received(&mut self) -> Option<i32> {
        self.pass_on(None);
        self.first
    }

    fn pass_on(&mut self, to: Option<&Child>) {
        for origin in self.pending.pending() {
            self.first.get_or_insert(origin.signal);
            // A terminal has sent Ctrl-C to the command too, and Terraform takes a second one as an order to abort.
            if let Some((child, signal)) = to.zip(Signal::from_named_raw(origin.signal))
                && origin.cause != Cause::Kernel
            {
                // It fails only if the command has just ended.
                let _ = kill_process(Pid::from_child(child), signal);
            }
        }
    }
}

/// As under `nohup`. If we caught such a signal, the command would no longer ignore it.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

pub struct Command {
    child: Child,
    relays: Vec<Relay>,
}

impl Command {
    /// `meanwhile` is called many times a second.
    pub fn run(
        words: &[OsString],
        console: Option<&Console>,
        signals: &mut Signals,
        mut meanwhile: impl FnMut(),
    ) -> Ending {
        if let Some(signal) = signals.received() {
            return Ending { status: status_after(signal), failure: Some(cancelled(signal)) };
        }
        let ended = Self::start(words, console).and_then(|mut command| {
            loop {
                if let Some(status) = command.child.try_wait()? {
                    command.relays.into_iter().for_each(Relay::finish);
                    return Ok(status);
                }
                signals.pass_on(Some(&command.child));
                meanwhile();
                sleep(TICK);
            }
        });
        let (status, failure) = match ended.map(|status| (status.code(), status.signal().unwrap_or_default())) {
            Ok((Some(0), _)) => (0, None),
            Ok((Some(code), _)) => (code as u8, Some(format!("it exited with status {code}"))),
            Ok((None, signal)) => {
                (status_after(signal), Some(format!("it was killed by {}", signal_name(signal).unwrap_or("a signal"))))
            }
            Err(cause) => {
                output::error(&format!("cannot run {}: {cause}", words[0].to_string_lossy()));
                (
                    if cause.kind() == ErrorKind::NotFound { 127 } else { 126 },
                    Some(format!("it could not be run: {cause}")),
                )
            }
        };
        Ending { status, failure: signals.received().map(cancelled).or(failure) }
    }

    fn start(words: &[OsString], console: Option<&Console>) -> io::Result<Self> {
        let (mut command, mut relays) = (process::Command::new(&words[0]), Vec::new());
        command.args(&words[1..]);
        if let Some(console) = console {
            let (out, err) = (own_file(io::stdout().as_fd())?, own_file(io::stderr().as_fd())?);
            let place = |file: &File| file.metadata().ok().map(|it| (it.dev(), it.ino()));
            let are_one = place(&out) == place(&err);
            let (reader, mut writer) = io::pipe()?;
            relays.push(Relay::start(reader, out, console.clone())?);
            command.stdout(writer.try_clone()?);
            // Where both go to one place, one pipe keeps their order.
            if !are_one {
                let reader;
                (reader, writer) = io::pipe()?;
                relays.push(Relay::start(reader, err, console.clone())?);
            }
            command.stderr(writer);
        }
        Ok(Self { child: command.spawn()?, relays })
    }
}

fn own_file(stream: BorrowedFd) -> io::Result<File> {
    stream.try_clone_to_owned().map(File::from)
}

/// Copies one pipe to where the command's output would have gone, and to the console.
struct Relay {
    thread: JoinHandle<()>,
    /// The pipe is empty.
    is_idle: Arc<AtomicBool>,
    ends: (PipeReader, File),
}

impl Relay {
    fn start(mut from: PipeReader, mut to: File, console: Console) -> io::Result<Self> {
        let (ends, is_idle) = ((from.try_clone()?, to.try_clone()?), Arc::new(AtomicBool::new(false)));
        let flag = is_idle.clone();
        let thread = thread::Builder::new().spawn(move || {
            let (mut buffer, mut lines) = (vec![0; 64 << 10], console.lines());
            loop {
                flag.store(true, Ordering::Relaxed);
                let read = from.read(&mut buffer);
                flag.store(false, Ordering::Relaxed);
                match read {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => return,
                    Ok(length) => {
                        lines.add(&buffer[..length]);
                        // Nobody may be reading, and the deploy must go on.
                        let _ = to.write_all(&buffer[..length]);
                    }
                }
            }
        })?;
        Ok(Self { thread, is_idle, ends })
    }

    /// Something that the command left running, such as `kubectl port-forward`, may hold the pipe open.
    fn finish(self) {
        const QUIET_TICKS: usize = 10;
        let mut quiet_ticks = 0;
        while quiet_ticks < QUIET_TICKS {
            if self.thread.is_finished() {
                return;
            }
            quiet_ticks += usize::from(self.is_idle.load(Ordering::Relaxed));
            sleep(TICK);
        }
        // It would die of its next write once we are gone, so `cat` takes over.
        let _ =
            process::Command::new("cat").stdin(self.ends.0).stdout(self.ends.1).stderr(process::Stdio::null()).spawn();
    }
}
