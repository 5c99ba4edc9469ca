//! A class file, split into its pool, members and attributes.

use std::collections::HashMap;
use std::sync::OnceLock;

use noak::AccessFlags;
use noak::reader::attributes::{AttributeContent, InnerClass, InnerClasses, Record, SourceFile};
use noak::reader::cpool::{ConstantPool, Index, Utf8};
use noak::reader::{Class, DecodeMany};
use nullrtc_ir::{Access, Digest};

use crate::code::ParsedCode;
use crate::{AttributeName, AttributeTable, Attributes, ClassError, Code, Result};

/// The major version of Java 26.
pub const NEWEST_KNOWN_VERSION: u16 = 70;

/// The release that writes class files of this major version.
pub const fn java_release(major_version: u16) -> u16 {
    major_version.saturating_sub(44)
}

const MAGIC: [u8; 4] = [0xCA, 0xFE, 0xBA, 0xBE];

pub struct ClassFile<'a> {
    bytes: &'a [u8],
    class: Class<'a>,
    fields: Vec<Member<'a>>,
    methods: Vec<Member<'a>>,
    attributes: AttributeTable<'a>,
    /// The texts that are not UTF-8 as they stand, by their index. They hold a NUL or a character past U+FFFF.
    pub(crate) decoded_texts: OnceLock<HashMap<u16, String>>,
}

/// The offsets of the parts after the constant pool. Each table starts with its count.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub header: usize,
    pub fields: usize,
    pub methods: usize,
    pub attributes: usize,
    pub end: usize,
}

/// A field or a method.
pub struct Member<'a> {
    pub access: Access,
    pub name: u16,
    pub descriptor: u16,
    attributes: AttributeTable<'a>,
    code: Option<ParsedCode<'a>>,
}

impl<'a> ClassFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(&MAGIC) {
            return Err(ClassError::not_a_class());
        }
        let class = Class::new(bytes)?;
        let attributes = AttributeTable::new(class.attributes(), class.pool())?;
        let (fields, methods) = (class.fields().iter(), class.methods().iter());
        let mut file =
            Self { bytes, class, fields: Vec::new(), methods: Vec::new(), attributes, decoded_texts: OnceLock::new() };
        file.methods.reserve(methods.clone().size_hint().1.unwrap_or(0));
        for field in fields {
            let it = field?;
            file.fields.push(Member::new(it.access_flags(), it.name(), it.descriptor(), it.attributes(), file.pool())?);
        }
        for method in methods {
            let it = method?;
            let mut method = Member::new(it.access_flags(), it.name(), it.descriptor(), it.attributes(), file.pool())?;
            method.code = ParsedCode::find(&method.attributes, file.pool()).map_err(|error| {
                let [name, descriptor] = [it.name(), it.descriptor()].map(|it| file.utf8(it).unwrap_or_default());
                error.in_method(name, descriptor)
            })?;
            file.methods.push(method);
        }
        Ok(file)
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// `noak` tells only where the file ends, so this counts back from there.
    pub fn layout(&self) -> Layout {
        const COUNT: usize = size_of::<u16>();
        const MEMBER_HEADER: usize = 3 * size_of::<u16>();
        /// The flags, this class and the superclass.
        const CLASS_HEADER: usize = 3 * size_of::<u16>();
        let size = |all: &[Member]| COUNT + all.iter().map(|it| MEMBER_HEADER + it.attributes.size()).sum::<usize>();
        let end = self.class.buffer_size();
        let attributes = end - self.attributes.size();
        let methods = attributes - size(&self.methods);
        let fields = methods - size(&self.fields);
        let header = fields - COUNT - size_of::<u16>() * self.interfaces().count() - CLASS_HEADER;
        Layout { header, fields, methods, attributes, end }
    }

    pub fn digest(&self) -> Digest {
        Digest(xxhash_rust::xxh3::xxh3_64(self.bytes))
    }

    pub fn major_version(&self) -> u16 {
        self.class.version().major
    }

    pub fn access(&self) -> Access {
        Access(self.class.access_flags().bits())
    }

    /// The pool index of this class.
    pub fn this_class(&self) -> u16 {
        self.class.this_class().as_u16()
    }

    /// It can stand in a descriptor, where `;` would end it.
    pub fn name(&self) -> Result<&str> {
        match self.class_name(self.this_class())? {
            name if name.contains(';') => Err(ClassError::damaged(format_args!("{name:?} is no class name"))),
            name => Ok(name),
        }
    }

    /// The pool index of the superclass.
    pub fn superclass(&self) -> Option<u16> {
        self.class.super_class().map(Index::as_u16)
    }

    pub fn interfaces(&self) -> impl Iterator<Item = Result<&str>> {
        self.class.interfaces().into_iter().map(|index| self.class_name(index?))
    }

    /// What `InnerClasses` says of the class `name`.
    pub fn inner_class(&self, name: &str) -> Result<Option<InnerClass<'_>>> {
        for entry in self.attributes().read::<InnerClasses>()?.iter().flat_map(InnerClasses::classes) {
            let entry = entry?;
            if self.class_name(entry.inner_class())? == name {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// `noak` cannot look for this attribute by its type.
    pub fn record(&self) -> Result<Option<Record<'_>>> {
        let attribute = self.attributes().named(AttributeName::Record).next();
        Ok(match attribute.map(|it| self.attributes().decode(&it)).transpose()? {
            Some(AttributeContent::Record(record)) => Some(record),
            _ => None,
        })
    }

    /// The name of the source file, without its folder.
    pub fn source_file(&self) -> Result<Option<&str>> {
        self.attributes().read::<SourceFile>()?.map(|it| self.utf8(it.source_file())).transpose()
    }

    pub fn fields(&self) -> &[Member<'a>] {
        &self.fields
    }

    pub fn methods(&self) -> &[Member<'a>] {
        &self.methods
    }

    pub fn attributes(&self) -> Attributes<'_> {
        self.attributes.of(self)
    }

    pub fn attributes_of<'c>(&'c self, member: &'c Member) -> Attributes<'c> {
        member.attributes.of(self)
    }

    pub fn code<'c>(&'c self, method: &'c Member) -> Option<Code<'c>> {
        method.code.as_ref().map(|code| code.of(self))
    }

    pub fn pool(&self) -> &ConstantPool<'a> {
        self.class.pool()
    }

    /// Where `part`, which must be a slice of this file, starts.
    pub(crate) fn offset_of(&self, part: &[u8]) -> usize {
        part.as_ptr().addr() - self.bytes.as_ptr().addr()
    }
}

impl<'a> Member<'a> {
    fn new(
        access: AccessFlags,
        name: Index<Utf8>,
        descriptor: Index<Utf8>,
        attributes: DecodeMany<'a, noak::reader::Attribute<'a>, u16>,
        pool: &ConstantPool<'a>,
    ) -> Result<Self> {
        let attributes = AttributeTable::new(attributes, pool)?;
        Ok(Self {
            access: Access(access.bits()),
            name: name.as_u16(),
            descriptor: descriptor.as_u16(),
            attributes,
            code: None,
        })
    }
}
