//! The agent's files. Their folder is named after their contents, so a printed option keeps its meaning.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use nullrtc_engine::{Error, shown};
use nullrtc_passes::{OnViolation, PlanningOptions};
use nullrtc_runtime::{AGENT_FILES, AGENT_JAR};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::Xxh3;

use crate::error::{AgentError, Result};
use crate::private_folder;

const OPTIONS_FILE: &str = "options.json";
/// What the Java side needs: the mode, the patterns of the program's own classes, and the binary.
const LAUNCH_FILE: &str = "launch.txt";

/// The settings as they were when `nullrtc agent` ran. Paths are absolute.
#[derive(Serialize, Deserialize)]
pub struct AgentOptions {
    pub planning: PlanningOptions,
    pub class_path: Vec<PathBuf>,
    pub contracts: Vec<PathBuf>,
    /// Listed when a JVM starts, since a build may fill them later.
    pub generated: Vec<PathBuf>,
}

pub struct Unpacked {
    /// What to pass to the JVM.
    pub option: String,
    pub needs_quotes: bool,
}

impl AgentOptions {
    /// Writes the agent's files.
    pub fn unpack(&self) -> Result<Unpacked> {
        let options = serde_json::to_vec_pretty(self).map_err(|_| AgentError::NotUnicode("the class path".into()))?;
        let launch = self.launch_file()?;
        let files = [AGENT_FILES, &[(OPTIONS_FILE, &options), (LAUNCH_FILE, launch.as_bytes())]].concat();

        let mut digest = Xxh3::new();
        files.iter().for_each(|(_, contents)| digest.update(contents));
        let folder = private_folder::make(&format!("agent-{:016x}", digest.digest()))?;
        for (name, contents) in files {
            write(&folder, name, contents).map_err(Error::writing(&folder.join(name)))?;
        }
        let option = format!("-javaagent:{}={}", folder.join(AGENT_JAR).display(), folder.display());
        Ok(Unpacked { option, needs_quotes: !private_folder::is_one_word(&folder) })
    }

    /// Fails if another version of nullrtc filled `folder`, since its agent may speak another protocol.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let file = folder.join(OPTIONS_FILE);
        let stored = fs::read(&file).map_err(Error::reading(&file))?;
        let has_own_jars = AGENT_FILES.iter().all(|(name, jar)| holds(&folder.join(name), jar));
        serde_json::from_slice(&stored)
            .ok()
            .filter(|_| has_own_jars)
            .ok_or_else(|| AgentError::ForeignFolder(shown(folder)))
    }

    fn launch_file(&self) -> Result<String> {
        let binary = std::env::current_exe().map_err(AgentError::OwnPath)?;
        let binary = dunce::simplified(&binary);
        let binary = binary.to_str().ok_or_else(|| AgentError::NotUnicode(shown(binary)))?;
        let mode = match self.planning.on_violation {
            OnViolation::Throw => "throw",
            OnViolation::Report if self.planning.learn => "learn",
            OnViolation::Report if self.planning.trails.is_some() => "trails",
            OnViolation::Report => "report",
        };
        let own = Vec::from_iter(self.planning.checked.iter().chain(&self.planning.own).map(ToString::to_string));
        Ok(format!("{mode}\n{}\n{binary}", own.join(",")))
    }
}

/// Other runs may be writing the same file, and JVMs reading it.
fn write(folder: &Path, name: &str, contents: &[u8]) -> io::Result<()> {
    let path = folder.join(name);
    if holds(&path, contents) {
        return Ok(());
    }
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(contents)?;
    match draft.persist(&path) {
        Err(failure) if !holds(&path, contents) => Err(failure.error),
        _ => Ok(()),
    }
}

fn holds(path: &Path, contents: &[u8]) -> bool {
    fs::read(path).is_ok_and(|found| found == contents)
}
