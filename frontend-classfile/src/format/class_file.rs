//! A class file, split into its pool, members and attributes.

use nullrtc_ir::{Access, Digest};

use super::attribute::AttributeReader;
use super::pool::Pool;
use super::{Attribute, AttributeName, Code, Cursor};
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
    own_attributes: usize,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub access: Access,
    pub name: u16,
    pub descriptor: u16,
    /// Its own attributes start at the first of these, and those of its code at the second. The third is their end.
    attributes: [u32; 3],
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
        let fields = read_members(&mut cursor, &mut reader, |_, _| Ok(()))?;
        let methods = read_members(&mut cursor, &mut reader, |reader, method| {
            read_code_attributes(reader, method).map_err(|error| {
                let [name, descriptor] = [method.name, method.descriptor].map(|it| pool.text(it).unwrap_or_default());
                error.in_method(name, descriptor)
            })
        })?;
        let own_attributes = reader.all.len();
        reader.read_table(&mut cursor)?;
        let attributes = reader.all;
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
        })
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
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

    pub fn attributes(&self) -> &[Attribute<'a>] {
        &self.attributes[self.own_attributes..]
    }

    pub fn attributes_of(&self, member: &Member) -> &[Attribute<'a>] {
        &self.attributes[member.attributes[0] as usize..member.attributes[1] as usize]
    }

    pub fn attribute(&self, name: AttributeName) -> Option<Cursor<'a>> {
        Attribute::find(self.attributes(), name)
    }

    #[inline]
    pub fn code(&self, method: &Member) -> Option<Code<'_>> {
        let mut contents = Attribute::find(self.attributes_of(method), AttributeName::Code)?;
        // Parsing the class has read it once already.
        let mut code = Code::read(&mut contents).ok()?;
        code.attributes = &self.attributes[method.attributes[1] as usize..method.attributes[2] as usize];
        Some(code)
    }

    /// A table of attributes that lies inside another attribute.
    pub(crate) fn read_attributes(&self, cursor: &mut Cursor<'a>) -> Result<Vec<Attribute<'a>>> {
        let mut reader = AttributeReader::new(&self.pool, 0);
        reader.read_table(cursor)?;
        Ok(reader.all)
    }
}

/// `read_nested` may add attributes after a member's own.
fn read_members<'p, 'a>(
    cursor: &mut Cursor<'a>,
    reader: &mut AttributeReader<'p, 'a>,
    read_nested: impl Fn(&mut AttributeReader<'p, 'a>, &Member) -> Result<()>,
) -> Result<Vec<Member>> {
    const SMALLEST_MEMBER: usize = 8;
    let count = usize::from(cursor.u16()?);
    let mut members = Vec::with_capacity(count.min(cursor.rest().len() / SMALLEST_MEMBER));
    for _ in 0..count {
        let (access, name, descriptor) = (Access(cursor.u16()?), cursor.u16()?, cursor.u16()?);
        let mut member = Member { access, name, descriptor, attributes: [reader.all.len() as u32; 3] };
        reader.read_table(cursor)?;
        member.attributes[1] = reader.all.len() as u32;
        read_nested(reader, &member)?;
        member.attributes[2] = reader.all.len() as u32;
        members.push(member);
    }
    Ok(members)
}

fn read_code_attributes(reader: &mut AttributeReader, method: &Member) -> Result<()> {
    let own = &reader.all[method.attributes[0] as usize..];
    let Some(mut contents) = Attribute::find(own, AttributeName::Code) else { return Ok(()) };
    Code::read(&mut contents)?;
    reader.read_table(&mut contents)
}
