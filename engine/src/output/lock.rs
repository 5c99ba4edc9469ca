//! Lets one run at a time write to a folder. The lock is a file in the folder, which lasts as long as the run.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use crate::own_files::LOCK;

pub(super) const RETRY_INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct FolderLock {
    path: PathBuf,
    _held: File,
}

impl FolderLock {
    /// `None` while another run has the folder.
    pub(super) fn try_take(folder: &Path) -> io::Result<Option<Self>> {
        let path = folder.join(LOCK);
        let file = match File::options().append(true).read(true).create(true).open(&path) {
            // The other run failed, and took the folder that it had made with it.
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            // Some network file systems have no locks.
            Err(TryLockError::Error(_)) | Ok(()) => {}
        }
        // The run before may have removed the file between our opening and our locking it.
        let is_current = Handle::from_path(&path).ok() == Some(Handle::from_file(file.try_clone()?)?);
        Ok(is_current.then(|| Self { path, _held: file }))
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
