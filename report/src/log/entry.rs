//! The JSON of one log line. Unknown keys are ignored, so that a format may gain some.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

use crate::finding::{Check, Circumstances, Finding, Frame, Owner};
use crate::key::Key;

/// The newest format that can be read.
pub(super) const FORMAT: u64 = 1;

/// Read apart from the rest, which a newer format may shape differently.
pub(super) fn format(json: &str) -> serde_json::Result<u64> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<u64>,
    }
    Ok(serde_json::from_str::<Versioned>(json)?.format.unwrap_or(1))
}

pub(super) fn parse(json: &str) -> serde_json::Result<(Finding, Circumstances)> {
    let Entry { kind, message, site, blame, key, owner, jar, test, cause, learnt } = serde_json::from_str(json)?;
    let [test, cause] = [test, cause].map(|frame| frame.map(|frame| Box::new(frame.into())));
    let check = Check { site: site.into(), kind: kind.0, message: message.0, key };
    Ok((
        Finding { check, blame: blame.into() },
        Circumstances { owner, cause, test, jar: jar.map(|jar| jar.0), is_learnt: learnt },
    ))
}

#[derive(Deserialize)]
struct Entry {
    kind: JavaString,
    message: JavaString,
    site: LoggedFrame,
    blame: LoggedFrame,
    key: Option<Box<Key>>,
    /// A log that does not say is taken to be of the program's own code, so that nothing in it is hidden.
    #[serde(default)]
    owner: Owner,
    jar: Option<JavaString>,
    test: Option<LoggedFrame>,
    cause: Option<LoggedFrame>,
    #[serde(default)]
    learnt: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `class`, `method`, `file` and `line`")]
struct LoggedFrame {
    class: JavaString,
    method: JavaString,
    file: Option<JavaString>,
    line: Option<i64>,
}

impl From<LoggedFrame> for Frame {
    fn from(frame: LoggedFrame) -> Self {
        Self {
            class: frame.class.0,
            method: frame.method.0,
            file: frame.file.map(|file| file.0).filter(|file| !file.is_empty()),
            line: frame.line.filter(|&line| line > 0),
        }
    }
}

/// Java's strings may hold lone surrogates, which `serde_json` accepts only as bytes. They become U+FFFD.
struct JavaString(String);

impl<'de> Deserialize<'de> for JavaString {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(JavaStringVisitor)
    }
}

struct JavaStringVisitor;

impl de::Visitor<'_> for JavaStringVisitor {
    type Value = JavaString;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<JavaString, E> {
        Ok(JavaString(String::from_utf8_lossy(bytes).into_owned()))
    }
}
