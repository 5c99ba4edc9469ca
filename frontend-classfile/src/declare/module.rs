//! Reads the name and the packages of a module from its descriptor.

use nullrtc_ir::{ModuleDecl, Name};

use crate::error::Result;
use crate::format::{AttributeName, ClassFile, tag};

pub(super) fn read(class: &ClassFile) -> Result<Option<Box<ModuleDecl>>> {
    // Before Java 9 an attribute of this name had no meaning.
    let Some(mut module) = class.attribute(AttributeName::Module).filter(|_| class.superclass().is_none()) else {
        return Ok(None);
    };
    let package = |index| class.text_of(index, tag::PACKAGE).map(Name::from);
    let name = class.text_of(module.u16()?, tag::MODULE)?.into();
    if let Some(mut all) = class.attribute(AttributeName::ModulePackages) {
        let packages = all.rows()?.map(|[index]| package(index)).collect::<Result<_>>()?;
        return Ok(Some(Box::new(ModuleDecl { name, packages, lists_all_packages: true })));
    }
    let _flags_and_version = module.bytes(4)?;
    let _requires = module.rows::<3>()?;
    let exports = (0..module.u16()?).map(|_| {
        let (index, _flags, _to) = (module.u16()?, module.u16()?, module.rows::<1>()?);
        package(index)
    });
    Ok(Some(Box::new(ModuleDecl { name, packages: exports.collect::<Result<_>>()?, lists_all_packages: false })))
}
