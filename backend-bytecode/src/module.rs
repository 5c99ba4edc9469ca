//! Lets a named module read another.

use nullrtc_classfile::{AttributeName, ClassFile};

use crate::assembler::Put;
use crate::error::{ApplyError, Result, misfit};
use crate::pool::Pool;

/// The bytes of the `module-info` class with one more `requires`, unless it has that already.
pub fn require_module(descriptor: &ClassFile, required: &str) -> std::result::Result<Vec<u8>, ApplyError> {
    Ok(rewrite(descriptor, required)?)
}

fn rewrite(class: &ClassFile, required: &str) -> Result<Vec<u8>> {
    /// The module's name, flags and version.
    const HEADER: usize = 6;
    let module = class.attributes().find(AttributeName::Module).ok_or_else(|| misfit!("it is no module descriptor"))?;
    let mut rest = module;
    let header = rest.bytes(HEADER)?;
    let mut requires = Vec::from_iter(rest.rows::<3>()?);
    if requires.iter().any(|&[index, ..]| class.module_name(index).is_ok_and(|name| name == required)) {
        return Ok(class.bytes().into());
    }
    let mut pool = Pool::new(class, class.layout(), 0);
    requires.push([pool.module(required)?, 0, 0]);
    let mut out = pool.finish();
    out.extend_from_slice(&class.bytes()[class.layout().header..module.offset() - size_of::<u32>()]);
    out.put_sized(|out| {
        out.extend_from_slice(header);
        out.put_u16(u16::try_from(requires.len()).map_err(|_| misfit!("it requires too many modules"))?);
        requires.as_flattened().iter().for_each(|&number| out.put_u16(number));
        out.extend_from_slice(rest.rest());
        Ok(())
    })?;
    out.extend_from_slice(&class.bytes()[module.offset() + module.rest().len()..]);
    Ok(out)
}
