//! Opens a run: paths, folders, archives, compression and standard input become named byte streams.

mod container;
mod file;
mod folder;
mod readers;
mod sealed;

use std::fs;
use std::io::{self, Read};
use std::os::unix::fs::FileTypeExt;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;

use crate::limits::{Limits, PIPE_COPY_BYTES};
pub use container::INCOMPLETE;
use container::Opener;
pub use file::{Content, File, Reader};
use readers::Copied;

pub fn is_stdin(run: &Path) -> bool {
    run.as_os_str() == "-"
}

/// A run's path. It may be read a second time.
pub struct Input<'a> {
    path: &'a Path,
    /// What came through, if it is a pipe that has been read. None inside if that was too much to keep.
    piped: Option<Option<Vec<u8>>>,
}

impl<'a> Input<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, piped: None }
    }

    /// Reads every file, side by side, and gives them in the order of their paths.
    pub fn read<T: Send>(&mut self, limits: Limits, reader: &Reader<T>) -> Result<Vec<File<T>>> {
        let opener = Opener::new(limits, reader);
        let name = if is_stdin(self.path) { "stdin".into() } else { file_name(self.path) };
        let pipe: Box<dyn Read> = match &self.piped {
            Some(Some(bytes)) => return Ok(opener.stream(&name, &mut &bytes[..])?),
            Some(None) => bail!("a pipe cannot be read again"),
            None if is_stdin(self.path) => Box::new(io::stdin().lock()),
            None => match fs::metadata(self.path).map_err(unreadable)?.file_type() {
                kind if kind.is_fifo() => Box::new(fs::File::open(self.path)?),
                kind => return read_path(self.path, kind, &opener, limits),
            },
        };
        let mut pipe = Copied { bytes: pipe, copy: Some(Vec::new()), limit: PIPE_COPY_BYTES };
        let files = opener.stream(&name, &mut pipe);
        self.piped = Some(pipe.copy);
        Ok(files?)
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn unreadable(cause: io::Error) -> anyhow::Error {
    anyhow!("cannot read it: {cause}; check the path, and that the logs were collected")
}

fn read_path<T: Send>(run: &Path, kind: fs::FileType, opener: &Opener<T>, limits: Limits) -> Result<Vec<File<T>>> {
    if folder::is_device(kind) {
        bail!("it is a device; pass a log file, a folder or an archive, or `-` for standard input");
    }
    let mut files = if kind.is_dir() {
        let entries = folder::list(run, limits)?;
        let read = entries.into_par_iter().map(|entry| match entry {
            folder::Entry::Other(file) => Ok(vec![file]),
            folder::Entry::File { name, path } => match fs::File::open(path) {
                Ok(file) => opener.file(&name, file, false),
                Err(cause) => Ok(vec![File::passed_over(&name, "it cannot be opened", Some(cause.to_string()))]),
            },
        });
        // Collected first, so that the error that is reported does not depend on the threads.
        read.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect()
    } else {
        opener.file(&file_name(run), fs::File::open(run).map_err(unreadable)?, true)?
    };
    files.sort_by(|a: &File<T>, b| a.path.cmp(&b.path));
    Ok(files)
}
