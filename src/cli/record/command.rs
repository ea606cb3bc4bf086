//! Runs the deploy's command as if we were not there: it gets our input and our signals, and its output goes on at once.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::TICK;
use super::console::Console;
use super::relay::Relay;
use super::screen::Screen;
use super::signals::{self, Signals, cancelled, status_after};
use crate::cli::output;

/// How long a cancelled job waits for whoever reads the rest of its output.
const TIME_FOR_OUTPUT_IF_CANCELLED: Duration = Duration::from_secs(2);

pub struct Ending {
    pub status: u8,
    /// In words. None if it succeeded.
    pub failure: Option<String>,
}

/// `meanwhile` is called many times a second, and is given the running command.
pub fn run(
    words: &[OsString],
    outputs: Option<(&Console, &Screen)>,
    signals: &mut Signals,
    meanwhile: impl FnMut(&Child),
) -> Ending {
    if let Some(signal) = signals.received() {
        return Ending { status: status_after(signal), failure: Some(cancelled(signal)) };
    }
    let ended = start(words, outputs).and_then(|(child, relays)| wait(child, &relays, signals, meanwhile));
    let (status, failure) = match ended.map(|status| (status.code(), status.signal().unwrap_or_default())) {
        Ok((Some(0), _)) => (0, None),
        Ok((Some(code), _)) => (code as u8, Some(format!("it exited with status {code}"))),
        Ok((None, signal)) => (status_after(signal), Some(format!("it was killed by {}", signals::name(signal)))),
        Err(cause) => {
            output::error(&format!("cannot run {}: {cause}", words[0].to_string_lossy()));
            let status = if cause.kind() == ErrorKind::NotFound { 127 } else { 126 };
            (status, Some(format!("it could not be run: {cause}")))
        }
    };
    Ending { status, failure: signals.received().map(cancelled).or(failure) }
}

fn start(words: &[OsString], outputs: Option<(&Console, &Screen)>) -> io::Result<(Child, Vec<Relay>)> {
    let (mut command, mut relays) = (Command::new(&words[0]), Vec::new());
    command.args(&words[1..]);
    if let Some((console, screen)) = outputs {
        let (out, err) = (own_file(io::stdout().as_fd())?, own_file(io::stderr().as_fd())?);
        let place = |file: &File| file.metadata().ok().map(|it| (it.dev(), it.ino()));
        let are_one = place(&out) == place(&err);
        let (reader, mut writer) = io::pipe()?;
        relays.push(Relay::start(reader, out, console.lines(), screen.clone())?);
        command.stdout(writer.try_clone()?);
        // Where both go to one place, one pipe keeps their order.
        if !are_one {
            let reader;
            (reader, writer) = io::pipe()?;
            relays.push(Relay::start(reader, err, console.lines(), screen.clone())?);
        }
        command.stderr(writer);
    }
    Ok((command.spawn()?, relays))
}

fn wait(
    mut child: Child,
    relays: &[Relay],
    signals: &mut Signals,
    mut meanwhile: impl FnMut(&Child),
) -> io::Result<ExitStatus> {
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        signals.pass_on(&child);
        meanwhile(&child);
        sleep(TICK);
    };
    relays.iter().for_each(Relay::wind_up);
    let ended = Instant::now();
    while !relays.iter().all(Relay::has_ended) {
        if signals.received().is_some() && ended.elapsed() > TIME_FOR_OUTPUT_IF_CANCELLED {
            break;
        }
        sleep(TICK);
    }
    Ok(status)
}

fn own_file(stream: BorrowedFd) -> io::Result<File> {
    stream.try_clone_to_owned().map(File::from)
}
