//! Owners, echoes and baselines.

use nullrtc_report::{Baseline, Findings, Format, Module, Owner};
use serde_json::{Value, json};

use crate::{Render, findings_in, in_modules, written};

fn frame(class: &str, method: &str, line: u32) -> Value {
    json!({ "class": class, "method": method, "file": "A.java", "line": line })
}

/// A null for the first parameter of `a.Cart.add(String)`, whose check is on `line`.
fn passed_by(caller: &str, method: &str, line: u32, owner: &str) -> Value {
    json!({
        "kind": "method-parameter", "message": "null for 'item'", "owner": owner,
        "site": frame("a.Cart", "add", line), "blame": frame(caller, method, line + 100),
        "key": {
            "class": "a.Cart", "member": "add", "descriptor": "(Ljava/lang/String;)V", "overloaded": true,
            "value": "parameter", "name": "0",
        },
    })
}

fn findings(lines: impl IntoIterator<Item = Value>) -> Findings {
    findings_in(&String::from_iter(lines.into_iter().map(|line| format!("{line}\n"))))
}

#[test]
fn main_comes_first_with_its_echoes_and_the_others_are_counts() {
    let write = frame("a.Cart", "add", 2);
    let echo = json!({
        "kind": "field-write", "message": "wrote null", "site": write, "blame": write, "cause": frame("a.Cart", "add", 1),
    });
    let all = findings([passed_by("a.CartTest", "t", 1, "test"), echo, passed_by("a.Shop", "buy", 1, "main")]);
    let expected = "\
null for 'item'
  at    a.Cart.add(A.java:1)
  blame a.Shop.buy(A.java:101)
  echo  a.Cart.add(A.java:2): wrote null

Owned by test: 1 finding, not counted, since a test or a mock gave the null; --show test lists them
Failed: 1 finding in main code
";
    assert_eq!(all.render(Format::Text), expected);
    let everyone = all.render_with(Format::Text, &Owner::ALL, &Baseline::default());
    assert!(everyone.contains("Owned by test:\n\nnull for 'item'\n"), "{everyone}");
}

#[test]
fn a_finding_that_is_ever_mains_is_mains() {
    let [as_echo, as_cause] = ["test", "main"].map(|owner| passed_by("a.Shop", "buy", 1, owner));
    for lines in [[as_echo.clone(), as_cause.clone()], [as_cause, as_echo]] {
        assert_eq!(findings(lines).baseline(&[Owner::Main]).len(), 1);
    }
}

#[test]
fn a_baseline_outlasts_moved_lines_and_hides_no_new_caller() {
    let before = findings([passed_by("a.Shop$1", "lambda$buy$0", 1, "main"), passed_by("a.Gone", "f", 1, "main")]);
    let file = before.baseline(&Owner::ALL).render();
    assert!(file.ends_with("\na.Cart#add(String):method-parameter parameter 0 <- a.Shop$#lambda$buy$\n"), "{file}");
    let edited = file.replace(" <- ", "\t<-  ").replace('\n', " # why\n\n");
    let baseline = Baseline::parse("known.txt", edited.lines()).unwrap();

    let moved = findings([passed_by("a.Shop$2", "lambda$buy$7", 9, "main")]);
    assert!(moved.passes(&Owner::ALL, &baseline));
    let report = moved.render_with(Format::Text, &[Owner::Main], &baseline);
    assert!(report.ends_with("parameter 0 <- a.Gone#f\nPassed: no new findings in main code\n"), "{report}");

    let new_caller = findings([passed_by("a.Other", "buy", 1, "main")]);
    assert!(!new_caller.passes(&[Owner::Main], &baseline));
    assert!(new_caller.passes(&[Owner::Test, Owner::Library], &baseline));

    let error = Baseline::parse("known.txt", ["", "a.Cart#add"].into_iter()).unwrap_err();
    assert_eq!(error.to_string(), "known.txt:2: this is no entry of a baseline");
}

#[test]
fn an_entry_leaves_only_after_a_conclusive_run_and_keeps_its_comments() {
    let site = "a.Cart#add(String):method-parameter parameter 0";
    let file = format!("# Ada's\n{site} <- a.Gone#f\n# Until May.\n{site} <- a.Shop#buy # ticket 7\n");
    let old = Baseline::parse("known.txt", file.lines()).unwrap();
    let run = findings([passed_by("a.Shop", "buy", 1, "main"), passed_by("a.Till", "ring", 1, "main")]);
    let after = |is_conclusive| {
        in_modules(&run, &[Owner::Main], &[Module { is_conclusive, ..Module::lone(&old) }], |summary| {
            let file = summary.baseline_after(&old).render();
            (file.split_once('\n').unwrap().1.to_owned(), written(summary, Format::Text).contains("a.Gone"))
        })
    };
    assert_eq!(after(false), (format!("{file}{site} <- a.Till#ring\n"), false));
    assert_eq!(after(true), (format!("# Until May.\n{site} <- a.Shop#buy # ticket 7\n{site} <- a.Till#ring\n"), true));
}

#[test]
fn a_cause_of_two_modules_stands_once_and_is_new_unless_both_know_it() {
    let run = || findings([passed_by("a.Shop", "buy", 1, "main")]);
    let (build, knowing, empty) =
        (Findings::of_modules(vec![run(), run()]), run().baseline(&Owner::ALL), Baseline::default());
    for (second, state) in [(&empty, "new"), (&knowing, "known")] {
        let modules = [Module { name: "a", ..Module::lone(&knowing) }, Module { name: "b", ..Module::lone(second) }];
        let result = in_modules(&build, &[Owner::Main], &modules, |summary| written(summary, Format::Json));
        let result: Value = serde_json::from_str(&result).unwrap();
        let [cause] = &result["causes"].as_array().unwrap()[..] else { panic!("{result}") };
        assert_eq!((&cause["state"], &cause["modules"]), (&json!(state), &json!(["a", "b"])));
        assert_eq!(result["passed"], state == "known");
    }
}

#[test]
fn a_suppression_names_the_overload() {
    let all = findings([passed_by("a.Shop", "buy", 1, "main")]);
    assert_eq!(all.suppressions(&Owner::ALL), "a.Cart#add(String):method-parameter\n");
    assert_eq!(all.suppressions(&[Owner::Test]), "");

    let mut of_two = passed_by("a.Shop", "buy", 1, "main");
    of_two["key"]["descriptor"] = "(Ljava/lang/String;I)V".into();
    assert_eq!(findings([of_two]).suppressions(&Owner::ALL), "a.Cart#add(String,int):method-parameter:0\n");
}

#[test]
fn markdown_fits_a_comment_and_says_what_it_left_out() {
    let many_sites = (0..5000).map(|line| passed_by(&format!("a.Shop{line}"), "buy", line, "main"));
    let many_callers = (0..5000).map(|caller| passed_by("a.Till", &format!("buy{caller}"), 1, "main"));
    let page = findings(many_sites.chain(many_callers)).render(Format::Markdown);
    assert!(page.len() < 65_536, "{}", page.len());
    assert!(page.contains("10000 findings in main code") && page.contains("more findings left out"), "{page}");
}
