//! Finds in the source what a class file names.

use nullrtc_ir::{TypePath, parameter_types};

use crate::file::SourceFile;
use crate::index::{FileId, Sources};
use crate::outline::{Class, Member, Outline, Role, WrittenType, simple};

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
        let in_class = |class: usize| {
            let (member, path) = member_of(&outline.classes[class], declared, path)?;
            Some(Spot { member: MemberId { file, class, member }, path })
        };
        classes_for(outline, declared.class, declared.line).into_iter().find_map(in_class)
    }

    /// The file and line in which the name of a field, or of a record's component, is declared.
    pub fn field_line(&self, class: &str, field: &str) -> Option<(FileId, usize)> {
        let spot = self.locate(Declared { class, member: field, descriptor: "", line: None }, &TypePath::default())?;
        Some((spot.member.file, self.files[spot.member.file].line_at(self.member(spot.member).name_offset)))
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

/// The classes that a binary name may stand for, the likeliest first.
fn classes_for(outline: &Outline, class: &str, line: Option<usize>) -> Vec<usize> {
    let binary = simple(class);
    let named = outline.by_binary_name.get(binary).copied();
    let Some(line) = line.filter(|_| named.is_none_or(|it| outline.classes[it].is_in_code)) else {
        return Vec::from_iter(named);
    };
    // Compilers number the classes in code each in its own order, so the line counts for more than the number.
    let own_name = binary.rsplit_once('$').map(|(_, last)| unnumbered(last));
    let here = outline.in_code_at.get(&line).into_iter().flatten().copied();
    let mut here = Vec::from_iter(here.filter(|&it| Some(&outline.classes[it].name) == own_name.as_ref()));
    here.sort_by_key(|&it| std::cmp::Reverse((Some(it) == named, it)));
    here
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
    let named = || class.named(declared.member);
    let is_at_line = |member: &Member| declared.line.is_some_and(|line| member.lines.contains(&line));
    let components = Vec::from_iter(class.components().iter().flat_map(|it| &it.ty));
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
