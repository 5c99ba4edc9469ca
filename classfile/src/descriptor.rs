//! Field and method descriptors.

use smallvec::SmallVec;

use crate::error::{ClassError, Result};

#[derive(Clone, Debug, Default)]
pub struct MethodDescriptor<'a> {
    /// At most 255 field descriptors, none of them empty.
    pub parameters: SmallVec<[&'a str; 8]>,
    /// A field descriptor, or `V`.
    pub result: &'a str,
}

impl<'a> MethodDescriptor<'a> {
    pub fn parse(descriptor: &'a str) -> Result<Self> {
        let mut parameters = SmallVec::new();
        let result = Self::visit(descriptor, |parameter| parameters.push(parameter))?;
        Ok(Self { parameters, result })
    }

    /// Passes each parameter to `visit`, and returns the result.
    pub fn visit(descriptor: &'a str, visit: impl FnMut(&'a str)) -> Result<&'a str> {
        split(descriptor, visit).ok_or_else(|| no_descriptor(descriptor))
    }
}

fn split<'a>(descriptor: &'a str, mut visit: impl FnMut(&'a str)) -> Option<&'a str> {
    let mut rest = descriptor.strip_prefix('(')?;
    for _ in 0..=u8::MAX {
        if let Some(result) = rest.strip_prefix(')') {
            return (result == "V" || field_descriptor_length(result) == Some(result.len())).then_some(result);
        }
        let (parameter, after) = rest.split_at(field_descriptor_length(rest)?);
        visit(parameter);
        rest = after;
    }
    None
}

#[cold]
fn no_descriptor(text: &str) -> ClassError {
    ClassError::damaged(format_args!("{text:?} is no method descriptor"))
}

/// How many slots of the stack or the locals a value of this type takes.
pub fn slot_count(descriptor: &str) -> u16 {
    match descriptor.as_bytes().first() {
        Some(b'V') => 0,
        Some(b'J' | b'D') => 2,
        _ => 1,
    }
}

fn field_descriptor_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let dimensions = bytes.iter().position(|&byte| byte != b'[')?;
    match bytes[dimensions] {
        b'L' => memchr::memchr(b';', bytes).map(|end| end + 1),
        b'Z' | b'B' | b'C' | b'S' | b'I' | b'J' | b'F' | b'D' => Some(dimensions + 1),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_parameters() {
        let descriptor = MethodDescriptor::parse("(J[[La)b;Z)[I").unwrap();
        assert_eq!((descriptor.parameters.as_slice(), descriptor.result), (&["J", "[[La)b;", "Z"][..], "[I"));
    }

    #[test]
    fn refuses_malformed_descriptors() {
        for descriptor in ["", "(", "()", "(V)V", "(La)V", "()II", "()La;Lb;", "([)V", "(é)V"] {
            assert!(MethodDescriptor::parse(descriptor).is_err(), "{descriptor}");
        }
    }
}
