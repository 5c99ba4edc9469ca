//! `nullrtc resolved`: tells the build plugins what the options and the configuration come to, so that they read neither.

use std::path::PathBuf;

use miette::Result;
use nullrtc_engine::digest_of_class_path;
use nullrtc_passes::OnViolation;

use super::{Status, session};
use crate::console;
use crate::settings::Options;

#[derive(clap::Args)]
pub(crate) struct Resolved {
    /// Also list the packages that these classes use
    #[arg(long)]
    used_by: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Resolved {
    /// Each line is a key, a space and a value. A key may come several times.
    pub(super) fn run(self) -> Result<Status> {
        let settings = self.options.resolve()?;
        let (planning, mut lines) = (&settings.planning, Vec::new());
        lines.push(format!("digest {}-{:016x}", planning.digest(), digest_of_class_path(&settings.class_path)?));
        lines.push(format!("reports {}", planning.on_violation == OnViolation::Report));
        lines.extend(planning.checked.iter().map(|pattern| format!("checked {pattern}")));
        let line = |key, path: &PathBuf| format!("{key} {}", path.display());
        lines.extend(settings.class_path.iter().map(|entry| line("classpath", entry)));
        lines.extend(settings.generated.iter().map(|folder| line("generated", folder)));
        let used = session::run(&settings, |_| {}, |session| session.packages_used_by(&self.used_by))?;
        lines.extend(used.iter().map(|package| format!("uses {package}")));
        console::print(lines.join("\n") + "\n").map(|()| Status::Done)
    }
}
