//! Adds fields and methods after those that the class declares.

use nullrtc_classfile::MARK;
use nullrtc_ir::Access;

use crate::assembler::{Body, Put};
use crate::code::{checked_code_length, put_same_frames};
use crate::emitter::Emitter;
use crate::error::{Result, misfit};
use crate::pool::MemberKind;

pub(crate) const TRANSIENT: u16 = 0x0080;

const FIRST_VERSION_WITH_FRAMES: u16 = 50;
const FIRST_VERSION_WITH_PRIVATE_INTERFACE_METHODS: u16 = 52;

/// The name and the contents of an attribute.
pub(crate) type NewAttribute = (&'static str, Vec<u8>);

impl Emitter<'_> {
    /// Adds a private static method, and gives the constant that calls it.
    pub(crate) fn add_helper(&mut self, role: &str, descriptor: &str, body: &Body) -> Result<u16> {
        if self.is_interface() && self.class.major_version() < FIRST_VERSION_WITH_PRIVATE_INTERFACE_METHODS {
            return Err(misfit!("this check needs a helper method, which an interface older than Java 8 cannot have"));
        }
        let name = self.private_name(role, self.added.methods.count)?;
        self.add_private_method(&name, descriptor, body)
    }

    pub(crate) fn add_private_method(&mut self, name: &str, descriptor: &str, body: &Body) -> Result<u16> {
        self.add_method(Access::PRIVATE | Access::STATIC, name, descriptor, body, Vec::new())?;
        let kind = if self.is_interface() { MemberKind::InterfaceMethod } else { MemberKind::Method };
        self.pool.member(kind, self.class.this_class(), name, descriptor)
    }

    /// Adds a private transient `boolean`, and gives the constant that refers to it.
    pub(crate) fn add_flag(&mut self, role: &str, depth: u8) -> Result<u16> {
        let name = self.private_name(role, depth.into())?;
        self.add_field(Access::PRIVATE | TRANSIENT, &name, "Z", &[])?;
        self.pool.member(MemberKind::Field, self.class.this_class(), &name, "Z")
    }

    pub(crate) fn add_field(
        &mut self,
        access: u16,
        name: &str,
        descriptor: &str,
        attributes: &[NewAttribute],
    ) -> Result<()> {
        let field = self.encode_member(access, name, descriptor, attributes)?;
        self.added.fields.push(&field);
        Ok(())
    }

    pub(crate) fn add_method(
        &mut self,
        access: u16,
        name: &str,
        descriptor: &str,
        body: &Body,
        mut attributes: Vec<NewAttribute>,
    ) -> Result<()> {
        attributes.extend([("Code", self.encode_body(body)?), (MARK, Vec::new())]);
        let method = self.encode_member(access, name, descriptor, &attributes)?;
        self.added.methods.push(&method);
        Ok(())
    }

    fn encode_member(
        &mut self,
        access: u16,
        name: &str,
        descriptor: &str,
        attributes: &[NewAttribute],
    ) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        out.put_u16(access | Access::SYNTHETIC);
        out.put_u16(self.pool.utf8(name)?);
        out.put_u16(self.pool.utf8(descriptor)?);
        self.put_attributes(attributes, &mut out)?;
        Ok(out)
    }

    fn encode_body(&mut self, body: &Body) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        out.put_u16(body.max_stack);
        out.put_u16(body.max_locals);
        out.extend_from_slice(&u32::from(checked_code_length(body.code.len())?).to_be_bytes());
        out.extend_from_slice(&body.code);
        out.put_u16(body.handler.is_some().into());
        if let Some((offset, exception)) = body.handler {
            [0, offset as u16, offset as u16, exception].into_iter().for_each(|number| out.put_u16(number));
        }
        let needs_frames = !body.landings.is_empty() && self.class.major_version() >= FIRST_VERSION_WITH_FRAMES;
        let frames = needs_frames.then(|| {
            let mut table = Vec::new();
            put_same_frames(&body.landings, body.handler, &mut table);
            ("StackMapTable", table)
        });
        let lines = body.line.map(|line| ("LineNumberTable", [1, 0, line].map(u16::to_be_bytes).concat()));
        self.put_attributes(&Vec::from_iter(frames.into_iter().chain(lines)), &mut out)?;
        Ok(out)
    }

    fn put_attributes(&mut self, attributes: &[NewAttribute], out: &mut Vec<u8>) -> Result<()> {
        out.put_u16(attributes.len() as u16);
        for (name, contents) in attributes {
            out.put_attribute(self.pool.utf8(name)?, contents);
        }
        Ok(())
    }

    /// A name that no other member has, even in a class whose mark a shrinker has stripped.
    fn private_name(&mut self, role: &str, number: usize) -> Result<String> {
        if self.added.prefix.is_none() {
            let dollars = |name: &[u8]| {
                name.strip_prefix(MARK.as_bytes()).map_or(0, |rest| rest.iter().take_while(|&&it| it == b'$').count())
            };
            let mut most = self.plan.bridges.iter().map(|bridge| dollars(bridge.name.as_bytes())).max().unwrap_or(0);
            for member in self.class.fields().iter().chain(self.class.methods()) {
                most = most.max(dollars(self.class.utf8(member.name)?.as_bytes()));
            }
            self.added.prefix = Some(format!("{MARK}{}", "$".repeat(most + 1)));
        }
        Ok(format!("{}{role}{number}", self.added.prefix.as_deref().unwrap_or_default()))
    }
}
