//! The `Code` attribute.

use noak::reader::attributes::{self, AttributeContent};
use noak::reader::cpool::ConstantPool;

use crate::{AttributeName, AttributeTable, Attributes, ClassError, ClassFile, Cursor, Instruction, LiveRange, Result};

#[derive(Clone, Copy)]
pub struct Code<'c> {
    pub max_stack: u16,
    pub max_locals: u16,
    /// From 1 to 65,535 bytes of instructions.
    pub bytes: &'c [u8],
    pub attributes: Attributes<'c>,
    parsed: &'c attributes::Code<'c>,
}

#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub start: u16,
    pub end: u16,
    pub target: u16,
    /// The pool index of the exception class, or 0 for any.
    pub catches: u16,
}

/// A row of a `LocalVariableTable`, or with a signature for its type, of a `LocalVariableTypeTable`.
#[derive(Clone, Debug)]
pub struct Variable {
    pub range: LiveRange,
    /// Pool indices.
    pub name: u16,
    pub ty: u16,
}

pub(crate) struct ParsedCode<'a> {
    parsed: attributes::Code<'a>,
    bytes: &'a [u8],
    attributes: AttributeTable<'a>,
}

impl<'a> ParsedCode<'a> {
    pub(crate) fn find(method: &AttributeTable<'a>, pool: &ConstantPool<'a>) -> Result<Option<Self>> {
        let Some(attribute) = method.named(AttributeName::Code, pool).next() else { return Ok(None) };
        let AttributeContent::Code(parsed) = attribute.read_content(pool)? else { return Ok(None) };
        // `noak` does not hand out the bytes of the instructions.
        let mut contents = Cursor::new(attribute.content(), 0);
        let (_max_stack_and_locals, length) = (contents.u32()?, contents.u32()?);
        if !(1..=u16::MAX.into()).contains(&length) {
            return Err(ClassError::damaged(format_args!("a method has {length} bytes of code")));
        }
        let attributes = AttributeTable::new(parsed.attributes(), pool)?;
        Ok(Some(Self { parsed, bytes: contents.bytes(length as usize)?, attributes }))
    }

    pub(crate) fn of<'c>(&'c self, class: &'c ClassFile) -> Code<'c> {
        let Self { parsed, bytes, attributes } = self;
        Code {
            max_stack: parsed.max_stack(),
            max_locals: parsed.max_locals(),
            bytes,
            attributes: attributes.of(class),
            parsed,
        }
    }
}

impl<'c> Code<'c> {
    /// Replaces the contents of `all` with the instructions, in order.
    pub fn read_instructions(&self, all: &mut Vec<Instruction<'c>>) -> Result<()> {
        all.clear();
        let mut start = 0;
        let mut end_at = |end: usize| {
            all.extend((end > start).then(|| Instruction {
                offset: start,
                opcode: self.bytes[start],
                bytes: &self.bytes[start..end],
            }));
            start = end;
        };
        for instruction in self.parsed.raw_instructions() {
            end_at(instruction?.0.as_u32() as usize);
        }
        end_at(self.bytes.len());
        Ok(())
    }

    pub fn instructions(&self) -> Result<Vec<Instruction<'c>>> {
        let mut all = Vec::new();
        self.read_instructions(&mut all).map(|()| all)
    }

    pub fn handlers(&self) -> impl Iterator<Item = Handler> {
        self.parsed.exception_handlers().map(|it| {
            let [start, end, target] = [it.start(), it.end(), it.handler()].map(|offset| offset.as_u32() as u16);
            Handler { start, end, target, catches: it.catch_type().map_or(0, |class| class.as_u16()) }
        })
    }

    /// Passes each row of the tables called `name` to `visit`.
    pub fn visit_variables(&self, name: AttributeName, mut visit: impl FnMut(Variable)) -> Result<()> {
        for attribute in self.attributes.named(name) {
            match self.attributes.decode(&attribute)? {
                AttributeContent::LocalVariableTable(table) => {
                    for row in table.locals() {
                        let it = row?;
                        visit(Variable {
                            range: LiveRange::new(it.index(), it.range()),
                            name: it.name().as_u16(),
                            ty: it.descriptor().as_u16(),
                        });
                    }
                }
                AttributeContent::LocalVariableTypeTable(table) => {
                    for row in table.locals() {
                        let it = row?;
                        visit(Variable {
                            range: LiveRange::new(it.index(), it.range()),
                            name: it.name().as_u16(),
                            ty: it.signature().as_u16(),
                        });
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}
