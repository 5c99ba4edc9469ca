//! The site key of a check, as a log holds it.

use nullrtc_ir::{dotted, parameter_types};
use serde::Deserialize;

/// Classes are spelt with dots.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Key {
    pub(crate) class: String,
    /// For a lambda, the method around it.
    pub(crate) member: String,
    pub(crate) descriptor: String,
    #[serde(default)]
    pub(crate) lambda: bool,
    #[serde(default)]
    pub(crate) overloaded: bool,
    /// `parameter`, `return`, `result`, `field`, `element`, `local` or `receiver`.
    pub(crate) value: String,
    /// The class of a field or a called method.
    pub(crate) of: Option<String>,
    /// That member's name, a local's name or a parameter's index.
    pub(crate) name: Option<String>,
    pub(crate) promise: Option<Promise>,
    /// Into the types of the promise.
    pub(crate) path: Option<String>,
}

/// The declaration that made the promise.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Promise {
    pub(crate) class: String,
    pub(crate) member: String,
    pub(crate) descriptor: String,
}

/// `(String,java.util.List)`, or nothing for an empty descriptor, as where all constructors share a site.
pub(crate) fn parameter_list(descriptor: &str) -> String {
    let short = |ty: String| dotted(ty.strip_prefix("java/lang/").filter(|it| !it.contains('/')).unwrap_or(&ty));
    let types = Vec::from_iter(parameter_types(descriptor).map(short));
    if descriptor.is_empty() { String::new() } else { format!("({})", types.join(",")) }
}

impl Key {
    /// `parameter 0`, or `result com.acme.Repository.find`.
    pub(crate) fn which_value(&self) -> String {
        let member = Vec::from_iter(self.of.iter().chain(&self.name).map(String::as_str)).join(".");
        format!("{} {member}", self.value).trim_end().into()
    }
}
