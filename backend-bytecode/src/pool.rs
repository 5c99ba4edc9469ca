//! The constant pool, which only grows.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
pub(crate) use nullrtc_classfile::MemberKind;
use nullrtc_classfile::{ClassFile, Constant, tag};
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
    added: HashTable<Added>,
    messages: FxHashMap<&'a str, u16>,
    /// The text of each message, and where its `String` constant waits for the text's index. The texts go last, so
    /// that twice as many messages get an index that fits the short `ldc`.
    pending_texts: Vec<(usize, Cow<'a, [u8]>)>,
}

/// A new constant, found by the hash of its bytes.
struct Added {
    hash: u64,
    bytes: Range<usize>,
    index: u16,
}

impl<'a> Pool<'a> {
    pub(crate) fn new(class: &'a ClassFile<'a>, expected_messages: usize) -> Self {
        let mut bytes = Vec::with_capacity(class.bytes().len() + 128 * expected_messages + 256);
        bytes.extend_from_slice(&class.bytes()[..class.layout().header]);
        Self {
            class,
            bytes,
            next_index: class.constant_count().into(),
            scans: 0,
            originals: FxHashMap::default(),
            added: HashTable::with_capacity(7),
            messages: FxHashMap::with_capacity_and_hasher(expected_messages, Default::default()),
            pending_texts: Vec::with_capacity(expected_messages),
        }
    }

    /// A `String` constant.
    #[inline(always)]
    pub(crate) fn message(&mut self, text: &'a str) -> Result<u16> {
        match self.messages.entry(text) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(new) => new.insert(self.next_index as u16),
        };
        self.pending_texts.push((self.bytes.len() + 1, encode(text)?));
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

    /// The class file up to the end of the pool.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        for (waiting, text) in &self.pending_texts {
            self.bytes.set_u16(*waiting, self.next_index as u16);
            put_constant(Constant::Utf8(text), &mut self.bytes);
            self.next_index += 1;
        }
        self.bytes.set_u16(COUNT_OFFSET, self.next_index as u16);
        self.bytes
    }

    /// Appends the constant, and takes it back if the pool turns out to hold it already.
    fn intern(&mut self, constant: Constant) -> Result<u16> {
        let start = self.bytes.len();
        put_constant(constant, &mut self.bytes);
        let written = &self.bytes[start..];
        let hash = FxBuildHasher.hash_one(written);
        let added = self.added.find(hash, |added| self.bytes[added.bytes.clone()] == *written).map(|added| added.index);
        if let Some(index) = added.or_else(|| self.find_original(constant)) {
            self.bytes.truncate(start);
            return Ok(index);
        }
        let index = self.claim(if matches!(constant, Constant::Long(_)) { 2 } else { 1 })?;
        self.added.insert_unique(hash, Added { hash, bytes: start..self.bytes.len(), index }, |added| added.hash);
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
            return self.class.find_constant(wanted);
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
        if self.next_index + self.pending_texts.len() > usize::from(u16::MAX) {
            return Err(misfit!("the class would have more than the 65,534 constants that fit its pool"));
        }
        Ok(index as u16)
    }
}

#[inline(always)]
fn put_constant(constant: Constant, out: &mut Vec<u8>) {
    let (tag, first) = constant.opening();
    let [high, low] = first.to_be_bytes();
    out.extend_from_slice(&[tag, high, low]);
    match constant {
        Constant::Utf8(text) => out.extend_from_slice(text),
        Constant::Long(value) => out.extend_from_slice(&value.to_be_bytes()[2..]),
        Constant::Class(_) => {}
        Constant::NameAndType(_, second) | Constant::Member(_, _, second) => out.put_u16(second),
    }
}

#[inline(always)]
fn encode(text: &str) -> Result<Cow<'_, [u8]>> {
    let encoded = mutf8::encode(text);
    match encoded.len() {
        ..=0xFFFF => Ok(encoded),
        length => Err(misfit!("a text of {length} bytes does not fit a constant, which holds 65,535")),
    }
}
