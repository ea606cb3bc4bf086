//! Lists a folder's files, passing over whatever could hang a read.

use std::collections::HashSet;
use std::fs::{self, FileType};
use std::io::{self, ErrorKind};
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use super::container::too_many_files;
use super::file::File;
use crate::limits::{Limits, Refusal};

pub enum Entry<T> {
    File { name: String, path: PathBuf },
    Other(File<T>),
}

pub fn is_device(kind: FileType) -> bool {
    kind.is_char_device() || kind.is_block_device()
}

/// walkdir would do, but for a small run its checks of each path take as long as reading the logs.
pub fn list<T>(root: &Path, limits: Limits) -> Result<Vec<Entry<T>>, Refusal> {
    let name = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let other = |path: &Path, reason, fault| Entry::Other(File::passed_over(&name(path), reason, fault));
    let unopened = |path: &Path, cause: io::Error| other(path, "it cannot be opened", Some(cause.to_string()));
    let (mut entries, mut folders, mut linked) = (Vec::new(), vec![root.to_owned()], HashSet::new());
    while let Some(folder) = folders.pop() {
        let children = children(&folder, limits).unwrap_or_else(|cause| {
            entries.push(unopened(&folder, cause));
            Vec::new()
        });
        for (path, kind) in children {
            let target = if kind.is_symlink() { fs::metadata(&path).map(|it| it.file_type()) } else { Ok(kind) };
            match target {
                Ok(target) if target.is_file() => entries.push(Entry::File { name: name(&path), path }),
                Ok(target) if !target.is_dir() => entries.push(other(&path, "not a regular file", None)),
                Ok(_) if !kind.is_symlink() || leads_elsewhere(&path, root, &mut linked) => folders.push(path),
                Ok(_) => entries.push(other(&path, "a link that leads back to the run", None)),
                Err(cause) if cause.kind() == ErrorKind::PermissionDenied => entries.push(unopened(&path, cause)),
                Err(_) => entries.push(other(&path, "a dangling link or a link loop", None)),
            }
        }
        if (entries.len() + folders.len()) as u64 > limits.files {
            return Err(too_many_files(limits));
        }
    }
    Ok(entries)
}

/// By name. It stops just past the limit.
fn children(folder: &Path, limits: Limits) -> io::Result<Vec<(PathBuf, FileType)>> {
    let mut children = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        children.push((entry.path(), entry.file_type()?));
        if children.len() as u64 > limits.files {
            break;
        }
    }
    children.sort_by(|(a, _), (b, _)| a.as_os_str().cmp(b.as_os_str()));
    Ok(children)
}

/// A folder above the run holds other runs, and one inside it is read anyway.
fn leads_elsewhere(link: &Path, root: &Path, linked: &mut HashSet<PathBuf>) -> bool {
    let (Ok(target), Ok(root)) = (link.canonicalize(), root.canonicalize()) else { return false };
    let is_linked = linked.iter().any(|other| target.starts_with(other));
    !root.starts_with(&target) && !target.starts_with(&root) && !is_linked && linked.insert(target)
}
