//! Compiles the run-time library and the agent, from the top-level folder `java`, into jars in `OUT_DIR`.

#[path = "build/jar.rs"]
mod jar;
#[path = "build/jdk.rs"]
mod jdk;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use jar::{BuildError, compile, pack};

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
    let library = compile(Path::new("../java/runtime/src/main/java"), &out.join("library"))?;
    pack(&library, &[("Automatic-Module-Name", "nullrtc.runtime")], &out.join("library.jar"))?;
    let forwarder = compile(Path::new("../java/runtime/src/forwarder/java"), &out.join("forwarder"))?;
    pack(&forwarder, &[], &out.join("forwarder.jar"))?;

    let agent = compile(Path::new("../java/agent/src/main/java"), &out.join("agent"))?;
    let manifest = [("Premain-Class", "nullrtc.agent.Agent"), ("Can-Retransform-Classes", "true")];
    pack(&agent, &manifest, &out.join("agent.jar"))?;
    // A longer boot class path turns off part of class data sharing, so only report mode has one.
    let manifest = [&manifest[..], &[("Boot-Class-Path", "nullrtc-runtime.jar")]].concat();
    pack(&agent, &manifest, &out.join("reporting-agent.jar"))
}
