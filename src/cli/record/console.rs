//! Saves the command's output, with a stamp on each line and no secret in it.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use crate::secret::Redactor;
use crate::time::Instant;

const FILE: &str = "console.log";
/// The rest of a longer line is left out.
const LONGEST_LINE: usize = 64 << 10;

/// After an error nothing more is written, since the file has a hole.
#[derive(Clone)]
pub struct Console(Arc<Mutex<io::Result<File>>>);

/// Cuts one stream into lines.
pub struct Lines {
    console: Console,
    redactor: Redactor,
    line: Vec<u8>,
    began: Instant,
}

impl Console {
    pub fn create(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self(Arc::new(Mutex::new(Ok(file)))))
    }

    fn file(&self) -> MutexGuard<'_, io::Result<File>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn lines(&self) -> Lines {
        Lines { console: self.clone(), redactor: Redactor::default(), line: Vec::new(), began: Instant::now() }
    }

    pub fn error(&self) -> Option<String> {
        self.file().as_ref().err().map(|cause| format!("{FILE} could not be written: {cause}"))
    }

    /// An empty line says when the command ended.
    pub fn close(&self) {
        self.write(&stamped(Instant::now(), ""));
    }

    fn write(&self, lines: &str) {
        let mut file = self.file();
        if let Ok(open) = &mut *file
            && let Err(error) = open.write_all(lines.as_bytes())
        {
            *file = Err(error);
        }
    }
}

fn stamped(at: Instant, line: &str) -> String {
    format!("{} {line}\n", at.strftime("%Y-%m-%dT%H:%M:%S%.6fZ"))
}

impl Lines {
    pub fn add(&mut self, bytes: &[u8]) {
        let (now, mut whole_lines) = (Instant::now(), String::new());
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            if self.line.is_empty() {
                self.began = now;
            }
            self.line.extend(&piece[..piece.len().min(LONGEST_LINE - self.line.len())]);
            if piece.ends_with(b"\n") {
                whole_lines += &self.take_line();
            }
        }
        self.console.write(&whole_lines);
    }

    fn take_line(&mut self) -> String {
        let line = std::mem::take(&mut self.line);
        stamped(self.began, &self.redactor.line(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n'])))
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        if !self.line.is_empty() {
            let line = self.take_line();
            self.console.write(&line);
        }
    }
}
