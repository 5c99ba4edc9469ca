//! Why a plan cannot be applied.

use miette::Diagnostic;
use nullrtc_classfile::ClassError;
use nullrtc_ir::PlanPlace;
use thiserror::Error;

#[derive(Debug, Error, Diagnostic)]
pub enum ApplyError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Class(#[from] ClassError),
    #[error("the plan does not fit the class: {reason}")]
    #[diagnostic(code(nullrtc::plan::misfit), help("correct the plan, or plan the class again"))]
    Misfit { place: PlanPlace, reason: String },
}

/// An [`ApplyError`] on its way up, boxed to keep results small.
#[derive(Debug)]
pub(crate) struct Fault(Box<ApplyError>);

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// A misfit of the whole class, until [`Fault::at`] narrows it down.
macro_rules! misfit {
    ($($reason:tt)*) => {
        $crate::error::Fault::misfit(format!($($reason)*))
    };
}
pub(crate) use misfit;

impl Fault {
    #[cold]
    pub(crate) fn misfit(reason: String) -> Self {
        Self(Box::new(ApplyError::Misfit { place: PlanPlace::Class, reason }))
    }

    /// The innermost place wins.
    #[cold]
    pub(crate) fn at(mut self, narrower: PlanPlace) -> Self {
        if let ApplyError::Misfit { place: place @ PlanPlace::Class, .. } = &mut *self.0 {
            *place = narrower;
        }
        self
    }

    #[cold]
    pub(crate) fn in_method(self, name: &str, descriptor: &str) -> Self {
        match *self.0 {
            ApplyError::Class(cause) => cause.in_method(name, descriptor).into(),
            ApplyError::Misfit { .. } => self,
        }
    }
}

impl From<ClassError> for Fault {
    #[cold]
    fn from(error: ClassError) -> Self {
        Self(Box::new(error.into()))
    }
}

impl From<Fault> for ApplyError {
    fn from(fault: Fault) -> Self {
        *fault.0
    }
}
