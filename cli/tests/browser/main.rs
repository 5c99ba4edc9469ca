//! The reports over the source. `visit.js` reads the HTML one in Chromium.
#![cfg(target_os = "linux")]

use nullrtc_golden::{Output, Project, repository};
use serde_json::{Value, json};

const SHOP: &str = r#"package app;

@org.jspecify.annotations.NullMarked
public class Shop {
    String label = "</code><img src=x onerror=alert(1)>";

    String nickname() {
        return System.getProperty("nickname");
    }

    public void relabel() {
        label = nickname();
        new Window().show(label);
    }

    public void rename(
            String name) {
        System.out.println(name);
    }

    public void forget() {
        label = null;
    }
}

@org.jspecify.annotations.NullMarked
class Window {
    void show(String text) {}
}
"#;

const TEST: &str = "package app;

public class ShopTest {
    static void meetsTheBug() {
        new Shop().relabel();
    }

    public static void main(String[] arguments) {
        meetsTheBug();
        new Shop().rename(null);
        new Shop().forget();
    }
}
";

/// A repository with a module `shop`, whose tests have run.
fn tested() -> Project {
    let project = Project::new(env!("CARGO_BIN_EXE_nullrtc"));
    project.write(".git/HEAD", "");
    project.write("shop/main/app/Shop.java", SHOP);
    project.write("shop/test/app/ShopTest.java", TEST);
    project.compile("shop/main", "classes", &["-g"]);
    project.compile("shop/test", "test-classes", &["-g", "-cp", "classes"]);
    let agent = project.agent_option(&["--on-violation=report"]);
    let jvm = [&*agent, "-Dnullrtc.log=shop/run.jsonl", "-cp", "classes:test-classes", "app.ShopTest"];
    project.java(&jvm).succeeded();
    project
}

/// Run in the module's folder.
fn report(project: &Project, options: &[&str]) -> String {
    let mut command = project.nullrtc_command();
    command.current_dir(project.path("shop")).args(["report", "run.jsonl", "--sources=main", "--sources=test"]);
    Output::of(command.args(options)).exited_with(1).stdout
}

#[test]
fn html_is_usable_by_keyboard_on_a_phone_and_with_thousands_of_findings() {
    let project = tested();
    project.write(
        "shop/known.txt",
        String::from_iter((0..60).map(|number| format!("a.Gone#f{number}():method-return return <- a.Gone#f()\n"))),
    );
    report(&project, &["--format=html", "-o", "../small", "--fail-on=main", "--baseline=known.txt"]);
    let line = |number| {
        let frame = json!({ "class": format!("C{number}"), "method": "get", "file": null, "line": 1 });
        let message = format!("nullrtc[method-return]: C{number}.<b>get</b> returned null");
        format!(
            "{}\n",
            json!({ "format": 1, "kind": "method-return", "message": message, "site": frame, "blame": frame })
        )
    };
    project.write("large.jsonl", String::from_iter((0..20_000).map(line)));
    project.nullrtc(&["report", "large.jsonl", "--format=html", "-o", "large"]).exited_with(1);

    let mut node = project.command("node");
    node.arg(repository().join("cli/tests/browser/visit.js")).arg("/usr/bin/chromium");
    Output::of(node.args([project.path("small"), project.path("large")])).succeeded();
}

#[test]
fn text_shows_the_promise_and_the_line_that_broke_it() {
    let text = report(&tested(), &[]);
    for part in [
        "String nickname() {",
        "promised here",
        "return System.getProperty",
        "broken here",
        "born  app.Shop.nickname(Shop.java:8), the result of System.getProperty",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn sarif_has_paths_from_the_repository_and_fingerprints_that_survive_moved_lines() {
    let project = tested();
    let results = || {
        let sarif: Value = serde_json::from_str(&report(&project, &["--format=sarif"])).unwrap();
        sarif["runs"][0]["results"].as_array().unwrap().clone()
    };
    let before = results();
    assert_eq!(before.len(), 2);
    for result in &before {
        assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "shop/main/app/Shop.java");
    }
    project.write("shop/run.jsonl", project.read_text("shop/run.jsonl").replace("\"line\":", "\"line\":1"));
    let fingerprints =
        |results: &[Value]| Vec::from_iter(results.iter().map(|it| it["partialFingerprints"].to_string()));
    assert_ne!(results(), before);
    assert_eq!(fingerprints(&results()), fingerprints(&before));
    assert_ne!(fingerprints(&before)[0], fingerprints(&before)[1]);
}
