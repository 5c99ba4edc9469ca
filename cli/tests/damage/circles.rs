//! Declarations that lead round in a circle, or on and on. They leave doubt, so they get no check.

use crate::scene::{EVERYTHING, Scene, assert_has, sample, with_constant};
use crate::zip;

const BOUNDS: &str = "<A:TB;B:TC;C:Ljava/lang/Object;>Ljava/lang/Object;";

/// Each edit is a class, a constant of it, and what takes that constant's place.
fn tied(edits: &[(&str, &str, &str)]) -> Scene {
    let mut classes = sample("knots");
    for (class, old, new) in edits {
        let class = classes.get_mut(&format!("knots/{class}.class")).expect("a class of the sample");
        *class = with_constant(class, old, new);
    }
    let scene = Scene::with_classes(&classes);
    scene.run(&format!("instrument classes -o out {EVERYTHING}"));
    scene
}

fn is_checked(scene: &Scene, class: &str) -> bool {
    scene.run(&format!("plan classes/knots/{class}.class --dump ron")).stdout.contains("'value'")
}

#[test]
fn superclasses_in_a_circle() {
    for superclass in ["knots/Middle", "knots/Bottom"] {
        let scene = tied(&[("Middle", "knots/Top", superclass)]);
        assert_has(&scene.run("explain classes --member knots.Bottom#use").stdout, "have no end");
        scene.refuses("instrument classes --exception knots.Middle", "--exception knots.Middle");
    }
}

#[test]
fn interfaces_in_a_circle() {
    for supertype in ["knots/MiddleFace", "knots/Bottom"] {
        let scene = tied(&[("MiddleFace", "knots/TopFace", supertype)]);
        assert_has(&scene.run("explain classes --member knots.Bottom#use").stdout, "have no end");
    }
}

#[test]
fn classes_that_enclose_each_other() {
    assert!(is_checked(&tied(&[]), "Left$Inner"));
    for outer in ["knots/Left$Inner", "knots/Right$Inner"] {
        let scene = tied(&[("Left$Inner", "knots/Left", outer), ("Right$Inner", "knots/Right", "knots/Left$Inner")]);
        assert!(!is_checked(&scene, "Left$Inner"));
    }
}

#[test]
fn bounds_in_a_circle() {
    assert!(is_checked(&tied(&[]), "Bounds"));
    // Following every bound of the last would take 100^n steps.
    for bounds in [":TA;", ":TB;", &":TA;".repeat(100)] {
        let signature = format!("<A:TB;B{bounds}>Ljava/lang/Object;");
        assert!(!is_checked(&tied(&[("Bounds", BOUNDS, &signature)]), "Bounds"));
    }
}

#[test]
fn nicknames_in_a_circle() {
    assert!(!is_checked(&tied(&[]), "Nicknamed"));
}

#[test]
fn type_arguments_as_deep_as_a_constant_allows() {
    let signature = format!("<A:{}*{}>Ljava/lang/Object;", "La<".repeat(13_000), ">;".repeat(13_000));
    assert!(!is_checked(&tied(&[("Bounds", BOUNDS, &signature)]), "Bounds"));
}

#[test]
fn a_hierarchy_is_followed_for_20_000_classes() {
    let classes = sample("knots");
    let name = |depth| match depth {
        0 => "knots/Top".to_owned(),
        _ => format!("knots/Link{depth}"),
    };
    let link = |depth| {
        let class = with_constant(&classes["knots/Middle.class"], "knots/Top", &name(depth - 1));
        zip::stored(name(depth) + ".class", &with_constant(&class, "knots/Middle", &name(depth)))
    };
    let scene = Scene::with_classes(&classes);
    scene.write("chain.jar", zip::build(&Vec::from_iter((1..=20_000).map(link))));
    // `Bottom` and `Top` are the two ends.
    for (links, is_endless) in [(19_999, false), (20_000, true)] {
        let bottom = with_constant(&classes["knots/Bottom.class"], "knots/Middle", &name(links));
        scene.write("classes/knots/Bottom.class", bottom);
        let explanation = scene.run(&format!("explain classes -cp chain.jar --member knots.Bottom#use {EVERYTHING}"));
        assert_eq!(explanation.stdout.contains("have no end"), is_endless, "{}", explanation.stdout);
    }
}
