//! The attributes of a class, a member or its code.

use noak::reader::attributes::{AttributeContent, FromAttribute, Signature};
use noak::reader::cpool::ConstantPool;
use noak::reader::{self, DecodeMany};

use crate::{ClassFile, Cursor, MARK, Result};

/// The name and the length.
const HEADER: usize = size_of::<u16>() + size_of::<u32>();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeName {
    VisibleAnnotations,
    InvisibleAnnotations,
    VisibleParameterAnnotations,
    InvisibleParameterAnnotations,
    VisibleTypeAnnotations,
    InvisibleTypeAnnotations,
    BootstrapMethods,
    Code,
    Exceptions,
    LineNumberTable,
    LocalVariableTable,
    LocalVariableTypeTable,
    MethodParameters,
    Module,
    Record,
    Signature,
    StackMapTable,
    Synthetic,
    /// Any that only Scala's compilers write.
    Scala,
    /// nullrtc's own.
    Mark,
    Other,
}

/// A list of attributes, each of which is known to have a name and to end inside the file.
pub struct AttributeTable<'a> {
    list: DecodeMany<'a, reader::Attribute<'a>, u16>,
    /// A bit for each name among them. Most questions are for one that is absent.
    present: u32,
}

/// A table, with the class whose pool it refers to.
#[derive(Clone, Copy)]
pub struct Attributes<'c> {
    pub(crate) class: &'c ClassFile<'c>,
    table: &'c AttributeTable<'c>,
}

pub struct Attribute<'c> {
    pub name: AttributeName,
    pub name_index: u16,
    pub contents: Cursor<'c>,
    raw: reader::Attribute<'c>,
}

impl<'a> AttributeTable<'a> {
    pub fn new(list: DecodeMany<'a, reader::Attribute<'a>, u16>, pool: &ConstantPool<'a>) -> Result<Self> {
        let mut present = 0;
        for attribute in &list {
            present |= AttributeName::of(pool.get(attribute?.name())?.content.as_bytes()).bit();
        }
        Ok(Self { list, present })
    }

    pub fn of<'c>(&'c self, class: &'c ClassFile) -> Attributes<'c> {
        Attributes { class, table: self }
    }

    /// How many bytes of the file it takes.
    pub(crate) fn size(&self) -> usize {
        size_of::<u16>() + self.list.iter().flatten().map(|it| HEADER + it.content().len()).sum::<usize>()
    }

    pub(crate) fn named(
        &self,
        name: AttributeName,
        pool: &ConstantPool<'a>,
    ) -> impl Iterator<Item = reader::Attribute<'a>> {
        let candidates = (self.present & name.bit() != 0).then(|| self.list.iter());
        candidates.into_iter().flatten().flatten().filter(move |it| AttributeName::of_raw(it, pool) == name)
    }
}

impl<'c> Attributes<'c> {
    pub fn has(self, name: AttributeName) -> bool {
        self.table.present & name.bit() != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Attribute<'c>> {
        self.table
            .list
            .iter()
            .flatten()
            .map(move |raw| self.attribute(AttributeName::of_raw(&raw, self.class.pool()), raw))
    }

    /// Debug tables may come in several parts.
    pub fn named(self, name: AttributeName) -> impl Iterator<Item = Attribute<'c>> {
        self.table.named(name, self.class.pool()).map(move |raw| self.attribute(name, raw))
    }

    /// The bytes of the first attribute called `name`.
    pub fn find(self, name: AttributeName) -> Option<Cursor<'c>> {
        self.named(name).next().map(|attribute| attribute.contents)
    }

    /// One of the [`standard`](crate::standard) attributes, as `noak` reads it.
    pub fn read<T: FromAttribute<'c>>(self) -> Result<Option<T>> {
        match self.has(AttributeName::of(T::NAME.as_bytes())) {
            true => Ok(self.table.list.find_attribute(self.class.pool())?),
            false => Ok(None),
        }
    }

    pub fn signature(self) -> Result<Option<&'c str>> {
        self.read::<Signature>()?.map(|it| self.class.utf8(it.signature())).transpose()
    }

    pub(crate) fn decode(self, attribute: &Attribute<'c>) -> Result<AttributeContent<'c>> {
        Ok(attribute.raw.read_content(self.class.pool())?)
    }

    fn attribute(self, name: AttributeName, raw: reader::Attribute<'c>) -> Attribute<'c> {
        let contents = Cursor::new(raw.content(), self.class.offset_of(raw.content()));
        Attribute { name, name_index: raw.name().as_u16(), contents, raw }
    }
}

impl AttributeName {
    fn bit(self) -> u32 {
        const { assert!((Self::Other as u32) < u32::BITS) };
        1 << self as u32
    }

    fn of_raw<'a>(attribute: &reader::Attribute<'a>, pool: &ConstantPool<'a>) -> Self {
        pool.get(attribute.name()).map_or(Self::Other, |name| Self::of(name.content.as_bytes()))
    }

    fn of(name: &[u8]) -> Self {
        const NAMES: [(&str, AttributeName); 22] = [
            ("Code", AttributeName::Code),
            ("LineNumberTable", AttributeName::LineNumberTable),
            ("LocalVariableTable", AttributeName::LocalVariableTable),
            ("StackMapTable", AttributeName::StackMapTable),
            ("Signature", AttributeName::Signature),
            ("LocalVariableTypeTable", AttributeName::LocalVariableTypeTable),
            ("MethodParameters", AttributeName::MethodParameters),
            ("Exceptions", AttributeName::Exceptions),
            ("RuntimeVisibleAnnotations", AttributeName::VisibleAnnotations),
            ("RuntimeInvisibleAnnotations", AttributeName::InvisibleAnnotations),
            ("RuntimeVisibleParameterAnnotations", AttributeName::VisibleParameterAnnotations),
            ("RuntimeInvisibleParameterAnnotations", AttributeName::InvisibleParameterAnnotations),
            ("RuntimeVisibleTypeAnnotations", AttributeName::VisibleTypeAnnotations),
            ("RuntimeInvisibleTypeAnnotations", AttributeName::InvisibleTypeAnnotations),
            ("Module", AttributeName::Module),
            ("BootstrapMethods", AttributeName::BootstrapMethods),
            ("Record", AttributeName::Record),
            ("Synthetic", AttributeName::Synthetic),
            ("Scala", AttributeName::Scala),
            ("ScalaSig", AttributeName::Scala),
            ("TASTY", AttributeName::Scala),
            (MARK, AttributeName::Mark),
        ];
        NAMES.iter().find(|(known, _)| known.as_bytes() == name).map_or(Self::Other, |&(_, name)| name)
    }
}
