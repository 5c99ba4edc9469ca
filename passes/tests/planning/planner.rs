//! From event to action: which events get a check, where it sits, and who is blamed.

use nullrtc_ir::InjectionPoint::{After, Before, Entry, Exit};
use nullrtc_ir::InstrumentationAction::{Check, Hook};
use nullrtc_ir::{
    Access, Blame, FlowKind, Id, Lambda, LifecycleHook, Local, MethodId, MethodKey, MethodRole, Recipe, TargetRef,
    Test, TypeUse, Value, ValueCheck,
};
use nullrtc_passes::{Defaults, Detail, Mode, OnViolation, Pipeline, PlanningOptions};

use crate::builder::*;
use crate::events::Op::{Call, Dereference, Discard, Element, Load, Read, Return, StoreIn, Write};
use crate::events::{NEW, NULL, Op, UNKNOWN};
use crate::world::{NO_CHECKS, World, world};

const TAKE_ARRAY: &str = "([Ljava/lang/String;)V";

fn library() -> Class {
    marked("lib/Lib").field("shared", Access::PUBLIC).with(method("give", GIVE))
}

fn running(owner: Class, body: &[Op]) -> World {
    world([owner.with(method("run", RUN).does(body)), library()])
}

fn value_checks(world: &World, class: &str) -> Vec<ValueCheck> {
    let plan = world.plan(class);
    plan.actions().filter_map(|action| if let Check(check) = action { Some(check.clone()) } else { None }).collect()
}

#[test]
fn each_event_becomes_an_action_with_its_place_blame_and_message() {
    let body = [
        Call("lib/Lib", "give", GIVE),
        Read("lib/Lib", "shared"),
        Load(0),
        Element,
        NULL,
        StoreIn(0),
        Write("lib/Lib", "shared"),
        Return,
    ];
    let all = method("all", "([Ljava/lang/String;)Ljava/lang/String;").does(&body);
    let checks = value_checks(&world([marked("a/A").with(all), library()]), "a/A");
    let shared = TargetRef::Field("lib/Lib.shared".into());
    assert_eq!(
        Vec::from_iter(checks.iter().map(|check| (check.at, check.target.clone(), check.blame))),
        [
            (Entry, TargetRef::Parameter(0), Blame::Caller),
            (After(0), TargetRef::ResultOf("lib/Lib.give".into()), Blame::CallSite),
            (After(1), shared.clone(), Blame::Reader),
            (After(3), TargetRef::ArrayComponent, Blame::Reader),
            (Before(5), TargetRef::ArrayComponent, Blame::Writer),
            (Before(6), shared, Blame::Writer),
            (Before(7), TargetRef::Return, Blame::Method),
        ]
    );
    assert_eq!(
        Vec::from_iter(checks.iter().map(|check| check.message.as_str())),
        [
            "nullrtc[method-parameter]: caller passed null for argument 1 of A.all",
            "nullrtc[boundary-call-return]: call to Lib.give got null",
            "nullrtc[field-read]: read of Lib.shared got null",
            "nullrtc[array-load]: A.all read null from argument 1",
            "nullrtc[array-store]: A.all stored null in argument 1",
            "nullrtc[field-write]: A.all wrote null to Lib.shared",
            "nullrtc[method-return]: A.all returned null",
        ]
    );
}

#[test]
fn an_annotation_wins_over_the_scope() {
    let free = method("free", TAKE).taking(NULLABLE, 0);
    let bound = method("bound", TAKE).taking(NON_NULL, 0);
    let both = method("both", TAKE).taking(NON_NULL, 0).taking(NULLABLE, 0);
    let fill =
        |class: Class| class.with(free.clone()).with(bound.clone()).with(both.clone()).with(method("bare", TAKE));
    let world = world([fill(marked("a/Checked")), fill(class("a/Unchecked"))]);
    assert_eq!(world.checks("a/Checked"), ["bound method-parameter", "bare method-parameter"]);
    assert_eq!(world.checks("a/Unchecked"), ["bound method-parameter"]);
}

#[test]
fn an_array_and_its_elements_have_separate_contracts() {
    let first = |name, depth| method(name, TAKE_ARRAY).taking(NULLABLE, depth).does(&[Load(0), Element]);
    let fresh = method("fresh", RUN).does(&[Op::Make(Value::NewArray), Element]);
    let world = world([marked("a/A").with(first("array", 0)).with(first("elements", 1)).with(fresh)]);
    assert_eq!(world.checks("a/A"), ["array array-load", "elements method-parameter"]);
}

#[test]
fn code_that_cannot_need_a_check_is_not_asked_for() {
    let world =
        world([class("a/A").with(method("bare", TAKE)), class("a/B").with(method("bound", TAKE).taking(NON_NULL, 0))]);
    let planner = Pipeline::new(PlanningOptions::default());
    let [bare, bound] =
        [0, 1].map(|class| planner.class_planner(&world).demand(&world.classes[class].decl, Detail::Checks));
    assert_eq!(bare.methods, []);
    assert_eq!((bound.methods, bound.integers, bound.receivers), (vec![MethodId::new(0)], false, false));
}

#[test]
fn a_tested_or_discarded_result_gets_no_check() {
    let give = Call("lib/Lib", "give", GIVE);
    let world = running(marked("a/A"), &[give, Op::Test, give, Discard, give]);
    assert_eq!(Vec::from_iter(value_checks(&world, "a/A").iter().map(|check| check.at)), [After(4)]);
}

#[test]
fn a_call_is_trusted_only_if_the_body_that_runs_checks_itself() {
    let checks_with = |access, excluded: &str| {
        let mut world = running(marked("a/A"), &[Call("a/B", "give", GIVE)]);
        world.classes.push(marked("a/B").with(method("give", GIVE).access(access)));
        world.set(|it| it.excluded = vec![excluded.parse().unwrap()]).checks("a/A").len()
    };
    assert_eq!([Access::FINAL, Access::STATIC].map(|access| checks_with(access, "a.C")), [0, 0]);
    assert_eq!([Access::PUBLIC, Access::FINAL | Access::NATIVE].map(|access| checks_with(access, "a.C")), [1, 1]);
    assert_eq!(checks_with(Access::FINAL, "a.B"), 1);
}

#[test]
fn a_read_is_trusted_only_if_every_writer_is_checked() {
    let reading = |access| running(marked("a/A").field("own", access), &[Read("a/A", "own")]);
    assert_eq!([Access::PRIVATE, Access::FINAL, 0].map(|access| reading(access).checks("a/A").len()), [0, 0, 1]);
    assert_eq!(reading(Access::PRIVATE).set(|it| it.defaults = Defaults::STRICT).checks("a/A"), ["run field-read"]);
}

#[test]
fn only_global_mode_guards_the_writes_of_unchecked_code() {
    let world = running(class("a/A"), &[Read("lib/Lib", "shared"), Write("lib/Lib", "shared")]);
    assert_eq!(world.checks("a/A"), NO_CHECKS);
    assert_eq!(world.set(|it| it.mode = Mode::Global).checks("a/A"), ["run field-write"]);
}

#[test]
fn only_strict_defaults_assume_anything_of_unchecked_code() {
    let mut world = running(marked("a/A"), &[Call("old/Old", "give", GIVE), Call("java/lang/Old", "give", GIVE)]);
    world.classes.extend(["old/Old", "java/lang/Old"].map(|name| class(name).with(method("give", GIVE))));
    assert_eq!(world.checks("a/A"), NO_CHECKS);
    assert_eq!(world.set(|it| it.defaults = Defaults::STRICT).checks("a/A"), ["run boundary-call-return"]);
}

#[test]
fn only_strict_defaults_bind_a_local_without_annotations() {
    let mut world = running(marked("a/A"), &[UNKNOWN, Return]);
    // Turns the return into a store.
    world.adjust = |flow| {
        let local = Local {
            name: Some("word"),
            descriptor: None,
            slot: 1,
            live: 2..9,
            parameter: None,
            ty: TypeUse::default(),
        };
        let (local, store) = (flow.locals.push(local), &mut flow.events.rows_mut()[0]);
        store.value = flow.values.push(Value::Stored { of: store.value, root: store.value, local });
        (store.kind, store.target) = (FlowKind::LocalStore, TargetRef::Local { slot: 1, offset: 2 });
        flow.methods[0].values.end = flow.values.next_id();
    };
    assert_eq!(world.checks("a/A"), NO_CHECKS);
    let checks = value_checks(&world.set(|it| it.defaults = Defaults::STRICT), "a/A");
    assert_eq!(checks[0].message, "nullrtc[local-store]: A.run stored null in 'word'");
}

#[test]
fn each_gate_keeps_out_its_own_checks() {
    let map = |name| method(name, MAP).does(&[Call("lib/Lib", "give", GIVE), NULL, Return]);
    let count_with = |change: fn(&mut PlanningOptions)| {
        let class = marked("a/A").with(map("open")).with(map("hidden").access(Access::PRIVATE));
        world([class, library()]).set(change).checks("a/A").len()
    };
    assert_eq!(count_with(|_| {}), 6);
    assert_eq!(count_with(|it| it.disabled = vec![FlowKind::MethodReturn]), 4);
    assert_eq!(count_with(|it| it.public_only = true), 2);
    assert_eq!(count_with(|it| it.excluded = vec!["a.*".parse().unwrap()]), 0);
    assert_eq!(count_with(|it| it.suppressions = vec!["a.A#open".parse().unwrap()]), 3);
    assert_eq!(count_with(|it| it.suppressions = vec!["a.A#open:method-return".parse().unwrap()]), 5);
    assert_eq!(count_with(|it| it.suppressions = vec!["lib.Lib#give".parse().unwrap()]), 4);
}

#[test]
fn a_lambda_takes_the_contract_of_its_interface_but_not_for_its_captures() {
    let implements = Some(("lib/Sink".into(), MethodKey { name: "take".into(), descriptor: TAKE.into() }));
    let role = MethodRole::Lambda(Box::new(Lambda { hosts: vec![MethodId::new(0)], implements, captures: 1 }));
    let mut body = method("lambda$0", "(Ljava/lang/Object;Ljava/lang/String;)V").access(Access::SYNTHETIC).role(role);
    body.decl.parameters[0].written = false;
    let sink = marked("lib/Sink").interface().with(method("take", TAKE).without_body());
    let checks = value_checks(&world([marked("a/A").with(method("host", RUN)).with(body), sink]), "a/A");
    assert_eq!(
        Vec::from_iter(checks.iter().map(|check| (check.target.clone(), check.message.as_str()))),
        [(
            TargetRef::Parameter(1),
            "nullrtc[override-parameter]: caller passed null for argument 1 of a lambda in A.host"
        )]
    );
}

#[test]
fn an_inherited_unchecked_method_gets_a_bridge_unless_it_cannot_be_overridden_unseen() {
    let inheriting = |inherited: Method| {
        let mapper = marked("a/Mapper").interface().with(method("map", MAP).without_body());
        world([marked("a/A").extends("old/Old").implements("a/Mapper"), mapper, class("old/Old").with(inherited)])
    };
    let checks = value_checks(&inheriting(method("map", MAP)), "a/A");
    assert_eq!(
        Vec::from_iter(checks.iter().map(|check| (check.kind, check.at, check.blame))),
        [(FlowKind::BridgeParameter, Entry, Blame::Caller), (FlowKind::BridgeReturn, Exit, Blame::InheritedMethod)]
    );
    let map = || method("map", MAP);
    for refused in [map().access(Access::PUBLIC | Access::FINAL), map().without_body(), map().annotated("web/Get")] {
        assert_eq!(inheriting(refused).checks("a/A"), NO_CHECKS);
    }
}

#[test]
fn a_proof_takes_the_place_of_a_check() {
    let checks_with = |change: fn(&mut PlanningOptions)| {
        let class = marked("a/A")
            .with(method("made", GIVE).does(&[NEW, Return]))
            .with(method("used", GIVE).does(&[UNKNOWN, Dereference, Return]))
            .with(method("same", MAP).does(&[Load(0), Return]));
        world([class]).set(change).checks("a/A")
    };
    assert_eq!(checks_with(|_| {}), ["same method-parameter"]);
    // A check that only reports proves nothing.
    let reporting = checks_with(|it| it.on_violation = OnViolation::Report);
    assert_eq!(reporting, ["same method-parameter", "same method-return"]);
    assert_eq!(checks_with(|it| it.disabled = vec![FlowKind::MethodParameter]), ["same method-return"]);
    assert_eq!(checks_with(|it| it.elide = false).len(), 4);
}

#[test]
fn parameter_checks_are_the_last_to_be_dropped() {
    let map = method("map", MAP).does(&[Call("lib/Lib", "give", GIVE), NULL, Return]);
    let mut world = world([marked("a/A").with(map), library()]);
    world.adjust = |flow| flow.methods[0].byte_room = 10;
    assert_eq!(world.checks("a/A"), ["map method-parameter"]);
    assert_eq!(world.analyze("a/A", Detail::Checks, |analysis| analysis.shortfalls())[0].method, "map");
    world.adjust = |flow| flow.constant_room = 0;
    assert_eq!(world.checks("a/A"), NO_CHECKS);
    world.assert_explains("a/A", "the constant pool is full");
}

#[test]
fn lifecycle_tracks_only_a_class_with_fields_to_set() {
    let fill = |class: Class| {
        let hidden = method("hidden", RUN).access(Access::PRIVATE);
        class.with(method("<init>", RUN)).with(method("open", RUN)).with(hidden)
    };
    let classes = [fill(marked("a/A").field("name", 0)), fill(marked("a/Empty").field("shared", Access::STATIC))];
    let world = world(classes).set(|it| it.lifecycle = true);
    let plan = world.plan("a/A");
    assert_eq!(
        plan.methods[0].actions,
        [
            Hook(LifecycleHook::Enter { depth: 0, exempt: false }),
            Hook(LifecycleHook::Commit { offset: 0, depth: 0, verify: true })
        ]
    );
    assert_eq!(plan.construction.unwrap().fields[0].name, "name");
    assert_eq!(world.checks("a/A"), ["open boundary-receiver-use"]);
    assert!(world.plan("a/Empty").changes_nothing());
}

#[test]
fn a_second_checker_brings_its_own_property_and_recipe() {
    let resize = method("resize", "(I)V").taking("org/checkerframework/checker/index/qual/Positive", 0);
    let world = world([marked("a/A").with(resize)]);
    assert_eq!(world.checks("a/A"), NO_CHECKS);
    let world = world.set(|it| it.checkers.push("sign".into()));
    let recipe = &Pipeline::new(world.options.clone()).recipes()[&value_checks(&world, "a/A")[0].require];
    let exception = "java/lang/IllegalArgumentException".into();
    assert_eq!(*recipe, Recipe::Helper { test: Test::AtLeast(1), exception, report_to: None });
}
