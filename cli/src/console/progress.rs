//! How far a run has come.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use nullrtc_engine::{Observer, shown};

/// A bar that shows at a terminal once the work has taken long enough to wonder about.
pub(crate) struct Progress {
    bar: ProgressBar,
    due: Option<Instant>,
}

impl Progress {
    const PATIENCE: Duration = Duration::from_millis(500);

    pub(crate) fn new(quiet: bool) -> Self {
        let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden());
        Self { bar, due: (!quiet && io::stderr().is_terminal()).then(|| Instant::now() + Self::PATIENCE) }
    }
}

impl Observer for Progress {
    fn expect(&self, files: usize) {
        self.bar.inc_length(files as u64);
    }

    fn wait_for(&self, folder: &Path) {
        super::note(format_args!("waiting for another run that writes to {}", shown(folder)));
    }

    fn wants_stop(&self) -> bool {
        crate::interrupt::has_come()
    }

    fn advance(&self) {
        let Some(due) = self.due else { return };
        self.bar.inc(1);
        if self.bar.is_hidden() && Instant::now() > due {
            let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left");
            self.bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
