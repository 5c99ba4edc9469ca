//! What a reviewer gets from a report: ranks, audited suppressions, coverage, `--since`, and remedies that work.

mod remedies;

use nullrtc_golden::{Output, Project, class_path};
use serde_json::{Value, json};

const SOURCES: [&str; 3] = ["--sources=src/main", "--sources=src/test", "--fail-on=main"];

fn project() -> Project {
    let project = Project::new(env!("CARGO_BIN_EXE_nullrtc"));
    for set in ["main", "test"] {
        project.copy_in(format!("{}/tests/review/{set}", env!("CARGO_MANIFEST_DIR")), format!("src/{set}"));
    }
    project.write("nullrtc.toml", "suppression-keys = ['ours']");
    project.compile("src/main", "classes", &["-g"]);
    project.compile("src/test", "test-classes", &["-g", "-cp", "classes"]);
    project
}

fn run(project: &Project, steps: &[&str]) {
    _ = std::fs::remove_file(project.path("log"));
    let (agent, path) = (project.agent_option(&["--on-violation=report"]), class_path(&["classes", "test-classes"]));
    project.java(&[&[&agent, "-Dnullrtc.log=log", "-cp", &path, "shop.Steps"], steps].concat()).succeeded();
}

fn report(project: &Project, options: &[&str]) -> Output {
    project.nullrtc(&[&["report", "log"], &SOURCES[..], options].concat())
}

fn result(project: &Project, options: &[&str]) -> Value {
    serde_json::from_str(&report(project, &[&["--format=json"], options].concat()).stdout).unwrap()
}

/// The numbers of the lines of a main class that end in this comment.
fn lines_with(project: &Project, class: &str, comment: &str) -> Vec<usize> {
    let text = project.read_text(format!("src/main/shop/{class}.java"));
    text.lines()
        .zip(1..)
        .filter(|(line, _)| line.ends_with(&format!("// {comment}")))
        .map(|(_, number)| number)
        .collect()
}

#[test]
fn causes_come_worst_first_with_their_places_and_the_rest_is_named_as_not_reached() {
    let project = project();
    run(&project, &["ranks"]);
    let result = result(&project, &[]);
    let at = |method: &str, comment| {
        format!("shop.Ranks.{method}(Ranks.java:{})", lines_with(&project, "Ranks", comment)[0])
    };
    let causes = result["causes"].as_array().unwrap().iter();
    let causes = Vec::from_iter(causes.map(|it| json!([it["message"], it["rank"], it["places"][0]])));
    let expected = json!([
        ["caller passed null for 'item' of Ranks.refuse", "crashed", at("refuse", "refuses")],
        ["Ranks.caught returned null", "crashed", at("width", "crashes")],
        ["Ranks.relabel wrote null to Ranks.label", "can crash", at("measure", "can crash")],
        [
            "Ranks.tag passed null to List.add, an element of 'tags' (List<String>)",
            "can crash",
            "shop.Ranks.tag(Ranks.java:51)"
        ],
        ["Ranks.forJdk returned null", "can crash", at("file", "may refuse")],
        ["Ranks.handedOut returned null", "can crash", "shop.Ranks.handedOut(Ranks.java:47)"],
        ["Ranks.tolerated returned null", "tolerated", null],
    ]);
    assert_eq!(Value::from(causes), expected);
    assert_eq!(result["dereferences"], json!([]));

    let (coverage, file) = (&result["coverage"], |name| format!("src/main/shop/{name}.java"));
    assert_eq!(coverage["withoutContracts"], json!([file("Bare")]));
    assert_eq!(coverage["neverLoaded"], json!(["Claims", "Pair", "Unused"].map(file)));
    // All but those in `measure` and `file`.
    let counts = &coverage["packages"]["shop"];
    assert_eq!(counts["ran"].as_u64().unwrap() + 2, counts["checks"].as_u64().unwrap(), "{counts}");

    let brief = report(&project, &["--format=all", "-o", "all"]).exited_with(1).stdout;
    assert!(brief.lines().count() < 40 && brief.contains("The whole report has 4 more findings"), "{brief}");
    assert!(brief.ends_with("Failed: 7 findings in main code (2 crashed, 4 can crash, 1 tolerated)\n"), "{brief}");
}

#[test]
fn a_deliberate_null_passes_and_a_false_claim_fails() {
    let project = project();
    run(&project, &["meant"]);
    assert!(report(&project, &["--write-baseline=known.txt"]).succeeded().stdout.contains("Acknowledged: 3 findings"));
    assert_eq!(project.read_text("known.txt").lines().count(), 1);

    run(&project, &["meant", "false"]);
    assert!(report(&project, &[]).exited_with(1).stdout.contains("  claim the suppression at Claims.java:24"));
    let listed = result(&project, &[])["suppressions"].as_array().unwrap().clone();
    let expected = ["false", "deliberate", "held", "never run"].into_iter().flat_map(|standing| {
        let one = move |line| json!({ "file": "src/main/shop/Claims.java", "line": line, "standing": standing });
        lines_with(&project, "Claims", standing).into_iter().map(one)
    });
    assert_eq!(listed, Vec::from_iter(expected));
}

#[test]
fn since_lists_what_touches_a_change_and_keeps_the_verdict() {
    let project = project();
    let git = |arguments: &str| {
        let identity = ["-c", "user.name=Tests", "-c", "user.email=tests@example.org"];
        Output::of(project.command("git").args(identity).args(arguments.split(' '))).succeeded()
    };
    ["init", "add src", "commit -m first"].into_iter().for_each(|step| drop(git(step)));
    run(&project, &["first", "second"]);
    let unchanged = report(&project, &["--since=HEAD"]).exited_with(1).stdout;
    assert!(unchanged.starts_with("Counted but not listed: 2 findings"), "{unchanged}");

    let pair = project.read_text("src/main/shop/Pair.java");
    project.write("src/main/shop/Pair.java", pair.replace("\"first\"", "\"other\""));
    let page = report(&project, &["--since=HEAD", "--format=markdown", "--link-to=https://example.org/blob/main"]);
    let page = page.exited_with(1).stdout;
    assert!(page.contains("(<https://example.org/blob/main/src/main/shop/Pair.java#L16>)"), "{page}");
    assert!(page.contains("'first'") && !page.contains("'second'"), "{page}");
    assert!(report(&project, &["--since=nowhere"]).exited_with(2).stderr.contains("has left nowhere"));
}
