//! Saves the command's output, with a stamp on each line and no secret in it.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use crate::cli::output;
use crate::secret;
use crate::time::{Elapsed, Instant};

const FILE: &str = "console.log";
/// The rest of a longer line is left out.
const LONGEST_LINE: usize = 64 << 10;
/// A shorter value, such as `true` or `admin`, is a word of many lines.
const SHORTEST_SECRET: usize = 6;

#[derive(Clone)]
pub struct Console(Arc<Mutex<Saved>>);

struct Saved {
    file: io::Result<File>,
    /// A CI service hides these in its own log, but not in a file that we save.
    secrets: Vec<String>,
    last_output: Instant,
    is_inside_a_line: bool,
}

/// Cuts one stream into lines.
pub struct Lines {
    console: Console,
    line: Vec<u8>,
    began: Instant,
}

impl Console {
    pub fn create(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
        let mut saved =
            Saved { file: Ok(file), secrets: Vec::new(), last_output: Instant::now(), is_inside_a_line: false };
        for (name, value) in std::env::vars_os() {
            let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
            let setting = format!("{name}=value");
            // `PWD` and `TOKEN_FILE` hold paths.
            if secret::redact(&setting) != setting && !Path::new(&*value).exists() {
                for line in value.lines() {
                    saved.hide(line);
                }
            }
        }
        Ok(Self(Arc::new(Mutex::new(saved))))
    }

    fn saved(&self) -> MutexGuard<'_, Saved> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn lines(self) -> Lines {
        Lines { console: self, line: Vec::new(), began: Instant::now() }
    }

    pub fn error(&self) -> Option<String> {
        self.saved().file.as_ref().err().map(|cause| format!("{FILE} could not be written: {cause}"))
    }

    /// None if a line of ours would land inside one of the command's.
    pub fn silence(&self) -> Option<Elapsed> {
        let saved = self.saved();
        (!saved.is_inside_a_line).then(|| Instant::now() - saved.last_output)
    }

    /// An empty line says when the command ended.
    pub fn close(&self) {
        self.saved().write(Instant::now(), b"");
        // Our first line is to begin at the margin of a terminal.
        if self.silence().is_none() && io::IsTerminal::is_terminal(&io::stderr()) {
            output::aside("\n");
        }
    }
}

impl Saved {
    fn hide(&mut self, value: &str) {
        if value.trim().len() >= SHORTEST_SECRET {
            self.secrets.push(value.trim().to_owned());
        }
    }

    fn write(&mut self, at: Instant, line: &[u8]) {
        let mut line = String::from_utf8_lossy(line).trim_end_matches(['\r', '\n']).to_owned();
        // This is how a script tells GitHub of a secret.
        if let Some(value) = line.trim_start().strip_prefix("::add-mask::") {
            self.hide(value);
        }
        for secret in &self.secrets {
            if line.contains(secret) {
                line = line.replace(secret, "…");
            }
        }
        let line = format!("{} {}\n", at.strftime("%Y-%m-%dT%H:%M:%S%.6fZ"), secret::redact_line(&line));
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(line.as_bytes())
        {
            self.file = Err(error);
        }
    }
}

impl Lines {
    pub fn add(&mut self, bytes: &[u8]) {
        let (mut saved, now) = (self.console.saved(), Instant::now());
        (saved.last_output, saved.is_inside_a_line) = (now, !bytes.ends_with(b"\n"));
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            if self.line.is_empty() {
                self.began = now;
            }
            self.line.extend(&piece[..piece.len().min(LONGEST_LINE - self.line.len())]);
            if piece.ends_with(b"\n") {
                saved.write(self.began, &std::mem::take(&mut self.line));
            }
        }
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        if !self.line.is_empty() {
            self.console.saved().write(self.began, &self.line);
        }
    }
}
