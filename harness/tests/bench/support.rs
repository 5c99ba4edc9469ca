//! A folder to run benchmarks in, and the means to read what they left there.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::{CommandFactory, Parser};
use nullrtc_harness::{BenchArgs, Context, HarnessError, Outcome, normalize_arguments};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const ENGINES: [&str; 3] = ["inproc", "external", "jtreg"];
pub(crate) const TINY: &str = "--sampleCount 1 --extra.groupsPerFile 2";
pub(crate) const ONCE_EACH: &str = "--protocol SINGLE --runs 1 --warmup 0";

#[derive(Parser)]
#[command(no_binary_name = true)]
pub(crate) struct Bench {
    #[command(flatten)]
    args: BenchArgs,
}

/// Parses `line` as a shell would split it.
pub(crate) fn parse(line: &str) -> Result<BenchArgs, clap::Error> {
    let words = shlex::split(line).unwrap().into_iter().map(Into::into).collect();
    Ok(Bench::try_parse_from(normalize_arguments(words, &Bench::command()))?.args)
}

pub(crate) fn quoted(path: impl AsRef<Path>) -> String {
    shlex::try_quote(path.as_ref().to_str().unwrap()).unwrap().into_owned()
}

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join("fixtures").join(name)
}

pub(crate) fn javac() -> Command {
    Command::new(which::which("javac").expect("these tests need a JDK, 17 or later, on PATH"))
}

pub(crate) struct Lab {
    folder: TempDir,
    pub(crate) context: Context,
    _turn: File,
}

impl Lab {
    pub(crate) fn new() -> Self {
        Self::after(File::lock_shared)
    }

    /// For a test with a timeout: no other test of this crate runs beside it.
    pub(crate) fn undisturbed() -> Self {
        Self::after(File::lock)
    }

    fn after(wait: fn(&File) -> std::io::Result<()>) -> Self {
        let turn = File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join("harness.lock")).unwrap();
        wait(&turn).unwrap();
        // Every path that the harness passes on then needs quoting.
        let folder = tempfile::Builder::new().prefix("it's a lab").tempdir().unwrap();
        Self { folder, context: Context { quiet: true, ..Context::default() }, _turn: turn }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Compiles the fixture `source` into the folder `name`.
    pub(crate) fn compile(&self, source: &str, name: &str) -> PathBuf {
        let mut javac = javac();
        javac.args(["-J-XX:TieredStopAtLevel=1", "--release", "17", "-d"]).arg(self.path(name)).arg(fixture(source));
        assert!(javac.status().unwrap().success());
        self.path(name)
    }

    /// The options that run `Witness` on a tiny source. Its variants are named A and B.
    pub(crate) fn witnessed(&self) -> String {
        if !self.path("witness").exists() {
            self.compile("Witness.java", "witness");
        }
        let (path, log) = (quoted(self.path("witness")), quoted(self.path("log")));
        // Without the optimizing JIT, a short compilation is faster and steadier.
        let common = format!("-Alog={log} -J-XX:TieredStopAtLevel=1");
        format!(
            "{TINY} --processor Witness --processor-path {path} \
             --baseline-flags {common} -Dvariant=A --update-flags {common} -J-Dvariant=B"
        )
    }

    pub(crate) fn try_run(&self, line: &str) -> Result<Outcome, HarnessError> {
        let _ = fs::remove_file(self.path("log"));
        let args = parse(&format!("--out {} {line}", quoted(self.path("result")))).unwrap_or_else(|e| panic!("{e}"));
        nullrtc_harness::run(&args, &self.context)
    }

    /// Runs a benchmark that must end in a report, and gives `report.json`.
    pub(crate) fn run(&self, line: &str) -> Value {
        match self.try_run(line) {
            Ok(outcome) => assert_eq!(outcome, Outcome::Done),
            Err(error) => panic!("{}", explained(&error)),
        }
        self.report()
    }

    pub(crate) fn report(&self) -> Value {
        serde_json::from_str(&self.result("report.json")).unwrap()
    }

    pub(crate) fn result(&self, name: &str) -> String {
        fs::read_to_string(self.path("result").join(name)).unwrap()
    }

    /// The value of `key` in each line that the fixtures logged.
    pub(crate) fn logged(&self, key: &str) -> Vec<String> {
        let log = fs::read_to_string(self.path("log")).unwrap_or_default();
        let value = |line: &str| {
            let fields: HashMap<_, _> = line.split('\t').filter_map(|field| field.split_once('=')).collect();
            fields[key].to_owned()
        };
        log.lines().map(value).collect()
    }

    /// Pastes the report's command for `variant` into a shell.
    pub(crate) fn reproduce(&self, variant: &str) {
        let line = self.report()[variant]["reproduce"].as_str().unwrap().to_owned();
        assert!(self.result("report.md").contains(&line));
        let script = self.path(if cfg!(windows) { "pasted.bat" } else { "pasted.sh" });
        fs::write(&script, line).unwrap();
        let shell: &[&str] = if cfg!(windows) { &["cmd", "/C"] } else { &["sh"] };
        let output = Command::new(shell[0]).args(&shell[1..]).arg(script).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    /// Waits for every JVM that logged to be gone.
    #[cfg(unix)]
    pub(crate) fn assert_no_jvm_is_left(&self) {
        let is_running = |pid: &String| {
            let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            // An orphan stays a zombie where nothing reaps it.
            !matches!(state.trim_ascii_start(), [] | [b'Z', ..])
        };
        assert!(!self.logged("pid").is_empty());
        wait_until("the JVMs have ended", || !self.logged("pid").iter().any(is_running));
    }
}

#[cfg(unix)]
pub(crate) fn wait_until(what: &str, condition: impl Fn() -> bool) {
    use std::time::{Duration, Instant};
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// An error with its advice.
pub(crate) fn explained(error: &HarnessError) -> String {
    format!("{error}; {}", miette::Diagnostic::help(error).map(|help| help.to_string()).unwrap_or_default())
}

pub(crate) fn samples(report: &Value, variant: &str) -> Vec<f64> {
    serde_json::from_value(report[variant]["samples_ms"].clone()).unwrap()
}
