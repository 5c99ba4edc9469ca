use serde_json::json;

use crate::jvm::{Log, program, scenario};

#[test]
fn blames_the_real_caller() {
    let log = Log::named("log.jsonl");
    program(&[&log.option(), "app.Callers"]);
    assert_eq!(blamed_lines(&log), lines_marked_blamed());
}

#[test]
fn blames_the_real_caller_without_stack_walker() {
    let log = Log::named("log.jsonl");
    let printed = program(&[&log.option(), "app.WithoutStackWalker", "app.Callers"]);
    assert_eq!(printed.out, ["hidden"]);
    assert_eq!(blamed_lines(&log), lines_marked_blamed());
}

#[test]
fn blame_follows_from_the_kind() {
    let log = Log::named("log.jsonl");
    scenario(&[&log.option()], "kinds");
    let entries = log.entries();
    let found: Vec<_> = entries.iter().map(|e| json!([e["kind"], e["site"]["method"], e["blame"]["method"]])).collect();
    let expected = [
        json!(["method-return", "kinds", "kinds"]),
        json!(["bridge-return", "kinds", "join"]),
        json!(["constructor-commit", "kinds", "kinds"]),
        json!(["boundary-receiver-use", "kinds", "main"]),
    ];
    assert_eq!(found, expected);
    assert_eq!(
        ["class", "file", "line"].map(|key| &entries[1]["blame"][key]),
        [&json!("legacy.Old$Inner"), &json!(null), &json!(null)]
    );
}

fn blamed_lines(log: &Log) -> Vec<u64> {
    let mut lines: Vec<_> = log.entries().iter().map(|entry| entry["blame"]["line"].as_u64().unwrap()).collect();
    lines.sort_unstable();
    lines
}

fn lines_marked_blamed() -> Vec<u64> {
    let source = include_str!("../programs/app/Callers.java");
    (1..).zip(source.lines()).filter(|(_, line)| line.ends_with("// blamed")).map(|(number, _)| number).collect()
}
