//! Why a class file cannot be read.

use miette::Diagnostic;
use noak::error::{Context, DecodeError, DecodeErrorKind};
use thiserror::Error;

/// Boxed, so that the results of the many small reads stay in registers.
#[derive(Clone, Debug, Error, Diagnostic)]
#[error("{0}")]
#[diagnostic(code(nullrtc::class::damaged), help("build or download it again"))]
pub struct ClassError(Box<Fault>);

#[derive(Clone, Debug, Error)]
enum Fault {
    #[error("it is not a class file: it does not start with CAFEBABE")]
    NotAClass,
    #[error("the class file is cut off or damaged: {what}{}", at_byte(*.offset))]
    Damaged { what: String, offset: Option<usize> },
    #[error("{cause}, in method {method}")]
    InMethod { method: String, cause: ClassError },
}

fn at_byte(offset: Option<usize>) -> String {
    offset.map(|offset| format!(", at byte {offset}")).unwrap_or_default()
}

pub type Result<T> = std::result::Result<T, ClassError>;

impl ClassError {
    pub(crate) fn not_a_class() -> Self {
        Self(Box::new(Fault::NotAClass))
    }

    #[cold]
    pub fn damaged(what: impl ToString) -> Self {
        Self(Box::new(Fault::Damaged { what: what.to_string(), offset: None }))
    }

    #[cold]
    pub(crate) fn damaged_at(what: impl ToString, offset: usize) -> Self {
        Self(Box::new(Fault::Damaged { what: what.to_string(), offset: Some(offset) }))
    }

    #[cold]
    pub fn in_method(self, name: &str, descriptor: &str) -> Self {
        Self(Box::new(Fault::InMethod { method: nullrtc_ir::readable_method(name, descriptor), cause: self }))
    }
}

impl From<DecodeError> for ClassError {
    fn from(error: DecodeError) -> Self {
        let what = match (error.kind(), error.context()) {
            (DecodeErrorKind::UnexpectedEoi, Context::ConstantPool) => "the constant pool ends early".into(),
            (DecodeErrorKind::UnexpectedEoi, _) => "a table or an attribute ends early".into(),
            (kind, _) => kind.to_string(),
        };
        Self(Box::new(Fault::Damaged { what, offset: error.position() }))
    }
}
