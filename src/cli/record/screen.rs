//! Shares the job's output between the command and us. Our lines never break into one of the command's.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::sync::{Arc, Mutex, PoisonError};

use crate::cli::output;
use crate::time::{Elapsed, Instant};

/// A table that was drawn between any two lines of a busy command would only flicker.
const SILENCE_BEFORE_A_TABLE: Elapsed = Elapsed::seconds(1);

#[derive(Clone, Default)]
pub struct Screen(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    last_output: Option<Instant>,
    /// The streams on which the command is in the middle of a line.
    open_lines: BTreeSet<RawFd>,
    /// It stands below all else, and is taken away before anything is printed.
    table: Vec<String>,
}

impl Screen {
    /// The terminal's columns and rows. None in a log.
    pub fn size() -> Option<(usize, usize)> {
        let can_redraw = io::stderr().is_terminal() && std::env::var_os("TERM").is_some_and(|term| term != "dumb");
        let size = rustix::termios::tcgetwinsize(io::stderr()).ok().filter(|size| can_redraw && size.ws_col > 0)?;
        Some((size.ws_col.into(), size.ws_row.into()))
    }

    /// Has `write` put the command's own bytes there.
    pub fn pass(&self, to: &File, bytes: &[u8], write: fn(&File, &[u8])) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        state.draw(Vec::new());
        write(to, bytes);
        state.last_output = Some(Instant::now());
        if bytes.ends_with(b"\n") {
            state.open_lines.remove(&to.as_raw_fd());
        } else {
            state.open_lines.insert(to.as_raw_fd());
        }
    }

    /// False if it could not be said just now. It never waits, since the command's reader may be slow.
    pub fn say(&self, lines: &[String]) -> bool {
        let Some(mut state) = self.0.try_lock().ok().filter(|it| it.open_lines.is_empty()) else { return false };
        state.draw(Vec::new());
        output::aside(&format!("bootgate: {}\n", lines.join("\n          ")));
        true
    }

    /// Each line must fit the terminal.
    pub fn show_table(&self, table: Vec<String>) {
        let Ok(mut state) = self.0.try_lock() else { return };
        let is_silent = state.last_output.is_none_or(|last| Instant::now() - last >= SILENCE_BEFORE_A_TABLE);
        if table.is_empty() || (is_silent && state.open_lines.is_empty()) {
            state.draw(table);
        }
    }

    /// The command has ended, perhaps in the middle of a line.
    pub fn take_over(&self) {
        let Ok(mut state) = self.0.try_lock() else { return };
        if !std::mem::take(&mut state.open_lines).is_empty() {
            output::aside("\n");
        }
    }
}

impl State {
    fn draw(&mut self, table: Vec<String>) {
        if table == self.table {
            return;
        }
        if !self.table.is_empty() {
            // Up by that many lines, and clear all below. `aside` would take this for a colour.
            let _ = write!(io::stderr(), "\x1b[{}A\x1b[J", self.table.len());
        }
        output::aside(&table.iter().map(|line| format!("{line}\n")).collect::<String>());
        self.table = table;
    }
}
