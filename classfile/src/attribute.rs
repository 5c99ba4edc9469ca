//! Attributes, whose names are compared once, when the class is parsed.

use super::pool::Pool;
use super::{Cursor, MARK};
use crate::error::Result;

#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    pub name: AttributeName,
    /// Without the six bytes of name and length.
    pub contents: Cursor<'a>,
}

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
    EnclosingMethod,
    Exceptions,
    InnerClasses,
    LineNumberTable,
    LocalVariableTable,
    LocalVariableTypeTable,
    MethodParameters,
    Module,
    ModulePackages,
    Record,
    Signature,
    SourceFile,
    StackMapTable,
    Synthetic,
    /// Any that only Scala's compilers write.
    Scala,
    /// nullrtc's own.
    Mark,
    Other,
}

/// The attributes of a class, a member or its code.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attributes<'a> {
    pub all: &'a [Attribute<'a>],
    /// A bit for each name among them. Most questions are for one that is absent.
    present: u32,
}

impl<'a> Attributes<'a> {
    pub fn new(all: &'a [Attribute<'a>]) -> Self {
        Self { all, present: all.iter().fold(0, |present, attribute| present | attribute.name.bit()) }
    }

    #[inline]
    pub fn has(self, name: AttributeName) -> bool {
        self.present & name.bit() != 0
    }

    #[inline]
    pub fn find(self, name: AttributeName) -> Option<Cursor<'a>> {
        self.named(name).next()
    }

    /// The contents of each attribute called `name`: debug tables may come in several parts.
    #[inline]
    pub fn named(self, name: AttributeName) -> impl Iterator<Item = Cursor<'a>> {
        let candidates = if self.has(name) { self.all } else { &[] };
        candidates.iter().filter(move |attribute| attribute.name == name).map(|attribute| attribute.contents)
    }
}

/// Where a table lies among those of an [`AttributeReader`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TablePlace {
    start: u32,
    end: u32,
    present: u32,
}

impl TablePlace {
    #[inline]
    pub(super) fn within<'a>(self, all: &'a [Attribute<'a>]) -> Attributes<'a> {
        Attributes { all: &all[self.start as usize..self.end as usize], present: self.present }
    }
}

const RECENT_NAMES: usize = 64;

/// Gathers tables of attributes, end to end.
pub(super) struct AttributeReader<'p, 'a> {
    pool: &'p Pool<'a>,
    pub(super) all: Vec<Attribute<'a>>,
    /// By the low bits of a pool index: the last such index, and the name that it holds. A class has only a few.
    recent: [Option<(u16, AttributeName)>; RECENT_NAMES],
}

impl<'p, 'a> AttributeReader<'p, 'a> {
    pub(super) fn new(pool: &'p Pool<'a>, expected: usize) -> Self {
        Self { pool, all: Vec::with_capacity(expected), recent: [None; _] }
    }

    #[inline(always)]
    pub(super) fn read_table(&mut self, cursor: &mut Cursor<'a>) -> Result<TablePlace> {
        let (start, mut present) = (self.all.len() as u32, 0);
        for _ in 0..cursor.u16()? {
            let (name, length) = (self.name(cursor.u16()?)?, cursor.u32()?);
            self.all.push(Attribute { name, contents: cursor.take(length as usize)? });
            present |= name.bit();
        }
        Ok(TablePlace { start, end: self.all.len() as u32, present })
    }

    /// In a table that was read before.
    #[inline]
    pub(super) fn find(&self, table: TablePlace, name: AttributeName) -> Option<Cursor<'a>> {
        self.all[table.start as usize..table.end as usize].iter().find(|it| it.name == name).map(|it| it.contents)
    }

    #[inline(always)]
    fn name(&mut self, index: u16) -> Result<AttributeName> {
        let recent = &mut self.recent[usize::from(index) % RECENT_NAMES];
        match *recent {
            Some((known, name)) if known == index => Ok(name),
            _ => Ok(recent.insert((index, AttributeName::of(self.pool.text(index)?))).1),
        }
    }
}

impl AttributeName {
    fn bit(self) -> u32 {
        const { assert!((Self::Other as u32) < u32::BITS) };
        1 << self as u32
    }

    #[inline(never)]
    fn of(name: &str) -> Self {
        // Comparisons with literals become a few instructions each; a `match` on bytes goes byte by byte.
        let is = |literal: &str| name == literal;
        match () {
            () if is("Code") => Self::Code,
            () if is("LineNumberTable") => Self::LineNumberTable,
            () if is("LocalVariableTable") => Self::LocalVariableTable,
            () if is("StackMapTable") => Self::StackMapTable,
            () if is("Signature") => Self::Signature,
            () if is("LocalVariableTypeTable") => Self::LocalVariableTypeTable,
            () if is("MethodParameters") => Self::MethodParameters,
            () if is("Exceptions") => Self::Exceptions,
            () if is("RuntimeVisibleAnnotations") => Self::VisibleAnnotations,
            () if is("RuntimeInvisibleAnnotations") => Self::InvisibleAnnotations,
            () if is("RuntimeVisibleParameterAnnotations") => Self::VisibleParameterAnnotations,
            () if is("RuntimeInvisibleParameterAnnotations") => Self::InvisibleParameterAnnotations,
            () if is("RuntimeVisibleTypeAnnotations") => Self::VisibleTypeAnnotations,
            () if is("RuntimeInvisibleTypeAnnotations") => Self::InvisibleTypeAnnotations,
            () if is("SourceFile") => Self::SourceFile,
            () if is("InnerClasses") => Self::InnerClasses,
            () if is("EnclosingMethod") => Self::EnclosingMethod,
            () if is("BootstrapMethods") => Self::BootstrapMethods,
            () if is("Record") => Self::Record,
            () if is("Module") => Self::Module,
            () if is("ModulePackages") => Self::ModulePackages,
            () if is("Synthetic") => Self::Synthetic,
            () if is("Scala") || is("ScalaSig") || is("TASTY") => Self::Scala,
            () if is(MARK) => Self::Mark,
            () => Self::Other,
        }
    }
}
