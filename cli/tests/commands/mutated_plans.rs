//! However a plan is edited, the class is refused or verifies.
//!
//! There are too many edits to start a process for each, so this calls the two libraries that `apply` joins.

use std::collections::BTreeSet;

use nullrtc_classfile::ClassFile;
use nullrtc_ir::{
    Blame, ClassPlan, FlowKind, InjectionPoint, InstrumentationAction, LifecycleHook, MethodPlan, Name, Plan,
    TargetRef, ValueCheck,
};
use nullrtc_plan_dumps::read_plan;

use crate::shop::{Shop, beside_tests, original};

const CART: &str = "com/acme/Cart";
const PLAN: &str = "plan classes/com/acme/Cart.class --lifecycle --defaults strict --no-elide --checker nullness,sign";
/// Past the end of the longest method.
const OFFSETS: std::ops::Range<u16> = 0..48;

#[test]
fn any_action_at_any_point() {
    let shop = Shop::new();
    let plan = read_plan("plan", shop.run(PLAN).stdout.into()).unwrap().plan;
    let (class, actions) = (&plan.classes[CART], every_action(&plan));
    let edits = class.methods.iter().flat_map(|MethodPlan { name, descriptor, .. }| {
        actions.iter().map(|action| {
            let (name, descriptor, actions) = (name.clone(), descriptor.clone(), vec![action.clone()]);
            let methods = vec![MethodPlan { name, descriptor, actions, ..MethodPlan::default() }];
            ClassPlan { methods, construction: class.construction.clone(), ..ClassPlan::default() }
        })
    });
    let file = ClassFile::parse(original("com/acme/Cart.class")).unwrap();
    assert_all_verify(&shop, edits.filter_map(|edit| applied(&file, &edit, &plan)).collect());
}

#[test]
fn any_word_in_place_of_another() {
    let shop = Shop::new();
    let text = shop.run(&format!("{PLAN} --on-violation report")).stdout;
    let words = Vec::from_iter(text.split_inclusive(['(', ')', ',', ':', '"', ' ']));
    let odd_names =
        ["\"", "[I\"", "a//b\"", "a;\"", "<clinit>\"", "()V\"", "(V)V\"", "(L;)V\"", "toString\"", "wait\""];
    let long_name = "é".repeat(40_000) + "\"";
    let choices = BTreeSet::from_iter(words.iter().copied().chain(odd_names).chain([&*long_name]));
    // A word of the same sort mostly still parses.
    let sort = |word: &str| match word.chars().last() {
        Some('"') => None,
        last => Some((word.starts_with(char::is_numeric), last)),
    };

    let file = ClassFile::parse(original("com/acme/Cart.class")).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut edit = || {
        let mut words = words.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.choice(Vec::from_iter((0..words.len()).filter(|&at| words[at].len() > 1)))?;
            words[at] = random.choice(Vec::from_iter(choices.iter().filter(|it| sort(it) == sort(words[at]))))?;
        }
        let plan = read_plan("plan", words.concat().into()).ok()?.plan;
        applied(&file, plan.classes.get(CART)?, &plan)
    };
    assert_all_verify(&shop, (0..1500).filter_map(|_| edit()).collect());
}

fn every_action(plan: &Plan) -> Vec<InstrumentationAction> {
    let members = ["com/acme/Cart.owner", "com/acme/Cart.items", "com/acme/Cart.total"].map(Name::from);
    let callees = ["com/acme/Cart.rename", "com/acme/Cart.<init>", "java/lang/StringBuilder.<init>"].map(Name::from);
    let targets = [TargetRef::Return, TargetRef::Receiver, TargetRef::ArrayComponent]
        .into_iter()
        .chain((0..4).map(TargetRef::Parameter))
        .chain((0..6).map(|slot| TargetRef::Local { slot, offset: 0 }))
        .chain(members.map(TargetRef::Field))
        .chain(callees.map(TargetRef::ResultOf));
    let points = OFFSETS.flat_map(|offset| [InjectionPoint::Before(offset), InjectionPoint::After(offset)]);
    let points = points.chain([InjectionPoint::Entry, InjectionPoint::Exit]);

    let mut actions = Vec::new();
    for (target, at) in targets.flat_map(|target| points.clone().map(move |at| (target.clone(), at))) {
        actions.extend(plan.recipes.keys().cloned().map(|require| {
            let (kind, target, message) = (FlowKind::FieldRead, target.clone(), "edited".into());
            let check = ValueCheck {
                kind,
                target,
                require,
                at,
                line: None,
                blame: Blame::Caller,
                message,
                promise: None,
                variable: None,
                path: None,
            };
            InstrumentationAction::Check(check)
        }));
    }
    for (depth, flag) in [(0, false), (0, true), (u8::MAX, true)] {
        let commits = OFFSETS.map(|offset| LifecycleHook::Commit { offset, depth, verify: flag });
        actions.extend(commits.chain([LifecycleHook::Enter { depth, exempt: flag }]).map(InstrumentationAction::Hook));
    }
    actions
}

fn applied(file: &ClassFile, class: &ClassPlan, plan: &Plan) -> Option<Vec<u8>> {
    nullrtc_backend_bytecode::instrument(file, class, &plan.recipes, plan.options).ok()?
}

#[track_caller]
fn assert_all_verify(shop: &Shop, classes: BTreeSet<Vec<u8>>) {
    assert!(classes.len() > 30, "only {} edits were accepted", classes.len());
    classes.iter().enumerate().for_each(|(index, class)| shop.write(format!("edits/{index}"), class));
    let verifier = beside_tests("VerifyEach.java");
    let output = shop.java(&["-cp", "classes", verifier.to_str().unwrap(), "edits"]).succeeded();
    assert_eq!(output.stdout, format!("{} verified\n", classes.len()));
}
