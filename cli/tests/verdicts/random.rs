//! Random programs of main and test code get the verdict that they were built to have, and no exception
//! gets a wrong birthplace.
//!
//! For a long run, set `NULLRTC_VERDICT_PROGRAMS`, and `NULLRTC_VERDICT_SEED` for the first program's seed. The classes
//! `Test7`, `Marked7` and so on are made from seed 7, so those two also repeat a single program.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;

use nullrtc_golden::{Output, Project, class_path, java_tool};

use crate::generator::{Expected, Program, program};
use crate::report::{DEREFERENCE, Entry, LIBRARIES, is_lost, place, run, run_and_report};

/// How many programs share one start of javac and of the JVM.
const BATCH: u64 = 120;

/// The roads on which nulls of several births share a list or a lambda, or go through a library. Only there, and in the one origin
/// that goes through a library, may an exception's trail be lost.
const MIXING: [&str; 8] = [
    "list",
    "queue that lives on",
    "stream that makes it",
    "asynchronous futures",
    "executor",
    "thread",
    "lambda that captures",
    "straight back from a library",
];

#[test]
fn each_null_has_one_cause_with_its_owner_and_birthplace() {
    let first = setting("NULLRTC_VERDICT_SEED", 0);
    let end = first + setting("NULLRTC_VERDICT_PROGRAMS", BATCH);
    assert!(first < end, "no program would run");
    let batches = (first..end).step_by(BATCH as usize).map(|start| start..end.min(start + BATCH));
    let faults = Vec::from_iter(batches.flat_map(faults_of_batch));
    if let Some(simplest) = faults.iter().min_by_key(|fault| fault.roads) {
        let summaries = String::from_iter(faults.iter().map(|fault| fault.summary.as_str()));
        panic!("{summaries}\n{} programs are misjudged. One of them:\n{}", faults.len(), simplest.details);
    }
}

struct Fault {
    roads: usize,
    summary: String,
    details: String,
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} is no number")))
}

fn faults_of_batch(seeds: Range<u64>) -> Vec<Fault> {
    let programs = BTreeMap::from_iter(seeds.clone().map(|seed| (seed, program(seed))));
    let project = compile(programs.values());
    let path = class_path(&["target/test-classes", "target/classes", "library.jar"]);
    let arguments = ["-cp", &path, "app.TestDriver", &seeds.start.to_string(), &seeds.end.to_string()];
    let agent = project.agent_option(&["--on-violation=report"]);
    let (watched, entries) = run_and_report(&project, &agent, "log.jsonl", &arguments);
    let plain = run(&project, &arguments);
    assert_eq!((watched.stdout, watched.stderr), (plain.stdout, plain.stderr), "with the agent, and without");

    let mut by_seed = BTreeMap::<u64, Vec<Entry>>::new();
    for entry in entries {
        let file = place(entry.all("at")[0]).split('.').next().expect("a file");
        let seed = file.trim_start_matches(char::is_alphabetic).parse();
        by_seed.entry(seed.unwrap_or_else(|_| panic!("of no program: {}", entry.text))).or_default().push(entry);
    }
    let judged = |(&seed, program)| fault(seed, program, &by_seed.remove(&seed).unwrap_or_default());
    programs.iter().filter_map(judged).collect()
}

/// Compiles all at once, and then puts the classes where a Maven build has them.
fn compile<'a>(programs: impl Iterator<Item = &'a Program>) -> Project {
    let project = Project::new(env!("CARGO_BIN_EXE_nullrtc"));
    project.copy_in(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/verdicts/world"), "sources");
    for (file, source) in programs.flat_map(|program| &program.sources) {
        project.write(format!("sources/{file}"), source);
    }
    project.compile("sources", "target/classes", &["-g", "-nowarn", "-J-Xmx1g"]);

    fs::create_dir_all(project.path("target/test-classes/app")).unwrap();
    for file in project.files("target/classes/app").iter().filter(|it| it.to_string_lossy().starts_with("Test")) {
        let [from, to] = ["target/classes/app", "target/test-classes/app"].map(|it| project.path(it).join(file));
        fs::rename(from, to).unwrap();
    }
    fs::create_dir_all(project.path("target/classes/lib")).unwrap();
    fs::rename(project.path("target/classes/lib"), project.path("lib")).unwrap();
    Output::of(project.command(java_tool("jar")).args(["cf", "library.jar", "lib"])).succeeded();
    project.write(LIBRARIES, "lib.checked\n");
    project
}

fn faults_of_crashes(program: &Program, entries: &[&Entry]) -> String {
    let is_mixing = program.roads.iter().any(|road| MIXING.contains(road));
    let mut wrong = String::new();
    for entry in entries {
        let (at, born) = (place(entry.all("at")[0]), place(entry.all("born")[0]));
        let may_be_lost = |crash: &Expected| is_mixing || crash.story.starts_with("setter through a library");
        if !program.crashes.get(at).is_some_and(|crash| crash.born == born || may_be_lost(crash) && is_lost(born)) {
            wrong += &format!("  unexpected: exception at {at}, born {born}\n");
        }
    }
    for (at, crash) in &program.crashes {
        if !entries.iter().any(|entry| place(entry.all("at")[0]) == at) {
            wrong += &format!("  missing:    exception at {at}, born {} ({})\n", crash.born, crash.story);
        }
    }
    wrong
}

fn fault(seed: u64, program: &Program, entries: &[Entry]) -> Option<Fault> {
    let (crashes, causes): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.owner == DEREFERENCE);
    let mut found = Vec::new();
    for entry in causes {
        let births = Some(entry.all("born")).filter(|it| !it.is_empty()).unwrap_or_else(|| entry.all("at"));
        let born = Vec::from_iter(births.into_iter().map(place)).join(" and ");
        // Each frame that is blamed is a cause.
        found.extend(vec![(entry.owner.as_str(), born); entry.all("blame").len().max(1)]);
    }
    let mut wrong = faults_of_crashes(program, &crashes);
    for cause in &program.causes {
        match found.iter().position(|(owner, born)| *owner == cause.owner && *born == cause.born) {
            Some(index) => _ = found.remove(index),
            None => wrong += &format!("  missing:    {}, born {} ({})\n", cause.owner, cause.born, cause.story),
        }
    }
    wrong.extend(found.iter().map(|(owner, born)| format!("  unexpected: {owner}, born {born}\n")));
    if wrong.is_empty() {
        return None;
    }

    let summary = format!("seed {seed}, by {}\n{wrong}", program.roads.join("; "));
    let numbered = program.sources.values().flat_map(|source| source.lines().zip(1..));
    let listing = String::from_iter(numbered.map(|(line, number)| format!("{number:4} {line}\n")));
    let report = String::from_iter(entries.iter().map(|entry| format!("{}: {}\n", entry.owner, entry.text)));
    Some(Fault { roads: program.roads.len(), details: format!("{listing}\n{report}\n{summary}"), summary })
}
