//! A project's Java sources: which file a class came from, where its declarations stand, and where an annotation goes.

mod annotation;
mod annotator;
mod edit;
mod encoding;
mod file;
mod hierarchy;
mod highlight;
mod imports;
mod index;
mod locate;
mod members;
mod modules;
mod outline;
mod parse;
mod placement;
mod recovery;
mod spelling;
mod split;
mod suppression;
mod syntax;
mod written_type;

pub use annotator::{Annotator, Remedy};
pub use edit::Edit;
pub use encoding::{Encoding, UnknownEncoding};
pub use file::SourceFile;
pub use hierarchy::Hierarchy;
pub use highlight::Highlighter;
pub use index::{FileId, Root, Sources, SourcesError};
pub use locate::{Declared, MemberId, Spot};
pub use placement::Obstacle;
pub use suppression::{DeclarationKind, Suppression};
