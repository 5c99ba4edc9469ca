//! The resolution environment: which declaration a name leads to, and what stands above and around a class.

use nullrtc_ir::{Access, Digest};
use nullrtc_passes::{Detail, Mode, Pipeline};

use crate::builder::*;
use crate::events::Op::{Call, Read, Return};
use crate::events::{NULL, Op, lower};
use crate::world::{NO_CHECKS, World, world};

/// `a/User` does `op` among `classes`.
fn using(op: Op, classes: impl IntoIterator<Item = Class>) -> World {
    world([marked("a/User").with(method("run", RUN).does(&[op]))].into_iter().chain(classes))
}

fn giver(name: &str) -> Class {
    marked(name).with(method("give", GIVE))
}

fn taker(name: &str) -> Class {
    class(name).with(method("take", TAKE))
}

fn map() -> Method {
    method("map", MAP).does(&[NULL, Return])
}

fn global(classes: impl IntoIterator<Item = Class>) -> World {
    world(classes).set(|it| it.mode = Mode::Global)
}

const CALL: Op = Call("b/Low", "give", GIVE);
const BOTH: [&str; 2] = ["map override-parameter", "map override-return"];

#[test]
fn a_method_is_found_in_the_nearest_superclass_before_any_interface() {
    let low = class("b/Low").extends("b/Middle").implements("b/Face");
    let above = [class("b/Middle").extends("b/High"), giver("b/High").extends("b/Top"), giver("b/Top")];
    let world = using(CALL, above.into_iter().chain([low, giver("b/Face").interface()]));
    world.assert_explains("a/User", "declared in b.High.give");
}

#[test]
fn of_two_interfaces_the_more_specific_one_counts() {
    let low = class("b/Low").implements("b/Wide").implements("b/Narrow");
    let world = using(CALL, [low, giver("b/Wide").interface(), giver("b/Narrow").interface().implements("b/Wide")]);
    world.assert_explains("a/User", "declared in b.Narrow.give");
}

#[test]
fn a_superclass_that_cannot_be_read_may_hide_the_interface_s_method() {
    for (superclass, why) in [("b/Gone", "b.Gone is not on the class path"), ("java/util/Date", "a platform class")] {
        let world = using(CALL, [class("b/Low").extends(superclass).implements("b/Face"), giver("b/Face").interface()]);
        assert_eq!(world.checks("a/User"), NO_CHECKS);
        world.assert_explains("a/User", why);
    }
}

#[test]
fn an_overload_is_another_method() {
    using(Call("b/Low", "give", MAP), [giver("b/Low")]).assert_explains("a/User", "no such member");
}

#[test]
fn a_field_is_found_in_an_interface_before_the_superclass() {
    let holder = |name| marked(name).field("name", Access::STATIC);
    let low = class("b/Low").extends("b/High").implements("b/Face");
    let world = using(Read("b/Low", "name"), [low, holder("b/High"), holder("b/Face").interface()]);
    world.assert_explains("a/User", "declared in b.Face.name");
}

#[test]
fn an_override_is_traced_through_unchecked_classes() {
    let middle = class("a/Middle").extends("a/Gap").with(map());
    let low = class("a/Low").extends("a/Middle").with(map());
    let world = global([low, middle, class("a/Gap").extends("a/High"), marked("a/High").with(map())]);
    assert_eq!(world.checks("a/Low"), BOTH);
    assert_eq!(world.set(|it| it.mode = Mode::Standard).checks("a/Low"), NO_CHECKS);
}

#[test]
fn an_override_is_traced_through_a_compiler_s_bridge() {
    let erased = "(Ljava/lang/Object;)Ljava/lang/Object;";
    let bridge = method("map", erased).bridge_to(MAP);
    let face = marked("a/Face").interface().with(method("map", erased).without_body());
    assert_eq!(global([class("a/Low").implements("a/Face").with(map()).with(bridge), face]).checks("a/Low"), BOTH);
}

#[test]
fn a_private_static_or_foreign_package_private_method_is_not_overridden() {
    let checks_below = |high: &str, access| {
        global([class("a/Low").extends(high).with(map()), marked(high).with(map().access(access))]).checks("a/Low")
    };
    assert_eq!(checks_below("a/High", 0), BOTH);
    assert_eq!(checks_below("b/High", Access::PROTECTED), BOTH);
    for (high, access) in [("b/High", 0), ("a/High", Access::PRIVATE), ("a/High", Access::STATIC)] {
        assert_eq!(checks_below(high, access), NO_CHECKS);
    }
}

#[test]
fn every_overridden_method_must_bind_a_parameter_and_one_is_enough_for_the_return() {
    let lax = marked("a/Lax").interface().with(map().taking(NULLABLE, 0).annotated(NULLABLE));
    for [first, second] in [["a/Lax", "a/Firm"], ["a/Firm", "a/Lax"]] {
        let low = class("a/Low").implements(first).implements(second).with(map());
        let world = global([low, lax.clone(), marked("a/Firm").interface().with(map())]);
        assert_eq!(world.checks("a/Low"), ["map override-return"]);
    }
}

#[test]
fn the_innermost_marker_decides() {
    let is_checked = |classes: &[Class]| !world(classes.to_vec()).checks("a/b/A").is_empty();
    let (plain, module) = (taker("a/b/A"), marked("module-info"));
    assert!(is_checked(&[plain.clone(), module.clone()]));
    assert!(!is_checked(&[plain.clone(), module, class("a/b/package-info").annotated(UNMARKED)]));
    assert!(is_checked(&[plain.clone(), marked("a/b/package-info")]));
    assert!(!is_checked(&[plain.clone(), marked("a/package-info")]));
    assert!(!is_checked(&[plain.clone().annotated(UNMARKED), marked("a/b/package-info")]));
    assert!(is_checked(&[plain.clone().annotated(UNMARKED).annotated(MARKED), marked("a/b/package-info")]));
    assert!(!is_checked(&[plain.extends("a/b/High"), marked("a/b/High")]));
}

#[test]
fn a_local_class_lies_in_the_scope_of_its_own_overload() {
    let outer = marked("a/A").with(method("make", RUN)).with(method("make", GIVE).annotated(UNMARKED));
    let locals = [taker("a/A$1").local_in("a/A", "make", RUN), taker("a/A$2").local_in("a/A", "make", GIVE)];
    let world = world(locals.into_iter().chain([outer, taker("a/A$2$Deep").member_of("a/A$2")]));
    assert_eq!(["a/A$1", "a/A$2", "a/A$2$Deep"].map(|name| world.checks(name).len()), [1, 0, 0]);
}

#[test]
fn a_missing_enclosing_class_leaves_only_a_class_s_own_marker() {
    let nested = |name| taker(name).member_of("a/Gone");
    let world = world([marked("a/package-info"), nested("a/Gone$A"), nested("a/Gone$B").annotated(MARKED)]);
    assert_eq!(["a/Gone$A", "a/Gone$B"].map(|name| world.checks(name).len()), [0, 1]);
    world.assert_explains("a/Gone$A", "a.Gone is not on the class path");
}

#[test]
fn circles_come_to_an_end() {
    let world = using(CALL, [class("b/Low").extends("b/High"), giver("b/High").extends("b/Low")]);
    world.assert_explains("a/User", "have no end");
    let world = global([marked("a/package-info"), taker("a/A").member_of("a/B"), class("a/B").member_of("a/A")]);
    assert_eq!(world.checks("a/A"), NO_CHECKS);
}

#[test]
fn a_platform_class_is_read_only_if_a_pattern_spells_out_its_prefix() {
    let checks_with = |pattern: &str| {
        let world = using(Call("javax/acme/Low", "give", GIVE), [giver("javax/acme/Low")]);
        let world = world.set(|it| it.checked = vec![pattern.parse().unwrap()]);
        (world.checks("a/User").len(), world.asked.lock().unwrap().iter().any(|name| name.starts_with("java")))
    };
    assert_eq!([checks_with("**"), checks_with("javax.acme.*")], [(0, false), (1, true)]);
}

#[test]
fn a_worker_asks_once_for_each_class_and_its_answers_do_not_depend_on_the_order() {
    let body = [CALL, Call("b/Gone", "give", GIVE)];
    let user = |name| marked(name).with(method("run", RUN).does(&body));
    let low = class("b/Low").extends("b/High").with(map());
    let world = global([user("a/One"), user("a/Two"), low, giver("b/High").with(map())]);
    let alone: Vec<_> = world.classes.iter().map(|class| world.plan(&class.decl.name)).collect();
    for order in [[0, 1, 2, 3], [3, 2, 1, 0]] {
        world.asked.lock().unwrap().clear();
        let planner = Pipeline::new(world.options.clone());
        let worker = planner.class_planner(&world);
        for (class, expected) in order.map(|index| (&world.classes[index], &alone[index])) {
            let flow = lower(class, &worker.demand(&class.decl, Detail::Checks));
            assert_eq!(worker.analyze(&class.decl, &flow).plan(Digest::default(), Detail::Proofs), *expected);
        }
        let mut asked = world.asked.lock().unwrap().clone();
        asked.sort();
        assert_eq!(asked, ["b/Gone", "b/High", "b/Low"]);
        assert_eq!(Vec::from_iter(worker.missing_classes()), ["b/Gone"]);
    }
}
