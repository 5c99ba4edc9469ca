//! Everything beside declarations that a plan depends on.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use nullrtc_ir::{Code, Digest, FlowKind, Name};
use serde::{Deserialize, Serialize};

use crate::external::ExternalContracts;
use crate::pattern::{ClassPattern, MemberPattern};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlanningOptions {
    /// Those of [`CHECKER_NAMES`](crate::CHECKER_NAMES) that run.
    pub checkers: Vec<String>,
    pub checked: Vec<ClassPattern>,
    pub excluded: Vec<ClassPattern>,
    /// The classes whose findings are the program's own, beside the checked ones.
    pub own: Vec<ClassPattern>,
    /// As `com/acme/Foo.java`. Like the class path, they are no part of the digest.
    pub generated_sources: BTreeSet<String>,
    /// Whoever supplies declarations [applies](ExternalContracts::apply) them.
    #[serde(skip)]
    pub contracts: Arc<ExternalContracts>,
    pub mode: Mode,
    pub defaults: Defaults,
    pub disabled: Vec<FlowKind>,
    pub public_only: bool,
    pub suppressions: Vec<MemberPattern>,
    pub annotations: AnnotationNames,
    pub lifecycle: bool,
    pub scan: bool,
    pub elide: bool,
    pub on_violation: OnViolation,
    pub when: When,
    /// Whether every null is of interest, even one that the code expects. [`Self::for_learning`] sets it.
    pub learn: bool,
    /// Whose code the classes are, if nulls are followed through them. Only main code gets checks.
    pub trails: Option<Code>,
    /// Whether the checks call the agent's own entry points, which no other version of the library can hide. It is no
    /// part of the digest.
    pub is_for_agent: bool,
    /// The class to throw in place of the usual one, as `com/acme/Broken`.
    pub exception: Option<Name>,
}

impl PlanningOptions {
    /// The options that watch all that could be declared nullable in checked code, and never throw.
    pub fn for_learning(self) -> Self {
        let defaults = Defaults { by_pattern: self.defaults.checked, ..self.defaults };
        Self { learn: true, defaults, on_violation: OnViolation::Report, when: When::Always, exception: None, ..self }
    }

    /// The same for the same options in any order. Classes keep it in their mark, so it covers a set of words to
    /// which a later option adds nothing until it is used.
    pub fn digest(&self) -> Digest {
        let mut words = BTreeSet::new();
        let mut add = |key: &str, values: &mut dyn Iterator<Item = String>| {
            words.extend(values.map(|value| format!("{key}={value}\n")))
        };
        add("checker", &mut self.checkers.iter().cloned());
        add("checked", &mut self.checked.iter().map(ToString::to_string));
        add("own", &mut self.own.iter().map(ToString::to_string));
        add("exclude", &mut self.excluded.iter().map(ToString::to_string));
        add("disable", &mut self.disabled.iter().map(ToString::to_string));
        add("suppress", &mut self.suppressions.iter().map(ToString::to_string));
        add("exception", &mut self.exception.iter().map(ToString::to_string));
        for (key, kinds) in [("in-checked", self.defaults.checked), ("in-unchecked", self.defaults.unchecked)] {
            add(
                key,
                &mut TargetKind::ALL
                    .into_iter()
                    .filter(|&kind| kind != TargetKind::TypeArgument && kinds.has(kind))
                    .map(|kind| kind.name().into()),
            );
        }
        for (role, names) in &self.annotations.0 {
            add(role, &mut names.iter().map(ToString::to_string));
        }
        add("contracts", &mut Some(self.contracts.digest).into_iter().filter(|&it| it != 0).map(|it| it.to_string()));
        let Defaults { checked, by_pattern, unchecked, is_strict } = self.defaults;
        let switches = [
            ("scan", self.scan),
            ("assertions", self.when == When::Assertions),
            ("learn", self.learn),
            ("trails", self.trails.is_some()),
            ("no-type-arguments", !checked.has(TargetKind::TypeArgument)),
            ("pattern-elements", by_pattern.has(TargetKind::Element) && !is_strict),
            ("pattern-type-arguments", by_pattern.has(TargetKind::TypeArgument) && !is_strict),
            ("strict-tables-only", !is_strict && checked.has(TargetKind::Local) && unchecked != TargetKinds::NONE),
            ("global", self.mode == Mode::Global),
            ("public", self.public_only),
            ("lifecycle", self.lifecycle),
            ("no-elide", !self.elide),
            ("report", self.on_violation == OnViolation::Report),
        ];
        add("switch", &mut switches.into_iter().filter(|(_, on)| *on).map(|(name, _)| name.into()));
        Digest(xxhash_rust::xxh3::xxh3_64(String::from_iter(words).as_bytes()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Standard,
    /// Also guards checked contracts inside unchecked classes.
    Global,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OnViolation {
    Throw,
    Report,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum When {
    Always,
    /// Only in the classes that run with `-ea`.
    Assertions,
}

/// Users' own annotations, as `com/acme/Solid`, by the role that the configuration gives them. A checker picks the
/// roles that it knows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AnnotationNames(pub BTreeMap<String, Vec<Name>>);

impl AnnotationNames {
    pub(crate) fn in_role(&self, role: &str) -> &[Name] {
        self.0.get(role).map_or(&[], Vec::as_slice)
    }
}

/// For which kinds of target a type without annotations has a contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Defaults {
    /// In checked code, as far as the annotation that makes it checked reaches.
    pub checked: TargetKinds,
    /// Of those, the ones that `--checked` reaches.
    pub by_pattern: TargetKinds,
    /// Whether a parameter is checked even if its method tests it, and a field even where it is let go.
    pub is_strict: bool,
    /// In unchecked code, when checked code reads from it.
    pub unchecked: TargetKinds,
}

impl Defaults {
    pub const DECLARED: Self = Self {
        checked: TargetKinds::SIGNATURES,
        by_pattern: TargetKinds::MEMBERS,
        is_strict: false,
        unchecked: TargetKinds::NONE,
    };
    pub const STRICT: Self = Self {
        checked: TargetKinds::of(&TargetKind::ALL),
        by_pattern: TargetKinds::of(&TargetKind::ALL),
        is_strict: true,
        unchecked: TargetKinds::of(&[TargetKind::Return, TargetKind::Field]),
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetKind {
    Parameter,
    Return,
    Field,
    Element,
    TypeArgument,
    Local,
}

impl TargetKind {
    pub const ALL: [Self; 6] =
        [Self::Parameter, Self::Return, Self::Field, Self::Element, Self::TypeArgument, Self::Local];
    /// Those that [`Defaults::unchecked`] has a say in.
    pub const READ_FROM_UNCHECKED: [Self; 3] = [Self::Return, Self::Field, Self::Element];

    pub fn name(self) -> &'static str {
        match self {
            Self::Parameter => "parameter",
            Self::Return => "return",
            Self::Field => "field",
            Self::Element => "element",
            Self::TypeArgument => "type-argument",
            Self::Local => "local",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TargetKinds(u8);

impl TargetKinds {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const MEMBERS: Self = Self::of(&[TargetKind::Parameter, TargetKind::Return, TargetKind::Field]);
    pub(crate) const DECLARATIONS: Self = Self::MEMBERS.with(TargetKind::Element, true);
    pub(crate) const SIGNATURES: Self = Self::DECLARATIONS.with(TargetKind::TypeArgument, true);

    pub(crate) const fn of(kinds: &[TargetKind]) -> Self {
        match kinds {
            [] => Self::NONE,
            [first, rest @ ..] => Self::of(rest).with(*first, true),
        }
    }

    pub const fn with(self, kind: TargetKind, on: bool) -> Self {
        Self(self.0 & !(1 << kind as u8) | (on as u8) << kind as u8)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn has(self, kind: TargetKind) -> bool {
        self.0 & 1 << kind as u8 != 0
    }
}

/// A pattern that matched nothing, which is most often a typing mistake.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum UnusedOption {
    #[error("suppression `{0}` matches no check")]
    Suppression(MemberPattern),
    #[error("--checked `{0}` matches no class")]
    Checked(ClassPattern),
    #[error("--exclude `{0}` matches no class")]
    Excluded(ClassPattern),
}
