//! The passes' own record of each flow of a member.

use std::path::PathBuf;

use nullrtc_ir::{Access, ClassDecl, MemberRef, MethodTrace, Stage, Trace};
use nullrtc_passes::MemberPattern;

use crate::error::{Error, Result};
use crate::instrumenter::Instrumenter;
use crate::session::Session;

impl Session<'_> {
    pub fn explain(
        &self,
        inputs: &[PathBuf],
        instrumenter: &Instrumenter,
        patterns: &[MemberPattern],
    ) -> Result<Trace> {
        let names = |class: &str| patterns.iter().any(|pattern| pattern.matches_class(class));
        let mut classes = self.each_class(inputs, instrumenter, |walk, planner, class| {
            let is_named = names(class.name);
            if !is_named && !class.file.class_names().any(names) {
                return Ok((false, Vec::new()));
            }
            walk.warn_if_instrumented(class);
            let traced = planner.trace(class, Stage::Plan)?;
            let methods = traced.into_iter().chain(methods_without_code(class.declare()?));
            Ok((is_named, Vec::from_iter(methods.filter_map(|method| select(patterns, class.name, method)))))
        })?;
        let has_class = classes.iter().any(|(_, (is_named, _))| *is_named);
        classes.retain(|(_, (_, methods))| !methods.is_empty());
        if classes.is_empty() {
            let help = match has_class {
                true => "the class is there; `#*` shows its methods, and a field shows where it is read or written",
                false => "no such class is in the inputs; write `com.acme.User#getId`, or `*User#getId` in any package",
            };
            let patterns = Vec::from_iter(patterns.iter().map(ToString::to_string)).join("` or `");
            return Err(Error::NoMember { patterns, help });
        }
        // The member itself comes before its uses elsewhere.
        classes.sort_by_key(|(_, (is_named, _))| !is_named);
        Ok(Trace {
            stage: Stage::Plan.name(),
            classes: classes.into_iter().map(|(key, (_, methods))| (key, methods)).collect(),
        })
    }
}

fn methods_without_code(class: &ClassDecl) -> impl Iterator<Item = MethodTrace> {
    let methods = class.methods.rows().iter().filter(|method| method.access.any(Access::ABSTRACT | Access::NATIVE));
    methods.map(|method| MethodTrace {
        name: method.name.clone(),
        descriptor: method.descriptor.clone(),
        lambda_in: None,
        host_descriptor: None,
        notes: vec!["it has no code, so any check lies in an override or after a call".into()],
        events: Vec::new(),
    })
}

/// The flows in a member, its lambdas included, and those of other methods that call, read or write it.
fn select(patterns: &[MemberPattern], class: &str, mut method: MethodTrace) -> Option<MethodTrace> {
    let host = method.lambda_in.clone().zip(method.host_descriptor.clone());
    let names = Vec::from_iter([(method.name.clone(), method.descriptor.clone())].into_iter().chain(host));
    let own = names.iter().map(|(name, descriptor)| MemberRef { class, name, descriptor });
    let is_named = own.clone().any(|member| patterns.iter().any(|pattern| pattern.matches_member(member)));
    method.events.retain(|event| {
        let used =
            event.member.iter().map(|it| MemberRef { class: &it.class, name: &it.name, descriptor: &it.descriptor });
        let is_asked_for = |member: MemberRef| patterns.iter().any(|pattern| pattern.matches(member, event.kind));
        own.clone().any(is_asked_for) || { used }.any(is_asked_for)
    });
    if !is_named {
        method.notes.clear();
    }
    let is_whole = patterns.iter().any(|pattern| pattern.kind().is_none());
    (is_named && is_whole || !method.events.is_empty()).then_some(method)
}
