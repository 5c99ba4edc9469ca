//! The declarations that one class loader sees, and what follows from them.

mod classification;
mod environment;
mod handles;
mod hierarchy;
mod members;
mod memo;
mod nesting;
mod platform;
mod selection;
mod stand_ins;

pub(crate) use classification::is_generated_member;
pub use environment::DeclarationSource;
pub(crate) use environment::Environment;
pub(crate) use handles::{Class, ClassId, Declaration, Field, Method, Methods, Unreadable};
pub(crate) use memo::{Memo, PerClass, PerMethod};
pub(crate) use nesting::Enclosing;
pub(crate) use selection::Selection;
