//! Opens violation logs, for `report` and `annotate`.

use std::fs::{self, File};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use miette::{Result, miette};
use nullrtc_engine::{Error, shown};
use nullrtc_report::{CLASSES_SUFFIX, Findings, LOST_SUFFIX};

use crate::console;

/// Each with the files that the JVM keeps beside it.
pub(super) fn read_logs(logs: &[PathBuf]) -> Result<Findings> {
    let mut findings = Findings::default();
    // A wildcard may have picked up those too.
    let is_beside = |path: &Path| [CLASSES_SUFFIX, LOST_SUFFIX].iter().any(|it| path.to_string_lossy().ends_with(it));
    for path in logs.iter().filter(|path| logs.len() == 1 || !is_beside(path)) {
        findings.read_log(&shown(path), BufReader::new(open(path)?))?.into_iter().for_each(console::warn);
        let [classes, lost] = [CLASSES_SUFFIX, LOST_SUFFIX].map(|suffix| {
            let mut beside = path.clone();
            beside.as_mut_os_string().push(suffix);
            beside
        });
        if let Ok(file) = File::open(&classes) {
            findings.read_classes(BufReader::new(file)).map_err(Error::reading(&classes))?;
        }
        if lost.exists() {
            findings.read_losses(&shown(&lost), &fs::read_to_string(&lost).unwrap_or_default());
        }
    }
    Ok(findings)
}

fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            let help = "without the agent, a run without violations writes no log; start from an empty file to tell that from a wrong path";
            miette!(help = help, "cannot read {}: {error}", shown(path))
        }
        _ => Error::reading(path)(error).into(),
    })
}
