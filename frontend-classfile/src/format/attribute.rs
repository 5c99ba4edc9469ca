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
    Annotations {
        visible: bool,
    },
    ParameterAnnotations {
        visible: bool,
    },
    TypeAnnotations {
        visible: bool,
    },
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

impl<'a> Attribute<'a> {
    #[inline]
    pub fn find(table: &[Self], name: AttributeName) -> Option<Cursor<'a>> {
        table.iter().find(|attribute| attribute.name == name).map(|attribute| attribute.contents)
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

    #[inline]
    pub(super) fn read_table(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        for _ in 0..cursor.u16()? {
            let (name, length) = (self.name(cursor.u16()?)?, cursor.u32()?);
            self.all.push(Attribute { name, contents: cursor.take(length as usize)? });
        }
        Ok(())
    }

    #[inline]
    fn name(&mut self, index: u16) -> Result<AttributeName> {
        let recent = &mut self.recent[usize::from(index) % RECENT_NAMES];
        match *recent {
            Some((known, name)) if known == index => Ok(name),
            _ => Ok(recent.insert((index, AttributeName::of(self.pool.text(index)?))).1),
        }
    }
}

impl AttributeName {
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
            () if is("RuntimeVisibleAnnotations") => Self::Annotations { visible: true },
            () if is("RuntimeInvisibleAnnotations") => Self::Annotations { visible: false },
            () if is("RuntimeVisibleParameterAnnotations") => Self::ParameterAnnotations { visible: true },
            () if is("RuntimeInvisibleParameterAnnotations") => Self::ParameterAnnotations { visible: false },
            () if is("RuntimeVisibleTypeAnnotations") => Self::TypeAnnotations { visible: true },
            () if is("RuntimeInvisibleTypeAnnotations") => Self::TypeAnnotations { visible: false },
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
