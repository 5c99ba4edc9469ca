//! `scripts/release`, given the binary under test in place of an optimized one.

use nullrtc_golden::{Output, Project, class_path, repository};

use crate::shop::assert_has;

const BINARY: &str = env!("CARGO_BIN_EXE_nullrtc");
const VIOLATION: &str = "nullrtc[method-parameter]";

#[test]
fn the_archive_works_away_from_the_checkout() {
    let project = Project::new(BINARY);
    let archive = release(&project, BINARY).succeeded().stdout;
    Output::of(project.command("tar").args(["-xzf", archive.trim(), "--strip-components=1"])).succeeded();
    for file in [
        "README.md",
        "docs/install.md",
        "completions/_nullrtc",
        "java/gradle-plugin/build.gradle",
        "java/build-support/src/main/java/nullrtc/build/Binary.java",
    ] {
        assert!(!project.read(file).is_empty(), "{file}");
    }

    let installed = |arguments: &[&str]| {
        let mut command = project.command(project.path("bin/nullrtc"));
        Output::of(command.args(arguments).env("XDG_CACHE_HOME", project.path("cache"))).succeeded().stdout
    };
    project.compile("examples/hello", "plain", &["-g"]);
    installed(&["instrument", "plain", "-o", "reporting", "--on-violation=report"]);
    installed(&["runtime", "-o", "runtime.jar"]);
    let reported = project.java(&["-cp", &class_path(&["reporting", "runtime.jar"]), "legacy.Main"]);
    assert_has(&reported.succeeded().stderr, &[VIOLATION]);
    let thrown = project.java(&[installed(&["agent"]).trim(), "-cp", "plain", "legacy.Main"]);
    assert_has(&thrown.exited_with(1).stderr, &[VIOLATION]);

    let complete = "source completions/nullrtc.bash; COMP_WORDS=(nullrtc instrument --mode g); COMP_CWORD=3
                    _nullrtc nullrtc g --mode; echo \"${COMPREPLY[@]}\"";
    assert_eq!(Output::of(project.command("bash").args(["-c", complete])).succeeded().stdout, "global\n");
}

#[test]
fn a_missing_binary_yields_no_archive() {
    let project = Project::new(BINARY);
    assert_has(&release(&project, "missing").exited_with(2).stderr, &["missing does not run"]);
    assert!(project.files("target").is_empty());
}

fn release(project: &Project, binary: &str) -> Output {
    let mut script = project.command(repository().join("scripts/release"));
    Output::of(script.arg(binary).env("CARGO_TARGET_DIR", project.path("target")))
}
