//! Under real test tools, the tests' nulls are the tests', the bugs beside them are main's, and tests have their names.
//!
//! Each package of `tools/test` gets its own copy of `tools/main`, so that no two tools meet at one check. The head of
//! a test has a comment `// cause: OWNER` for each cause, with the title that the report must show if there is one.
//! A test that fails by a `NullPointerException` has `dereference` for an owner. All others pass.

use std::thread;

use nullrtc_golden::{Project, class_path, library};

use crate::report::{DEREFERENCE, Entry, LIBRARIES, run, run_and_report};

const TESTS: &str = "target/test-classes";
const MAIN: &str = "target/classes";
const BESIDE_JUNIT_5: [&str; 2] = ["jupiter", "specs"];
const BESIDE_JUNIT_6: [&str; 8] =
    ["jupiter", "junit4", "testng", "mockito", "mockk", "easymock", "jmock", "reflection"];

#[test]
fn causes_have_their_owners_and_name_their_tests() {
    let project = compile();
    let agent = project.agent_option(&["--on-violation=report"]);
    let faults = thread::scope(|scope| {
        let with_junit_6 = scope.spawn(|| faults(&project, &agent, "junit6", &BESIDE_JUNIT_6));
        let compiler = "org.codehaus.groovy.tools.FileSystemCompiler";
        run(&project, &["-cp", &path(&["spock"]), compiler, "-d", TESTS, "src/test/specs/CartTest.groovy"]);
        faults(&project, &agent, "junit5", &BESIDE_JUNIT_5) + &with_junit_6.join().unwrap()
    });
    assert!(faults.is_empty(), "{faults}");
}

fn compile() -> Project {
    let project = Project::new(env!("CARGO_BIN_EXE_nullrtc"));
    project.copy_in(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/verdicts/tools"), "src");
    for package in BESIDE_JUNIT_5.iter().chain(&BESIDE_JUNIT_6) {
        for file in project.files("src/main") {
            let source = project.read_text(format!("src/main/{}", file.display()));
            project.write(format!("copies/{package}/{}", file.display()), format!("package {package}; {source}"));
        }
    }
    project.compile("copies", MAIN, &["-g"]);
    project.compile("src/test", TESTS, &["-g", "-cp", &path(&["junit5", "junit4", "testng", "doubles", "reflection"])]);
    project.write(LIBRARIES, "");
    project
}

/// The project's classes, and the jars of these lines of `scripts/libraries.txt`.
fn path(libraries: &[&str]) -> String {
    let jars = Vec::from_iter(libraries.iter().map(|name| format!("{}/*", library(name))));
    class_path(&Vec::from_iter([TESTS, MAIN].into_iter().chain(jars.iter().map(String::as_str))))
}

/// Runs the tests of `packages` in one JVM. Says where the report differs from their comments.
fn faults(project: &Project, agent: &str, junit: &str, packages: &[&str]) -> String {
    let spock = packages.contains(&"specs").then_some("spock");
    let path = path(&[&[junit], spock.as_slice(), &["doubles", "reflection", "junit4", "testng"]].concat());
    // Otherwise Mockito and MockK would start a second JVM to attach it.
    let byte_buddy = format!("-javaagent:{}/byte-buddy-agent.jar", library("doubles"));
    let arguments = [&[&byte_buddy, "-cp", &path, "Runner"], packages].concat();
    let (output, entries) = run_and_report(project, agent, &format!("{junit}.jsonl"), &arguments);

    let mut expected = Vec::from_iter(packages.iter().flat_map(|package| expected(project, package)));
    let failing = expected.iter().filter(|cause| cause.owner == DEREFERENCE).map(|cause| cause.test.as_str());
    let failed = output.stdout.lines().filter_map(|line| line.strip_prefix("failed: "));
    assert_eq!(Vec::from_iter(failed), Vec::from_iter(failing), "{}", output.stderr);

    let mut faults = String::new();
    for entry in entries {
        match expected.iter().position(|cause| cause.is(&entry)) {
            Some(index) => _ = expected.remove(index),
            None => faults += &format!("{junit}: unexpected, of {}: {}\n", entry.owner, entry.text),
        }
    }
    faults.extend(expected.iter().map(|cause| format!("{junit}: missing, of {}: {}\n", cause.owner, cause.test)));
    faults
}

struct Cause {
    owner: String,
    /// Its class and method, as in a frame.
    test: String,
    /// In quotation marks, or empty.
    title: String,
}

impl Cause {
    fn is(&self, entry: &Entry) -> bool {
        // A test that is to blame is not named again.
        let named = [entry.all("test"), entry.all("blame")].concat();
        let is_this_test = |line: &&str| {
            line.strip_prefix(&self.test).is_some_and(|rest| rest.is_empty() || rest.starts_with(['(', ',']))
                && line.ends_with(&self.title)
        };
        // Which mock another thread has called is a guess. That gives an owner, but no birthplace.
        let is_lost = entry.text.contains("born  unknown");
        let is_well_told = !entry.text.contains("$spock_") && is_lost == self.test.ends_with("MethodAsTask");
        let is_well_born = self.owner != DEREFERENCE || entry.all("born")[0].contains(".Cart.discount(");
        is_well_born && entry.owner == self.owner && named.first().is_some_and(is_this_test) && is_well_told
    }
}

fn expected(project: &Project, package: &str) -> Vec<Cause> {
    let file = &project.files(format!("src/test/{package}"))[0];
    let mut causes = Vec::new();
    for line in project.read_text(format!("src/test/{package}/{}", file.display())).lines() {
        let mut pieces = line.split(" // cause: ");
        let head = pieces.next().and_then(|code| code.split('(').next()).unwrap_or_default();
        // Spock's features have strings for names.
        let method = head.split('"').nth(1).or(head.rsplit(' ').next()).unwrap_or_default();
        for comment in pieces {
            let (owner, title) = comment.split_once(", ").unwrap_or((comment, ""));
            causes.push(Cause {
                owner: owner.into(),
                test: format!("{package}.CartTest.{method}"),
                title: title.into(),
            });
        }
    }
    causes
}
