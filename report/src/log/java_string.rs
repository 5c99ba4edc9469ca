//! Reads a string that Java wrote.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

/// Java's strings may hold lone surrogates, which `serde_json` accepts only as bytes. They become U+FFFD.
pub(super) struct JavaString(pub(super) String);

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
