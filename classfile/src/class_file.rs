//! A class file, split into its pool, members and attributes.

use nullrtc_ir::{Access, Digest};

use super::attribute::{AttributeReader, TablePlace};
use super::code::CodePlace;
use super::pool::Pool;
use super::{Attribute, AttributeName, Attributes, Code, Cursor};
use crate::error::{ClassError, Result};

/// The major version of Java 25.
pub const NEWEST_KNOWN_VERSION: u16 = 69;

/// The release that writes class files of this major version.
pub const fn java_release(major_version: u16) -> u16 {
    major_version.saturating_sub(44)
}

pub struct ClassFile<'a> {
    bytes: &'a [u8],
    major_version: u16,
    pub(super) pool: Pool<'a>,
    access: Access,
    this_class: u16,
    superclass: u16,
    interfaces: &'a [[u8; 2]],
    fields: Vec<Member>,
    methods: Vec<Member>,
    /// Those of all members and their code, and then the class's own.
    attributes: Vec<Attribute<'a>>,
    own_attributes: TablePlace,
    layout: Layout,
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

#[derive(Clone, Debug)]
pub struct Member {
    pub access: Access,
    pub name: u16,
    pub descriptor: u16,
    attributes: TablePlace,
    code: Option<CodePlace>,
}

impl<'a> ClassFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut cursor = Cursor::new(bytes, 0);
        if !matches!(cursor.u32(), Ok(0xCAFE_BABE)) {
            return Err(ClassError::not_a_class());
        }
        let (_minor_version, major_version) = (cursor.u16()?, cursor.u16()?);
        let pool = Pool::read(bytes, &mut cursor)?;
        let (access, this_class, superclass) = (Access(cursor.u16()?), cursor.u16()?, cursor.u16()?);
        let interface_count = usize::from(cursor.u16()?);
        let interfaces = cursor.bytes(2 * interface_count)?.as_chunks().0;

        let mut reader = AttributeReader::new(&pool, 8 + cursor.rest().len() / 32);
        let fields_start = cursor.offset();
        let fields = read_members(&mut cursor, &mut reader, |_, _| Ok(()))?;
        let methods_start = cursor.offset();
        let methods = read_members(&mut cursor, &mut reader, |reader, method| {
            read_code(reader, method).map_err(|error| {
                let [name, descriptor] = [method.name, method.descriptor].map(|it| pool.text(it).unwrap_or_default());
                error.in_method(name, descriptor)
            })
        })?;
        let attributes_start = cursor.offset();
        let own_attributes = reader.read_table(&mut cursor)?;
        let attributes = reader.all;
        let layout = Layout {
            header: pool.bytes().len(),
            fields: fields_start,
            methods: methods_start,
            attributes: attributes_start,
            end: cursor.offset(),
        };
        Ok(Self {
            bytes,
            major_version,
            pool,
            access,
            this_class,
            superclass,
            interfaces,
            fields,
            methods,
            attributes,
            own_attributes,
            layout,
        })
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn digest(&self) -> Digest {
        Digest(xxhash_rust::xxh3::xxh3_64(self.bytes))
    }

    pub fn major_version(&self) -> u16 {
        self.major_version
    }

    pub fn access(&self) -> Access {
        self.access
    }

    /// The pool index of this class.
    pub fn this_class(&self) -> u16 {
        self.this_class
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
        Some(self.superclass).filter(|&index| index != 0)
    }

    pub fn interfaces(&self) -> impl Iterator<Item = Result<&str>> {
        self.interfaces.iter().map(|&index| self.class_name(u16::from_be_bytes(index)))
    }

    pub fn fields(&self) -> &[Member] {
        &self.fields
    }

    pub fn methods(&self) -> &[Member] {
        &self.methods
    }

    pub fn attributes(&self) -> Attributes<'_> {
        self.own_attributes.within(&self.attributes)
    }

    pub fn attributes_of(&self, member: &Member) -> Attributes<'_> {
        member.attributes.within(&self.attributes)
    }

    pub fn attribute(&self, name: AttributeName) -> Option<Cursor<'_>> {
        self.attributes().find(name)
    }

    #[inline(always)]
    pub fn code(&self, method: &Member) -> Option<Code<'_>> {
        Some(method.code?.within(self.bytes, &self.attributes))
    }

    /// A table of attributes that lies inside another attribute.
    pub fn read_attributes<'c>(&'c self, cursor: &mut Cursor<'c>) -> Result<Vec<Attribute<'c>>> {
        let mut reader = AttributeReader::new(&self.pool, 0);
        reader.read_table(cursor)?;
        Ok(reader.all)
    }
}

fn read_members<'p, 'a>(
    cursor: &mut Cursor<'a>,
    reader: &mut AttributeReader<'p, 'a>,
    read_code: impl Fn(&mut AttributeReader<'p, 'a>, &mut Member) -> Result<()>,
) -> Result<Vec<Member>> {
    const SMALLEST_MEMBER: usize = 8;
    let count = usize::from(cursor.u16()?);
    let mut members = Vec::with_capacity(count.min(cursor.rest().len() / SMALLEST_MEMBER));
    for _ in 0..count {
        let (access, name, descriptor) = (Access(cursor.u16()?), cursor.u16()?, cursor.u16()?);
        let attributes = reader.read_table(cursor)?;
        let member = members.push_mut(Member { access, name, descriptor, attributes, code: None });
        read_code(reader, member)?;
    }
    Ok(members)
}

fn read_code(reader: &mut AttributeReader, method: &mut Member) -> Result<()> {
    if let Some(contents) = reader.find(method.attributes, AttributeName::Code) {
        method.code = Some(CodePlace::read(contents, reader)?);
    }
    Ok(())
}
