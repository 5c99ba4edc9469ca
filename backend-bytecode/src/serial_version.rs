//! Writes down the default `serialVersionUID`, which a bridge would change.
//!
//! Whether the class is serializable depends on classes that the backend never sees, so each class with a bridge gets
//! the constant.

use nullrtc_classfile::{ClassFile, Member};
use nullrtc_ir::Access;

use crate::assembler::Put;
use crate::emitter::Emitter;
use crate::error::{Result, misfit};
use crate::members::TRANSIENT;

const FIELD_NAME: &str = "serialVersionUID";

const SYNCHRONIZED: u16 = 0x0020;
const VOLATILE: u16 = 0x0040;
const STRICT: u16 = 0x0800;
const CLASS_MODIFIERS: u16 = Access::PUBLIC | Access::FINAL | Access::INTERFACE | Access::ABSTRACT;
const MEMBER_MODIFIERS: u16 = Access::PUBLIC | Access::PRIVATE | Access::PROTECTED | Access::STATIC | Access::FINAL;
const FIELD_MODIFIERS: u16 = MEMBER_MODIFIERS | VOLATILE | TRANSIENT;
const METHOD_MODIFIERS: u16 = MEMBER_MODIFIERS | SYNCHRONIZED | Access::NATIVE | Access::ABSTRACT | STRICT;

pub(crate) fn keep_serial_version(emitter: &mut Emitter) -> Result<()> {
    let class = emitter.class;
    let is_record = class.superclass().map(|index| class.class_name(index)).transpose()? == Some("java/lang/Record");
    if is_record || class.access().any(Access::ENUM) {
        return Ok(());
    }
    let constant = Access::STATIC | Access::FINAL;
    match class.fields().iter().find(|field| class.utf8(field.name).is_ok_and(|name| name == FIELD_NAME)) {
        Some(field) if field.access.0 & constant == constant => Ok(()),
        Some(_) => Err(misfit!(
            "a bridge changes the default {FIELD_NAME}, and the old one cannot be written down, since the class has a \
             field of that name that is not static and final"
        )),
        None => {
            let value = emitter.pool.long(default_serial_version(class)?)?.to_be_bytes().to_vec();
            emitter.add_field(Access::PRIVATE | constant, FIELD_NAME, "J", &[("ConstantValue", value)])
        }
    }
}

/// The steps of the Java Object Serialization Specification, section 4.6, for a class that is no interface.
fn default_serial_version(class: &ClassFile) -> Result<i64> {
    let mut stream = Stream::default();
    stream.text(&Text::of(class.name()?).dotted());
    stream.modifiers(source_modifiers(class)? & CLASS_MODIFIERS);

    let interfaces = class.interfaces().map(|name| Ok(Text::of(name?).dotted()));
    let mut interfaces = interfaces.collect::<Result<Vec<_>>>()?;
    interfaces.sort();
    interfaces.iter().for_each(|name| stream.text(name));

    let mut fields = describe(class, class.fields())?;
    fields.retain(|field| !(field.access.any(Access::PRIVATE) && field.access.any(Access::STATIC | TRANSIENT)));
    fields.sort_by(|a, b| a.name.cmp(&b.name));
    for field in &fields {
        stream.member(&field.name, field.access.0 & FIELD_MODIFIERS, &field.descriptor);
    }

    let (initializer, constructor) = (Text::of("<clinit>"), Text::of("<init>"));
    let mut methods = describe(class, class.methods())?;
    if methods.iter().any(|method| method.name == initializer) {
        stream.member(&initializer, Access::STATIC, &Text::of("()V"));
    }
    methods.retain(|method| method.name != initializer && !method.access.any(Access::PRIVATE));
    methods.sort_by(|a, b| (&a.name, &a.descriptor).cmp(&(&b.name, &b.descriptor)));
    let (constructors, others): (Vec<_>, Vec<_>) = methods.into_iter().partition(|method| method.name == constructor);
    for method in constructors.into_iter().chain(others) {
        stream.member(&method.name, method.access.0 & METHOD_MODIFIERS, &method.descriptor.dotted());
    }

    let [a, b, c, d, e, f, g, h, ..] = sha1_smol::Sha1::from(&stream.0).digest().bytes();
    Ok(i64::from_le_bytes([a, b, c, d, e, f, g, h]))
}

/// What `Class.getModifiers` gives: for a nested class, the flags in `InnerClasses`.
fn source_modifiers(class: &ClassFile) -> Result<u16> {
    Ok(class.inner_class(class.name()?)?.map_or(class.access().0, |entry| entry.inner_access_flags().bits()))
}

struct Described {
    name: Text,
    descriptor: Text,
    access: Access,
}

fn describe(class: &ClassFile, members: &[Member]) -> Result<Vec<Described>> {
    let describe = |member: &Member| {
        let (name, descriptor) = (class.utf8(member.name)?, class.utf8(member.descriptor)?);
        Ok(Described { name: Text::of(name), descriptor: Text::of(descriptor), access: member.access })
    };
    members.iter().map(describe).collect()
}

/// UTF-16, so that it sorts as a Java string does.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Text(Vec<u16>);

impl Text {
    fn of(text: &str) -> Self {
        Self(text.encode_utf16().collect())
    }

    fn dotted(mut self) -> Self {
        self.0.iter_mut().filter(|unit| **unit == u16::from(b'/')).for_each(|unit| *unit = b'.'.into());
        self
    }
}

/// Writes as `DataOutputStream` does.
#[derive(Default)]
struct Stream(Vec<u8>);

impl Stream {
    fn member(&mut self, name: &Text, modifiers: u16, descriptor: &Text) {
        self.text(name);
        self.modifiers(modifiers);
        self.text(descriptor);
    }

    fn modifiers(&mut self, modifiers: u16) {
        self.0.extend_from_slice(&u32::from(modifiers).to_be_bytes());
    }

    fn text(&mut self, text: &Text) {
        let text = String::from_utf16_lossy(&text.0);
        let encoded = simd_cesu8::mutf8::encode(&text);
        self.0.put_u16(encoded.len() as u16);
        self.0.extend_from_slice(&encoded);
    }
}
