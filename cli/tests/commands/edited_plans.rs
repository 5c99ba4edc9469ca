//! Plans that were edited by hand, or whose classes have changed.

use crate::shop::{GREETER, Shop, assert_has, original};

fn planned(options: &str) -> Shop {
    let shop = Shop::new();
    shop.run(&format!("plan classes -o plan.ron {options}"));
    shop
}

fn delete_lines(shop: &Shop, words: &[&str]) {
    let text = shop.read_text("plan.ron");
    let kept = text.split_inclusive('\n').filter(|line| !words.iter().all(|word| line.contains(word)));
    shop.write("plan.ron", String::from_iter(kept));
}

#[test]
fn deleting_a_line_removes_that_check_alone() {
    let shop = planned("");
    delete_lines(&shop, &["Check(", "Greeter.greet"]);
    let lost = "com.acme.Greeter.greet(String, String)\n  - method-parameter: parameter 0 is NON_NULL\n";
    let changes = shop.try_run("diff classes plan.ron").exited_with(1).stdout;
    assert_eq!(changes, format!("{lost}0 checks gained, 1 lost, in 1 member\n"));
    shop.run("apply plan.ron classes");
    assert!(!shop.stops_the_null(&["-cp", "classes", "Main"]));
}

#[test]
fn a_class_whose_actions_are_all_deleted_stays_the_same() {
    let shop = planned("");
    delete_lines(&shop, &["Check(", "Greeter."]);
    shop.run("apply plan.ron classes");
    assert!(shop.read(format!("classes/{GREETER}")) == original(GREETER));
}

#[test]
fn an_edited_message_is_thrown() {
    let shop = planned("");
    let text = shop.read_text("plan.ron");
    let message = text.split('"').find(|string| string.starts_with("nullrtc[") && string.contains("Greeter.greet"));
    shop.edit("plan.ron", message.unwrap(), r#"no \"name\"\u{0} given"#);
    shop.run("apply plan.ron classes");
    assert_has(&shop.java(&["-cp", "classes", "Main"]).stderr, &["NullPointerException: no \"name\"\0 given"]);
}

#[test]
fn what_does_not_fit_is_refused_at_its_line() {
    let shop = planned("--lifecycle");
    let plan = shop.read_text("plan.ron");
    let edits = [
        ("After(13)", "After(14)", "no instruction starts at offset 14"),
        ("After(13)", "After(60000)", "60000"),
        ("After(13)", "Before(13)", "not before the instruction at 13"),
        ("After(13)", "After(1)", "not after the instruction at 1"),
        ("After(13)", "Exit", "only a bridge has an Exit"),
        ("Parameter(2)", "Parameter(3)", "there is no parameter 3"),
        ("Parameter(2)", "Parameter(1)", "this value is a number"),
        ("Receiver, require: \"COMMITTED", "Receiver, require: \"SOLID", "no recipe called \"SOLID\""),
        ("Commit(offset: 13", "Commit(offset: 0", "a commit goes before a return"),
        ("name: \"swap\"", "name: \"swop\"", "declares no method swop"),
        ("name: \"rename\"", "name: \"<init>\"", "cannot be the name of a method"),
        ("name: \"requireNonNull\"", "name: \"a.b\"", "cannot be the name of a method"),
        ("After(13)", "After(-1)", "plan.ron"),
        ("After(13)", "Aftre(13)", "Aftre"),
        ("blame: Reader", "blaim: Reader", "blaim"),
        ("\"com/acme/Named\":", "\"Main\":", "listed twice"),
    ];
    for (old, new, cause) in edits {
        shop.write("plan.ron", &plan);
        shop.edit("plan.ron", old, new);
        let line = plan.lines().position(|line| line.contains(old)).unwrap() + 1;
        let error = shop.refuses("apply plan.ron classes", &[&format!("plan.ron:{line}:"), cause]).stderr;
        assert_has(&error, &[&format!("{line} | "), "here"]);
    }
}

#[test]
fn a_bridge_that_does_not_fit_the_superclass_is_refused() {
    for (old, new, words) in [
        ("name: \"rename\"", "name: \"seal\"", ["plan.ron:", "bridge seal(String)", "final", "org.lib.Base"]),
        ("name: \"rename\"", "name: \"none\"", ["plan.ron:", "bridge none(String)", "no superclass", "declares"]),
        ("visibility: Public", "visibility: Protected", ["plan.ron:", "bridge rename", "public", "org.lib.Base"]),
    ] {
        let shop = planned("");
        shop.edit("plan.ron", old, new);
        shop.refuses("apply plan.ron classes", &words);
    }
}

#[test]
fn a_changed_class_makes_the_plan_stale() {
    let shop = planned("");
    let mut changed = original(GREETER).to_vec();
    let greeting = changed.windows(5).position(|bytes| bytes == b"Hello").unwrap();
    changed[greeting] = b'J';
    shop.write(format!("classes/{GREETER}"), changed);
    shop.refuses("apply plan.ron classes", &["plan.ron is stale", GREETER]);
}

#[test]
fn classes_on_one_side_only_are_named() {
    let shop = planned("");
    let warnings = shop.run(&format!("apply plan.ron classes/{GREETER} -o out/")).stderr;
    assert_has(&warnings, &["warning: 1 class was planned and found in no input", "com/acme/Cart"]);

    shop.run(&format!("plan classes/{GREETER} -o one.ron"));
    assert_has(&shop.run("apply one.ron app.jar").stderr, &["warning: 5 classes were not in the plan one.ron", "Main"]);
    shop.refuses("apply one.ron classes/Main.class", &["no input holds a class of the plan one.ron"]);
}
