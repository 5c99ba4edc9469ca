//! A project that holds the compiled fixtures: `app` and `app.jar` to instrument, `driver` to run them, and `spy.jar`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use nullrtc_golden::{Output, Project, class_path, java_tool, repository, second_java};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_nullrtc");
pub(crate) const CHECKED: &str = "nullrtc[method-parameter]";
pub(crate) const BRIDGED: &str = "nullrtc[bridge-parameter]";
pub(crate) const UNCHECKED: &str = "Hello, null";
pub(crate) const SPY: &str = "-javaagent:spy.jar";

static FIXTURES: LazyLock<Vec<(PathBuf, Vec<u8>)>> = LazyLock::new(|| {
    let site = Site(Project::new(BINARY));
    site.copy_in(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/agent/fixtures"), "src");
    site.compile("src/app", "app", &["-g", "--release", "11"]);
    site.compile("src/driver", "driver", &["--release", "11"]);
    site.write("spy.mf", "Premain-Class: driver.Spy\nCan-Redefine-Classes: true\nCan-Retransform-Classes: true\n");
    site.jar(&["cfm", "spy.jar", "spy.mf"]);
    site.jar(&["cf", "app.jar", "-C", "app", "."]);
    site.files("").into_iter().map(|file| (file.clone(), site.read(file))).collect()
});

pub(crate) struct Site(Project);

impl Site {
    pub(crate) fn new() -> Self {
        let project = Project::new(BINARY);
        FIXTURES.iter().for_each(|(file, contents)| project.write(file, contents));
        Self(project)
    }

    /// `program` with the project for its home, so that nothing is unpacked into the real one.
    pub(crate) fn at_home(&self, program: impl AsRef<Path>) -> Command {
        let mut command = self.command(program.as_ref());
        command.env("HOME", self.path("")).env("TMPDIR", self.path("")).env_remove("XDG_CACHE_HOME");
        command
    }

    /// The word that `nullrtc agent` prints.
    #[track_caller]
    pub(crate) fn agent(&self, options: &[&str]) -> String {
        Output::of(self.at_home(BINARY).arg("agent").args(options)).succeeded().stdout.trim_end().into()
    }

    pub(crate) fn jar(&self, arguments: &[&str]) {
        Output::of(self.command(java_tool("jar")).args(arguments)).succeeded();
    }

    /// A JVM with `driver` and `entries` on its class path.
    pub(crate) fn jvm(&self, java: &Path, options: &[&str], entries: &[&str], program: &[&str]) -> Command {
        let mut command = self.command(java);
        command.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]).args(options);
        command.args(["-cp", &class_path(&[&["driver"], entries].concat())]).args(program);
        command
    }

    /// Runs a program on each JDK. It must succeed, and print the same on all.
    #[track_caller]
    pub(crate) fn run(&self, options: &[&str], entries: &[&str], program: &[&str]) -> Output {
        let first = Output::of(&mut self.jvm(&java_tool("java"), options, entries, program)).succeeded();
        let second = Output::of(&mut self.jvm(&second_java(), options, entries, program)).succeeded();
        assert_eq!((&second.stdout, &second.stderr), (&first.stdout, &first.stderr), "on the second JDK");
        first
    }

    /// The lines that a program prints. Standard error must stay empty.
    #[track_caller]
    pub(crate) fn lines(&self, options: &[&str], entries: &[&str], program: &[&str]) -> Vec<String> {
        let output = self.run(options, entries, program);
        assert_eq!(output.stderr, "");
        output.stdout.lines().map(String::from).collect()
    }

    /// Copies `app` without the annotation on its package.
    pub(crate) fn copy_unmarked(&self, to: &str) {
        self.copy_in(self.path("app"), to);
        std::fs::remove_file(self.path(to).join("shop/package-info.class")).unwrap();
    }

    /// Compiles the module `shop` into `to`. Only its descriptor says that it is null-marked.
    pub(crate) fn compile_module(&self, to: &str) {
        self.copy_in(repository().join("golden/stubs/org/jspecify"), "src/module/org/jspecify");
        self.write("src/module/shop/Greeter.java", self.read("src/app/shop/Greeter.java"));
        self.write("src/module/module-info.java", "@org.jspecify.annotations.NullMarked module shop { exports shop; }");
        self.compile("src/module", to, &["-sourcepath", "src/module", "--release", "11"]);
    }
}

impl std::ops::Deref for Site {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

/// Asserts that `stderr` is one warning, which holds `text`.
#[track_caller]
pub(crate) fn assert_one_warning(stderr: &str, text: &str) {
    assert!(
        stderr.lines().count() == 1 && stderr.starts_with("nullrtc: warning: ") && stderr.contains(text),
        "{stderr}"
    );
}
