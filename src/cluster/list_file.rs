//! Writes a list of objects as kubectl reads it, with a line for each object.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;

/// The file is made when the first object comes.
pub struct ListFile {
    path: PathBuf,
    file: io::Result<Option<BufWriter<File>>>,
}

impl ListFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, file: Ok(None) }
    }

    /// An error is kept for `finish`.
    pub fn add(&mut self, object: &Value) {
        let Ok(file) = &mut self.file else { return };
        let mut write = || match file {
            Some(file) => write!(file, ",\n{object}"),
            None => {
                fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
                let file = file.insert(BufWriter::new(File::create(&self.path)?));
                write!(file, "{{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[\n{object}")
            }
        };
        if let Err(error) = write() {
            self.file = Err(error);
        }
    }

    /// False if it got no object.
    pub fn finish(self) -> Result<bool> {
        let close = |file: Option<BufWriter<File>>| match file {
            Some(mut file) => file.write_all(b"\n]}\n").and_then(|()| file.flush()).map(|()| true),
            None => Ok(false),
        };
        self.file.and_then(close).with_context(|| format!("cannot write {}", self.path.display()))
    }
}
