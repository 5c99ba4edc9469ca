//! The list of checkers: the one place outside their own modules that names them.

mod jsr305;
mod nullness;
#[cfg(test)]
mod plural;
mod sign;

use crate::checker::{CheckerSemantics, RuntimeChecker};
use crate::options::{AnnotationNames, Defaults, Mode, OnViolation, PlanningOptions, When};

type Constructor = fn(&PlanningOptions) -> Box<dyn CheckerSemantics>;

/// The first is the default.
const CHECKERS: [(&str, Constructor); 2] = [
    ("nullness", |options| Box::new(nullness::Nullness::new(&options.annotations))),
    ("sign", |_| Box::new(sign::Sign)),
];

pub const CHECKER_NAMES: [&str; CHECKERS.len()] = {
    let mut names = [""; CHECKERS.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = CHECKERS[index].0;
        index += 1;
    }
    names
};

impl Default for PlanningOptions {
    fn default() -> Self {
        Self {
            checkers: vec![CHECKER_NAMES[0].into()],
            checked: Vec::new(),
            excluded: Vec::new(),
            own: Vec::new(),
            generated_sources: Default::default(),
            mode: Mode::Standard,
            defaults: Defaults::DECLARED,
            disabled: Vec::new(),
            public_only: false,
            suppressions: Vec::new(),
            annotations: AnnotationNames::default(),
            lifecycle: false,
            elide: true,
            scan: false,
            contracts: Default::default(),
            on_violation: OnViolation::Throw,
            when: When::Always,
            learn: false,
            trails: None,
            is_for_agent: false,
            exception: None,
        }
    }
}

/// Those that the options select, in the order of the list.
pub(crate) fn selected(options: &PlanningOptions) -> Vec<RuntimeChecker> {
    let chosen = CHECKERS.iter().filter(|(name, _)| options.checkers.iter().any(|chosen| chosen == name));
    chosen.map(|(name, make)| RuntimeChecker { name, semantics: make(options) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manuals_example_is_a_checker() {
        assert!(include_str!("../../docs/adding-a-checker.md").contains(include_str!("checkers/plural.rs")));
        let make: Constructor = |_| Box::new(plural::Plural);
        let options = PlanningOptions::default();
        assert_eq!(make(&options).properties(&options)[0].offender, "less than two");
    }
}
