//! Where a class stood in its source. A `$` in its name says nothing of that.

use nullrtc_classfile::{ClassFile, Result, standard};
use nullrtc_ir::{Access, ClassDecl, Enclosure, MethodKey};

/// Fills in the enclosure, the nested name, and the access that the source gave.
pub(super) fn read(class: &ClassFile, decl: &mut ClassDecl) -> Result<()> {
    if let Some(entry) = class.inner_class(&decl.name)? {
        decl.access = Access(entry.inner_access_flags().bits() | (decl.access.0 & Access::SYNTHETIC));
        decl.nested_name = entry.inner_name().map(|name| class.utf8(name).map(Into::into)).transpose()?;
        decl.nested_name.take_if(|name| name.is_empty());
        decl.enclosure = match entry.outer_class() {
            None => Enclosure::Unknown,
            Some(outer) => Enclosure::Member { class: class.class_name(outer)?.into() },
        };
    }
    if let Some(enclosing) = class.attributes().read::<standard::EnclosingMethod>()? {
        let outer = class.class_name(enclosing.class())?.into();
        let method = enclosing.method().map(|index| class.name_and_type(index));
        let key = |(name, descriptor): (&str, &str)| MethodKey { name: name.into(), descriptor: descriptor.into() };
        decl.enclosure = Enclosure::Local { class: outer, method: method.transpose()?.map(key) };
    }
    decl.access = super::with_synthetic(decl.access, class.attributes());
    Ok(())
}

/// Whether `descriptor` names a member class that is not static, to which a type path leads only by a step.
pub(super) fn is_inner_member(class: &ClassFile, descriptor: &str) -> bool {
    let name = descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).filter(|name| name.contains('$'));
    let entry = name.and_then(|name| class.inner_class(name).ok()?);
    entry.is_some_and(|it| it.outer_class().is_some() && !Access(it.inner_access_flags().bits()).any(Access::STATIC))
}

/// How many steps of a type path lead to the class `name`: one for each class that needs an object of the one around it.
pub(super) fn inner_depth(class: &ClassFile, name: &str) -> usize {
    let outer_of = |name: &str| {
        let entry =
            class.inner_class(name).ok()?.filter(|it| !Access(it.inner_access_flags().bits()).any(Access::STATIC))?;
        class.class_name(entry.outer_class()?).ok()
    };
    // A damaged file may nest its classes in a circle.
    std::iter::successors(outer_of(name), |outer| outer_of(outer)).take(u8::MAX.into()).count()
}
