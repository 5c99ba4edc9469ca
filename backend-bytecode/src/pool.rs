//! The constant pool, which only grows.

use std::borrow::Cow;

use indexmap::IndexMap;
use indexmap::map::Entry;
pub(crate) use nullrtc_classfile::MemberKind;
use nullrtc_classfile::{ClassFile, Constant, Layout, tag};
use rustc_hash::{FxBuildHasher, FxHashMap};
use simd_cesu8::mutf8;

use crate::assembler::Put;
use crate::error::{Result, misfit};

const COUNT_OFFSET: usize = 8;

/// Most classes need about seven constants beside their messages, and scanning for so few is cheaper than hashing the
/// whole pool.
const SCANS_BEFORE_HASHING: usize = 48;

pub(crate) struct Pool<'a> {
    class: &'a ClassFile<'a>,
    /// The new class file so far: its version and its constants.
    bytes: Vec<u8>,
    next_index: usize,
    scans: usize,
    originals: FxHashMap<Constant<'a>, u16>,
    /// By their bytes.
    added: FxHashMap<Vec<u8>, u16>,
    /// Their texts go last, so that twice as many strings get an index that fits the short `ldc`.
    strings: IndexMap<Cow<'a, str>, PendingString, FxBuildHasher>,
}

/// A `String` constant that waits for the index of its text.
struct PendingString {
    index: u16,
    operand_offset: usize,
}

impl<'a> Pool<'a> {
    pub(crate) fn new(class: &'a ClassFile<'a>, layout: Layout, expected_messages: usize) -> Self {
        let mut bytes = Vec::with_capacity(class.bytes().len() + 128 * expected_messages + 256);
        bytes.extend_from_slice(&class.bytes()[..layout.header]);
        Self {
            class,
            bytes,
            next_index: class.constant_count().into(),
            scans: 0,
            originals: FxHashMap::default(),
            added: FxHashMap::default(),
            strings: IndexMap::with_capacity_and_hasher(expected_messages, FxBuildHasher),
        }
    }

    pub(crate) fn string(&mut self, text: Cow<'a, str>) -> Result<u16> {
        encode(&text)?;
        match self.strings.entry(text) {
            Entry::Occupied(known) => return Ok(known.get().index),
            Entry::Vacant(new) => {
                new.insert(PendingString { index: self.next_index as u16, operand_offset: self.bytes.len() + 1 })
            }
        };
        self.bytes.extend_from_slice(&[tag::STRING, 0, 0]);
        self.claim(1)
    }

    pub(crate) fn utf8(&mut self, text: &str) -> Result<u16> {
        self.intern(Constant::Utf8(&encode(text)?))
    }

    pub(crate) fn long(&mut self, value: i64) -> Result<u16> {
        self.intern(Constant::Long(value))
    }

    pub(crate) fn class(&mut self, name: &str) -> Result<u16> {
        let name = self.utf8(name)?;
        self.intern(Constant::Class(name))
    }

    pub(crate) fn member(&mut self, kind: MemberKind, class: u16, name: &str, descriptor: &str) -> Result<u16> {
        let (name, descriptor) = (self.utf8(name)?, self.utf8(descriptor)?);
        let name_and_type = self.intern(Constant::NameAndType(name, descriptor))?;
        self.intern(Constant::Member(kind, class, name_and_type))
    }

    pub(crate) fn static_method_handle(&mut self, method: u16) -> Result<u16> {
        const INVOKE_STATIC: u8 = 6;
        self.append(&[&[tag::METHOD_HANDLE, INVOKE_STATIC][..], &method.to_be_bytes()].concat())
    }

    pub(crate) fn module(&mut self, name: &str) -> Result<u16> {
        let name = self.utf8(name)?;
        self.append(&[&[tag::MODULE][..], &name.to_be_bytes()].concat())
    }

    pub(crate) fn call_site(&mut self, bootstrap: u16, name: &str, descriptor: &str) -> Result<u16> {
        let (name, descriptor) = (self.utf8(name)?, self.utf8(descriptor)?);
        let name_and_type = self.intern(Constant::NameAndType(name, descriptor))?;
        self.append(&[&[tag::INVOKE_DYNAMIC][..], &bootstrap.to_be_bytes(), &name_and_type.to_be_bytes()].concat())
    }

    fn append(&mut self, constant: &[u8]) -> Result<u16> {
        self.bytes.extend_from_slice(constant);
        self.claim(1)
    }

    /// The class file up to the end of the pool.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        for (text, string) in &self.strings {
            self.bytes.set_u16(string.operand_offset, self.next_index as u16);
            put_constant(Constant::Utf8(&mutf8::encode(text)), &mut self.bytes);
            self.next_index += 1;
        }
        self.bytes.set_u16(COUNT_OFFSET, self.next_index as u16);
        self.bytes
    }

    fn intern(&mut self, constant: Constant) -> Result<u16> {
        let mut bytes = Vec::new();
        put_constant(constant, &mut bytes);
        if let Some(index) = self.added.get(&bytes).copied().or_else(|| self.find_original(constant)) {
            return Ok(index);
        }
        let index = self.claim(if matches!(constant, Constant::Long(_)) { 2 } else { 1 })?;
        self.bytes.extend_from_slice(&bytes);
        self.added.insert(bytes, index);
        Ok(index)
    }

    fn find_original(&mut self, wanted: Constant) -> Option<u16> {
        let is_added = |index| index >= self.class.constant_count();
        match wanted {
            Constant::Class(name) if is_added(name) => return None,
            Constant::NameAndType(a, b) | Constant::Member(_, a, b) if is_added(a.max(b)) => return None,
            _ => {}
        }
        self.scans += 1;
        if self.scans <= SCANS_BEFORE_HASHING {
            return self.class.reusable_constants().find(|(_, constant)| *constant == wanted).map(|(index, _)| index);
        }
        if self.originals.is_empty() {
            for (index, constant) in self.class.reusable_constants() {
                self.originals.entry(constant).or_insert(index);
            }
        }
        self.originals.get(&wanted).copied()
    }

    fn claim(&mut self, slots: usize) -> Result<u16> {
        let index = self.next_index;
        self.next_index += slots;
        if self.next_index + self.strings.len() > usize::from(u16::MAX) {
            return Err(misfit!("the class would have more than the 65,534 constants that fit its pool"));
        }
        Ok(index as u16)
    }
}

fn put_constant(constant: Constant, out: &mut Vec<u8>) {
    let mut put = |tag, numbers: &[u16], rest: &[u8]| {
        out.push(tag);
        numbers.iter().for_each(|&number| out.put_u16(number));
        out.extend_from_slice(rest);
    };
    match constant {
        Constant::Utf8(text) => put(tag::UTF8, &[text.len() as u16], text),
        Constant::Long(value) => put(tag::LONG, &[], &value.to_be_bytes()),
        Constant::Class(name) => put(tag::CLASS, &[name], &[]),
        Constant::NameAndType(name, descriptor) => put(tag::NAME_AND_TYPE, &[name, descriptor], &[]),
        Constant::Member(kind, class, name_and_type) => put(kind as u8, &[class, name_and_type], &[]),
    }
}

fn encode(text: &str) -> Result<Cow<'_, [u8]>> {
    let encoded = mutf8::encode(text);
    match encoded.len() {
        ..=0xFFFF => Ok(encoded),
        length => Err(misfit!("a text of {length} bytes does not fit a constant, which holds 65,535")),
    }
}
