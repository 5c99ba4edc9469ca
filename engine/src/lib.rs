//! Does the work behind each command: reads the inputs and the class path, plans on several threads, and writes the
//! outputs safely. It prints nothing. Errors are typed, and warnings are data in the [`Summary`].

mod apply;
mod apply_bridges;
mod contracts;
mod error;
mod exception;
mod explain;
mod generated;
mod instrumenter;
mod library_module;
mod operations;
mod ordered;
mod output;
mod own_files;
mod planning;
mod session;
mod store;
mod summary;
mod walk;

pub use contracts::read_contracts;
pub use error::{Error, ReadError, Result, shown};
pub use generated::generated_sources;
pub use instrumenter::{ClassBytes, Instrumenter, PlannedClass};
pub use library_module::requiring_library;
pub use nullrtc_backend_bytecode::ApplyError;
pub use nullrtc_classfile::ClassError;
pub use operations::ClassPath;
pub use ordered::on_large_stack;
pub use output::{Output, write_file, write_files};
pub use session::{Observer, Session, Unobserved};
pub use store::{digest_of_class_path, expand_wildcards};
pub use summary::{Summary, Tally, Warning, classes_were};
