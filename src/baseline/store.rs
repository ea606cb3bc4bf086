//! Replaces a baseline's file so that no other update, kill or full disk can lose anything.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use crate::limits::{BASELINE_BYTES, MIB};

/// Six random letters follow.
const TEMPORARY: &str = ".bootgate";

/// A baseline's place on disk, locked against other updates until it is dropped.
pub struct Store {
    path: PathBuf,
    folder: PathBuf,
    /// A rename replaces the file, so the lock is on its folder, which leaves no lock file to commit.
    lock: Option<File>,
}

/// A link to a baseline stays a link.
pub fn followed(path: &Path) -> PathBuf {
    if path.is_symlink() { path.canonicalize().unwrap_or_else(|_| path.to_owned()) } else { path.to_owned() }
}

impl Store {
    /// With `create`, makes the folder if it is not there.
    pub fn lock(path: &Path, create: bool) -> Result<Self> {
        let path = followed(path);
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")).to_owned();
        let lock = || {
            if !create && !folder.exists() {
                return Ok(None);
            }
            fs::create_dir_all(&folder)?;
            let lock = File::open(&folder)?;
            lock.lock().map(|()| Some(lock))
        };
        let lock = lock().map_err(|cause| unwritable(&path, cause))?;
        Ok(Self { path, folder, lock })
    }

    /// How the baseline refers to `file`.
    pub fn relative(&self, file: &Path) -> Result<PathBuf> {
        let file = file.canonicalize()?;
        let folder = self.folder.canonicalize().or_else(|_| std::path::absolute(&self.folder))?;
        Ok(pathdiff::diff_paths(&file, folder).unwrap_or(file))
    }

    pub fn write(&self, yaml: &str) -> Result<()> {
        ensure!(
            yaml.len() as u64 <= BASELINE_BYTES,
            "{}: it would pass the limit of {} MiB for a baseline; lower `keep` in the scenario",
            self.path.display(),
            BASELINE_BYTES / MIB
        );
        let write = || {
            // Only the holder of the lock writes here, so any such file was left by an update that was killed.
            let is_left_over = |file: &fs::DirEntry| {
                file.file_name()
                    .to_str()
                    .is_some_and(|name| name.len() == TEMPORARY.len() + 6 && name.starts_with(TEMPORARY))
                    && fs::read(file.path()).is_ok_and(|text| text.is_empty() || text.starts_with(b"# A bootgate"))
            };
            for file in
                fs::read_dir(&self.folder)?.flatten().filter(is_left_over).filter(|file| file.path() != self.path)
            {
                let _ = fs::remove_file(file.path());
            }
            let mut file = tempfile::Builder::new()
                .prefix(TEMPORARY)
                .permissions(Permissions::from_mode(0o666))
                .tempfile_in(&self.folder)?;
            if let Ok(old) = fs::metadata(&self.path) {
                file.as_file().set_permissions(old.permissions())?;
            }
            file.as_file_mut().write_all(yaml.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(&self.path)?;
            Ok(())
        };
        write().map_err(|cause| unwritable(&self.path, cause))?;
        // The new file is in place either way, and some file systems cannot sync a folder.
        let _ = self.lock.as_ref().map(File::sync_all);
        Ok(())
    }
}

fn unwritable(path: &Path, cause: io::Error) -> anyhow::Error {
    anyhow!(
        "{}: cannot write it: {cause}; nothing was changed, so check the folder's rights and free space",
        path.display()
    )
}
