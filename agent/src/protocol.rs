//! What the agent and its helper say to each other. `Exchange.java` is the other end.
//!
//! Each request gets one reply at once. The helper never waits for a loader: it replies with questions, and the agent
//! repeats the request with the answers. In between, other threads have their turn, so a loader that blocks holds up
//! no other.
//!
//! Fields come in the order of their declaration. Numbers are big-endian; a list, text or class file starts with its
//! length in four bytes. The format is private to one build.

use std::io::{self, BufRead, Read};

use nullrtc_ir::Name;
use nullrtc_report::Owner;

pub(super) struct Request {
    pub(super) loader: u64,
    pub(super) is_redefined: bool,
    pub(super) owner: Owner,
    /// Whether the class is one of a test tool that is observed. It counts as a library's.
    pub(super) is_tool: bool,
    pub(super) root: String,
    pub(super) class: Vec<u8>,
    pub(super) answers: Vec<Answer>,
    pub(super) collected_loaders: Vec<u64>,
}

pub(super) struct Answer {
    pub(super) question: Question,
    pub(super) root: String,
    /// Empty if there is no such file.
    pub(super) class: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Question {
    pub(super) kind: Kind,
    /// Empty for [`Kind::Class`].
    pub(super) root: String,
    pub(super) name: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    /// The file that the loader finds.
    Class,
    /// The file in the root, or else the one that the loader finds.
    Beside,
    /// The root's module descriptor.
    Module,
    /// The file in the root or, if that is a folder, in another folder.
    Package,
}

pub(super) enum Reply {
    Unchanged,
    Instrumented(Vec<u8>),
    Questions(Vec<Question>),
    /// Unchanged, and the agent need not send the classes of this package and root that are free of annotations.
    InBarePackage,
}

impl Request {
    /// `None` once the JVM has ended.
    pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        let mut read = || {
            Ok::<_, io::Error>(Self {
                loader: loader(input)?,
                is_redefined: array(input)? != [0],
                owner: *Owner::ALL.get(usize::from(array::<1>(input)?[0])).ok_or(io::ErrorKind::InvalidData)?,
                is_tool: array(input)? != [0],
                root: text(input)?,
                class: bytes(input)?,
                answers: (0..length(input)?).map(|_| answer(input)).collect::<io::Result<_>>()?,
                collected_loaders: (0..length(input)?).map(|_| loader(input)).collect::<io::Result<_>>()?,
            })
        };
        match read() {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            request => request.map(Some),
        }
    }
}

impl Reply {
    pub(super) fn encode(&self) -> Vec<u8> {
        let put = |out: &mut Vec<u8>, bytes: &[u8]| {
            out.extend((bytes.len() as u32).to_be_bytes());
            out.extend(bytes);
        };
        let mut out = Vec::new();
        match self {
            Self::Unchanged => out.push(0),
            Self::InBarePackage => out.push(3),
            Self::Instrumented(class) => {
                out.push(1);
                put(&mut out, class);
            }
            Self::Questions(questions) => {
                out.push(2);
                out.extend((questions.len() as u32).to_be_bytes());
                for Question { kind, root, name } in questions {
                    out.push(*kind as u8);
                    put(&mut out, root.as_bytes());
                    put(&mut out, name.as_bytes());
                }
            }
        }
        out
    }
}

fn answer(input: &mut impl Read) -> io::Result<Answer> {
    let [kind] = array(input)?;
    let kind = [Kind::Class, Kind::Beside, Kind::Module, Kind::Package].into_iter().find(|known| *known as u8 == kind);
    let kind = kind.ok_or(io::ErrorKind::InvalidData)?;
    let question = Question { kind, root: text(input)?, name: text(input)?.into() };
    Ok(Answer { question, root: text(input)?, class: bytes(input)? })
}

fn text(input: &mut impl Read) -> io::Result<String> {
    String::from_utf8(bytes(input)?).map_err(io::Error::other)
}

fn bytes(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let length = length(input)?;
    let mut bytes = Vec::with_capacity(length.min(1 << 20));
    let count = input.take(length as u64).read_to_end(&mut bytes)?;
    if count == length { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

fn loader(input: &mut impl Read) -> io::Result<u64> {
    array(input).map(u64::from_be_bytes)
}

fn length(input: &mut impl Read) -> io::Result<usize> {
    array(input).map(|bytes| u32::from_be_bytes(bytes) as usize)
}

fn array<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}
