//! Finds a folder that only this user can write, and whose path can stand unquoted in a command line.

use std::io;
use std::path::{Path, PathBuf};

use crate::error::{AgentError, Result};

/// Makes the folder `name` in the user's cache or, where that will not do, among the temporary files.
pub(super) fn make(name: &str) -> Result<PathBuf> {
    let cache = dirs::cache_dir().map(|cache| cache.join("nullrtc"));
    let places = cache.into_iter().chain(system::temporary_places());
    let mut places: Vec<_> = places.filter_map(|place| std::path::absolute(place).ok()).collect();
    places.dedup();
    places.sort_by_key(|place| !is_one_word(place));

    let mut failures = Vec::new();
    for place in places {
        let folder = place.join(name);
        let made = match place.to_str() {
            // The JVM takes the first `=` for the end of the jar's path.
            Some(text) if !text.contains('=') => system::make(&place).and_then(|()| system::make(&folder)),
            _ => Err(io::Error::other("a JVM cannot load an agent from such a path")),
        };
        match made {
            Ok(()) => return Ok(folder),
            Err(why) => failures.push(format!("{}: {why}", place.display())),
        }
    }
    Err(AgentError::NoPlace { failures: failures.join("\n"), variable: system::VARIABLE })
}

/// A shell splits at spaces and expands wildcards, and a JVM in the C locale reads only ASCII.
pub(super) fn is_one_word(path: &Path) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-+@:~".contains(c) || std::path::is_separator(c);
    path.to_str().is_some_and(|text| text.chars().all(is_plain))
}

#[cfg(unix)]
mod system {
    use std::fs::{self, DirBuilder};
    use std::io;
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};
    use std::path::{Path, PathBuf};

    use rustix::process::geteuid;

    pub(super) const VARIABLE: &str = "TMPDIR";
    const WRITABLE_BY_OTHERS: u32 = 0o022;
    /// In such a folder, as in `/tmp`, only its owner can rename an entry.
    const STICKY: u32 = 0o1000;

    pub(super) fn temporary_places() -> Vec<PathBuf> {
        let name = format!("nullrtc-{}", geteuid().as_raw());
        vec![std::env::temp_dir().join(&name), Path::new("/tmp").join(&name)]
    }

    /// Whoever could replace the folder or what is in it could run code in the user's JVMs.
    pub(super) fn make(folder: &Path) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        let own = fs::symlink_metadata(folder)?;
        if !own.is_dir() || own.uid() != geteuid().as_raw() || own.mode() & WRITABLE_BY_OTHERS != 0 {
            return Err(io::Error::other("it is a link, or another user can write to it"));
        }
        for above in folder.ancestors().chain(folder.canonicalize()?.ancestors()) {
            let mode = fs::metadata(above)?.mode();
            if mode & WRITABLE_BY_OTHERS != 0 && mode & STICKY == 0 {
                return Err(io::Error::other(format!("another user can write to {}", above.display())));
            }
        }
        Ok(())
    }
}

/// On Windows both places lie in the user's profile, and inherit its access rules.
#[cfg(not(unix))]
mod system {
    use std::path::{Path, PathBuf};

    pub(super) const VARIABLE: &str = "TMP";

    pub(super) fn temporary_places() -> Vec<PathBuf> {
        vec![std::env::temp_dir().join("nullrtc")]
    }

    pub(super) fn make(folder: &Path) -> std::io::Result<()> {
        std::fs::create_dir_all(folder)
    }
}
