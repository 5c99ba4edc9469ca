//! The class file format itself, for the lowering here and for the backend.
//!
//! A class is split once into an index of its pool, its members and its attributes. All else is read on demand, with one
//! [`Cursor`].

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
mod pool;
mod this_slot;
mod type_annotation;

pub use attribute::{Attribute, AttributeName, Attributes};
pub use class_file::{ClassFile, Layout, Member, NEWEST_KNOWN_VERSION, java_release};
pub use code::{Code, Handler};
pub use constants::{Constant, MemberKind};
pub use cursor::Cursor;
pub use descriptor::{MethodDescriptor, slot_count};
pub use error::{ClassError, Result};
pub use instruction::{Instruction, Opcodes, Switch, instructions, instructions_among};
pub use mark::{MARK, mark_contents};
pub use pool::tag;
pub use this_slot::ThisSlot;
pub use type_annotation::{AnnotationTarget, skip_annotation};
