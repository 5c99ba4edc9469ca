//! `nullrtc explain`: the passes' own record of each flow of a member.

use std::path::PathBuf;

use miette::{Result, miette};
use nullrtc_ir::{Access, ClassDecl, MethodTrace, Stage, Trace};
use nullrtc_passes::{MemberPattern, PatternError};
use nullrtc_plan_dumps::{Format, write_trace};

use super::{Status, with_planning};
use crate::console;
use crate::settings::Options;

const EXAMPLES: &str = "\
Examples:
  nullrtc explain app.jar --member 'com.acme.User#getId'
  nullrtc explain app.jar --member 'com.acme.User#*:field-read'
  nullrtc explain Foo.class --member '*#<init>'";

/// Say for each flow of a member whether it is checked, and what decided that
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Explain {
    /// Class files, folders of classes or jars
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// 'com.acme.User#getId[:KIND]', where * matches; a class alone stands for all its members
    #[arg(long, value_name = "PATTERN", required = true, value_parser = member_pattern)]
    member: Vec<MemberPattern>,

    #[command(flatten)]
    options: Options,
}

impl Explain {
    pub(super) fn run(self) -> Result<Status> {
        let (patterns, settings) = (&self.member, self.options.resolve()?);
        let (mut classes, summary) = with_planning(&self.inputs, None, &settings, |planning| {
            planning.walk.classes(
                || planning.for_thread(),
                |planner, class| {
                    let names = |class: &str| patterns.iter().any(|pattern| pattern.matches_class(class));
                    let is_named = names(class.name);
                    if !is_named && !class.file.class_names().any(names) {
                        return Ok((false, Vec::new()));
                    }
                    planning.walk.summary.note_if_instrumented(class);
                    let traced = planner.analyze(class, |analysis| analysis.trace(Stage::Plan))?;
                    let methods = traced.into_iter().chain(methods_without_code(class.stored.declare(class.file)?));
                    let shown = methods.filter_map(|method| select(patterns, class.name, method));
                    Ok((is_named, Vec::from_iter(shown)))
                },
            )
        })?;
        let has_class = classes.iter().any(|(_, (is_named, _))| *is_named);
        classes.retain(|(_, (_, methods))| !methods.is_empty());
        if classes.is_empty() {
            let help = match has_class {
                true => "the class is there; `#*` shows its methods, and a field shows where it is read or written",
                false => "no such class is in the inputs; write `com.acme.User#getId`, or `*User#getId` in any package",
            };
            let patterns = Vec::from_iter(patterns.iter().map(ToString::to_string)).join("` or `");
            return Err(miette!(help = help, "no method or flow matches `{patterns}`"));
        }
        // The member itself comes before its uses elsewhere.
        classes.sort_by_key(|(_, (is_named, _))| !is_named);
        let classes = classes.into_iter().map(|(key, (_, methods))| (key, methods)).collect();
        console::print(write_trace(&Trace { stage: Stage::Plan.name(), classes }, Format::Text))?;
        summary.tally().print_warnings();
        Ok(Status::Done)
    }
}

fn methods_without_code(class: &ClassDecl) -> impl Iterator<Item = MethodTrace> {
    let methods = class.methods.rows().iter().filter(|method| method.access.any(Access::ABSTRACT | Access::NATIVE));
    methods.map(|method| MethodTrace {
        name: method.name.clone(),
        descriptor: method.descriptor.clone(),
        lambda_in: None,
        notes: vec!["it has no code, so any check lies in an override or after a call".into()],
        events: Vec::new(),
    })
}

/// The flows in a member, its lambdas included, and those of other methods that call, read or write it.
fn select(patterns: &[MemberPattern], class: &str, mut method: MethodTrace) -> Option<MethodTrace> {
    let names = Vec::from_iter([method.name.clone()].into_iter().chain(method.lambda_in.clone()));
    let is_named = patterns.iter().any(|pattern| names.iter().any(|name| pattern.matches_member(class, name)));
    method.events.retain(|event| {
        let members =
            names.iter().map(|name| (class, name)).chain(event.member.iter().map(|(class, name)| (&**class, name)));
        members.into_iter().any(|(class, name)| patterns.iter().any(|pattern| pattern.matches(class, name, event.kind)))
    });
    if !is_named {
        method.notes.clear();
    }
    let is_whole = patterns.iter().any(|pattern| pattern.kind().is_none());
    (is_named && is_whole || !method.events.is_empty()).then_some(method)
}

fn member_pattern(word: &str) -> Result<MemberPattern, PatternError> {
    if word.contains('#') { word.parse() } else { format!("{word}#*").parse() }
}
