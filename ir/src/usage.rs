//! What a method does with values that it has not tested for null. A report follows these to where a null can crash.

use serde::{Deserialize, Serialize};

use crate::{Name, dotted, format_name};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MethodUsage {
    pub name: Name,
    pub descriptor: Name,
    /// The first and the last.
    pub lines: (u16, u16),
    /// The one that tells that it has started.
    pub probe: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flows: Vec<UntestedFlow>,
}

/// From a place that is read in one line, to what happens in another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UntestedFlow(pub Slot, pub u16, pub Onward, pub u16);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Onward {
    /// It is dereferenced, or a null guard refuses it.
    Crash,
    /// Code outside the package can get it.
    Api,
    /// A method of the JDK gets it, and may well refuse it.
    Unseen,
    To(Slot),
}

/// A field, a parameter or what a method returns, by the same name in every class.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Slot(Name);

impl Slot {
    pub fn field(class: &str, name: &str) -> Self {
        Self(format_name!("{}.{name}", dotted(class)))
    }

    pub fn result(class: &str, method: &str, descriptor: &str) -> Self {
        Self(format_name!("{}.{method}{descriptor}", dotted(class)))
    }

    pub fn parameter(class: &str, method: &str, descriptor: &str, index: u8) -> Self {
        Self(format_name!("{}.{method}{descriptor}#{index}", dotted(class)))
    }

    /// A value that only its own method knows of, such as an array element.
    pub fn local() -> Self {
        Self(Name::default())
    }

    pub fn is_parameter(&self) -> bool {
        self.0.contains('#')
    }

    pub fn is_result(&self) -> bool {
        self.0.contains('(') && !self.is_parameter()
    }

    /// The name of its field or method.
    pub fn member(&self) -> &str {
        let qualified = self.0.split('(').next().unwrap_or_default();
        qualified.rsplit('.').next().unwrap_or_default()
    }
}
