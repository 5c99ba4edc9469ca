//! Reads `nullrtc.toml`. Its keys are the long option names, and `suppression-keys` and two tables that have no flag.

use std::ffi::OsString;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use miette::{LabeledSpan, NamedSource, Result, miette};
use nullrtc_passes::{AnnotationNames, Defaults, TargetKind};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Options;
use super::words::{self, Word};
use crate::text_file;

const DEFAULT_FILE: &str = "nullrtc.toml";

#[derive(Default)]
pub(super) struct Config {
    pub(super) options: Options,
    pub(super) annotations: AnnotationNames,
    pub(super) targets: Targets,
    pub(super) suppression_keys: Vec<String>,
}

/// Changes to the preset of `--defaults`.
#[derive(Default)]
pub(super) struct Targets {
    checked: Vec<(TargetKind, bool)>,
    unchecked: Vec<(TargetKind, bool)>,
}

type Value<'a> = Spanned<DeValue<'a>>;
type Parsed<T> = std::result::Result<T, (Range<usize>, String)>;
/// A key, and how its value goes into the configuration. Paths start from the folder that is passed.
type Key = (&'static str, fn(&mut Config, &Value, &Path) -> Parsed<()>);

macro_rules! key {
    ($name:literal, $($field:ident).+ = |$value:pat_param, $folder:pat_param| $read:expr) => {
        ($name, |config, $value, $folder| $read.map(|read| config.$($field).+ = read.into()))
    };
}

const KEYS: &[Key] = &[
    key!("classpath", options.planning.classpath = |value, folder| list(value, |path| class_path(path, folder))),
    key!("checked", options.planning.checked = |value, _| names(value, str::parse)),
    key!("exclude", options.planning.exclude = |value, _| names(value, str::parse)),
    key!("own", options.planning.own = |value, _| names(value, str::parse)),
    key!("generated", options.planning.generated = |value, folder| list(value, |file| path(file, folder))),
    key!("contracts", options.planning.contracts = |value, folder| list(value, |file| path(file, folder))),
    key!("trails", options.planning.trails = |value, _| switch(value)),
    key!("scan", options.planning.scan = |value, _| switch(value)),
    key!("mode", options.planning.mode = |value, _| word(value, Word::from_word).map(Some)),
    key!("defaults", options.planning.defaults = |value, _| word(value, Word::from_word).map(Some)),
    key!("lifecycle", options.planning.lifecycle = |value, _| switch(value)),
    key!("checker", options.planning.checker = |value, _| names(value, Word::from_word)),
    key!("disable", options.planning.disable = |value, _| names(value, Word::from_word)),
    key!("visibility", options.planning.visibility = |value, _| word(value, Word::from_word).map(Some)),
    key!("suppress", options.planning.suppress = |value, _| list(value, str::parse)),
    key!("suppressions", options.planning.suppressions = |value, folder| list(value, |file| path(file, folder))),
    key!("suppression-keys", suppression_keys = |value, _| list(value, str::parse::<String>)),
    key!("on-violation", options.planning.on_violation = |value, _| word(value, Word::from_word).map(Some)),
    key!("when", options.planning.when = |value, _| word(value, Word::from_word).map(Some)),
    key!("exception", options.planning.exception = |value, _| word(value, words::class_name)),
    key!("no-elide", options.planning.no_elide = |value, _| switch(value)),
    key!("jobs", options.general.jobs = |value, _| thread_count(value)),
    key!("quiet", options.general.quiet = |value, _| switch(value)),
    key!("strip-signatures", options.general.strip_signatures = |value, _| switch(value)),
    ("annotations", |config, value, folder| config.fill(table(value)?, ANNOTATION_KEYS, folder)),
    ("targets", |config, value, folder| config.fill(table(value)?, TARGET_KEYS, folder)),
];

macro_rules! roles {
    ($($role:literal),*) => {
        &[$(($role, |config, value, _| names(value, words::class_name).map(|it| drop(config.annotations.0.insert($role.into(), it))))),*]
    };
}

const ANNOTATION_KEYS: &[Key] = roles!["non-null", "nullable", "marked", "unmarked", "injected"];

const TARGET_KEYS: &[Key] = &[
    key!("checked", targets.checked = |value, _| target_kinds(value, &TargetKind::ALL)),
    key!("unchecked", targets.unchecked = |value, _| target_kinds(value, &TargetKind::READ_FROM_UNCHECKED)),
];

impl Config {
    pub(super) fn read(named: Option<&Path>) -> Result<Self> {
        let mut config = Self::default();
        let Some(path) = named.or(Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists())) else {
            return Ok(config);
        };
        let text = text_file::read(path)?;
        let parsed = DeTable::parse(&text).map_err(|error| (error.span().unwrap_or_default(), error.message().into()));
        match parsed.and_then(|keys| config.fill(keys.get_ref(), KEYS, path.parent().unwrap_or(path))) {
            Ok(()) => Ok(config),
            Err((span, reason)) => {
                let name = path.display().to_string();
                let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
                let labels = vec![LabeledSpan::at(span, "here")];
                let error = miette!(code = "nullrtc::config", labels = labels, "{name}:{line}: {reason}");
                Err(error.with_source_code(NamedSource::new(name, text.clone())))
            }
        }
    }

    fn fill(&mut self, table: &DeTable, keys: &[Key], folder: &Path) -> Parsed<()> {
        table.iter().try_for_each(|(key, value)| {
            let (span, key) = (key.span(), key.get_ref());
            match keys.iter().find(|(name, _)| name == key) {
                Some((_, read)) => read(self, value, folder),
                None if KEYS.iter().any(|(name, _)| name == key) => {
                    Err((span, format!("`{key}` does not belong to this table; move it above the first table")))
                }
                None => Err((
                    span,
                    format!("unknown key `{key}`; {}", words::suggestion(key, keys.iter().map(|key| key.0))),
                )),
            }
        })
    }
}

impl Targets {
    pub(super) fn applied_to(&self, preset: Defaults) -> Defaults {
        Defaults {
            checked: self.checked.iter().fold(preset.checked, |kinds, &(kind, on)| kinds.with(kind, on)),
            by_pattern: self.checked.iter().fold(preset.by_pattern, |kinds, &(kind, on)| kinds.with(kind, on)),
            is_strict: preset.is_strict,
            unchecked: self.unchecked.iter().fold(preset.unchecked, |kinds, &(kind, on)| kinds.with(kind, on)),
        }
    }
}

fn expected(value: &Value, what: &str) -> (Range<usize>, String) {
    (value.span(), format!("expected {what}, and found this {}", value.get_ref().type_str()))
}

fn table<'v, 'a>(value: &'v Value<'a>) -> Parsed<&'v DeTable<'a>> {
    value.get_ref().as_table().ok_or_else(|| expected(value, "a table"))
}

fn switch(value: &Value) -> Parsed<bool> {
    value.get_ref().as_bool().ok_or_else(|| expected(value, "true or false, without quotes"))
}

fn thread_count(value: &Value) -> Parsed<usize> {
    let number = value.get_ref().as_integer().ok_or_else(|| expected(value, "a number"))?;
    words::thread_count(&number.to_string()).map_err(|reason| (value.span(), reason))
}

fn word<T, E: Display>(value: &Value, parse: impl Fn(&str) -> std::result::Result<T, E>) -> Parsed<T> {
    let text = value.get_ref().as_str().ok_or_else(|| expected(value, "a string"))?;
    parse(text.trim()).map_err(|reason| (value.span(), reason.to_string()))
}

/// A lone string is a list of one.
fn list<T, E: Display>(value: &Value, parse: impl Fn(&str) -> std::result::Result<T, E>) -> Parsed<Vec<T>> {
    let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items);
    items.iter().map(|item| word(item, &parse)).collect()
}

/// As on the command line, one string may hold several names with commas between them.
fn names<T, E: Display>(value: &Value, parse: impl Fn(&str) -> std::result::Result<T, E>) -> Parsed<Vec<T>> {
    let groups = list(value, |group| group.split(',').map(&parse).collect::<std::result::Result<Vec<T>, E>>())?;
    Ok(groups.into_iter().flatten().collect())
}

fn path(file: &str, folder: &Path) -> std::result::Result<PathBuf, &'static str> {
    if file.is_empty() { Err("the path is empty") } else { Ok(folder.join(file)) }
}

fn class_path(entries: &str, folder: &Path) -> std::result::Result<OsString, std::env::JoinPathsError> {
    std::env::join_paths(std::env::split_paths(entries).filter(|entry| entry != "").map(|entry| folder.join(entry)))
}

fn target_kinds(value: &Value, allowed: &[TargetKind]) -> Parsed<Vec<(TargetKind, bool)>> {
    let read = |(key, on): (&Spanned<std::borrow::Cow<str>>, &Value)| match TargetKind::from_word(key.get_ref()) {
        Ok(kind) if allowed.contains(&kind) => Ok((kind, switch(on)?)),
        Ok(kind) => Err((key.span(), format!("checked code never reads a {} of unchecked code", kind.name()))),
        Err(reason) => Err((key.span(), reason)),
    };
    table(value)?.iter().map(read).collect()
}
