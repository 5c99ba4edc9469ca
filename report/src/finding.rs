//! A broken promise: the check that found it, and the frame that is to blame.

use std::fmt;
use std::sync::Arc;

use nullrtc_ir::TypePath;
use nullrtc_sources::{Declared, FileId, Sources, Spot};
use serde::{Deserialize, Serialize};

use crate::key::Key;

/// A check that failed, and one frame that made it fail.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finding {
    pub(crate) check: Check,
    pub(crate) blame: Frame,
    pub(crate) naming: Box<Naming>,
}

/// What a baseline needs to know of the blamed frame. A log of format 1 has none of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Naming {
    pub(crate) descriptor: Option<String>,
    /// For an anonymous or local class: the method around it and its supertype, as `Place.java` writes them.
    pub(crate) within: Option<String>,
    /// The frame of the JDK through which the blamed one made its call.
    pub(crate) relay: Option<Frame>,
}

/// A line may hold several checks, such as one for each parameter, so the message is part of a check's identity.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Check {
    pub(crate) site: Frame,
    pub(crate) kind: String,
    pub(crate) message: String,
    /// Absent for a class whose checks have no keys.
    pub(crate) key: Option<Arc<Key>>,
    /// Of the class that holds it; see [`Naming::within`].
    pub(crate) within: Option<String>,
}

/// Who can mend a finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    /// The program's own code
    #[default]
    Main,
    /// A test, or one of its mocks
    Test,
    /// Any other jar
    Library,
}

impl Owner {
    /// In the order of the run-time library's enum.
    pub const ALL: [Self; 3] = [Self::Main, Self::Test, Self::Library];

    pub fn name(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Test => "test",
            Self::Library => "library",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Frame {
    pub(crate) class: String,
    pub(crate) method: String,
    pub(crate) file: Option<String>,
    /// At least 1.
    pub(crate) line: Option<i64>,
}

impl Frame {
    pub(crate) fn file_in(&self, sources: &Sources) -> Option<FileId> {
        sources.file_of(&self.class, self.file.as_deref())
    }

    /// ` (Cart.java:12)`, or nothing.
    pub(crate) fn file_and_line(&self) -> String {
        self.file.as_ref().zip(self.line).map(|(file, line)| format!(" ({file}:{line})")).unwrap_or_default()
    }

    pub(crate) fn line_number(&self) -> Option<usize> {
        self.line?.try_into().ok()
    }
}

impl Check {
    /// The declaration that made the promise, and the part of its types that did.
    pub(crate) fn promise(&self) -> Option<(Declared<'_>, TypePath)> {
        let key = self.key.as_ref()?;
        let path: TypePath = key.path.as_ref()?.parse().ok()?;
        let (class, member, descriptor) = match &key.promise {
            Some(promise) => (&promise.class, &promise.member, &promise.descriptor),
            // The key names the method around a lambda, and not the lambda itself.
            None if key.lambda && path.steps.is_empty() => return None,
            None => (&key.class, &key.member, &key.descriptor),
        };
        Some((
            Declared { class, member, descriptor, line: self.site.line_number().filter(|_| *class == key.class) },
            path,
        ))
    }

    pub(crate) fn promise_in(&self, sources: &Sources) -> Option<Spot> {
        self.promise().and_then(|(declared, path)| sources.locate(declared, &path))
    }

    /// The message without the kind at its start.
    pub(crate) fn sentence(&self) -> &str {
        sentence(&self.message)
    }
}

pub(crate) fn sentence(message: &str) -> &str {
    message.strip_prefix("nullrtc[").and_then(|rest| rest.split_once("]: ")).map_or(message, |(_, rest)| rest)
}

/// As in a stack trace, which IDEs turn into a link.
impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.class, self.method)?;
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "({file}:{line})"),
            (Some(file), None) => write!(f, "({file})"),
            (None, Some(line)) => write!(f, "(Unknown Source:{line})"),
            (None, None) => Ok(()),
        }
    }
}
