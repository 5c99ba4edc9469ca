//! What a value must be.

use std::fmt;

use smallvec::SmallVec;

/// One property that a checker can require of a value, known by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PropertyRequirement(&'static &'static str);

impl PropertyRequirement {
    /// The extra reference keeps a requirement one word wide.
    pub const fn new(name: &'static &'static str) -> Self {
        Self(name)
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for PropertyRequirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// The set of properties that a value must have. An empty contract allows anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValueContract(SmallVec<[PropertyRequirement; 2]>);

impl ValueContract {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn requires(&self, property: PropertyRequirement) -> bool {
        self.0.iter().any(|own| std::ptr::eq(own.name(), property.name()) || *own == property)
    }

    pub fn iter(&self) -> impl Iterator<Item = PropertyRequirement> {
        self.0.iter().copied()
    }

    pub fn add(&mut self, property: PropertyRequirement) {
        if !self.requires(property) {
            self.0.push(property);
        }
    }

    /// Keeps what both contracts require.
    pub fn intersect(&mut self, other: &Self) {
        self.0.retain(|property| other.requires(*property));
    }
}

impl From<PropertyRequirement> for ValueContract {
    fn from(property: PropertyRequirement) -> Self {
        Self(SmallVec::from_buf_and_len([property; 2], 1))
    }
}
