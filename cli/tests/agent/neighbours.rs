//! Other agents, and redefinition.

use nullrtc_golden::{class_path, library};

use crate::site::{BRIDGED, CHECKED, SPY, Site, assert_one_warning};

const POSITIVE: &str = "package org.checkerframework.checker.index.qual; public @interface Positive {}";

fn jacoco(site: &Site) -> &'static str {
    site.jar(&["xf", &format!("{}/org.jacoco.agent.jar", library("jacoco")), "jacocoagent.jar"]);
    "-javaagent:jacocoagent.jar=includes=shop.Greeter:shop.Heir,append=false,classdumpdir=covered"
}

#[test]
fn jacoco_sees_the_original_classes_in_either_order() {
    let site = Site::new();
    let (agent, jacoco) = (site.agent(&["--lifecycle"]), jacoco(&site));
    for agents in [[&agent, jacoco], [jacoco, &agent]] {
        assert_eq!(site.lines(&agents, &["app"], &["driver.Greet", "shop.Greeter", "shop.Heir"]), [CHECKED, BRIDGED]);
        // It dumps each version of a class that it sees, and can report only on the one that is on disk.
        let covered = Vec::from_iter(site.files("covered").iter().map(|it| site.read(site.path("covered").join(it))));
        assert!(covered == [site.read("app/shop/Greeter.class"), site.read("app/shop/Heir.class")]);
        assert!(String::from_utf8_lossy(&site.read("jacoco.exec")).contains("shop/Heir"));
    }
}

#[test]
fn a_redefined_class_keeps_its_checks_and_added_members() {
    let site = Site::new();
    let agent = site.agent(&["--lifecycle", "--exception", "java.lang.Error"]);
    let program = ["driver.Spy$Redefine", "shop.Heir", "app/shop/Heir.class"];
    for agents in [[&agent, SPY], [SPY, &agent]] {
        assert_eq!(site.lines(&agents, &["app"], &program), [BRIDGED; 3]);
    }
    // JaCoCo does not add its own members again, so with it a class can only be retransformed.
    assert_eq!(site.lines(&[&agent, jacoco(&site), SPY], &["app"], &program[..2]), [BRIDGED; 2]);
}

#[test]
fn a_redefinition_whose_checks_need_a_new_member_goes_through_without_them() {
    let site = Site::new();
    // The check of a sign lives in an added method, and the first version needs none.
    for (folder, statement) in [("first", ""), ("second", "count++;")] {
        let source = format!(
            "package shop; public class Counter {{
               @org.checkerframework.checker.index.qual.Positive int count;
               public String greet(String name) {{ {statement} return \"{folder}\"; }}
             }}"
        );
        site.write("src/counter/shop/Counter.java", source);
        site.write("src/counter/Positive.java", POSITIVE);
        site.compile("src/counter", folder, &["--release", "11"]);
    }
    let program = ["driver.Spy$Redefine", "shop.Counter", "second/shop/Counter.class"];
    let output = site.run(&[&site.agent(&["--checker", "nullness,sign"]), SPY], &["first", "app"], &program);
    assert_eq!(Vec::from_iter(output.stdout.lines()), [CHECKED, CHECKED, "second"]);
    assert_one_warning(&output.stderr, "shop.Counter gets no checks");
}

#[test]
fn mockito_mocks_inline_while_real_objects_stay_checked() {
    let site = Site::new();
    let entries = ["app", "mocking", &format!("{}/*", library("mockito"))];
    site.compile("src/mocking", "mocking", &["-cp", &class_path(&[&entries[..], &["driver"]].concat())]);

    let agent = site.agent(&["--lifecycle"]);
    let mockito = format!("-javaagent:{}/mockito-core.jar", library("mockito"));
    for agents in [[&*agent, &mockito], [&mockito, &agent]] {
        let output = site.run(&agents, &entries, &["mocking.Mocks"]);
        assert_eq!(Vec::from_iter(output.stdout.lines()), ["mocked", "null", CHECKED, BRIDGED]);
        let mut warnings = output.stderr.lines().filter(|line| line.contains("nullrtc"));
        assert!(warnings.all(|line| line.contains("byte-buddy")), "{}", output.stderr);
    }
}
