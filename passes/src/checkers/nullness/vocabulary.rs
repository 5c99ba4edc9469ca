//! What an annotation means: by the table of families, by the configuration, or by its own JSR-305 annotations.

use std::cell::RefCell;
use std::rc::Rc;

use nullrtc_ir::{Annotation, Name};
use rustc_hash::FxHashMap;

use super::families::{self, DefaultRule, Kinds, Meaning, Style};
use crate::checkers::jsr305::holds_always;
use crate::external::REVIEWED;
use crate::options::{AnnotationNames, TargetKind, TargetKinds};
use crate::resolution::{Environment, Unreadable};

/// A nickname may stand for another, but not round in a circle.
const LONGEST_NICKNAME_CHAIN: u8 = 3;

pub(super) struct Names {
    exact: FxHashMap<Name, Meaning>,
}

impl Names {
    pub(super) fn new(own: &AnnotationNames) -> Self {
        let mut exact: FxHashMap<_, _> =
            families::BY_NAME.iter().map(|&(name, meaning)| (name.into(), meaning)).collect();
        let configured = [
            (own.in_role("non-null"), families::DECLARED_NON_NULL),
            (own.in_role("marked"), families::MARKED),
            (own.in_role("nullable"), Meaning::Nullable),
            (own.in_role("unmarked"), families::UNMARKED),
        ];
        exact.extend(
            configured.into_iter().flat_map(|(names, meaning)| names.iter().map(move |name| (name.clone(), meaning))),
        );
        Self { exact }
    }
}

pub(super) struct Vocabulary<'s> {
    pub(super) env: Rc<Environment<'s>>,
    names: &'s Names,
    seen: RefCell<FxHashMap<Name, Meaning>>,
}

impl<'s> Vocabulary<'s> {
    pub(super) fn new(env: Rc<Environment<'s>>, names: &'s Names) -> Self {
        Self { env, names, seen: RefCell::default() }
    }

    pub(super) fn meaning(&self, annotation: &Annotation) -> Meaning {
        let known = self.seen.borrow().get(&annotation.name).copied();
        let of_name = known.unwrap_or_else(|| {
            let meaning = self.of_name(annotation, LONGEST_NICKNAME_CHAIN);
            self.seen.borrow_mut().insert(annotation.name.clone(), meaning);
            meaning
        });
        with_elements(of_name, annotation)
    }

    fn of_name(&self, annotation: &Annotation, chain_left: u8) -> Meaning {
        let simple = annotation.simple_name();
        if annotation.name == REVIEWED {
            return Meaning::Unrelated;
        }
        if let Some(&meaning) = self.names.exact.get(&annotation.name) {
            return meaning;
        }
        if nullrtc_ir::NULLABLE_NAMES.contains(&simple) {
            return Meaning::Nullable;
        }
        if let Some(&(_, meaning)) = families::BY_SIMPLE_NAME.iter().find(|(name, _)| *name == simple) {
            return meaning;
        }
        // A constraint that is repeated, once for each group, is stored in its `List`.
        let (package, constraint) = annotation.name.trim_end_matches("$List").rsplit_once('/').unwrap_or_default();
        if families::VALIDATION_NAMES.contains(&constraint)
            && families::VALIDATION_PACKAGES.iter().any(|end| package.ends_with(end))
        {
            return Meaning::Unvalidated;
        }
        match (self.env.class(&annotation.name), chain_left.checked_sub(1)) {
            (Ok(class), Some(chain_left)) => self.of_meta_annotations(&class.decl.annotations, chain_left),
            (Err(Unreadable::Missing(_)), _) if chain_left == LONGEST_NICKNAME_CHAIN && has_telling_name(simple) => {
                Meaning::Nullable
            }
            _ => Meaning::Unrelated,
        }
    }

    fn of_meta_annotations(&self, meta: &[Annotation], chain_left: u8) -> Meaning {
        let find = |name: &str| meta.iter().find(|annotation| annotation.name == name);
        let default = find(families::QUALIFIER_DEFAULT);
        let meanings: Vec<_> = meta.iter().map(|each| with_elements(self.of_name(each, chain_left), each)).collect();
        let is_nullable = meanings.contains(&Meaning::Nullable);
        if default.is_none() && find(families::NICKNAME).is_none() {
            // Any annotation can free by carrying another. To bind, it must say that it is a nickname.
            let freeing = [Meaning::Nullable, Meaning::Unvalidated].into_iter().find(|it| meanings.contains(it));
            return freeing.unwrap_or(Meaning::Unrelated);
        }
        if !is_nullable && !meanings.iter().any(|meaning| matches!(meaning, Meaning::NonNull(_))) {
            return Meaning::Unrelated;
        }
        match (default.map(|default| listed_kinds(default).unwrap_or(TargetKinds::NONE)), is_nullable) {
            (Some(kinds), true) => families::cancels(with_type_arguments(kinds), Style::Plain),
            (Some(kinds), false) => families::binds(kinds, Style::Qualifier),
            (None, true) => Meaning::Nullable,
            (None, false) => families::DECLARED_NON_NULL,
        }
    }
}

/// The kinds of target that the annotation's `value` names, if it has one.
pub(super) fn listed_kinds(annotation: &Annotation) -> Option<TargetKinds> {
    annotation.element("value").map(kinds_in)
}

fn kinds_in(listed: &[Name]) -> TargetKinds {
    let locations = families::LOCATIONS.iter().filter(|(name, _)| listed.iter().any(|constant| constant == name));
    locations.fold(TargetKinds::NONE, |all, (_, kinds)| all.union(*kinds))
}

fn with_elements(meaning: Meaning, annotation: &Annotation) -> Meaning {
    let names_nullness =
        |checker: &Name| checker.eq_ignore_ascii_case("nullness") || checker.ends_with("NullnessChecker");
    match meaning {
        Meaning::NonNull(_) if !holds_always(annotation) => Meaning::Nullable,
        // A shaded `@Nonnull` binds nothing, but can still free.
        Meaning::Unrelated if !holds_always(annotation) && annotation.simple_name() == "Nonnull" => Meaning::Nullable,
        Meaning::Default(rule)
            if rule.style == Style::PerChecker
                && !annotation.element("value").is_some_and(|all| all.iter().any(names_nullness)) =>
        {
            Meaning::Unrelated
        }
        Meaning::ByQualifier => by_qualifier(annotation),
        _ => meaning,
    }
}

fn has_telling_name(simple: &str) -> bool {
    families::TELLING_WORDS.iter().any(|word| simple.contains(word))
        && !families::NON_NULL_WORDS.iter().any(|word| simple.to_lowercase().contains(word))
}

/// A nullable default for every use of a type is one for type arguments too.
fn with_type_arguments(kinds: TargetKinds) -> TargetKinds {
    kinds.with(TargetKind::TypeArgument, kinds.has(TargetKind::Element))
}

/// Its constants are a qualifier's class and then its locations, or several such runs for a repeated one.
fn by_qualifier(annotation: &Annotation) -> Meaning {
    let constants =
        Vec::from_iter(["value", "locations"].into_iter().flat_map(|key| annotation.element(key)).flatten().cloned());
    let (mut binds, mut cancels) = (TargetKinds::NONE, TargetKinds::NONE);
    for run in constants.chunk_by(|_, next| !next.contains('/')) {
        let kinds = if run.len() == 1 { TargetKinds::DECLARATIONS } else { kinds_in(&run[1..]) };
        match run[0].as_str() {
            "org/checkerframework/checker/nullness/qual/NonNull" | "org/jspecify/annotations/NonNull" => {
                binds = binds.union(kinds)
            }
            other if other.ends_with("/Nullable") => cancels = cancels.union(with_type_arguments(kinds)),
            _ => {}
        }
    }
    let binds =
        TargetKind::ALL.into_iter().filter(|&kind| cancels.has(kind)).fold(binds, |rest, kind| rest.with(kind, false));
    match binds.union(cancels) {
        TargetKinds::NONE => Meaning::Unrelated,
        _ => Meaning::Default(DefaultRule { binds: Kinds::Fixed(binds), cancels, style: Style::Plain }),
    }
}
