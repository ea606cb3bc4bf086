//! Lists a folder's files, passing over whatever could hang a read.

use std::collections::HashSet;
use std::fs::FileType;
use std::io::ErrorKind;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::File;
use super::container::too_many_files;
use crate::limits::{Limits, Refusal};

pub enum Entry<T> {
    File { name: String, path: PathBuf },
    Other(File<T>),
}

pub fn is_device(kind: FileType) -> bool {
    kind.is_char_device() || kind.is_block_device()
}

pub fn list<T>(root: &Path, limits: Limits) -> Result<Vec<Entry<T>>, Refusal> {
    let name = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let other = |path: &Path, reason, fault| Entry::Other(File::passed_over(&name(path), reason, fault));
    let mut entries = Vec::new();
    let mut linked = HashSet::new();
    let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    while let Some(found) = walk.next() {
        match found {
            Ok(entry) if entry.file_type().is_file() => {
                entries.push(Entry::File { name: name(entry.path()), path: entry.into_path() });
            }
            Ok(entry) if !entry.file_type().is_dir() => entries.push(other(entry.path(), "not a regular file", None)),
            Ok(entry) if entry.depth() > 0 && entry.path_is_symlink() => {
                // A folder above the run holds other runs, and one inside it is read anyway.
                let ends = entry.path().canonicalize().ok().zip(root.canonicalize().ok());
                if ends.is_none_or(|(to, root)| root.starts_with(&to) || to.starts_with(&root) || !linked.insert(to)) {
                    entries.push(other(entry.path(), "a link that leads back to the run", None));
                    walk.skip_current_dir();
                }
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root);
                entries.push(match error.io_error() {
                    Some(cause) if cause.kind() == ErrorKind::PermissionDenied || !path.is_symlink() => {
                        other(path, "it cannot be opened", Some(cause.to_string()))
                    }
                    _ => other(path, "a dangling link or a link loop", None),
                });
            }
        }
        if entries.len() as u64 > limits.files {
            return Err(too_many_files(limits));
        }
    }
    Ok(entries)
}
