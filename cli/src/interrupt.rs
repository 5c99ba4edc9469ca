//! Lets a job that is writing files clear up after Ctrl-C or SIGTERM.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The number of the signal, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on the first signal is only noted. A second one ends the process at once.
pub(crate) fn hold_back() {
    let has_come = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Where no handler can be set, the signal ends the process as before, and the next run clears up.
        _ = flag::register_conditional_default(signal, has_come.clone())
            .and_then(|_| flag::register(signal, has_come.clone()))
            .and_then(|_| flag::register_usize(signal, RECEIVED.clone(), signal as usize));
    }
}

pub(crate) fn has_come() -> bool {
    RECEIVED.load(Relaxed) != 0
}

/// Ends the process as the signal would have, so that a shell stops its script.
pub(crate) fn pass_on() {
    if has_come() {
        _ = low_level::emulate_default_handler(RECEIVED.load(Relaxed) as i32);
    }
}
