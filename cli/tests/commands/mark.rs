//! A second run over classes that are instrumented already.

use crate::shop::{GREETER, Shop, assert_has};

#[test]
fn the_same_options_in_any_order_leave_them_alone() {
    let shop = Shop::new();
    shop.run("plan classes app.jar -o plan.ron --checked org.**,com.** --lifecycle");
    shop.run("instrument classes app.jar --checked org.**,com.** --lifecycle");
    let once = shop.contents("");
    for again in ["instrument --lifecycle --checked com.** --checked org.** --jobs 1", "apply plan.ron"] {
        assert_has(&shop.run(&format!("{again} classes app.jar")).stderr, &["already instrumented", "0 checks"]);
        assert!(shop.contents("") == once);
    }
}

#[test]
fn other_options_ask_for_a_clean_build() {
    let shop = Shop::new();
    shop.run("plan classes -o plan.ron --lifecycle");
    shop.run(&format!("instrument classes/{GREETER}"));
    for line in ["instrument classes --lifecycle", "plan classes --lifecycle", "apply plan.ron classes"] {
        assert_has(&shop.refuses(line, &[GREETER, "other options"]).stderr, &["clean build"]);
    }
}

#[test]
fn a_half_done_folder_is_finished_to_the_same_bytes() {
    let shop = Shop::new();
    shop.run("instrument classes -o whole --lifecycle --mode global");
    shop.run("instrument classes/com/acme/Cart.class --lifecycle --mode global");
    shop.run("instrument classes --lifecycle --mode global");
    assert!(shop.contents("classes") == shop.contents("whole"));
}

#[test]
fn commands_that_plan_afresh_say_so() {
    let shop = Shop::new();
    shop.run("instrument app.jar");
    shop.refuses("diff classes app.jar", &["already instrumented", "does not tell which checks"]);
    for line in ["explain app.jar --member *Greeter", "plan app.jar --stage events"] {
        assert_has(&shop.run(line).stderr, &["warning: app.jar is already instrumented"]);
    }
}
