//! Whose finding it is: the program's, a test's or a library's.

use nullrtc_golden::{Output, Project, class_path};

use crate::site::{BINARY, assert_one_warning};

const LIBRARY: &str = "package lib;
@org.jspecify.annotations.NullMarked
public class Library {
    public static String lookUp(String key) { return System.getProperty(key); }
    public static void sloppy() { lookUp(\"absent\"); }
}";

const MAIN: &str = "package app;
@org.jspecify.annotations.NullMarked
public class Shop {
    public interface Stock { String nameOf(int id); }
    String label = \"\";
    public void rename(String name) { relabel(name); }
    void relabel(String name) { label = name; }
    public void restock(Stock stock) { label = stock.nameOf(1); }
    public void ownBug() { relabel(System.getProperty(\"absent\")); }
    public String trimmed(String text) { return text == null ? text : text.trim(); }
    public void list(String... names) { label = names[0]; }
    public static void main(String[] arguments) {
        lib.Library.sloppy();
        System.out.println(\"went on\");
        new Shop().label = lib.Library.lookUp(\"absent\");
    }
}";

const TESTS: &str = "package app;
import java.lang.reflect.*;
public class ShopTest {
    public static void passesNull() { new Shop().rename(null); }
    public static void usesAStub() { new Shop().restock(id -> null); }
    public static void meetsTheBug() { new Shop().ownBug(); }
    public static void usesTheLibrary() { lib.Library.sloppy(); }
    public static void goesThroughAProxy() {
        Class<?>[] types = {Renamed.class};
        InvocationHandler forward = (proxy, method, arguments) -> Shop.class.getMethod(\"rename\", String.class).invoke(new Shop(), arguments);
        ((Renamed) Proxy.newProxyInstance(Renamed.class.getClassLoader(), types, forward)).rename(null);
    }
    public static void triesAGuard() { new Shop().trimmed(null); }
    public static void passesAnElement() { new Shop().list((String) null); }
    public interface Renamed { void rename(String name); }
    public static void main(String[] tests) throws Exception {
        for (String test : tests) ShopTest.class.getMethod(test).invoke(null);
    }
}";

const CLASS_PATH: [&str; 3] = ["target/test-classes", "target/classes", "library.jar"];

fn project() -> Project {
    let project = Project::new(BINARY);
    for (file, source, classes) in [
        ("lib/Library", LIBRARY, "library"),
        ("main/Shop", MAIN, CLASS_PATH[1]),
        ("test/ShopTest", TESTS, CLASS_PATH[0]),
    ] {
        project.write(format!("{file}.java"), source);
        project.compile(
            file.split('/').next().unwrap(),
            classes,
            &["-g", "-cp", &class_path(&["library", CLASS_PATH[1]])],
        );
    }
    let pack = ["cf", "library.jar", "-C", "library", "."];
    Output::of(project.command(nullrtc_golden::java_tool("jar")).args(pack)).succeeded();
    project
}

fn run(project: &Project, options: &[&str], program: &[&str]) -> Output {
    let agent = project.agent_option(options);
    project.java(&[&[&*agent, "-Dnullrtc.log=log", "-cp", &class_path(&CLASS_PATH)], program].concat())
}

fn report_on(project: &Project, tests: &[&str], options: &[&str]) -> Output {
    _ = std::fs::remove_file(project.path("log"));
    run(project, &["--on-violation=report"], &[&["app.ShopTest"], tests].concat()).succeeded();
    project.nullrtc(&[&["report", "log", "--fail-on", "main"], options].concat())
}

#[test]
fn only_the_programs_own_bug_fails_a_build() {
    let project = project();
    let harmless = ["passesNull", "usesAStub", "usesTheLibrary", "triesAGuard", "passesAnElement"];
    let report = report_on(&project, &harmless, &[]).succeeded().stdout;
    assert!(report.contains("Owned by test: 4 findings") && report.contains("Owned by library: 1 finding"), "{report}");

    let report = report_on(&project, &[&harmless[..], &["meetsTheBug"]].concat(), &[]).exited_with(1).stdout;
    for part in ["blame app.Shop.ownBug(Shop.java:9)", "test  app.ShopTest.meetsTheBug", "echo  app.Shop.relabel"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn blame_passes_through_a_proxy() {
    let report = report_on(&project(), &["goesThroughAProxy"], &["--show", "test"]).succeeded().stdout;
    assert!(report.contains("blame app.ShopTest.goesThroughAProxy(ShopTest.java:11)"), "{report}");
}

#[test]
fn a_null_that_a_testing_library_tries_is_the_tests() {
    let project = project();
    let tester = "package com.google.common.testing; public class NullPointerTester {
        public static void tryNull(java.util.function.Consumer<String> method) { method.accept(null); } }";
    project.write("lib/NullPointerTester.java", tester);
    project.compile("lib", "library", &[]);
    Output::of(project.command(nullrtc_golden::java_tool("jar")).args(["cf", "library.jar", "-C", "library", "."]))
        .succeeded();
    let test = "package app; public class ShopTest { public static void main(String[] none) {
        com.google.common.testing.NullPointerTester.tryNull(new Shop()::rename); } }";
    project.write("test/ShopTest.java", test);
    project.compile("test", CLASS_PATH[0], &["-cp", &class_path(&CLASS_PATH[1..])]);
    assert!(report_on(&project, &[], &[]).succeeded().stdout.contains("Owned by test: 1 finding,"));
}

#[test]
fn two_stored_nulls_are_no_echoes_of_each_other() {
    let project = project();
    let source = "@org.jspecify.annotations.NullMarked class Two {
        static String a = null, b = null; public static void main(String[] all) {} }";
    project.write("main/Two.java", source);
    project.compile("main", CLASS_PATH[1], &["-cp", "library"]);
    run(&project, &["--on-violation=report"], &["Two"]).succeeded();
    let report = project.nullrtc(&["report", "log"]).exited_with(1).stdout;
    assert!(report.contains("Failed: 2 findings") && !report.contains("echo"), "{report}");
}

#[test]
fn a_clean_run_says_what_was_in_force() {
    let project = project();
    project.write(
        "main/Idle.java",
        "@org.jspecify.annotations.NullMarked class Idle { public static void main(String[] all) {} }",
    );
    project.compile("main", CLASS_PATH[1], &["-cp", "library"]);
    run(&project, &["--on-violation=report"], &["Idle"]).succeeded();
    let report = project.nullrtc(&["report", "log", "--require-checks"]).succeeded().stdout;
    assert_eq!(report, "1 of 1 check ran\nPassed: no findings\n");

    assert!(report_on(&project, &[], &["--require-checks"]).exited_with(2).stderr.contains("no check was in force"));
}

#[test]
fn a_librarys_null_is_thrown_only_where_it_reaches_the_program() {
    let project = project();
    let output = run(&project, &[], &["app.Shop"]).exited_with(1);
    let (warning, thrown) = output.stderr.split_once('\n').unwrap();
    assert_one_warning(warning, "library.jar breaks a contract");
    assert!(output.stdout == "went on\n" && thrown.contains("call to Library.lookUp got null"), "{output:?}");

    let output = run(&project, &["--own", "lib.**"], &["app.Shop"]).exited_with(1);
    assert!(output.stdout.is_empty() && output.stderr.contains("Library.lookUp returned null"), "{output:?}");
}

#[test]
fn only_the_listed_packages_of_libraries_get_checks() {
    let project = project();
    for (packages, is_checked) in [("other\r\nlib\r\n", true), ("other", false)] {
        project.write("used.txt", packages);
        let output = run(&project, &[], &["-Dnullrtc.libraries=used.txt", "app.Shop"]).exited_with(1);
        assert_eq!(output.stderr.contains("library.jar breaks a contract"), is_checked, "{output:?}");
    }
}
