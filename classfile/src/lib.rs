//! The class file format, for the frontend and the backend alike.
//!
//! `noak` reads the pool, the members, the instructions and the annotations. This crate adds what a rewrite needs and
//! `noak` lacks, which is where each part lies in the file. A [`Cursor`] reads the three attributes that `noak` 0.7
//! gets wrong: `LineNumberTable`, `StackMapTable` and `Module`.

mod annotation;
mod annotation_walk;
mod attribute;
mod class_file;
mod code;
mod constants;
mod cursor;
mod descriptor;
mod error;
pub mod frames;
mod instruction;
mod mark;
pub mod opcode;
mod this_slot;

pub use annotation::{AnnotationTarget, LiveRange, PathStep, TypeAnnotation};
pub use annotation_walk::{CodeReference, walk_type_annotations};
pub use attribute::{Attribute, AttributeName, AttributeTable, Attributes};
pub use class_file::{ClassFile, Layout, Member, NEWEST_KNOWN_VERSION, java_release};
pub use code::{Code, Handler, Variable};
pub use constants::{Constant, MemberKind, PoolIndex, tag};
pub use cursor::Cursor;
pub use descriptor::{MethodDescriptor, slot_count};
pub use error::{ClassError, Result};
pub use instruction::{Instruction, Switch};
pub use mark::{MARK, mark_contents};
pub use noak::reader::attributes as standard;
pub use noak::reader::cpool::Item;
pub use this_slot::ThisSlot;
