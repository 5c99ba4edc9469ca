//! Takes each remedy from a finding's page, applies it as the page says, and builds again.

use nullrtc_golden::Project;

use crate::{project, report, run};

/// The page of the one finding that `step` has.
fn page(project: &Project, step: &str) -> String {
    run(project, &[step]);
    report(project, &["--format=html", "-o", "html"]).exited_with(1);
    let [page] = &project.files("html/findings")[..] else { panic!("there is not one finding") };
    project.read_text(format!("html/findings/{}", page.display()))
}

/// The words of the remedy with this id, and the texts that it offers to paste.
fn remedy(page: &str, id: &str) -> (String, Vec<String>) {
    let item = page.split(&format!("<li id=\"{id}\">")).nth(1).unwrap().split("</li>").next().unwrap();
    let pastes = item.split("<pre class=\"paste\">").skip(1).map(|rest| rest.split("</pre>").next().unwrap());
    (item.replace("<wbr>", ""), pastes.map(|text| text.replace("&lt;", "<").replace("&gt;", ">")).collect())
}

#[test]
fn the_lines_for_a_baseline_or_a_suppression_file_cover_the_echo_and_no_other_parameter() {
    let project = project();
    let page = page(&project, "second");
    assert!(page.contains("1 echo"), "{page}");
    project.write("known.txt", &remedy(&page, "baseline").1[0]);
    report(&project, &["--baseline=known.txt"]).succeeded();

    let (words, pastes) = remedy(&page, "suppression");
    assert!(words.contains("suppressions = [&quot;nullrtc-suppressions.txt&quot;]"), "{words}");
    project.write("nullrtc-suppressions.txt", &pastes[0]);
    project.write("nullrtc.toml", "suppressions = [\"nullrtc-suppressions.txt\"]");
    run(&project, &["second"]);
    report(&project, &[]).succeeded();
    run(&project, &["first"]);
    assert!(report(&project, &[]).exited_with(1).stdout.contains("'first' of Pair.set"));
}

#[test]
fn the_annotation_that_replaces_an_explicit_one_compiles() {
    let project = project();
    let (words, pastes) = remedy(&page(&project, "sworn"), "nullable");
    assert!(words.contains("replace line 19 of <code>Pair.java</code>"), "{words}");
    let source = project.read_text("src/main/shop/Pair.java");
    let mut lines = Vec::from_iter(source.lines());
    (lines[18], lines[1]) = (&pastes[0], &pastes[1]);
    project.write("src/main/shop/Pair.java", lines.join("\n"));
    project.compile("src/main", "classes", &["-g"]);
    run(&project, &["sworn"]);
    report(&project, &[]).succeeded();
}
