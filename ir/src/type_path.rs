//! The way from a member's declaration to one part of a type in it.

use std::fmt;
use std::str::FromStr;

use crate::TypeUse;

/// `parameter1/0/[]` is the element type in the second parameter, `List<String[]>`. `type` is a field's or a result's.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypePath {
    /// Counted from 0 among those that the source has.
    pub parameter: Option<usize>,
    pub steps: Vec<TypeStep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TypeStep {
    Element,
    /// A class's own come before those of its owners. For a wildcard, it leads to the bound.
    Argument(usize),
}

impl TypeUse {
    /// The steps to `part`, if that very node lies in this type, and then `depth` array steps on.
    pub fn steps_to(&self, part: &Self, depth: u8) -> Option<Vec<TypeStep>> {
        if std::ptr::eq(self, part) {
            return Some(vec![TypeStep::Element; depth.into()]);
        }
        self.arguments().iter().enumerate().find_map(|(index, argument)| {
            let rest = argument.bound()?.steps_to(part, depth)?;
            Some([vec![TypeStep::Element; self.dimensions.into()], vec![TypeStep::Argument(index)], rest].concat())
        })
    }
}

impl fmt::Display for TypePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parameter {
            Some(index) => write!(f, "parameter{index}")?,
            None => f.write_str("type")?,
        }
        self.steps.iter().try_for_each(|step| match step {
            TypeStep::Element => f.write_str("/[]"),
            TypeStep::Argument(index) => write!(f, "/{index}"),
        })
    }
}

impl FromStr for TypePath {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.split('/');
        let root = parts.next().filter(|root| *root != "type");
        let step = |part: &str| if part == "[]" { Ok(TypeStep::Element) } else { part.parse().map(TypeStep::Argument) };
        Ok(Self {
            parameter: root.map(|root| root.trim_start_matches("parameter").parse()).transpose()?,
            steps: parts.map(step).collect::<Result<_, _>>()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_leads_through_arrays_and_arguments_and_reads_back() {
        let ty = TypeUse::parse("[Lx/Map<Lx/Key;+[Lx/Value;>;").unwrap();
        let path = TypePath { parameter: Some(2), steps: ty.steps_to(ty.arguments()[1].bound().unwrap(), 1).unwrap() };
        assert_eq!(path.to_string(), "parameter2/[]/1/[]");
        assert_eq!(path.to_string().parse(), Ok(path));
        assert_eq!("type".parse(), Ok(TypePath::default()));
        assert_eq!(ty.steps_to(&ty.clone(), 0), None);
    }
}
