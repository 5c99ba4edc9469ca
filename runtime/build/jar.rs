//! Compiles a folder of Java sources into a jar whose bytes depend only on the sources and the compiler.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::jdk;

const GET_A_JDK: &str = "Building nullrtc needs JDK 17 or newer, to compile the Java code that the binary carries.
Install one (`apt install default-jdk-headless`, `brew install --cask temurin`, or from https://adoptium.net),
then set JAVA_HOME to it or put its `bin` folder on PATH.";

#[derive(Debug, thiserror::Error)]
pub(crate) enum BuildError {
    #[error("cannot run `javac` from JAVA_HOME or PATH: {0}\n{GET_A_JDK}")]
    NoJavac(io::Error),
    #[error("`{javac}` failed:\n{output}\n{GET_A_JDK}")]
    Javac { javac: String, output: String },
    #[error("cannot list the Java files: {0}")]
    List(#[from] walkdir::Error),
    #[error("cannot write the classes or their jar: {0}")]
    Io(#[from] io::Error),
    #[error("cannot write the jar: {0}")]
    Zip(#[from] zip::result::ZipError),
}

/// Compiles `sources` into the folder `classes`, and returns that.
///
/// Warnings fail a test instead of the build, so that a newer `javac` cannot break an installation.
pub(crate) fn compile(sources: &[&str], classes: &Path) -> Result<PathBuf, BuildError> {
    // The class of a deleted source must not linger.
    if classes.exists() {
        fs::remove_dir_all(classes)?;
    }
    fs::create_dir_all(classes)?;
    let mut javac = jdk::javac();
    javac.arg("-d").arg(classes);
    for folder in sources {
        javac.args(jdk::files_under(Path::new(folder), "java")?);
    }
    let done = javac.output().map_err(BuildError::NoJavac)?;
    if done.status.success() {
        return Ok(classes.into());
    }
    let output = String::from_utf8_lossy(&done.stderr).into_owned();
    Err(BuildError::Javac { javac: javac.get_program().display().to_string(), output })
}

/// By this the agent tells its own library from another version on a program's class path.
pub(crate) fn digest(classes: &Path) -> Result<String, BuildError> {
    let mut hasher = DefaultHasher::new();
    jdk::files_under(classes, "class")?
        .iter()
        .try_for_each(|class| fs::read(class).map(|bytes| hasher.write(&bytes)))?;
    Ok(format!("{:016x}", hasher.finish()))
}

pub(crate) fn pack(classes: &Path, manifest: &[(&str, &str)], jar: &Path) -> Result<(), BuildError> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix);
    let mut writer = ZipWriter::new(File::create(jar)?);
    // `JarInputStream` finds the manifest only at the start.
    writer.start_file("META-INF/MANIFEST.MF", options)?;
    for (name, value) in [("Manifest-Version", "1.0")].iter().chain(manifest) {
        write!(writer, "{name}: {value}\r\n")?;
    }
    writer.write_all(b"\r\n")?;
    for class in [jdk::files_under(classes, "class")?, jdk::files_under(classes, "txt")?].concat() {
        writer.start_file_from_path(class.strip_prefix(classes).unwrap_or(&class), options)?;
        writer.write_all(&fs::read(&class)?)?;
    }
    writer.finish()?;
    Ok(())
}
