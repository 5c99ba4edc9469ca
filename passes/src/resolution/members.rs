//! Finds the declaration that a reference names, and the methods that a method overrides.

use nullrtc_ir::{Access, MemberRef, MethodRole};
use smallvec::smallvec;

use super::environment::Environment;
use super::handles::{Class, Field, Method, Methods, Unreadable};
use super::hierarchy::declared_supertypes;

/// The methods of `Object`, `Enum` and `Record` that yield a reference. For any other name, these superclasses
/// are known to add nothing.
const BUILT_IN: [&str; 7] =
    ["toString", "clone", "getClass", "name", "getDeclaringClass", "describeConstable", "valueOf"];

impl<'s> Environment<'s> {
    /// The field that code in `from` means by `reference`.
    pub(crate) fn field<'a>(&self, from: Class<'s>, reference: MemberRef<'a>) -> Result<Field<'s>, Unreadable<'a>>
    where
        's: 'a,
    {
        let class = self.class_seen_from(from, reference.class)?;
        self.field_in(class, reference).ok_or_else(|| self.ancestry(class).gap.unwrap_or(Unreadable::NoMember))
    }

    /// The method that code in `from` means by `reference`. Behind a compiler's bridge, that is the real one.
    pub(crate) fn method<'a>(&self, from: Class<'s>, reference: MemberRef<'a>) -> Result<Method<'s>, Unreadable<'a>>
    where
        's: 'a,
    {
        let class = self.class_seen_from(from, reference.class)?;
        let own = class.decl.method(reference.name, reference.descriptor).map(|id| class.method(id));
        if let Some(own) = own.filter(|method| !matches!(method.role, MethodRole::Bridge { .. })) {
            return Ok(own);
        }
        let ancestry = self.ancestry(class);
        let visible = self.visible_in(class, reference.name, reference.descriptor);
        if let Some(&inherited) = visible.iter().find(|method| !method.class.access.any(Access::INTERFACE)) {
            return Ok(inherited);
        }
        // An interface's method counts only if no superclass has one.
        match ancestry.superclass_gap {
            None | Some(Unreadable::Platform("java/lang/Enum" | "java/lang/Record"))
                if !BUILT_IN.contains(&reference.name) =>
            {
                visible.first().copied().ok_or(ancestry.gap.unwrap_or(Unreadable::NoMember))
            }
            gap => Err(gap.unwrap_or(Unreadable::Platform("java/lang/Object"))),
        }
    }

    /// The nearest methods that `method` overrides, directly or through a bridge of its class.
    pub(crate) fn overridden(&self, method: Method<'s>) -> Methods<'s> {
        if !method.is_virtual() {
            return Methods::new();
        }
        let mut found = self.inherited_under_all_descriptors(method.class, method);
        let is_reachable = |other: &Method<'s>| {
            other.access.any(Access::PUBLIC | Access::PROTECTED) || other.class.shares_package_with(method.class)
        };
        found.retain(|other| other.is_virtual() && is_reachable(other));
        found
    }

    /// The class among whose supertypes `method` finds what it implements: for a lambda body, its interface.
    pub(crate) fn implementing_class(&self, method: Method<'s>) -> Class<'s> {
        let MethodRole::Lambda(lambda) = &method.decl().role else { return method.class };
        lambda.implements.as_ref().and_then(|(interface, _)| self.class(interface).ok()).unwrap_or(method.class)
    }

    /// The methods that a lambda for `interface` implements, of which its call site has `named` one.
    pub(crate) fn implemented_with(&self, interface: Class<'s>, named: Method<'s>) -> Methods<'s> {
        if named.class == interface {
            return smallvec![named];
        }
        let classes = self.ancestors(interface).into_iter().chain([interface]);
        let mut found: Methods =
            classes.flat_map(|class| class.decl.methods_named(named.name()).map(move |id| class.method(id))).collect();
        found.retain(|other| other.role == MethodRole::Ordinary && other.parameters.len() == named.parameters.len());
        let replaced: Methods = found.iter().flat_map(|&method| self.overridden(method)).collect();
        found.retain(|method| method.access.any(Access::ABSTRACT) && !replaced.contains(method));
        found
    }

    /// The supertypes of `subtype` that cannot be read and that `sources` do not lie below. Each may declare the same
    /// method with another contract, as `Legacy` may for `class A extends Legacy implements Checked`.
    pub(crate) fn unread_beside(&self, subtype: Class<'s>, sources: &[Method<'s>]) -> Vec<Unreadable<'s>> {
        if self.ancestry(subtype).gap.is_none() {
            return Vec::new();
        }
        let is_replaced =
            |class: &Class<'s>| sources.iter().any(|it| it.class == *class || self.is_proper_subtype(it.class, *class));
        let (above, beside): (Vec<_>, Vec<_>) =
            self.ancestors(subtype).into_iter().chain([subtype]).partition(is_replaced);
        let supertypes_of = |class: &Class<'s>| declared_supertypes(class.decl).map(|(name, _)| name);
        let own = beside
            .iter()
            .flat_map(supertypes_of)
            .filter(|&it| !above.iter().flat_map(supertypes_of).any(|other| other == it));
        own.filter_map(|supertype| self.class(supertype).err()).collect()
    }

    /// What `class` inherits under the descriptor of `method`, and under those that its bridges lead to `method`.
    pub(crate) fn inherited_under_all_descriptors(&self, class: Class<'s>, method: Method<'s>) -> Methods<'s> {
        let mut found = self.inherited(class, method.name(), method.descriptor());
        for bridge in class.methods_named(method.name()).map(|id| class.method(id)) {
            if matches!(&bridge.role, MethodRole::Bridge { target: Some(target) } if **target == *method.descriptor()) {
                found.extend(self.inherited(class, bridge.name(), bridge.descriptor()));
            }
        }
        found.retain(|other| other.parameters.len() == method.parameters.len());
        self.most_specific(found)
    }

    fn class_seen_from<'a>(&self, from: Class<'s>, name: &'a str) -> Result<Class<'s>, Unreadable<'a>> {
        match name {
            _ if name == from.name => Ok(from),
            _ if name.starts_with('[') => Err(Unreadable::Platform("java/lang/Object")),
            _ => self.class(name),
        }
    }

    fn field_in(&self, class: Class<'s>, reference: MemberRef) -> Option<Field<'s>> {
        let own = class.decl.field(reference.name, reference.descriptor).map(|decl| Field { class, decl });
        own.or_else(|| {
            self.inherited_fields.get_or((class.id, reference.name.into(), reference.descriptor.into()), || {
                // The JVM tries the interfaces before the superclass.
                self.supertypes(class).into_iter().rev().find_map(|supertype| self.field_in(supertype, reference))
            })
        })
    }

    /// The declarations that a subclass of `class` would inherit.
    fn visible_in(&self, class: Class<'s>, name: &str, descriptor: &str) -> Methods<'s> {
        let hidden =
            if class.access.any(Access::INTERFACE) { Access::PRIVATE | Access::STATIC } else { Access::PRIVATE };
        let declared = |descriptor| {
            class.decl.method(name, descriptor).map(|id| class.method(id)).filter(|own| !own.access.any(hidden))
        };
        let real = |method: &Method| !matches!(method.role, MethodRole::Bridge { .. });
        let descriptor = match declared(descriptor).map(|own| &own.decl().role) {
            Some(MethodRole::Bridge { target: Some(target) }) => &**target,
            _ => descriptor,
        };
        declared(descriptor).filter(real).map_or_else(|| self.inherited(class, name, descriptor), |own| smallvec![own])
    }

    fn inherited(&self, class: Class<'s>, name: &str, descriptor: &str) -> Methods<'s> {
        let depth = self.ancestry(class).depth;
        if self.least_depth.borrow().get(name).is_none_or(|&least| least >= depth) {
            return Methods::new();
        }
        self.inherited_methods.get_or((class.id, name.into(), descriptor.into()), || {
            let supertypes = self.supertypes(class).into_iter();
            self.most_specific(supertypes.flat_map(|supertype| self.visible_in(supertype, name, descriptor)).collect())
        })
    }

    /// Drops repeats, and each method that another of them overrides.
    fn most_specific(&self, methods: Methods<'s>) -> Methods<'s> {
        let stays = |(index, method): &(usize, &Method<'s>)| {
            !methods[..*index].contains(method)
                && !methods.iter().any(|other| self.is_proper_subtype(other.class, method.class))
        };
        if methods.len() < 2 {
            methods
        } else {
            methods.iter().enumerate().filter(stays).map(|(_, &method)| method).collect()
        }
    }
}

impl Method<'_> {
    /// Whether a call to it runs this very body.
    pub(crate) fn is_final(self) -> bool {
        self.access.any(Access::PRIVATE | Access::STATIC | Access::FINAL) || self.class.access.any(Access::FINAL)
    }
}
