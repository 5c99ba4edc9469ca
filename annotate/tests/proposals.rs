//! From a written log to the changes, without a JVM.

use nullrtc_annotate::{Outcome, Request, annotate};
use nullrtc_golden::Project;
use nullrtc_report::Findings;
use nullrtc_sources::{Encoding, Root, Sources};

const CLASSES: &str =
    r#"{"class":"p.A","checks":1,"is_checked_code":true,"marks":[{"line":3,"message":"m","reason":""}]}"#;

/// `p.A.find` returns a literal null in line 3.
const LOG: &str = r#"{"format":2,"kind":"method-return","message":"A.find returned null","site":AT,"blame":AT,"learnt":true,
"key":{"class":"p.A","member":"find","descriptor":"()Ljava/lang/String;","value":"return","path":"type"},
"trail":[{"step":"literal","at":AT},{"step":"return","at":AT}]}"#;
const AT: &str = r#"{"class":"p.A","method":"find","file":"A.java","line":3}"#;

fn outcome(files: &[(&str, &[u8])], marks_packages: bool) -> Outcome {
    let (project, mut findings) = (Project::new(""), Findings::default());
    files.iter().for_each(|(path, bytes)| project.write(path, bytes));
    let sources = Sources::open([Root { folder: project.path(""), encoding: Encoding::default() }]).unwrap();
    findings.read_log("log", (LOG.replace('\n', "").replace("AT", AT) + "\n").as_bytes()).unwrap();
    findings.read_classes(CLASSES.as_bytes()).unwrap();
    annotate(Request { findings: &findings, sources: &sources, time_of_run: None, marks_packages })
}

#[test]
fn a_proposal_and_what_follows_from_it_name_the_birthplace() {
    let text = b"package p;\nclass A implements B {\n  public String find() { return null; }\n}\ninterface B { String find(); }";
    let outcome = outcome(&[("p/A.java", text)], false);
    let expected = [
        "p/A.java:3: the result of A.find: A.find returned null, at p.A.find(A.java:3); born: p.A.find(A.java:3)",
        "p/A.java:5: the result of B.find: it is overridden by the result of A.find; born: p.A.find(A.java:3)",
    ];
    assert_eq!(outcome.changes[0].evidence, expected);
}

#[test]
fn a_module_gets_one_directive_for_both_annotations() {
    let class = b"package p;\nclass A {\n  String find() { return null; }\n}";
    let outcome = outcome(&[("p/A.java", class), ("module-info.java", b"module m {\n  exports p;\n}")], true);
    let mut patch = Vec::new();
    outcome.changes[0].write_patch("module-info.java", &mut patch).unwrap();
    let expected = "\
# module-info.java:1: the module must read its annotations: requires static org.jspecify;
diff --git a/module-info.java b/module-info.java
--- a/module-info.java
+++ b/module-info.java
@@ -1,3 +1,4 @@
 module m {
+  requires static org.jspecify;
   exports p;
 }
\\ No newline at end of file
";
    assert_eq!(String::from_utf8(patch).unwrap(), expected);
    assert_eq!((outcome.changes.len(), outcome.annotations), (3, 2));
}

#[test]
fn a_member_that_is_not_found_is_named_with_the_likely_reason() {
    let rows: [(&[u8], _); 3] = [
        (b"String other() { return null; }", "the source does not declare it as it ran"),
        (b"String # find() { return null; }", "what starts in line 3 cannot be parsed"),
        (
            b"String a = \"\x95\x5c\"; String find() { return null; }",
            "the file is not UTF-8: name its encoding with --encoding",
        ),
    ];
    for (member, why) in rows {
        let outcome = outcome(&[("p/A.java", &[b"package p;\nclass A {\n", member, b"\n}"].concat())], false);
        assert_eq!(outcome.passed_over, [format!("p/A.java: `find` is left alone, since {why}")]);
        assert!(outcome.changes.is_empty());
    }
}
