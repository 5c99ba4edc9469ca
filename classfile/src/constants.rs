//! What the constants of a [`ClassFile`] say.

use nullrtc_ir::MemberRef;

use super::pool::{Entry, wrong_constant};
use super::{ClassFile, tag};
use crate::error::{ClassError, Result};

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
    Field = tag::FIELD,
    Method = tag::METHOD,
    InterfaceMethod = tag::INTERFACE_METHOD,
}

impl Constant<'_> {
    /// The tag, and the number after it: what tells most constants apart.
    pub fn opening(self) -> (u8, u16) {
        match self {
            Self::Utf8(text) => (tag::UTF8, text.len() as u16),
            Self::Long(value) => (tag::LONG, (value >> 48) as u16),
            Self::Class(name) => (tag::CLASS, name),
            Self::NameAndType(name, _) => (tag::NAME_AND_TYPE, name),
            Self::Member(kind, class, _) => (kind as u8, class),
        }
    }
}

impl<'a> ClassFile<'a> {
    /// The file's `constant_pool_count`: one more than the highest index.
    pub fn constant_count(&self) -> u16 {
        self.pool.entries().len() as u16
    }

    /// In the order of their indices.
    pub fn reusable_constants(&self) -> impl Iterator<Item = (u16, Constant<'a>)> {
        (0..self.constant_count()).filter_map(|index| Some((index, self.reusable(index.into())?)))
    }

    /// The first index of `wanted`, by a scan of the pool.
    pub fn find_constant(&self, wanted: Constant) -> Option<u16> {
        let (tag, first) = wanted.opening();
        let (entries, mut next) = (self.pool.entries(), 0);
        loop {
            let index = next + entries[next..].iter().position(|it| (it.first == first) & (it.tag == tag))?;
            if self.reusable(index) == Some(wanted) {
                return Some(index as u16);
            }
            next = index + 1;
        }
    }

    #[inline]
    pub fn raw_utf8(&self, index: u16) -> Result<&'a [u8]> {
        Ok(&self.pool.bytes()[self.pool.entry(index, tag::UTF8)?.text()])
    }

    #[inline]
    pub fn utf8(&self, index: u16) -> Result<&str> {
        self.pool.text(index)
    }

    pub fn raw_class_name(&self, index: u16) -> Result<&'a [u8]> {
        self.raw_utf8(self.operands(index, tag::CLASS)?[0])
    }

    #[inline]
    pub fn class_name(&self, index: u16) -> Result<&str> {
        self.text_of(index, tag::CLASS)
    }

    /// Every class that the pool names.
    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        let classes = self.pool.entries().iter().filter(|entry| entry.tag == tag::CLASS);
        classes.filter_map(|class| self.utf8(class.first).ok())
    }

    #[inline]
    pub fn name_and_type(&self, index: u16) -> Result<(&str, &str)> {
        let [name, descriptor] = self.operands(index, tag::NAME_AND_TYPE)?;
        Ok((self.utf8(name)?, self.utf8(descriptor)?))
    }

    /// The field or method that constant `index` refers to.
    #[inline(always)]
    pub fn member(&self, index: u16) -> Result<MemberRef<'_>> {
        let [class, name, descriptor] = self.member_constants(index)?;
        Ok(MemberRef { class: self.class_name(class)?, name: self.utf8(name)?, descriptor: self.utf8(descriptor)? })
    }

    /// The pool indices of its class, name and descriptor.
    #[inline]
    pub fn member_constants(&self, index: u16) -> Result<[u16; 3]> {
        let is_member = |entry: &&Entry| matches!(entry.tag, tag::FIELD..=tag::INTERFACE_METHOD);
        let Some(entry) = self.pool.entries().get(usize::from(index)).filter(is_member) else {
            return Err(no_member(index));
        };
        let [class, name_and_type] = entry.operands();
        let [name, descriptor] = self.operands(name_and_type, tag::NAME_AND_TYPE)?;
        Ok([class, name, descriptor])
    }

    /// The member that the method handle in constant `index` refers to.
    pub fn handled_member(&self, index: u16) -> Result<MemberRef<'_>> {
        let [[_kind, high], [low, _]] = self.operands(index, tag::METHOD_HANDLE)?.map(u16::to_be_bytes);
        self.member(u16::from_be_bytes([high, low]))
    }

    pub fn tag(&self, index: u16) -> Result<u8> {
        let entry = self.pool.entries().get(usize::from(index));
        entry.map(|entry| entry.tag).filter(|&tag| tag != 0).ok_or_else(|| wrong_constant(index))
    }

    /// The two numbers after the tag of constant `index`, which must be `tag`.
    #[inline]
    pub fn operands(&self, index: u16, tag: u8) -> Result<[u16; 2]> {
        Ok(self.pool.entry(index, tag)?.operands())
    }

    /// For a constant that only points to a text, as a class, a package or a method type does.
    #[inline]
    pub fn text_of(&self, index: u16, tag: u8) -> Result<&str> {
        self.utf8(self.operands(index, tag)?[0])
    }

    fn reusable(&self, index: usize) -> Option<Constant<'a>> {
        let entry = self.pool.entries().get(index)?;
        let [first, second] = entry.operands();
        Some(match entry.tag {
            tag::UTF8 => Constant::Utf8(&self.pool.bytes()[entry.text()]),
            tag::LONG => {
                let quarters = [first, second].into_iter().chain(self.pool.entries().get(index + 1)?.operands());
                Constant::Long(quarters.fold(0, |value, quarter| value << u16::BITS | i64::from(quarter)))
            }
            tag::CLASS => Constant::Class(first),
            tag::NAME_AND_TYPE => Constant::NameAndType(first, second),
            tag::FIELD => Constant::Member(MemberKind::Field, first, second),
            tag::METHOD => Constant::Member(MemberKind::Method, first, second),
            tag::INTERFACE_METHOD => Constant::Member(MemberKind::InterfaceMethod, first, second),
            _ => return None,
        })
    }
}

#[cold]
fn no_member(index: u16) -> ClassError {
    ClassError::damaged(format_args!("constant {index} is no field or method"))
}
