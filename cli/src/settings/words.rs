//! The values that options take, spelt the same in flags and in the configuration.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nullrtc_ir::{FlowKind, Name, Stage};
use nullrtc_passes::{CHECKER_NAMES, Defaults, Mode, OnViolation, TargetKind, When};

const MOST_THREADS: usize = 1024;

/// A choice among a few names.
pub(crate) trait Word: Clone + Send + Sync + 'static {
    fn choices() -> Vec<(&'static str, Self)>;

    fn from_word(word: &str) -> Result<Self, String> {
        let choices = Self::choices();
        let found = choices.iter().find(|(name, _)| *name == word.trim()).map(|(_, value)| value.clone());
        found.ok_or_else(|| format!("`{word}` is unknown; {}", suggestion(word, choices.iter().map(|(name, _)| *name))))
    }

    fn parser() -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(Self::choices().into_iter().map(|(name, _)| name))
            .try_map(|word| Self::from_word(&word))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Visibility {
    All,
    Public,
}

impl Word for Visibility {
    fn choices() -> Vec<(&'static str, Self)> {
        vec![("all", Self::All), ("public", Self::Public)]
    }
}

impl Word for Mode {
    fn choices() -> Vec<(&'static str, Self)> {
        vec![("standard", Self::Standard), ("global", Self::Global)]
    }
}

impl Word for Defaults {
    fn choices() -> Vec<(&'static str, Self)> {
        vec![("declared", Self::DECLARED), ("strict", Self::STRICT)]
    }
}

impl Word for OnViolation {
    fn choices() -> Vec<(&'static str, Self)> {
        vec![("throw", Self::Throw), ("report", Self::Report)]
    }
}

impl Word for When {
    fn choices() -> Vec<(&'static str, Self)> {
        vec![("always", Self::Always), ("assertions", Self::Assertions)]
    }
}

impl Word for FlowKind {
    fn choices() -> Vec<(&'static str, Self)> {
        Self::ALL.map(|kind| (kind.name(), kind)).into()
    }
}

impl Word for Stage {
    fn choices() -> Vec<(&'static str, Self)> {
        Self::ALL.map(|stage| (stage.name(), stage)).into()
    }
}

impl Word for TargetKind {
    fn choices() -> Vec<(&'static str, Self)> {
        Self::ALL.map(|kind| (kind.name(), kind)).into()
    }
}

/// The name of a checker.
impl Word for &'static str {
    fn choices() -> Vec<(&'static str, Self)> {
        CHECKER_NAMES.map(|name| (name, name)).into()
    }
}

pub(super) fn suggestion<'a>(word: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    let likeness = |name: &&str| strsim::jaro(&word.to_lowercase(), name);
    let nearest = names.clone().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
    format!("did you mean `{nearest}`? The choices are {}", Vec::from_iter(names).join(", "))
}

/// `com.acme.Outer.Inner` as `com/acme/Outer$Inner`, going by the custom that only classes start with a capital.
pub(super) fn class_name(word: &str) -> Result<Name, String> {
    let is_identifier = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
    let mut name = Name::default();
    let mut separator = "";
    for part in word.trim().trim_start_matches('@').split(['.', '/']) {
        if !is_identifier(part) {
            return Err(format!("`{word}` is no class name; write one like `com.acme.Name`"));
        }
        name.extend([separator, part]);
        separator = if part.starts_with(char::is_uppercase) { "$" } else { "/" };
    }
    Ok(name)
}

pub(super) fn thread_count(word: &str) -> Result<usize, String> {
    let count = word.parse().ok().filter(|count| (1..=MOST_THREADS).contains(count));
    count.ok_or_else(|| format!("give a number from 1 to {MOST_THREADS}"))
}
