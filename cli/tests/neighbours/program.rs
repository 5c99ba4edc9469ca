//! One of the `programs`, built as a Maven project is: only the main classes get checks.

use std::ops::Deref;
use std::path::Path;

use nullrtc_golden::{Output, Project, class_path, java_tool, library, repository};

pub(crate) const PLAIN: &str = "target/classes";
pub(crate) const CHECKED: &str = "target/checked";
const TESTS: &str = "target/test-classes";
const RUNTIME: &str = "runtime.jar";

/// Report mode also shows a violation that a framework would swallow.
pub(crate) const OPTION_SETS: [&[&str]; 2] = [&[], &["--lifecycle", "--mode=global", "--on-violation=report"]];

pub(crate) struct Program {
    project: Project,
    /// An entry of a class path.
    libraries: String,
}

impl Program {
    pub(crate) fn compiled(name: &str) -> Self {
        let program = Self::copied(name, &library(name));
        program.compile_all();
        program
    }

    /// `libraries` is a folder of jars.
    pub(crate) fn copied(name: &str, libraries: &str) -> Self {
        let project = Project::new(env!("CARGO_BIN_EXE_nullrtc"));
        for folder in ["common", name] {
            project.copy_in(repository().join("cli/tests/neighbours/programs").join(folder), "src");
        }
        // Apart from the other stubs, which would hide the libraries' own annotations.
        project.copy_in(repository().join("golden/stubs/org/jspecify"), "src/jspecify");
        let program = Self { project, libraries: format!("{libraries}/*") };
        program.compile("src/jspecify", "jspecify", &[]);
        program.nullrtc(&["runtime", "-o", RUNTIME]).succeeded();
        program
    }

    pub(crate) fn compile_all(&self) {
        self.javac("src/main", PLAIN);
        self.compile("src/test", TESTS, &["-g", "-cp", &self.class_path(PLAIN)]);
    }

    /// Unlike `Project::compile`, this runs annotation processors.
    pub(crate) fn javac(&self, sources: &str, classes: &str) {
        let files = self.files(sources).into_iter().filter(|file| file.extension().is_some_and(|it| it == "java"));
        let (mut javac, class_path) = (self.command(java_tool("javac")), self.class_path(PLAIN));
        javac.args([
            "-J-XX:TieredStopAtLevel=1",
            "-g",
            "-d",
            classes,
            "-cp",
            &class_path,
            "-processorpath",
            &self.jars(),
        ]);
        Output::of(javac.args(files.map(|file| Path::new(sources).join(file)))).succeeded();
    }

    /// The libraries, for tools that do not expand `*`.
    pub(crate) fn jars(&self) -> String {
        let folder = self.libraries.trim_end_matches('*');
        let jars = self.files(folder).into_iter().filter(|file| file.extension().is_some_and(|it| it == "jar"));
        jars.map(|jar| format!("{folder}{}:", jar.display())).chain(["jspecify".into()]).collect()
    }

    pub(crate) fn instrument(&self, options: &[&str]) {
        let command = ["instrument", PLAIN, "-o", CHECKED, "-cp", &self.class_path(PLAIN), "--quiet"];
        self.nullrtc(&[&command, options].concat()).succeeded();
    }

    /// `arguments` are options for the JVM, then a class and its arguments.
    pub(crate) fn run(&self, classes: &str, arguments: &[&str]) -> Output {
        let jvm = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp"];
        self.java(&[&jvm[..], &[&self.class_path(classes)], arguments].concat())
    }

    /// Runs `app.Main` without checks, with each set of options and under the agent, and gives what all printed.
    #[track_caller]
    pub(crate) fn unchanged_output(&self) -> String {
        let plain = self.run(PLAIN, &["app.Main"]).succeeded().stdout;
        let assert_same = |checked: Output, options: &[&str]| {
            assert!(!checked.stderr.contains("nullrtc"), "{options:?}: {}", checked.stderr);
            assert_eq!(checked.succeeded().stdout, plain, "{options:?}");
        };
        for options in OPTION_SETS {
            self.instrument(options);
            assert_same(self.run(CHECKED, &["app.Main"]), options);
        }
        let under_agent = self.run(PLAIN, &[&self.agent_option(&["--lifecycle", "--mode=global"]), "app.Main"]);
        // A library that breaks its own contracts gets one line, and goes on.
        let mut said = under_agent.stderr.lines().filter(|line| line.contains("nullrtc"));
        assert!(said.all(|line| line.contains("in a library, which is not thrown")), "{}", under_agent.stderr);
        assert_eq!(under_agent.succeeded().stdout, plain, "under the agent");
        plain
    }

    /// What `app.Mistakes` catches must be the violations of these kinds that name these members, also under the agent.
    #[track_caller]
    pub(crate) fn assert_catches(&self, violations: &[(&str, &str)]) {
        self.instrument(&["--lifecycle"]);
        for (classes, arguments) in
            [(CHECKED, &["app.Mistakes"][..]), (PLAIN, &[&self.agent_option(&[]), "app.Mistakes"])]
        {
            let caught = self.run(classes, arguments).succeeded().stdout;
            let caught =
                String::from_iter(caught.split_inclusive('\n').filter_map(|line| line.strip_prefix("caught: ")));
            assert_eq!(caught.lines().count(), violations.len(), "{caught}");
            for (line, (kind, member)) in caught.lines().zip(violations) {
                let is_expected = line.starts_with(&format!("nullrtc[{kind}]")) && line.contains(member);
                assert!(is_expected, "{classes}: no {kind} of {member} in its place in:\n{caught}");
            }
        }
    }

    fn class_path(&self, classes: &str) -> String {
        class_path(&[TESTS, classes, "jspecify", RUNTIME, &self.libraries])
    }
}

impl Deref for Program {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}
