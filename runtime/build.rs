//! Compiles the run-time library and the agent, from the top-level folder `java`, into jars in `OUT_DIR`.

#[path = "build/jar.rs"]
mod jar;
#[path = "build/jdk.rs"]
mod jdk;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use jar::{BuildError, compile, digest, pack};

const LIBRARY: &str = "../java/runtime/src/main/java";
const INTERNAL: &str = "nullrtc/runtime/internal";
const TEST_TOOLS: &str = "../java/runtime/src/main/resources/nullrtc/runtime/internal/test-tools.txt";

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=../java/runtime/src");
    println!("cargo::rerun-if-changed=../java/agent/src");
    println!("cargo::rerun-if-env-changed=JAVA_HOME");
    match build_jars(&PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build_jars(out: &Path) -> Result<(), BuildError> {
    let library = compile(&[LIBRARY], &out.join("library"))?;
    let resources = [("test-tools.txt", fs::read(TEST_TOOLS)?), ("version.txt", digest(&library)?.into_bytes())];
    let add_resources = |classes: &Path| {
        resources.iter().try_for_each(|(name, text)| fs::write(classes.join(INTERNAL).join(name), text))
    };
    add_resources(&library)?;
    pack(&library, &[("Automatic-Module-Name", "nullrtc.runtime")], &out.join("library.jar"))?;
    let forwarder = compile(&["../java/runtime/src/forwarder/java"], &out.join("forwarder"))?;
    pack(&forwarder, &[], &out.join("forwarder.jar"))?;

    // With the library inside it needs no longer boot class path, which would turn off class data sharing.
    let agent = compile(&[LIBRARY, "../java/agent/src/main/java"], &out.join("agent"))?;
    add_resources(&agent)?;
    let manifest = [("Premain-Class", "nullrtc.agent.Agent"), ("Can-Retransform-Classes", "true")];
    pack(&agent, &manifest, &out.join("agent.jar"))
}
