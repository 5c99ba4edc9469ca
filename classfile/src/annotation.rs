//! Declaration, parameter and type annotations, visible and invisible.

use std::ops::Range;

use noak::reader::DecodeMany;
use noak::reader::attributes::annotations::{
    self as raw, ElementValue, ElementValuePair, SuperTypeIndex, TargetInfo, TargetType, TypePathSegmentKind,
};
use noak::reader::attributes::{AttributeContent, Index};
use nullrtc_ir::{Annotation, Name};
use smallvec::SmallVec;

use crate::annotation_walk::skip_annotations;
use crate::{Attribute, AttributeName, Attributes, PoolIndex, Result, walk_type_annotations};

const ON_DECLARATION: [AttributeName; 2] = [AttributeName::VisibleAnnotations, AttributeName::InvisibleAnnotations];
const ON_PARAMETERS: [AttributeName; 2] =
    [AttributeName::VisibleParameterAnnotations, AttributeName::InvisibleParameterAnnotations];
const ON_TYPES: [AttributeName; 2] = [AttributeName::VisibleTypeAnnotations, AttributeName::InvisibleTypeAnnotations];

/// These hold a compiler's own tables as strings, which would outweigh all other declarations.
const BULKY: [&str; 4] = [
    "kotlin/Metadata",
    "kotlin/jvm/internal/SourceDebugExtension",
    "scala/reflect/ScalaSignature",
    "scala/reflect/ScalaLongSignature",
];
/// A longer string in an annotation is prose, and names nothing.
const LONGEST_NAME: usize = 128;

#[derive(Clone, Debug)]
pub struct TypeAnnotation {
    pub target: AnnotationTarget,
    /// From the whole type to the annotated part of it.
    pub path: SmallVec<[PathStep; 4]>,
    pub annotation: Annotation,
}

/// The type that a type annotation stands in (JVMS 4.7.20).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnnotationTarget {
    TypeParameter(u8),
    Bound { parameter: u8, bound: u8 },
    Superclass,
    Interface(u16),
    Field,
    Result,
    Receiver,
    Parameter(u8),
    Local(Vec<LiveRange>),
    Cast { offset: u16 },
    InstanceOf { offset: u16 },
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    Element,
    InnerType,
    WildcardBound,
    Argument(u8),
}

/// The offsets at which a slot holds one variable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LiveRange {
    pub slot: u16,
    pub offsets: Range<u32>,
}

impl LiveRange {
    pub(crate) fn new(slot: u16, offsets: Range<Index>) -> Self {
        Self { slot, offsets: offsets.start.as_u32()..offsets.end.as_u32() }
    }
}

impl<'c> Attributes<'c> {
    /// Those on the declaration itself.
    pub fn annotations(self) -> Result<Vec<Annotation>> {
        let mut all = Vec::new();
        for table in self.tables(ON_DECLARATION) {
            skip_annotations(&mut { table.contents })?;
            all.extend(match self.decode(&table)? {
                AttributeContent::RuntimeVisibleAnnotations(it) => self.read_list(it.annotations(), true)?,
                AttributeContent::RuntimeInvisibleAnnotations(it) => self.read_list(it.annotations(), false)?,
                _ => continue,
            });
        }
        Ok(all)
    }

    /// One table for the visible and one for the invisible, each with a list for every parameter that it counts.
    pub fn parameter_annotations(self) -> Result<Vec<Vec<Vec<Annotation>>>> {
        let mut all = Vec::new();
        for table in self.tables(ON_PARAMETERS) {
            let mut contents = table.contents;
            (0..contents.u8()?).try_for_each(|_| skip_annotations(&mut contents))?;
            let (lists, visible) = match self.decode(&table)? {
                AttributeContent::RuntimeVisibleParameterAnnotations(it) => (it.parameters(), true),
                AttributeContent::RuntimeInvisibleParameterAnnotations(it) => (it.parameters(), false),
                _ => continue,
            };
            all.push(lists.iter().map(|list| self.read_list(list?.annotations(), visible)).collect::<Result<_>>()?);
        }
        Ok(all)
    }

    pub fn has_type_annotations(self) -> bool {
        ON_TYPES.into_iter().any(|name| self.has(name))
    }

    /// Never fails: the JVM does not look at type annotations, and compilers write some that fit nothing.
    pub fn type_annotations(self) -> Vec<TypeAnnotation> {
        let mut all = Vec::new();
        for table in self.tables(ON_TYPES) {
            let (mut entries, visible) = match self.decode(&table) {
                Ok(AttributeContent::RuntimeVisibleTypeAnnotations(it)) => (it.annotations().iter(), true),
                Ok(AttributeContent::RuntimeInvisibleTypeAnnotations(it)) => (it.annotations().iter(), false),
                _ => continue,
            };
            _ = walk_type_annotations(table.contents, |_| {
                entries
                    .next()
                    .into_iter()
                    .try_for_each(|entry| self.read_on_type(&entry?, visible).map(|it| all.push(it)))
            });
        }
        all
    }

    fn tables(self, names: [AttributeName; 2]) -> impl Iterator<Item = Attribute<'c>> {
        let candidates = names.iter().any(|&name| self.has(name)).then(|| self.iter());
        candidates.into_iter().flatten().filter(move |table| names.contains(&table.name))
    }

    fn read_list(self, list: DecodeMany<'c, raw::Annotation<'c>, u16>, visible: bool) -> Result<Vec<Annotation>> {
        list.iter().map(|it| it.map(|it| self.read_one(it.type_(), it.pairs(), visible))?).collect()
    }

    fn read_on_type(self, entry: &raw::TypeAnnotation<'c>, visible: bool) -> Result<TypeAnnotation> {
        let target = match (entry.target_type(), entry.target_info()) {
            (_, &TargetInfo::TypeParameter { parameter_index }) => AnnotationTarget::TypeParameter(parameter_index),
            (_, &TargetInfo::TypeParameterBound { type_parameter_index, bound_index }) => {
                AnnotationTarget::Bound { parameter: type_parameter_index, bound: bound_index }
            }
            (_, TargetInfo::SuperType { supertype_index: SuperTypeIndex::Class }) => AnnotationTarget::Superclass,
            (_, &TargetInfo::SuperType { supertype_index: SuperTypeIndex::Interface { index } }) => {
                AnnotationTarget::Interface(index)
            }
            (_, &TargetInfo::FormalParameter { formal_parameter_index }) => {
                AnnotationTarget::Parameter(formal_parameter_index)
            }
            (_, TargetInfo::LocalVariable { table }) => AnnotationTarget::Local(
                table.iter().flatten().map(|it| LiveRange::new(it.index(), it.range())).collect(),
            ),
            (TargetType::Cast, TargetInfo::TypeArgument { offset, .. }) => {
                AnnotationTarget::Cast { offset: offset.as_u32() as u16 }
            }
            (TargetType::InstanceOf, TargetInfo::Offset { offset }) => {
                AnnotationTarget::InstanceOf { offset: offset.as_u32() as u16 }
            }
            (TargetType::Field, _) => AnnotationTarget::Field,
            (TargetType::MethodReturn, _) => AnnotationTarget::Result,
            (TargetType::MethodReceiver, _) => AnnotationTarget::Receiver,
            _ => AnnotationTarget::Other,
        };
        let path = entry.target_path().iter().flatten().map(|step| match step.kind() {
            TypePathSegmentKind::ArrayElement => PathStep::Element,
            TypePathSegmentKind::InnerType => PathStep::InnerType,
            TypePathSegmentKind::WildcardBound => PathStep::WildcardBound,
            TypePathSegmentKind::TypeArgument => PathStep::Argument(step.type_argument_index()),
        });
        Ok(TypeAnnotation {
            target,
            path: path.collect(),
            annotation: self.read_one(entry.type_(), entry.pairs(), visible)?,
        })
    }

    fn read_one(
        self,
        ty: impl PoolIndex,
        pairs: DecodeMany<'c, ElementValuePair<'c>, u16>,
        visible: bool,
    ) -> Result<Annotation> {
        let name = class_in(self.class.utf8(ty)?);
        let mut elements = Vec::new();
        for pair in pairs.iter().take_while(|_| !BULKY.contains(&name)) {
            let (pair, mut constants) = (pair?, Vec::new());
            self.add_constants(pair.value(), &mut constants)?;
            elements.push((self.class.utf8(pair.name())?.into(), constants));
        }
        Ok(Annotation { name: name.into(), visible, elements })
    }

    /// The enum constants, classes, short strings and booleans of one element, through arrays and nested annotations.
    fn add_constants(self, value: ElementValue<'c>, constants: &mut Vec<Name>) -> Result<()> {
        let text = match value {
            ElementValue::Array(items) => return items.iter().try_for_each(|it| self.add_constants(it?, constants)),
            ElementValue::Annotation(inner) => {
                return inner.pairs().iter().try_for_each(|it| self.add_constants(it?.value(), constants));
            }
            ElementValue::Enum { const_name: text, .. } | ElementValue::String(text) => self.class.utf8(text)?,
            ElementValue::Class(descriptor) => class_in(self.class.utf8(descriptor)?),
            ElementValue::Boolean(number) if self.class.pool().get(number)?.value == 0 => "false",
            ElementValue::Boolean(_) => "true",
            _ => return Ok(()),
        };
        constants.extend((text.len() <= LONGEST_NAME).then(|| text.into()));
        Ok(())
    }
}

fn class_in(descriptor: &str) -> &str {
    descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(descriptor)
}
