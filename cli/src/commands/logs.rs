//! Opens violation logs, for `report` and `annotate`.

use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use miette::{Result, miette};
use nullrtc_engine::{Error, shown};
use nullrtc_report::{CLASSES_SUFFIX, Findings};

use crate::console;

/// Each with the list of classes that the agent keeps beside it.
pub(super) fn read_logs(logs: &[PathBuf]) -> Result<Findings> {
    let mut findings = Findings::default();
    // A wildcard may have picked up those lists too.
    for path in logs.iter().filter(|path| logs.len() == 1 || !path.to_string_lossy().ends_with(CLASSES_SUFFIX)) {
        findings.read_log(&shown(path), BufReader::new(open(path)?))?.into_iter().for_each(console::warn);
        let mut beside = path.clone().into_os_string();
        beside.push(CLASSES_SUFFIX);
        if let Ok(classes) = File::open(&beside) {
            findings.read_classes(BufReader::new(classes)).map_err(Error::reading(beside.as_ref()))?;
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
