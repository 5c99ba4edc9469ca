//! Reads the name and the packages of a module from its descriptor.

use nullrtc_classfile::{AttributeName, ClassFile, Result, standard};
use nullrtc_ir::{ModuleDecl, Name};

pub(super) fn read(class: &ClassFile) -> Result<Option<Box<ModuleDecl>>> {
    // Before Java 9 an attribute of this name had no meaning.
    let Some(mut module) = class.attributes().find(AttributeName::Module).filter(|_| class.superclass().is_none())
    else {
        return Ok(None);
    };
    let package = |index: u16| class.package_name(index).map(Name::from);
    let name = class.module_name(module.u16()?)?.into();
    let _flags_and_version = module.bytes(4)?;
    let requires =
        module.rows::<3>()?.map(|[index, ..]| class.module_name(index).map(Name::from)).collect::<Result<_>>()?;
    if let Some(all) = class.attributes().read::<standard::ModulePackages>()? {
        let packages = all.packages().into_iter().map(|index| package(index?.as_u16())).collect::<Result<_>>()?;
        return Ok(Some(Box::new(ModuleDecl { name, requires, packages, lists_all_packages: true })));
    }
    let exports = (0..module.u16()?).map(|_| {
        let (index, _flags, _to) = (module.u16()?, module.u16()?, module.rows::<1>()?);
        package(index)
    });
    Ok(Some(Box::new(ModuleDecl {
        name,
        requires,
        packages: exports.collect::<Result<_>>()?,
        lists_all_packages: false,
    })))
}
