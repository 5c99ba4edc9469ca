//! The helper lives as long as its JVM, and no longer.
//!
//! The end of its input stops an idle helper, but not one that hangs when the JVM is killed.

use std::io::{self, BufRead};
use std::{process, thread};

/// The JVM's requests. From now on the process ends once the JVM is gone.
#[cfg(unix)]
pub(super) fn requests() -> io::Result<impl BufRead> {
    use std::os::unix::process::parent_id;

    // Ctrl-C and the thread dump of Ctrl-\ are meant for the JVM, which goes on loading classes after them.
    _ = rustix::process::setsid();
    let jvm = parent_id();
    thread::Builder::new().spawn(move || {
        while parent_id() == jvm {
            thread::sleep(std::time::Duration::from_millis(500));
        }
        process::exit(0);
    })?;
    Ok(io::stdin().lock())
}

/// Windows gives an orphan no new parent, so a thread that never hangs waits for the end of the input.
#[cfg(not(unix))]
pub(super) fn requests() -> io::Result<impl BufRead> {
    let (reader, mut writer) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        _ = io::copy(&mut io::stdin(), &mut writer);
        process::exit(0);
    })?;
    Ok(io::BufReader::new(reader))
}
