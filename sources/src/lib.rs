//! A project's Java sources: which file a class came from, where its declarations stand, and where an annotation goes.

mod encoding;
mod file;
mod hierarchy;
mod highlight;
mod index;
mod locate;
mod nullable;
mod outline;
mod parse;
mod written_type;

pub use encoding::{Encoding, UnknownEncoding};
pub use file::SourceFile;
pub use hierarchy::Hierarchy;
pub use highlight::Highlighter;
pub use index::{FileId, Root, Sources, SourcesError};
pub use locate::{Declared, MemberId, Spot};
pub use nullable::{Annotation, Insertion, Obstacle, with_insertions};
