//! Reads declaration, parameter and type annotations, visible and invisible.

use nullrtc_ir::{Annotation, AnnotationForm, Name, TypeAnnotation, TypeUse};

use crate::error::Result;
use crate::format::{AnnotationTarget, AttributeName, Attributes, ClassFile, Cursor, skip_annotation, tag};

/// Of the visible table and of the invisible one.
type Names = [AttributeName; 2];
const ON_DECLARATION: Names = [AttributeName::VisibleAnnotations, AttributeName::InvisibleAnnotations];
const ON_PARAMETERS: Names = [AttributeName::VisibleParameterAnnotations, AttributeName::InvisibleParameterAnnotations];
const ON_TYPES: Names = [AttributeName::VisibleTypeAnnotations, AttributeName::InvisibleTypeAnnotations];

/// These hold a compiler's own tables as strings, which would outweigh all other declarations.
const BULKY: [&str; 4] = [
    "kotlin/Metadata",
    "kotlin/jvm/internal/SourceDebugExtension",
    "scala/reflect/ScalaSignature",
    "scala/reflect/ScalaLongSignature",
];

/// A type annotation on a type itself or on its elements; none on a type argument or a wildcard's bound.
#[derive(Clone)]
pub(crate) struct OnType<'a> {
    pub(crate) target: AnnotationTarget<'a>,
    pub(crate) depth: u8,
    has_path: bool,
    pub(crate) annotation: Annotation,
}

impl OnType<'_> {
    pub(crate) fn into_annotation(self) -> TypeAnnotation {
        TypeAnnotation { annotation: self.annotation, form: AnnotationForm::Type { depth: self.depth } }
    }

    /// For a field, parameter or result whose type is `descriptor`.
    pub(super) fn attach_to_member(self, class: &ClassFile, descriptor: &str, ty: &mut TypeUse) {
        if self.has_path || !super::nesting::is_inner_member(class, descriptor) {
            return self.attach_to(ty);
        }
        ty.annotations.push(TypeAnnotation { annotation: self.annotation, form: AnnotationForm::Qualifier });
    }

    /// A path that does not fit the type is ignored.
    pub(crate) fn attach_to(self, ty: &mut TypeUse) {
        if self.depth <= ty.dimensions {
            ty.annotations.reserve_exact(1);
            ty.annotations.push(self.into_annotation());
        }
    }
}

#[inline]
pub(super) fn attach_declared(ty: &mut TypeUse, annotations: Vec<Annotation>) {
    if annotations.is_empty() {
        return;
    }
    ty.annotations.reserve_exact(annotations.len());
    let declared = |annotation| TypeAnnotation { annotation, form: AnnotationForm::Declaration };
    ty.annotations.extend(annotations.into_iter().map(declared));
}

#[inline(always)]
pub(super) fn on_declaration(class: &ClassFile, attributes: Attributes) -> Result<Vec<Annotation>> {
    let mut all = Vec::new();
    for (mut table, visible) in tables(attributes, ON_DECLARATION) {
        read_list(class, &mut table, visible, &mut all)?;
    }
    Ok(all)
}

/// One table for the visible and one for the invisible, each with a list for every parameter that it counts.
#[inline]
pub(super) fn on_parameters(class: &ClassFile, attributes: Attributes) -> Result<Vec<Vec<Vec<Annotation>>>> {
    let read_table = |(mut table, visible): (Cursor, bool)| {
        let lists = (0..table.u8()?).map(|_| {
            let mut list = Vec::new();
            read_list(class, &mut table, visible, &mut list).map(|()| list)
        });
        lists.collect()
    };
    tables(attributes, ON_PARAMETERS).map(read_table).collect()
}

/// Never fails: the JVM does not look at type annotations, and compilers write some that fit nothing.
#[inline(always)]
pub(crate) fn on_types<'a>(class: &ClassFile, attributes: Attributes<'a>) -> Vec<OnType<'a>> {
    let mut all = Vec::new();
    for (mut table, visible) in tables(attributes, ON_TYPES) {
        for _ in 0..table.u16().unwrap_or(0) {
            match read_on_type(class, &mut table, visible) {
                Ok(on_type) => all.extend(on_type),
                Err(_) => break,
            }
        }
    }
    all
}

pub(crate) fn has_type_annotations(attributes: Attributes) -> bool {
    ON_TYPES.into_iter().any(|name| attributes.has(name))
}

/// The attributes with one of `names`, and whether each is the visible one.
#[inline]
fn tables(attributes: Attributes<'_>, names @ [visible, invisible]: Names) -> impl Iterator<Item = (Cursor<'_>, bool)> {
    let candidates = if attributes.has(visible) | attributes.has(invisible) { attributes.all } else { &[] };
    candidates.iter().filter(move |it| names.contains(&it.name)).map(move |it| (it.contents, it.name == visible))
}

/// How many parameters the first table of parameter annotations counts.
pub(crate) fn annotated_parameter_count(attributes: Attributes) -> Option<usize> {
    tables(attributes, ON_PARAMETERS).next()?.0.rest().first().map(|&count| count.into())
}

fn read_on_type<'a>(class: &ClassFile, table: &mut Cursor<'a>, visible: bool) -> Result<Option<OnType<'a>>> {
    const ARRAY_STEP: u8 = 0;
    const INNER_TYPE_STEP: u8 = 1;
    let target = AnnotationTarget::read(table)?;
    let length = usize::from(table.u8()?);
    let steps = table.bytes(length * 2)?.iter().step_by(2);
    let depth = steps.clone().take_while(|&&step| step == ARRAY_STEP).count();
    // Compilers disagree on how many inner-type steps lead to a nested class, so any number of them does.
    if !steps.skip(depth).all(|&step| step == INNER_TYPE_STEP) {
        return skip_annotation(table).map(|()| None);
    }
    Ok(Some(OnType { target, depth: depth as u8, has_path: length > 0, annotation: read(class, table, visible)? }))
}

fn read_list(class: &ClassFile, table: &mut Cursor, visible: bool, list: &mut Vec<Annotation>) -> Result<()> {
    (0..table.u16()?).try_for_each(|_| read(class, table, visible).map(|annotation| list.push(annotation)))
}

fn read(class: &ClassFile, cursor: &mut Cursor, visible: bool) -> Result<Annotation> {
    let descriptor = class.utf8(cursor.u16()?)?;
    let name = descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(descriptor);
    let mut elements = Vec::new();
    for _ in 0..cursor.u16()? {
        let key = class.utf8(cursor.u16()?)?;
        let value = *cursor;
        cursor.skip_element_value()?;
        if !BULKY.contains(&name) {
            elements.push((key.into(), constants(class, value)?));
        }
    }
    Ok(Annotation { name: name.into(), visible, elements })
}

/// The enum constants, short strings and booleans of one element, whether it is an array or not.
fn constants(class: &ClassFile, mut value: Cursor) -> Result<Vec<Name>> {
    const LONGEST_NAME: usize = 128;
    let count = if value.rest().starts_with(b"[") { value.u8().and_then(|_| value.u16())? } else { 1 };
    let mut constants = Vec::new();
    for _ in 0..count {
        let mut item = value;
        value.skip_element_value()?;
        let text = match (item.u8()?, item.u16()?) {
            (b'e', _) => class.utf8(item.u16()?)?,
            (b's', index) => class.utf8(index)?,
            (b'Z', index) if class.operands(index, tag::INTEGER)? == [0, 0] => "false",
            (b'Z', _) => "true",
            _ => continue,
        };
        constants.extend((text.len() <= LONGEST_NAME).then(|| text.into()));
    }
    Ok(constants)
}
