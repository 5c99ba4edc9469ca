//! Tests the class of `--exception` now, since a wrong one would show only when a check fires.

use nullrtc_ir::{Access, ClassDecl, dotted};
use nullrtc_passes::DeclarationSource;

use crate::error::{Error, Result};
use crate::summary::Warning;

/// More than any real hierarchy has, and an end to a cyclic one.
const MOST_SUPERCLASSES: usize = 100;
/// In `java.lang`.
const SURE_TO_FIT: [&str; 9] = [
    "AssertionError",
    "Error",
    "Exception",
    "IllegalArgumentException",
    "IllegalStateException",
    "NullPointerException",
    "RuntimeException",
    "Throwable",
    "UnsupportedOperationException",
];

pub(super) fn check(name: &str, source: &dyn DeclarationSource) -> Result<Option<Warning>> {
    let flaw = match source.class(name) {
        Some(class) => flaw(class, source),
        None if name.strip_prefix("java/lang/").is_some_and(|name| SURE_TO_FIT.contains(&name)) => None,
        None if name.starts_with("java/") && !is_named_like_throwable(name) => Some("is no Throwable"),
        None if name.starts_with("java/") => return Ok(Some(Warning::ExceptionInJdk(dotted(name)))),
        None if !name.contains('/') => Some("is not on the class path; write it with its package, even java.lang"),
        None => return Ok(Some(Warning::ExceptionMissing(dotted(name)))),
    };
    flaw.map_or(Ok(None), |flaw| Err(Error::Exception { class: dotted(name), flaw }))
}

fn flaw(class: &ClassDecl, source: &dyn DeclarationSource) -> Option<&'static str> {
    let ancestors = std::iter::successors(Some(class), |class| source.class(class.superclass.as_deref()?));
    let top = ancestors.take(MOST_SUPERCLASSES).last().and_then(|top| top.superclass.as_deref()).unwrap_or("java/");
    let constructor = class.method("<init>", "(Ljava/lang/String;)V").map(|id| &class.methods[id]);
    if top.starts_with("java/") && !is_named_like_throwable(top) {
        Some("is no Throwable")
    } else if !class.access.any(Access::PUBLIC | Access::PROTECTED) {
        Some("is not public")
    } else if class.access.any(Access::ABSTRACT) {
        Some("is abstract")
    } else {
        constructor.is_none_or(|it| !it.access.any(Access::PUBLIC)).then_some("has no public constructor for a message")
    }
}

/// The platform's classes are never read, but its naming is regular.
fn is_named_like_throwable(name: &str) -> bool {
    ["Exception", "Error", "/Throwable"].iter().any(|suffix| name.ends_with(suffix))
}
