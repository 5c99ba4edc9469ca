//! Finds in the source what a class file names.

use nullrtc_ir::{TypePath, parameter_types};

use crate::file::SourceFile;
use crate::index::{FileId, Sources};
use crate::outline::{Class, Member, Role, WrittenType};

/// A field or method, as a log names it.
#[derive(Clone, Copy, Debug)]
pub struct Declared<'a> {
    /// A binary name with dots.
    pub class: &'a str,
    pub member: &'a str,
    pub descriptor: &'a str,
    /// A line in that class, if one is known. It tells local classes apart.
    pub line: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemberId {
    pub file: FileId,
    pub(crate) class: usize,
    pub(crate) member: usize,
}

/// A part of a type in a member's declaration.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub member: MemberId,
    pub path: TypePath,
}

impl Sources {
    /// What a record leaves to the compiler is found at its component.
    pub fn locate(&self, declared: Declared, path: &TypePath) -> Option<Spot> {
        let file = self.file_of(declared.class, None)?;
        let outline = self.files[file].outline();
        let wanted = unnumbered(declared.class.rsplit('.').next().unwrap_or_default());
        let is_named = |index: usize| match outline.classes[index].is_local {
            // javac and ecj differ in which of the classes around it they name.
            true => wanted.contains('$') && wanted.rsplit('$').next() == Some(&outline.classes[index].name),
            false => outline.binary_name(index) == wanted,
        };
        let holds_line =
            |class: &Class| !class.is_local || declared.line.is_none_or(|line| class.lines.contains(&line));
        let classes = outline.classes.iter().enumerate().filter(|&(index, class)| is_named(index) && holds_line(class));
        let found =
            Vec::from_iter(classes.filter_map(|(index, class)| Some((index, member_of(class, declared, path)?))));
        let (class, (member, path)) = found.last().filter(|_| found.len() == 1 || declared.line.is_some())?.clone();
        Some(Spot { member: MemberId { file, class, member }, path })
    }

    /// `parameter 'name' of Cart.add`, or `a part of the type of Cart.items`.
    pub fn describe(&self, spot: &Spot) -> String {
        let (class, member) = (self.class(spot.member), self.member(spot.member));
        let class = if class.name.is_empty() { "an anonymous class" } else { &class.name };
        let name =
            if member.role == Role::Constructor { format!("new {class}") } else { format!("{class}.{}", member.name) };
        let whole = match (spot.path.parameter.and(self.written(spot)), member.role) {
            (Some(parameter), _) => format!("'{}' of {name}", parameter.owner),
            (None, Role::Field | Role::Component) => name,
            (None, _) => format!("the result of {name}"),
        };
        if spot.path.steps.is_empty() { whole } else { format!("the contents of {whole}") }
    }

    /// The file, and the offset at which the declared type starts.
    pub fn place_of(&self, spot: &Spot) -> Option<(&SourceFile, usize)> {
        Some((&self.files[spot.member.file], self.written(spot)?.start))
    }

    /// False if `line`, at which the method ran, lies outside it. A constructor also runs the fields' initializers.
    pub fn may_have_run(&self, id: MemberId, line: usize) -> bool {
        let member = self.member(id);
        !matches!(member.role, Role::PlainMethod | Role::VirtualMethod) || member.lines.contains(&line)
    }

    pub(crate) fn class(&self, id: MemberId) -> &Class {
        &self.files[id.file].outline().classes[id.class]
    }

    pub(crate) fn member(&self, id: MemberId) -> &Member {
        &self.class(id).members[id.member]
    }

    pub(crate) fn written(&self, spot: &Spot) -> Option<&WrittenType> {
        self.member(spot.member).type_of(spot.path.parameter)
    }
}

fn member_of(class: &Class, declared: Declared, path: &TypePath) -> Option<(usize, TypePath)> {
    let types = Vec::from_iter(
        parameter_types(declared.descriptor).map(|ty| unnumbered(&ty).rsplit(['/', '$']).next().map(String::from)),
    );
    let takes = |written: &[&WrittenType], from: usize| {
        written.iter().enumerate().all(|(index, it)| types.get(from + index) == Some(&Some(it.erased())))
    };
    let fits = |member: &Member| {
        let written = Vec::from_iter(&member.parameters);
        match member.role {
            Role::Field | Role::Component => !declared.descriptor.starts_with('('),
            // Before them may come an enum's name and ordinal, or an outer object. After them come captured values.
            Role::Constructor => {
                (0..3).any(|from| takes(&written, from) && (class.is_local || from + written.len() == types.len()))
            }
            Role::PlainMethod | Role::VirtualMethod => {
                declared.descriptor.starts_with('(') && written.len() == types.len() && takes(&written, 0)
            }
        }
    };
    let named = || class.members.iter().enumerate().filter(|(_, member)| member.name == declared.member);
    let is_at_line = |member: &Member| declared.line.is_some_and(|line| member.lines.contains(&line));
    let components = Vec::from_iter(class.members.iter().filter(|it| it.role == Role::Component).flat_map(|it| &it.ty));
    let is_canonical = declared.member == "<init>" && components.len() == types.len() && takes(&components, 0);
    if let Some(index) = path.parameter.filter(|&index| is_canonical && index < components.len()) {
        return Some((index, TypePath { parameter: None, ..path.clone() }));
    }
    let written = named().filter(|(_, it)| fits(it)).max_by_key(|(_, it)| (is_at_line(it), it.parameters.len()));
    let accessor = || named().find(|(_, it)| it.role == Role::Component && declared.descriptor.starts_with("()"));
    written.or_else(accessor).map(|(index, _)| (index, path.clone()))
}

/// `Outer$Local` for `Outer$1Local`.
fn unnumbered(binary: &str) -> String {
    Vec::from_iter(binary.split('$').map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit()))).join("$")
}
