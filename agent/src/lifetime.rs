//! The helper lives as long as its JVM, and no longer.

use std::os::unix::process::parent_id;
use std::time::Duration;
use std::{process, thread};

const WATCH_INTERVAL: Duration = Duration::from_millis(500);

pub(super) fn tie_to_parent() {
    // Ctrl-C and the thread dump of Ctrl-\ are meant for the JVM, which goes on loading classes after them.
    let _ = rustix::process::setsid();

    // The end of its input stops an idle helper, but not one that hangs when the JVM is killed.
    let jvm = parent_id();
    let _ = thread::Builder::new().spawn(move || {
        while parent_id() == jvm {
            thread::sleep(WATCH_INTERVAL);
        }
        process::exit(0);
    });
}
