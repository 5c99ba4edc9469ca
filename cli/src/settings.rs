//! The options that commands share, from the command line and from `nullrtc.toml`.

mod config;
pub(crate) mod suppression_file;
mod words;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use config::Config;
use miette::Result;
use nullrtc_engine::{Output, expand_wildcards, generated_sources, read_contracts};
use nullrtc_ir::{Code, FlowKind, Name};
use nullrtc_passes::{ClassPattern, Defaults, MemberPattern, Mode, OnViolation, PlanningOptions, When};
use words::Visibility;
pub(crate) use words::Word;

/// What a command runs with, once flags and configuration are merged.
pub(crate) struct Settings {
    pub(crate) planning: PlanningOptions,
    pub(crate) class_path: Vec<PathBuf>,
    pub(crate) contracts: Vec<PathBuf>,
    pub(crate) generated: Vec<PathBuf>,
    pub(crate) jobs: usize,
    pub(crate) quiet: bool,
    strip_signatures: bool,
}

impl Settings {
    pub(crate) fn output<'a>(&self, path: Option<&'a Path>) -> Output<'a> {
        Output { path, strip_signatures: self.strip_signatures }
    }
}

#[derive(Args, Default)]
pub(crate) struct Options {
    #[command(flatten)]
    planning: PlanningArgs,
    #[command(flatten)]
    general: GeneralArgs,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Planning")]
struct PlanningArgs {
    /// Where else to read declarations, in Java's syntax with `dir/*`; also -cp
    #[arg(long, alias = "class-path", value_name = "PATH", value_parser = clap::builder::OsStringValueParser::new())]
    classpath: Option<Vec<std::ffi::OsString>>,

    /// Treat these classes as checked code: com.acme.**, com.acme.* or com.acme.Foo*
    #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
    checked: Option<Vec<ClassPattern>>,

    /// Leave these classes unchanged
    #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
    exclude: Option<Vec<ClassPattern>>,

    /// Findings in these classes are the program's own, in whatever jar they lie
    #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
    own: Option<Vec<ClassPattern>>,

    /// A folder of generated sources, whose classes get no defaults
    #[arg(long, value_name = "DIR")]
    generated: Option<Vec<PathBuf>>,

    /// A folder or jar of Eclipse external annotations (.eea), for classes that have none
    #[arg(long, value_name = "PATH")]
    contracts: Option<Vec<PathBuf>>,

    /// global also guards checked contracts inside unchecked classes [default: standard]
    #[arg(long, value_parser = Mode::parser())]
    mode: Option<Mode>,

    /// strict also checks locals, guarded parameters, and what is read from unannotated code [default: declared]
    #[arg(long, value_parser = Defaults::parser())]
    defaults: Option<Defaults>,

    /// Also catch objects that are used before their non-null fields are set
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    lifecycle: Option<bool>,

    /// Also look for null among the first 1,000 elements of what checked methods take and return
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    scan: Option<bool>,

    /// The checkers to run [default: nullness]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = <&str>::parser())]
    checker: Option<Vec<&'static str>>,

    /// Plan no check of these kinds
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = FlowKind::parser())]
    disable: Option<Vec<FlowKind>>,

    /// public checks only the parameters and returns of the public API [default: all]
    #[arg(long, value_parser = Visibility::parser())]
    visibility: Option<Visibility>,

    /// Plan no check in, or for, this member: 'com.acme.User#find[(TYPES)][:KIND]', where * matches
    #[arg(long, value_name = "MEMBER")]
    suppress: Option<Vec<MemberPattern>>,

    /// A file of such entries, one a line
    #[arg(long, value_name = "FILE")]
    suppressions: Option<Vec<PathBuf>>,

    /// report calls the run-time library, and lets the program go on [default: throw]
    #[arg(long, value_name = "ACTION", value_parser = OnViolation::parser())]
    on_violation: Option<OnViolation>,

    /// In report mode, also follow each null to where it was born, as the agent does anyway
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    trails: Option<bool>,

    /// assertions makes the checks of a class follow its -ea status [default: always]
    #[arg(long, value_parser = When::parser())]
    when: Option<When>,
    /// What to throw for a null, if not NullPointerException
    #[arg(long, value_name = "CLASS", value_parser = words::class_name)]
    exception: Option<Name>,

    /// Keep checks that are proved unable to fire
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    no_elide: Option<bool>,

    /// A file whose keys are the long option names; a flag overrides its key [default: nullrtc.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "General")]
pub(crate) struct GeneralArgs {
    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = words::thread_count)]
    jobs: Option<usize>,

    /// Print no summary and no progress; warnings stay
    #[arg(long, short, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    quiet: Option<bool>,

    /// Drop the signature of a jar in which a class changes, and do not refuse it
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    strip_signatures: Option<bool>,
}

impl Options {
    pub(crate) fn resolve(self) -> Result<Settings> {
        let Self { planning: flags, general } = self;
        let Config { options: Options { planning: keys, general: general_keys }, annotations, targets, .. } =
            Config::read(flags.config.as_deref())?;

        let mut suppressions = flags.suppress.or(keys.suppress).unwrap_or_default();
        for file in flags.suppressions.or(keys.suppressions).unwrap_or_default() {
            suppressions.extend(suppression_file::read(&file)?);
        }
        let generated = flags.generated.or(keys.generated).unwrap_or_default();
        let contracts = flags.contracts.or(keys.contracts).unwrap_or_default();
        let (external, warnings) = read_contracts(&contracts)?;
        warnings.iter().for_each(crate::console::warn);
        let standard = PlanningOptions::default();
        let checkers = flags.checker.or(keys.checker).map(|names| names.into_iter().map(String::from).collect());
        let on_violation = flags.on_violation.or(keys.on_violation).unwrap_or(standard.on_violation);
        let has_trails = flags.trails.or(keys.trails).unwrap_or_default() && on_violation == OnViolation::Report;
        let planning = PlanningOptions {
            checkers: checkers.unwrap_or(standard.checkers),
            checked: flags.checked.or(keys.checked).unwrap_or_default(),
            excluded: flags.exclude.or(keys.exclude).unwrap_or_default(),
            own: flags.own.or(keys.own).unwrap_or_default(),
            generated_sources: generated_sources(&generated),
            contracts: external.into(),
            scan: flags.scan.or(keys.scan).unwrap_or_default(),
            mode: flags.mode.or(keys.mode).unwrap_or(standard.mode),
            defaults: targets.applied_to(flags.defaults.or(keys.defaults).unwrap_or(standard.defaults)),
            disabled: flags.disable.or(keys.disable).unwrap_or_default(),
            public_only: flags.visibility.or(keys.visibility) == Some(Visibility::Public),
            suppressions,
            annotations,
            lifecycle: flags.lifecycle.or(keys.lifecycle).unwrap_or_default(),
            elide: !flags.no_elide.or(keys.no_elide).unwrap_or_default(),
            on_violation,
            when: flags.when.or(keys.when).unwrap_or(standard.when),
            learn: false,
            trails: has_trails.then_some(Code::Main),
            is_for_agent: false,
            exception: flags.exception.or(keys.exception),
        };
        let class_paths = flags.classpath.or(keys.classpath).unwrap_or_default();
        let entries = class_paths.iter().flat_map(std::env::split_paths).filter(|entry| entry != "");
        let class_path = expand_wildcards(&Vec::from_iter(entries));
        Ok(Settings { planning, class_path, contracts, generated, ..general.or(general_keys).resolve() })
    }
}

/// The keys of `@SuppressWarnings` that the configuration adds.
pub(crate) fn suppression_keys(config: Option<&Path>) -> Result<Vec<String>> {
    Ok(Config::read(config)?.suppression_keys)
}

impl GeneralArgs {
    /// For a command that plans nothing, and so reads no configuration.
    pub(crate) fn resolve(self) -> Settings {
        Settings {
            planning: PlanningOptions::default(),
            class_path: Vec::new(),
            contracts: Vec::new(),
            generated: Vec::new(),
            jobs: self.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get)),
            quiet: self.quiet.unwrap_or_default(),
            strip_signatures: self.strip_signatures.unwrap_or_default(),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            jobs: self.jobs.or(other.jobs),
            quiet: self.quiet.or(other.quiet),
            strip_signatures: self.strip_signatures.or(other.strip_signatures),
        }
    }
}
