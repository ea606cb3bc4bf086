//! Copies one pipe of the command to where its output would have gone, and to the console.

use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::os::fd::AsFd;
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::TICK;
use super::console::Lines;
use super::screen::Screen;

/// What the command started, such as a `tee`, may have a little more to say after the command has ended.
const LAST_WORDS: Duration = Duration::from_millis(200);
/// One read empties a pipe, even if it was made as large as Linux lets it be.
const PIPE_BYTES: usize = 1 << 20;

pub struct Relay {
    thread: JoinHandle<()>,
    /// When to stop, once the command has ended.
    deadline: Arc<OnceLock<Instant>>,
}

impl Relay {
    pub fn start(mut from: PipeReader, to: File, mut lines: Lines, screen: Screen) -> io::Result<Self> {
        let deadline = Arc::new(OnceLock::new());
        let own_deadline = deadline.clone();
        let thread = thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; PIPE_BYTES];
            loop {
                let is_last_turn = own_deadline.get().is_some_and(|deadline| Instant::now() > *deadline);
                if is_ready(&from, PollFlags::IN) {
                    let Ok(length @ 1..) = from.read(&mut buffer) else { return };
                    lines.add(&buffer[..length]);
                    screen.pass(&to, &buffer[..length], write_patiently);
                }
                if is_last_turn {
                    break;
                }
            }
            // Something that the command left running, such as `kubectl port-forward`, holds the pipe open.
            // It would die of its next write once we are gone, so `cat` takes over.
            let _ = Command::new("cat").stdin(from).stdout(to).stderr(Stdio::null()).spawn();
        })?;
        Ok(Self { thread, deadline })
    }

    /// The command has ended.
    pub fn wind_up(&self) {
        self.deadline.get_or_init(|| Instant::now() + LAST_WORDS);
    }

    pub fn has_ended(&self) -> bool {
        self.thread.is_finished()
    }
}

/// Waits for a tick at most.
fn is_ready(stream: &impl AsFd, for_what: PollFlags) -> bool {
    let tick = Timespec::try_from(TICK).unwrap_or_default();
    poll(&mut [PollFd::new(stream, for_what)], Some(&tick)).is_ok_and(|ready| ready > 0)
}

/// Node.js and some runners leave a pipe non-blocking, so that a slow reader shows as an error.
fn write_patiently(mut to: &File, mut bytes: &[u8]) {
    while !bytes.is_empty() {
        match to.write(bytes) {
            Ok(written @ 1..) => bytes = &bytes[written..],
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                is_ready(&to, PollFlags::OUT);
            }
            // Nobody may be reading, and the deploy must go on.
            _ => return,
        }
    }
}
