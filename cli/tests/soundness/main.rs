//! Elision loses no violation: random programs, fed nulls on a real JVM, behave the same with and without it.
//!
//! For a long run, set `NULLRTC_SOUNDNESS_PROGRAMS`, and `NULLRTC_SOUNDNESS_SEED` for the first program's seed.
//! Program `P7` is made from seed 7, so those two also repeat a single program.

mod generator;
mod grammar;

use std::ops::Range;

use nullrtc_golden::{Project, class_path};

/// How many programs share one start of javac and of the JVM.
const BATCH: u64 = 60;
const VARIANTS: [(&str, &str); 4] =
    [("declared", "throw"), ("strict", "throw"), ("declared", "report"), ("strict", "report")];
const KINDS_THAT_MUST_FIRE: [&str; 6] =
    ["type-argument-read", "type-argument-write", "field-write", "array-store", "method-return", "local-store"];

#[test]
fn programs_behave_the_same_without_elision() {
    let first = setting("NULLRTC_SOUNDNESS_SEED", 0);
    let end = first + setting("NULLRTC_SOUNDNESS_PROGRAMS", BATCH);
    assert!(first < end, "no program would run");
    for start in (first..end).step_by(BATCH as usize) {
        compare_batch(start..end.min(start + BATCH));
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} is no number")))
}

fn compare_batch(seeds: Range<u64>) {
    let project = compile(seeds.clone());
    let mut folders = Vec::new();
    let mut counts = Vec::new();
    for (defaults, action) in VARIANTS {
        counts.push([("all", "--no-elide=true"), ("elided", "--no-elide=false")].map(|(side, flag)| {
            let folder = format!("{defaults}-{action}-{side}");
            let checks = instrument(&project, &folder, &["--defaults", defaults, "--on-violation", action, flag]);
            folders.push(folder);
            checks
        }));
    }
    run(&project, &seeds, &folders);

    for (pair, [all_checks, kept_checks]) in folders.chunks(2).zip(counts) {
        let [all, elided] = [&pair[0], &pair[1]].map(|folder| project.read_text(format!("{folder}.trace")));
        assert_same_runs(&all, &elided, &pair[1]);
        let (runs, violating) = (all.lines().count(), all.lines().filter(|run| run.contains("nullrtc[")).count());
        println!(
            "seeds {seeds:?}, {}: {kept_checks} of {all_checks} checks kept; {violating} of {runs} runs met a violation",
            pair[1]
        );
        // Fewer programs need not be typical.
        if seeds.end - seeds.start == BATCH {
            assert!(kept_checks < all_checks * 19 / 20, "too few checks were elided to tell");
            assert!((runs / 10..runs * 9 / 10).contains(&violating), "runs with and without violations are needed");
            for kind in KINDS_THAT_MUST_FIRE.iter().filter(|&&kind| kind != "local-store" || pair[0].contains("strict"))
            {
                assert!(all.contains(&format!("nullrtc[{kind}]")), "no {kind} check fired");
            }
        }
    }
}

fn compile(seeds: Range<u64>) -> Project {
    let project = Project::new(env!("CARGO_BIN_EXE_nullrtc"));
    project.copy_in(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/soundness/java"), "sources");
    for seed in seeds {
        project.write(format!("sources/programs/P{seed}.java"), generator::program(seed));
    }
    project.nullrtc(&["runtime", "-o", "runtime.jar"]).succeeded();
    project.compile("sources", "classes", &["-g", "-nowarn", "-cp", "runtime.jar"]);
    // The JVM must find the programs only in their instrumented forms.
    std::fs::create_dir(project.path("plain")).unwrap();
    std::fs::rename(project.path("classes/programs"), project.path("plain/programs")).unwrap();
    project
}

/// Returns the number of checks.
fn instrument(project: &Project, folder: &str, options: &[&str]) -> usize {
    let arguments = [&["instrument", "plain", "-cp", "classes", "-o", folder], options].concat();
    let summary = project.nullrtc(&arguments).succeeded().stderr;
    // A method that outgrows a size limit loses other checks without elision than with it.
    assert!(!summary.contains("warning"), "{summary}");
    let before = summary.rsplit_once(" checks in ").expect("a summary").0;
    before.rsplit(char::is_whitespace).next().and_then(|count| count.parse().ok()).expect("a number of checks")
}

fn run(project: &Project, seeds: &Range<u64>, folders: &[String]) {
    let (path, first, end) = (class_path(&["classes", "runtime.jar"]), seeds.start.to_string(), seeds.end.to_string());
    // The optimizing compiler would leave out stack traces.
    let mut arguments = vec!["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dnullrtc.handler=world.Recorder"];
    arguments.extend(["-cp", &path, "world.Driver", &first, &end]);
    arguments.extend(folders.iter().map(String::as_str));
    project.java(&arguments).succeeded();
}

/// Each line is one run, and starts with its program's seed.
fn assert_same_runs(all: &str, elided: &str, variant: &str) {
    assert_eq!(all.lines().count(), elided.lines().count());
    let mut differing = all.lines().zip(elided.lines()).filter(|(all, elided)| all != elided);
    let Some((all, elided)) = differing.next() else { return };
    let seed = all.split(' ').next().and_then(|seed| seed.parse().ok()).expect("a seed");
    let source = generator::program(seed);
    let listing: String = source.lines().zip(1..).map(|(line, number)| format!("{number:4} {line}\n")).collect();
    let count = 1 + differing.count();
    panic!("{listing}\n{count} runs differ in {variant}, first:\nall checks: {all}\nelided:     {elided}");
}
