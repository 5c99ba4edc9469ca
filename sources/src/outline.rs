//! What a source file declares, and at which offsets.

use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::suppression::Suppression;

#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) package: Option<Package>,
    pub(crate) module: Option<Module>,
    pub(crate) imports: Vec<Import>,
    /// In the order of their bodies, so each comes after the one around it.
    pub(crate) classes: Vec<Class>,
    /// By [`Class::binary_name`].
    pub(crate) by_binary_name: FxHashMap<String, usize>,
    /// For each line, the classes in code that hold it.
    pub(crate) in_code_at: FxHashMap<usize, Vec<usize>>,
    /// The simple names that it uses as annotations.
    pub(crate) annotation_names: FxHashSet<String>,
    /// The simple names that it declares or uses otherwise, as far as they start with a capital.
    pub(crate) other_names: FxHashSet<String>,
    pub(crate) suppressions: Vec<Suppression>,
    /// The line at which the first part starts that could not be parsed.
    pub(crate) first_error: Option<usize>,
}

pub(crate) struct Package {
    /// With its annotations.
    pub(crate) bytes: Range<usize>,
    pub(crate) annotations: Vec<Mention>,
}

pub(crate) struct Module {
    pub(crate) name: String,
    pub(crate) requires: Vec<String>,
    /// Just after its `{`.
    pub(crate) body: usize,
    pub(crate) first_directive: Option<usize>,
}

pub(crate) struct Import {
    /// It may end in `.*`.
    pub(crate) name: String,
    /// Neither `static` nor `module`.
    pub(crate) is_plain: bool,
    pub(crate) bytes: Range<usize>,
}

pub(crate) struct Class {
    /// Empty for an anonymous one.
    pub(crate) name: String,
    /// Without its package. Classes in code are numbered in the order of the source, as javac mostly does.
    pub(crate) binary_name: String,
    pub(crate) outer: Option<usize>,
    /// Whether it stands in code, so that its name in a class file starts with a number.
    pub(crate) is_local: bool,
    /// Whether it or a class around it is local.
    pub(crate) is_in_code: bool,
    pub(crate) is_annotation: bool,
    pub(crate) is_public: bool,
    pub(crate) start: usize,
    /// Where its simple name means it.
    pub(crate) scope: Range<usize>,
    /// As written, without type arguments.
    pub(crate) supertypes: Vec<String>,
    pub(crate) annotations: Vec<Mention>,
    /// A record's components come first.
    pub(crate) members: Vec<Member>,
    pub(crate) members_by_name: FxHashMap<String, Vec<usize>>,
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
    pub(crate) name_offset: usize,
    pub(crate) lines: RangeInclusive<usize>,
    /// Of a field or a result.
    pub(crate) ty: Option<WrittenType>,
    pub(crate) parameters: Vec<WrittenType>,
    /// For each field of `String first, last`.
    pub(crate) shared: Option<SharedDeclaration>,
}

pub(crate) struct SharedDeclaration {
    /// The modifiers and the type.
    pub(crate) head: Range<usize>,
    /// Its fields, among the members of their class.
    pub(crate) fields: Range<usize>,
    /// The one before this field.
    pub(crate) comma: Option<usize>,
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
    pub(crate) annotations: Vec<Mention>,
    /// One for each dimension from the outermost, and then one for what lies below.
    pub(crate) levels: Vec<Level>,
    /// `B` and then `A` for `Outer<A>.Inner<B>`. The bound of a wildcard stands for it. Nothing stands for a `?`.
    pub(crate) arguments: Vec<Option<WrittenType>>,
}

/// Where a type annotation goes, and those that are there.
#[derive(Clone)]
pub(crate) struct Level {
    pub(crate) offset: usize,
    pub(crate) annotations: Vec<Mention>,
}

/// An annotation in the source.
#[derive(Clone)]
pub(crate) struct Mention {
    /// As written.
    pub(crate) name: String,
    pub(crate) bytes: Range<usize>,
}

impl Outline {
    pub(crate) fn imports(&self, name: &str) -> bool {
        self.imports.iter().any(|import| import.name == name)
    }

    /// The full name that an import gives to a simple one.
    pub(crate) fn imported(&self, name: &str) -> Option<&str> {
        self.imports.iter().map(|import| import.name.as_str()).find(|full| simple(full) == name)
    }
}

impl Class {
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = (usize, &Member)> + use<'_> {
        self.members_by_name.get(name).into_iter().flatten().map(|&index| (index, &self.members[index]))
    }

    pub(crate) fn components(&self) -> &[Member] {
        &self.members[..self.members.partition_point(|it| it.role == Role::Component)]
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

impl Mention {
    pub(crate) fn simple_name(&self) -> &str {
        simple(&self.name)
    }
}

pub(crate) fn simple(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}
