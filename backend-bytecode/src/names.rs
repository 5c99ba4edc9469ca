//! Tests the names that a plan brings into the pool, since the JVM refuses a class over a malformed one (JVMS 4.2).

use nullrtc_classfile::MethodDescriptor;

use crate::emitter::Emitter;
use crate::error::{Result, misfit};

/// Before Java 5, a name had to be an identifier of the language.
const FIRST_VERSION_WITH_FREE_NAMES: u16 = 49;

impl Emitter<'_> {
    /// The constant for a class that the plan names.
    pub(crate) fn named_class(&mut self, name: &str) -> Result<u16> {
        self.require_class_name(name)?;
        self.pool.class(name)
    }

    pub(crate) fn require_method_name(&self, name: &str) -> Result<()> {
        if !self.is_simple_name(name) || name.contains(['<', '>']) {
            return Err(misfit!("{name:?} cannot be the name of a method"));
        }
        Ok(())
    }

    pub(crate) fn require_descriptor<'d>(&self, descriptor: &'d str) -> Result<MethodDescriptor<'d>> {
        let parsed = MethodDescriptor::parse(descriptor)
            .map_err(|_| misfit!("{descriptor:?} is no method descriptor, such as \"(Ljava/lang/String;I)V\""))?;
        for &ty in parsed.parameters.iter().chain([&parsed.result]) {
            let element = ty.trim_start_matches('[');
            if ty.len() - element.len() > 255 {
                return Err(misfit!("an array type has more than 255 dimensions"));
            }
            if let Some(class) = element.strip_prefix('L').and_then(|rest| rest.strip_suffix(';')) {
                self.require_class_name(class)?;
            }
        }
        Ok(parsed)
    }

    fn require_class_name(&self, name: &str) -> Result<()> {
        if !name.split('/').all(|part| self.is_simple_name(part)) {
            return Err(misfit!("{name:?} is no class name as the JVM spells it, such as \"java/lang/String\""));
        }
        Ok(())
    }

    fn is_simple_name(&self, name: &str) -> bool {
        let is_identifier = || {
            !name.starts_with(char::is_numeric) && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$'))
        };
        !name.is_empty()
            && !name.bytes().any(|byte| matches!(byte, b'.' | b';' | b'[' | b'/'))
            && (self.class.major_version() >= FIRST_VERSION_WITH_FREE_NAMES || is_identifier())
    }
}
