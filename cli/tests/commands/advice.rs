//! What a run says when the user has most likely meant something else.

use crate::shop::{GREETER, Shop, assert_has};

#[test]
fn a_run_without_checks_gives_its_own_reason() {
    let shop = Shop::new();
    shop.write("jars/app.jar", shop.read("app.jar"));
    for (line, reason) in [
        ("jars", "jars in a folder"),
        ("classes --exclude **", "excluded"),
        ("classes --checker sign", "default of the chosen checkers"),
    ] {
        assert_has(&shop.run(&format!("plan {line}")).stderr, &["no check is planned", reason, "--checked"]);
    }
}

#[test]
fn an_output_named_for_another_form_is_refused() {
    let shop = Shop::new();
    shop.refuses(&format!("instrument classes/{GREETER} -o out.jar"), &["out.jar would be a class file"]);
    shop.refuses("instrument app.jar -o Out.class", &["Out.class would be a jar"]);
}

#[test]
fn apply_with_its_arguments_swapped_says_so() {
    Shop::new().refuses("apply classes plan.ron", &["the plan comes before the inputs"]);
}

#[test]
fn a_plan_of_instrumented_classes_gets_a_warning() {
    let shop = Shop::new();
    shop.run("instrument classes");
    assert_has(&shop.run("plan classes --quiet").stderr, &["warning", "plan the compiler's output"]);
}

#[test]
fn an_exception_of_the_jdk_that_may_not_fit_gets_a_warning() {
    let shop = Shop::new();
    let warnings = |class: &str| shop.run(&format!("plan classes --quiet --exception {class}")).stderr;
    assert_has(&warnings("java.io.UncheckedIOException"), &["warning", "java.io.UncheckedIOException", "String"]);
    assert_eq!(warnings("java.lang.IllegalStateException"), "");
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_passed_over() {
    let shop = Shop::new();
    std::os::unix::fs::symlink("nowhere", shop.path("classes/.#lock")).unwrap();
    assert_has(&shop.run("instrument classes -o out").stderr, &["warning", ".#lock", "leads nowhere"]);
    assert!(shop.stops_the_null(&["-cp", "out", "Main"]));
}

#[test]
fn the_jdks_own_classes_and_java_26_need_no_advice() {
    let shop = Shop::empty();
    let source =
        "@org.jspecify.annotations.NullMarked class A { String of(org.w3c.dom.Node it) { return it.getNodeName(); } }";
    shop.write("src/A.java", source);
    shop.compile("src", "classes", &[]);
    let mut class = shop.read("classes/A.class");
    class[7] = 70;
    shop.write("classes/A.class", class);
    assert_eq!(shop.run("instrument classes").stderr, "nullrtc: 2 checks in 1 classes, of 1 read\n");
}
