//! Each form of `NullPointerException` gets its birthplace, no trap gets a wrong one, and the program cannot tell.
//!
//! In `forms/main`, a line that throws says `// dies of NAME`, and the line in the same file where that null is born says
//! `// born NAME`. Or NAME is a field that nobody wrote. With `, or lost`, the report may say instead that the trail is lost.

use std::collections::BTreeMap;
use std::fs;

use nullrtc_golden::{Output, Project, class_path, java_tool};

use crate::report::{DEREFERENCE, Entry, entries, is_lost, place};

#[test]
fn exceptions_have_their_birthplaces_and_stay_as_they_are() {
    let project = compile();
    let agent = project.agent_option(&["--on-violation=report"]);
    let run = |options: &[&str], class: &str| {
        let path = class_path(&["target/classes", "library.jar"]);
        project.java(&[options, &["-XX:+UseSerialGC", "-Xmx1g", "-cp", &path, class]].concat()).exited_with(1)
    };
    let (watched, plain) = (run(&[&agent, "-Dnullrtc.log=log.jsonl"], "app.Run"), run(&[], "app.Run"));
    assert!(plain.stderr.contains("Exception in thread \"main\" java.lang.NullPointerException: Cannot invoke"));
    assert_eq!(watched.stdout, plain.stdout);
    assert_eq!(watched.stderr, plain.stderr);

    let found = Vec::from_iter(entries(&project, "log.jsonl", 1).into_iter().filter(|it| it.owner == DEREFERENCE));
    let faults = faults(&project, &found);
    assert!(faults.is_empty(), "{faults}");
    let broken = Vec::from_iter(found.iter().flat_map(|entry| entry.all("broke")));
    assert!(matches!(broken[..], [only] if only.ends_with("Marked.find returned null")), "{broken:?}");

    // Compiling in the foreground makes it certain that HotSpot gets there.
    let hot = run(&[&agent, "-Dnullrtc.log=hot.jsonl", "-Xbatch"], "app.Hot");
    assert_eq!(hot.stderr, "Exception in thread \"main\" java.lang.NullPointerException\n");
    let told = entries(&project, "hot.jsonl", 0);
    let births = Vec::from_iter(told.iter().flat_map(|entry| entry.all("born")));
    assert!(matches!(births[..], [only] if is_lost(only) && only.contains("OmitStackTraceInFastThrow")), "{births:?}");
}

fn compile() -> Project {
    let project = Project::new(env!("CARGO_BIN_EXE_nullrtc"));
    project.copy_in(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/verdicts/forms"), "sources");
    project.compile("sources", "target/classes", &["-g", "-nowarn"]);
    fs::rename(project.path("target/classes/lib"), project.path("lib")).unwrap();
    Output::of(project.command(java_tool("jar")).args(["cf", "library.jar", "lib"])).succeeded();
    project
}

/// Says where the report differs from the comments.
fn faults(project: &Project, found: &[Entry]) -> String {
    let mut expected = BTreeMap::new();
    for file in project.files("sources/main") {
        let source = project.read_text(format!("sources/main/{}", file.display()));
        let lines = || source.lines().zip(1..).map(|(line, number)| (line, format!("{}:{number}", file.display())));
        for (comment, at) in lines().filter_map(|(line, at)| Some((line.split_once("// dies of ")?.1, at))) {
            let name = comment.trim_end_matches(", or lost");
            let born = lines().find(|(line, _)| line.ends_with(&format!("// born {name}"))).map(|(_, born)| born);
            expected.insert(at, (born.unwrap_or_else(|| name.into()), name != comment));
        }
    }
    let mut faults = String::new();
    for entry in found {
        let told = entry.all("born")[0];
        let is_right = expected
            .remove(place(entry.all("at")[0]))
            .is_some_and(|(born, may_be_lost)| may_be_lost && is_lost(told) || born == place(told));
        if !is_right {
            faults += &format!("unexpected: {}\n", entry.text);
        }
    }
    faults.extend(expected.keys().map(|at| format!("missing: {at}\n")));
    faults
}
