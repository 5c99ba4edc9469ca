//! A scratch folder in which a test works as a user would.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

pub struct Project {
    binary: PathBuf,
    folder: TempDir,
}

/// What a process left behind, with `\n` for line ends.
#[derive(Debug)]
pub struct Output {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    /// `binary` is `env!("CARGO_BIN_EXE_nullrtc")`.
    pub fn new(binary: impl Into<PathBuf>) -> Self {
        Self { binary: binary.into(), folder: TempDir::new().expect("a scratch folder") }
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn write(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("a writable scratch folder");
        fs::write(path, content).expect("a writable scratch folder");
    }

    #[track_caller]
    pub fn read(&self, relative: impl AsRef<Path>) -> Vec<u8> {
        let path = self.path(relative);
        fs::read(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
    }

    #[track_caller]
    pub fn read_text(&self, relative: impl AsRef<Path>) -> String {
        String::from_utf8(self.read(relative)).expect("UTF-8")
    }

    /// The files below a folder of the project, relative to that folder and sorted.
    pub fn files(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let folder = self.path(folder);
        let entries = WalkDir::new(&folder).sort_by_file_name().into_iter().map(|it| it.expect("a readable folder"));
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| file.path().strip_prefix(&folder).expect("below the folder").into()).collect()
    }

    /// Copies what is in a folder outside the project.
    pub fn copy_in(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) {
        for file in self.files(&from) {
            self.write(to.as_ref().join(&file), self.read(from.as_ref().join(&file)));
        }
    }

    /// Compiles every source below `sources`. The annotation stubs are visible, and yield no class files.
    #[track_caller]
    pub fn compile(&self, sources: &str, classes: &str, flags: &[&str]) {
        let files = self.files(sources).into_iter().filter(|file| file.extension().is_some_and(|it| it == "java"));
        let mut javac = self.command(java_tool("javac"));
        // These make javac start sooner.
        javac.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-proc:none"]);
        javac.args(["-implicit:none", "-sourcepath"]).arg(repository().join("golden/stubs")).args(["-d", classes]);
        Output::of(javac.args(flags).args(files.map(|file| Path::new(sources).join(file)))).succeeded();
    }

    /// The same with Eclipse's compiler, whose class files differ from javac's in many small ways.
    #[track_caller]
    pub(crate) fn compile_with_ecj(&self, sources: &str, classes: &str, flags: &[&str]) {
        let mut ecj = self.command(java_tool("java"));
        ecj.args([
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            &installed("/usr/share/java/eclipse-jdt-core.jar".into()),
            "org.eclipse.jdt.internal.compiler.batch.Main",
        ]);
        ecj.args(["-17", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-preserveAllLocals", "-d", classes]);
        ecj.arg("-sourcepath").arg(format!("{}[-d none]", repository().join("golden/stubs").display()));
        Output::of(ecj.args(flags).arg(sources)).succeeded();
    }

    pub fn nullrtc(&self, arguments: &[&str]) -> Output {
        Output::of(self.nullrtc_command().args(arguments))
    }

    /// The JVM option that `nullrtc agent` prints. The agent is unpacked into the project, and not the real home.
    #[track_caller]
    pub fn agent_option(&self, options: &[&str]) -> String {
        let mut command = self.nullrtc_command();
        command.arg("agent").args(options).env("XDG_CACHE_HOME", self.path("cache"));
        Output::of(&mut command).succeeded().stdout.trim().into()
    }

    pub fn java(&self, arguments: &[&str]) -> Output {
        Output::of(self.command(java_tool("java")).args(arguments))
    }

    pub fn nullrtc_command(&self) -> Command {
        self.command(&self.binary)
    }

    /// A command that runs in the project's folder.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        // With these set, a JVM prints a notice that would end up in the compared output.
        command.current_dir(self.folder.path()).env_remove("JAVA_TOOL_OPTIONS").env_remove("_JAVA_OPTIONS");
        command
    }
}

impl Output {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        self.exited_with(0)
    }

    #[track_caller]
    pub fn exited_with(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n--- stdout\n{}\n--- stderr\n{}", self.stdout, self.stderr);
        self
    }
}

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("a crate of the workspace")
}

/// A program of the JDK in `JAVA_HOME`, or else on `PATH`.
pub fn java_tool(name: &str) -> PathBuf {
    let home = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
    home.map_or_else(|| name.into(), |home| Path::new(&home).join("bin").join(name))
}

/// The `java` of the newer JDK on which some tests run a second time.
pub fn second_java() -> PathBuf {
    let home = std::env::var_os("NULLRTC_SECOND_JDK").expect("NULLRTC_SECOND_JDK, which scripts/test sets");
    Path::new(&home).join("bin/java")
}

/// The folder with the jars of one line of `scripts/libraries.txt`. They have no versions in their names.
pub fn library(name: &str) -> String {
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| repository().join("target"), PathBuf::from);
    installed(target.join("tools/libraries").join(name))
}

fn installed(path: PathBuf) -> String {
    assert!(path.exists(), "{} is missing: run scripts/setup", path.display());
    path.display().to_string()
}

/// Joins entries with the platform's separator.
pub fn class_path(entries: &[&str]) -> String {
    entries.join(if cfg!(windows) { ";" } else { ":" })
}
