//! The line between the framework, which knows value flows, and the checkers, which know properties.

mod active;
mod code;
mod inheritance;
mod position;
mod semantics;
mod substitution;
mod verdict;

pub(crate) use active::{Checker, Checkers};
pub(crate) use code::ResolvedCode;
pub(crate) use position::{Position, Query, SignaturePart, Usage};
pub(crate) use semantics::{
    CheckerSemantics, ContractResolver, Expectation, Expectations, GUARDED_BY_CODE, LifecycleSemantics, Property,
    PropertyEmitter, RuntimeChecker, helper_recipe, runtime_method,
};
pub(crate) use substitution::{Bindings, Direction, Type};
pub(crate) use verdict::{Cause, Verdict};
