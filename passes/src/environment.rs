//! The declarations that one class loader sees, and what follows from them.

mod hierarchy;
mod members;
mod memo;
mod nesting;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Deref;

use nullrtc_ir::{Access, ClassDecl, FieldDecl, MethodDecl, MethodId, Name, Parameter};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use members::Methods;
pub(crate) use memo::{Memo, PerClass, PerMethod};
pub(crate) use nesting::Enclosing;

use crate::policy::RuntimePolicy;

/// Where declarations come from: a class path, or a loader in a running JVM.
pub trait DeclarationSource: Sync {
    /// A class that calls itself `name`.
    fn class(&self, name: &str) -> Option<&ClassDecl>;
    /// The `package-info` for `class`, which this source gave or which is being planned.
    fn package_of(&self, class: &ClassDecl) -> Option<&ClassDecl>;
    fn module_of(&self, class: &ClassDecl) -> Option<&ClassDecl>;
}

/// Its answers never depend on what was asked before, so each thread can keep its own.
pub(crate) struct ResolutionEnvironment<'s> {
    pub(crate) source: &'s dyn DeclarationSource,
    policy: &'s RuntimePolicy,
    /// Edges lead from a class to its direct supertypes, once it is linked.
    graph: RefCell<DiGraph<hierarchy::Node<'s>, hierarchy::Supertype>>,
    by_name: RefCell<FxHashMap<&'s str, Class<'s>>>,
    missing: RefCell<FxHashSet<Name>>,
    by_address: RefCell<FxHashMap<usize, ClassId>>,
    members: members::Cache<'s>,
}

pub(crate) type ClassId = NodeIndex;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Class<'s> {
    pub(crate) id: ClassId,
    pub(crate) decl: &'s ClassDecl,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Method<'s> {
    pub(crate) class: Class<'s>,
    pub(crate) id: MethodId,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'s> {
    pub(crate) class: Class<'s>,
    pub(crate) decl: &'s FieldDecl,
}

/// Why a class or member has no declaration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unreadable<'a> {
    /// It belongs to, or may come from, this class of the platform.
    Platform(&'a str),
    Missing(&'a str),
    /// The class is there, but no such member is.
    NoMember,
    /// The supertypes or enclosing classes of this class go round in a circle, or on past a limit.
    Endless(&'a str),
}

impl<'s> ResolutionEnvironment<'s> {
    pub(crate) fn new(source: &'s dyn DeclarationSource, policy: &'s RuntimePolicy) -> Self {
        Self {
            source,
            policy,
            graph: RefCell::default(),
            by_name: RefCell::default(),
            missing: RefCell::default(),
            by_address: RefCell::default(),
            members: members::Cache::default(),
        }
    }

    pub(crate) fn class<'a>(&self, name: &'a str) -> Result<Class<'s>, Unreadable<'a>> {
        if self.policy.is_platform(name) {
            return Err(Unreadable::Platform(name));
        }
        let known = self.by_name.borrow().get(name).copied();
        known.or_else(|| self.load(name)).ok_or(Unreadable::Missing(name))
    }

    fn load(&self, name: &str) -> Option<Class<'s>> {
        if self.missing.borrow().contains(name) {
            return None;
        }
        let found = self.source.class(name).map(|decl| self.adopt(decl));
        match found {
            Some(class) => drop(self.by_name.borrow_mut().insert(&class.decl.name, class)),
            None => drop(self.missing.borrow_mut().insert(name.into())),
        }
        found
    }

    /// A class to be planned. Another class of its name may hide it from [`Self::class`].
    pub(crate) fn adopt(&self, decl: &'s ClassDecl) -> Class<'s> {
        let add = || self.graph.borrow_mut().add_node(hierarchy::Node::new(decl));
        Class { id: *self.by_address.borrow_mut().entry(std::ptr::from_ref(decl).addr()).or_insert_with(add), decl }
    }

    /// The classes that were needed and not found.
    pub(crate) fn missing(&self) -> BTreeSet<Name> {
        self.missing.borrow().iter().cloned().collect()
    }
}

impl<'s> Class<'s> {
    pub(crate) fn method(self, id: MethodId) -> Method<'s> {
        Method { class: self, id }
    }

    pub(crate) fn all_methods(self) -> impl Iterator<Item = Method<'s>> {
        self.decl.methods.iter().map(move |(id, _)| self.method(id))
    }

    pub(crate) fn all_fields(self) -> impl Iterator<Item = Field<'s>> {
        self.decl.fields.rows().iter().map(move |decl| Field { class: self, decl })
    }

    pub(crate) fn shares_package_with(self, other: Self) -> bool {
        self == other || self.decl.shares_package_with(other.decl)
    }
}

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Deref for Class<'_> {
    type Target = ClassDecl;

    fn deref(&self) -> &ClassDecl {
        self.decl
    }
}

impl<'s> Method<'s> {
    pub(crate) fn decl(self) -> &'s MethodDecl {
        &self.class.decl.methods[self.id]
    }

    pub(crate) fn name(self) -> &'s str {
        &self.decl().name
    }

    pub(crate) fn descriptor(self) -> &'s str {
        &self.decl().descriptor
    }

    pub(crate) fn parameters(self) -> &'s [Parameter] {
        &self.decl().parameters
    }

    pub(crate) fn is(self, name: &str, descriptor: &str) -> bool {
        self.name == name && self.descriptor == descriptor
    }

    pub(crate) fn is_constructor(self) -> bool {
        self.name == "<init>"
    }

    /// Whether it takes part in overriding.
    pub(crate) fn is_virtual(self) -> bool {
        !self.access.any(Access::STATIC | Access::PRIVATE) && !self.name().starts_with('<')
    }

    pub(crate) fn key(self) -> (ClassId, MethodId) {
        (self.class.id, self.id)
    }
}

impl<'s> Field<'s> {
    pub(crate) fn name(self) -> &'s str {
        &self.decl.name
    }

    pub(crate) fn descriptor(self) -> &'s str {
        &self.decl.descriptor
    }
}

impl Deref for Method<'_> {
    type Target = MethodDecl;

    fn deref(&self) -> &MethodDecl {
        self.decl()
    }
}
