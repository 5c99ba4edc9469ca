//! What the constants of a [`ClassFile`] say.

use noak::reader::cpool::{self, Index, Item, TryFromItem};
use nullrtc_ir::MemberRef;

use crate::{ClassError, ClassFile, Result};

/// The first byte of each kind of constant that a rewrite adds (JVMS 4.4).
pub mod tag {
    pub const UTF8: u8 = 1;
    pub const LONG: u8 = 5;
    pub const CLASS: u8 = 7;
    pub const STRING: u8 = 8;
    pub const NAME_AND_TYPE: u8 = 12;
    pub const METHOD_HANDLE: u8 = 15;
    pub const INVOKE_DYNAMIC: u8 = 18;
    pub const MODULE: u8 = 19;
}

/// The kinds of constant that a rewrite may want to reuse. Numbers are pool indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant<'a> {
    Utf8(&'a [u8]),
    Long(i64),
    Class(u16),
    NameAndType(u16, u16),
    Member(MemberKind, u16, u16),
}

/// By its tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum MemberKind {
    Field = 9,
    Method = 10,
    InterfaceMethod = 11,
}

/// An index as `noak` gives it, or as an instruction holds it.
pub trait PoolIndex: Copy {
    fn number(self) -> u16;
}

impl PoolIndex for u16 {
    fn number(self) -> u16 {
        self
    }
}

impl<T> PoolIndex for Index<T> {
    fn number(self) -> u16 {
        self.as_u16()
    }
}

impl<'a> ClassFile<'a> {
    /// The file's `constant_pool_count`: one more than the highest index.
    pub fn constant_count(&self) -> u16 {
        const OFFSET: usize = 8;
        u16::from_be_bytes([self.bytes()[OFFSET], self.bytes()[OFFSET + 1]])
    }

    /// In the order of their indices.
    pub fn reusable_constants(&self) -> impl Iterator<Item = (u16, Constant<'a>)> {
        self.pool().iter_indices().filter_map(|(index, item)| {
            let constant = match item {
                Item::Utf8(it) => Constant::Utf8(it.content.as_bytes()),
                Item::Long(it) => Constant::Long(it.value),
                Item::Class(it) => Constant::Class(it.name.as_u16()),
                Item::NameAndType(it) => Constant::NameAndType(it.name.as_u16(), it.descriptor.as_u16()),
                _ => {
                    as_member(item).map(|(kind, class, name_and_type)| Constant::Member(kind, class, name_and_type))?
                }
            };
            Some((index.as_u16(), constant))
        })
    }

    pub fn constant<T: TryFromItem<'a>>(&self, index: impl PoolIndex) -> Result<&T> {
        let found = Index::<T>::new(index.number()).and_then(|index| self.pool().get(index));
        found.map_err(|_| {
            ClassError::damaged(format_args!("constant {} is missing or of the wrong kind", index.number()))
        })
    }

    pub fn utf8(&self, index: impl PoolIndex) -> Result<&str> {
        let text = self.constant::<cpool::Utf8>(index)?.content;
        Ok(text.to_str().unwrap_or_else(|| self.decoded_text(index.number())))
    }

    pub fn class_name(&self, index: impl PoolIndex) -> Result<&str> {
        self.utf8(self.constant::<cpool::Class>(index)?.name)
    }

    /// Every class that the pool names.
    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        self.pool().iter().filter_map(|item| self.utf8(cpool::Class::try_from_item(item)?.name).ok())
    }

    pub fn module_name(&self, index: impl PoolIndex) -> Result<&str> {
        self.utf8(self.constant::<cpool::Module>(index)?.name)
    }

    pub fn package_name(&self, index: impl PoolIndex) -> Result<&str> {
        self.utf8(self.constant::<cpool::Package>(index)?.name)
    }

    pub fn integer(&self, index: impl PoolIndex) -> Result<i32> {
        Ok(self.constant::<cpool::Integer>(index)?.value)
    }

    pub fn method_type(&self, index: impl PoolIndex) -> Result<&str> {
        self.utf8(self.constant::<cpool::MethodType>(index)?.descriptor)
    }

    pub fn name_and_type(&self, index: impl PoolIndex) -> Result<(&str, &str)> {
        let pair = self.constant::<cpool::NameAndType>(index)?;
        Ok((self.utf8(pair.name)?, self.utf8(pair.descriptor)?))
    }

    /// The field or method that constant `index` refers to.
    pub fn member(&self, index: impl PoolIndex) -> Result<MemberRef<'_>> {
        let no_member = || ClassError::damaged(format_args!("constant {} is no field or method", index.number()));
        let (_, class, name_and_type) = as_member(self.constant(index)?).ok_or_else(no_member)?;
        let (name, descriptor) = self.name_and_type(name_and_type)?;
        Ok(MemberRef { class: self.class_name(class)?, name, descriptor })
    }

    /// The member that the method handle in constant `index` refers to.
    pub fn handled_member(&self, index: impl PoolIndex) -> Result<MemberRef<'_>> {
        self.member(self.constant::<cpool::MethodHandle>(index)?.reference)
    }

    /// The place of its bootstrap method, and its name and descriptor.
    pub fn call_site(&self, index: impl PoolIndex) -> Result<(u16, (&str, &str))> {
        let site = self.constant::<cpool::InvokeDynamic>(index)?;
        Ok((site.bootstrap_method_attr, self.name_and_type(site.name_and_type)?))
    }

    fn decoded_text(&self, index: u16) -> &str {
        let decode_all = || {
            let texts = self
                .pool()
                .iter_indices()
                .filter_map(|(index, item)| Some((index, cpool::Utf8::try_from_item(item)?.content)));
            let unusual = texts.filter(|(_, text)| text.to_str().is_none());
            unusual.map(|(index, text)| (index.as_u16(), text.chars_lossy().collect())).collect()
        };
        self.decoded_texts.get_or_init(decode_all).get(&index).map_or("", String::as_str)
    }
}

fn as_member(item: &Item) -> Option<(MemberKind, u16, u16)> {
    let (kind, class, name_and_type) = match item {
        Item::FieldRef(it) => (MemberKind::Field, it.class, it.name_and_type),
        Item::MethodRef(it) => (MemberKind::Method, it.class, it.name_and_type),
        Item::InterfaceMethodRef(it) => (MemberKind::InterfaceMethod, it.class, it.name_and_type),
        _ => return None,
    };
    Some((kind, class.as_u16(), name_and_type.as_u16()))
}
