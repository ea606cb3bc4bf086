//! Catches the signals that would end us, and sees to it that the command gets each of them exactly once.
//! Terraform takes a second one as an order to abort.

use std::io;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::thread::sleep;

use rustix::process::{Pid, Signal, getpgid, getpgrp, kill_process};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::low_level::signal_name;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::TICK;

/// A runner that signals each process of a job in turn has reached them all within this many ticks.
const TICKS_FOR_THE_WITNESS: usize = 10;

pub struct Signals {
    pending: signal_hook::iterator::Signals,
    first: Option<i32>,
    /// A signal does not say whether it went to us alone, or to our whole process group and so to the command too.
    /// This idle process in the group dies only in the latter case.
    witness: Option<Child>,
}

/// As a shell gives it.
pub fn status_after(signal: i32) -> u8 {
    128 + signal as u8
}

pub fn name(signal: i32) -> &'static str {
    signal_name(signal).unwrap_or("a signal")
}

pub fn cancelled(signal: i32) -> String {
    format!("it was cancelled by {}", name(signal))
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        // A file that outgrows its limit is then an error like a full disk.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        let wanted = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|signal| !is_ignored(*signal));
        Ok(Self { pending: signal_hook::iterator::Signals::new(wanted)?, first: None, witness: witness() })
    }

    /// The first that has come.
    pub fn received(&mut self) -> Option<i32> {
        self.first = self.first.or(self.pending.pending().next());
        self.first
    }

    pub fn pass_on(&mut self, command: &Child) {
        let signals: Vec<i32> = self.pending.pending().collect();
        let Some(signal) = signals.first() else { return };
        self.first.get_or_insert(*signal);
        let command = Pid::from_child(command);
        if self.has_reached_the_group() && getpgid(Some(command)) == Ok(getpgrp()) {
            return;
        }
        for signal in signals.into_iter().filter_map(Signal::from_named_raw) {
            // It fails only if the command has just ended.
            let _ = kill_process(command, signal);
        }
    }

    fn has_reached_the_group(&mut self) -> bool {
        for _ in 0..TICKS_FOR_THE_WITNESS {
            if self.witness.as_mut().is_some_and(|it| matches!(it.try_wait(), Ok(Some(_)))) {
                self.witness = witness();
                return true;
            }
            sleep(TICK);
        }
        false
    }
}

/// It ends with us, when its input closes.
fn witness() -> Option<Child> {
    Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

/// As Ctrl-C would: a shell passes no signal on, so all that the command has started gets one too.
pub fn interrupt(command: &Child) {
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing().without_tasks());
    let mut family = vec![sysinfo::Pid::from_u32(command.id())];
    while let Some(pid) = family.pop() {
        family.extend(system.processes().values().filter(|it| it.parent() == Some(pid)).map(|it| it.pid()));
        if let Some(process) = system.process(pid) {
            process.kill_with(sysinfo::Signal::Interrupt);
        }
    }
}

/// As under `nohup`. If we caught such a signal, the command would no longer ignore it.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
