//! What a source file declares, and at which offsets.

use std::ops::{Range, RangeInclusive};

#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) package: Option<Package>,
    pub(crate) imports: Vec<Import>,
    /// Each comes after the one around it.
    pub(crate) classes: Vec<Class>,
    pub(crate) has_errors: bool,
}

pub(crate) struct Package {
    /// With its annotations.
    pub(crate) bytes: Range<usize>,
    pub(crate) annotations: Vec<String>,
}

pub(crate) struct Import {
    /// It may end in `.*`.
    pub(crate) name: String,
    pub(crate) is_static: bool,
    pub(crate) bytes: Range<usize>,
}

pub(crate) struct Class {
    /// Empty for an anonymous one.
    pub(crate) name: String,
    pub(crate) outer: Option<usize>,
    /// Whether it stands in code, so that its binary name holds a number.
    pub(crate) is_local: bool,
    pub(crate) lines: RangeInclusive<usize>,
    /// As written, without type arguments.
    pub(crate) supertypes: Vec<String>,
    pub(crate) annotations: Vec<String>,
    pub(crate) members: Vec<Member>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Field,
    Component,
    Constructor,
    /// It neither overrides nor can be overridden.
    PlainMethod,
    VirtualMethod,
}

pub(crate) struct Member {
    pub(crate) role: Role,
    /// `<init>` for a constructor.
    pub(crate) name: String,
    pub(crate) lines: RangeInclusive<usize>,
    /// Of a field or a result.
    pub(crate) ty: Option<WrittenType>,
    pub(crate) parameters: Vec<WrittenType>,
}

#[derive(Clone)]
pub(crate) struct WrittenType {
    /// Of the variable or method that has it, if it is no type argument.
    pub(crate) owner: String,
    pub(crate) start: usize,
    /// The simple name of what lies below all dimensions. For a type variable, that of its first bound.
    pub(crate) erasure: String,
    pub(crate) is_variable: bool,
    pub(crate) is_primitive: bool,
    /// Those among the modifiers.
    pub(crate) annotations: Vec<String>,
    /// One for each dimension from the outermost, and then one for what lies below.
    pub(crate) levels: Vec<Level>,
    /// The bound of a wildcard stands for it. Nothing stands for a `?`.
    pub(crate) arguments: Vec<Option<WrittenType>>,
}

/// Where a type annotation goes, and the simple names of those that are there.
#[derive(Clone)]
pub(crate) struct Level {
    pub(crate) offset: usize,
    pub(crate) annotations: Vec<String>,
}

impl Outline {
    /// The top-level class that the class of this binary name, without its package, is or lies in.
    pub(crate) fn top_level(&self, binary: &str) -> Option<&Class> {
        let holds = |class: &&Class| {
            binary.strip_prefix(&class.name).is_some_and(|rest| rest.is_empty() || rest.starts_with('$'))
        };
        self.classes.iter().filter(|class| class.outer.is_none()).find(holds)
    }

    /// Without its package, and without the numbers that a compiler gives local classes.
    pub(crate) fn binary_name(&self, class: usize) -> String {
        let outwards = std::iter::successors(Some(&self.classes[class]), |it| Some(&self.classes[it.outer?]));
        let mut names = Vec::from_iter(outwards.map(|it| it.name.as_str()));
        names.reverse();
        names.join("$")
    }

    pub(crate) fn imports(&self, name: &str) -> bool {
        self.imports.iter().any(|import| import.name == name)
    }
}

impl Member {
    /// That of a parameter, or without one the member's own.
    pub(crate) fn type_of(&self, parameter: Option<usize>) -> Option<&WrittenType> {
        parameter.map_or(self.ty.as_ref(), |index| self.parameters.get(index))
    }
}

impl WrittenType {
    pub(crate) fn dimensions(&self) -> usize {
        self.levels.len() - 1
    }

    /// `String[]`.
    pub(crate) fn erased(&self) -> String {
        self.erasure.clone() + &"[]".repeat(self.dimensions())
    }
}
