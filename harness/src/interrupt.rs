//! Turns Ctrl-C into an error, so that unwinding ends the child processes and removes the scratch files.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts;

use crate::error::{HarnessError, Result};

#[cfg(unix)]
const SIGNALS: [i32; 3] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
#[cfg(windows)]
const SIGNALS: [i32; 3] = [consts::SIGINT, consts::SIGTERM, consts::SIGBREAK];

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(crate) fn watch() -> Result<()> {
    INTERRUPTED.store(false, Ordering::Relaxed);
    let watched = SIGNALS.into_iter().try_for_each(|it| signal_hook::flag::register(it, INTERRUPTED.clone()).map(drop));
    watched.map_err(|error| HarnessError::Tool { task: "watching for Ctrl-C".into(), output: error.to_string() })
}

pub(crate) fn check() -> Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(HarnessError::Interrupted) } else { Ok(()) }
}
