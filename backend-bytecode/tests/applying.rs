//! Written plans, applied with no frontend and no passes, and judged by a JVM.

use std::path::Path;
use std::sync::LazyLock;

use nullrtc_backend_bytecode::{ApplyError, instrument};
use nullrtc_classfile::ClassFile;
use nullrtc_golden::Project;
use nullrtc_ir::{ClassPlan, Digest, MethodPlan, PlanPlace, Recipes};

const RECIPES: &str = r#"{
    "NON_NULL": Call((class: "java/util/Objects", name: "requireNonNull",
        descriptor: "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;")),
    "NATURAL": Helper(test: AtLeast(0), exception: "java/lang/ArithmeticException", report_to: None),
}"#;

/// The methods of `Subject`, in the order in which its `main` prints a line for each.
const METHODS: [(&str, &str); 5] = [
    ("echo", "(JLjava/lang/String;)Ljava/lang/String;"),
    ("choose", "(ILjava/lang/String;)Ljava/lang/String;"),
    ("guarded", "(Ljava/lang/String;)Ljava/lang/String;"),
    ("store", "(Ljava/lang/Object;)LSubject;"),
    ("count", "(J)J"),
];

static SUBJECT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let project = Project::new("");
    project.copy_in(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/subject"), "src");
    project.compile("src", "classes", &["-g"]);
    project.read("classes/Subject.class")
});

fn check(kind: &str, target: &str, at: &str, recipe: &str) -> String {
    format!(
        r#"Check((kind: {kind}, target: {target}, require: "{recipe}", at: {at}, blame: Caller, message: "broken"))"#
    )
}

fn apply(method: &str, actions: &[String]) -> Result<Option<Vec<u8>>, ApplyError> {
    let (name, descriptor) = *METHODS.iter().find(|(name, _)| *name == method).unwrap();
    let actions = actions.iter().map(|action| ron::from_str(action).unwrap()).collect();
    let method = MethodPlan { name: name.into(), descriptor: descriptor.into(), actions, ..Default::default() };
    let recipes: Recipes = ron::from_str(RECIPES).unwrap();
    let plan = ClassPlan { methods: vec![method], ..Default::default() };
    instrument(&ClassFile::parse(&SUBJECT).unwrap(), &plan, &recipes, Digest::default())
}

/// What `main` prints for `method`.
fn outcome(method: &str, actions: &[String]) -> String {
    let project = Project::new("");
    project.write("Subject.class", apply(method, actions).unwrap().unwrap());
    let printed = project.java(&["-XX:TieredStopAtLevel=1", "-cp", ".", "Subject"]).succeeded().stdout;
    let line = METHODS.iter().position(|(name, _)| *name == method).unwrap();
    printed.lines().nth(line).unwrap().into()
}

#[test]
fn a_plan_without_actions_changes_nothing() {
    assert_eq!(apply("echo", &[]).unwrap(), None);
}

#[test]
fn a_parameter_is_found_behind_one_of_two_slots() {
    let actions = [check("MethodParameter", "Parameter(1)", "Entry", "NON_NULL")];
    assert_eq!(outcome("echo", &actions), "java.lang.NullPointerException: broken in line 8");
}

#[test]
fn a_check_has_the_line_of_its_instruction() {
    let actions = [check("FieldWrite", r#"Field("Subject.field")"#, "Before(2)", "NON_NULL")];
    assert_eq!(outcome("store", &actions), "java.lang.NullPointerException: broken in line 29");
}

#[test]
fn a_switch_is_padded_anew_at_each_alignment() {
    for count in 1..=4 {
        let actions = vec![check("MethodParameter", "Parameter(1)", "Entry", "NON_NULL"); count];
        assert_eq!(outcome("choose", &actions), "zerotwomany");
    }
}

#[test]
fn a_check_lies_in_the_handlers_of_its_instruction() {
    let actions = [check("BoundaryCallReturn", r#"ResultOf("Subject.echo")"#, "After(13)", "NON_NULL")];
    assert_eq!(outcome("guarded", &actions), "handled broken");
}

#[test]
fn a_helper_tests_all_the_bits_of_a_long() {
    let actions = [check("MethodReturn", "Return", "Before(1)", "NATURAL")];
    assert_eq!(outcome("count", &actions), "java.lang.ArithmeticException: broken in line 34");
}

#[test]
fn an_action_that_does_not_fit_is_refused_with_its_place() {
    let fitting = check("MethodReturn", "Return", "Before(1)", "NON_NULL");
    for misfit in [
        check("MethodParameter", "Parameter(2)", "Entry", "NON_NULL"),
        check("MethodParameter", "Parameter(0)", "Entry", "NON_NULL"),
        check("MethodReturn", "Return", "Before(0)", "NON_NULL"),
        check("MethodReturn", "Return", "Before(500)", "NON_NULL"),
        check("MethodReturn", "Return", "Before(1)", "UNKNOWN"),
    ] {
        let refusal = apply("echo", &[fitting.clone(), misfit.clone()]).unwrap_err();
        let is_placed =
            matches!(refusal, ApplyError::Misfit { place: PlanPlace::Method { method: 0, action: Some(1) }, .. });
        assert!(is_placed, "{misfit}: {refusal:?}");
    }
}
