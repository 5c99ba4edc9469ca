//! Follows supertypes on into the table of the JDK, where the graph of readable classes ends.

use nullrtc_ir::{MemberRef, MethodRole, TypeUse};
use smallvec::SmallVec;

use super::environment::Environment;
use super::handles::{Class, Method, Methods, Unreadable};
use crate::external::class_name;

impl<'s> Environment<'s> {
    pub(crate) fn class_or_stand_in(&self, name: &str) -> Option<Class<'s>> {
        match self.class(name) {
            Err(Unreadable::Platform(_)) => Some(self.adopt(self.selection.platform.class(name)?)),
            other => other.ok(),
        }
    }

    pub(crate) fn is_stand_in(&self, class: Class<'s>) -> bool {
        self.selection.platform.class(&class.name).is_some_and(|it| std::ptr::eq(it, class.decl))
    }

    /// The direct ones, each with the clause that gives it type arguments.
    pub(crate) fn written_supertypes(
        &self,
        class: Class<'s>,
    ) -> impl Iterator<Item = (Class<'s>, Option<&'s TypeUse>)> {
        let generic = class.decl.generic_supertypes.iter().filter_map(|ty| Some((class_name(ty)?, Some(ty))));
        let erased = class.decl.superclass.iter().chain(&class.decl.interfaces).map(|name| (name.as_str(), None));
        let is_endless = matches!(self.ancestry(class).gap, Some(Unreadable::Endless(_)));
        let names =
            generic.chain(erased.filter(move |_| class.generic_supertypes.is_empty())).filter(move |_| !is_endless);
        names.filter_map(|(name, clause)| Some((self.class_or_stand_in(name)?, clause)))
    }

    /// The method of the table that `reference` leads to.
    pub(crate) fn stand_in_for(&self, reference: MemberRef) -> Option<Method<'s>> {
        self.selection.platform.has_method(reference.name).then_some(())?;
        self.listed_above(self.class_or_stand_in(reference.class)?, reference.name, reference.descriptor)
    }

    /// The methods of the table that `method` overrides, directly or through a bridge.
    pub(crate) fn overridden_stand_ins(&self, method: Method<'s>) -> Methods<'s> {
        if !method.is_virtual() || !self.selection.platform.has_method(method.name()) {
            return Methods::new();
        }
        let namesakes = method.class.decl.methods_named(method.name()).map(|id| method.class.method(id));
        let leads_here = |it: &Method| matches!(&it.role, MethodRole::Bridge { target: Some(target) } if **target == *method.descriptor());
        let descriptors = namesakes.filter(leads_here).chain([method]).map(Method::descriptor);
        let found = descriptors.filter_map(|descriptor| self.listed_above(method.class, method.name(), descriptor));
        found.filter(|it| *it != method && it.parameters.len() == method.parameters.len()).collect()
    }

    fn listed_above(&self, class: Class<'s>, name: &str, descriptor: &str) -> Option<Method<'s>> {
        self.stand_ins_above(class).iter().find_map(|it| Some(it.method(it.decl.method(name, descriptor)?)))
    }

    /// `class` itself included, and nearer ones first.
    fn stand_ins_above(&self, class: Class<'s>) -> SmallVec<[Class<'s>; 4]> {
        self.stand_ins.get_or(class.id, || {
            let mut found = SmallVec::from_iter(self.is_stand_in(class).then_some(class));
            // Only a damaged signature names other supertypes than the class has, and may lead round in a circle.
            let is_real = |above: &Class<'s>| self.is_stand_in(*above) || self.supertypes(class).contains(above);
            for above in self
                .written_supertypes(class)
                .map(|(above, _)| above)
                .filter(is_real)
                .flat_map(|it| self.stand_ins_above(it))
            {
                if !found.contains(&above) {
                    found.push(above);
                }
            }
            found
        })
    }
}
