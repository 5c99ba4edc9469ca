//! Loads classes by name, and keeps what the other modules here work out about them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use nullrtc_ir::{ClassDecl, Name};
use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::handles::{Class, ClassId, Declaration, Field, Methods, Unreadable};
use super::memo::{Memo, PerClass, PerMethod};
use super::selection::{Selection, is_shipped_with_jdk};

/// Where declarations come from: a class path, or a loader in a running JVM.
pub trait DeclarationSource: Sync {
    /// A class that calls itself `name`.
    fn class(&self, name: &str) -> Option<&ClassDecl>;
    /// The `package-info` for `class`, which this source gave or which is being planned.
    fn package_of(&self, class: &ClassDecl) -> Option<&ClassDecl>;
    fn module_of(&self, class: &ClassDecl) -> Option<&ClassDecl>;
}

/// Its answers never depend on what was asked before, so each thread can keep its own.
pub(crate) struct Environment<'s> {
    pub(crate) source: &'s dyn DeclarationSource,
    pub(crate) selection: &'s Selection,
    /// Edges lead from a class to its direct supertypes, once it is linked.
    pub(super) graph: RefCell<DiGraph<Node<'s>, Supertype>>,
    by_name: RefCell<FxHashMap<&'s str, Class<'s>>>,
    missing: RefCell<FxHashSet<Name>>,
    by_address: RefCell<FxHashMap<usize, ClassId>>,
    /// By method name, the least depth of a class that declares it and has a linked subtype. A search stops there.
    pub(super) least_depth: RefCell<FxHashMap<&'s str, u32>>,
    pub(super) inherited_methods: Memo<(ClassId, Name, Name), Methods<'s>>,
    pub(super) inherited_fields: Memo<(ClassId, Name, Name), Option<Field<'s>>>,
    pub(super) stand_ins: Memo<ClassId, SmallVec<[Class<'s>; 4]>>,
    pub(super) classifications: PerClass<Classification<'s>>,
    /// Whether a method's own name or annotations say so.
    pub(super) is_generated: PerMethod<bool>,
}

pub(super) struct Node<'s> {
    pub(super) decl: &'s ClassDecl,
    pub(super) state: State<'s>,
}

#[derive(Clone, Copy)]
pub(super) enum State<'s> {
    Unlinked,
    Linking,
    Linked(Ancestry<'s>),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ancestry<'s> {
    /// The length of the longest chain of readable supertypes.
    pub(crate) depth: u32,
    /// The first supertype that cannot be read.
    pub(crate) gap: Option<Unreadable<'s>>,
    /// The first superclass that cannot.
    pub(crate) superclass_gap: Option<Unreadable<'s>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Supertype {
    Extends,
    Implements,
}

/// What holds of a class because of the options, and of all that encloses it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Classification<'s> {
    pub(crate) is_excluded: bool,
    pub(crate) in_checked_pattern: bool,
    /// Whether it and every class around it is public or protected.
    pub(crate) is_visible: bool,
    /// The generated class or method that it is, or lies in.
    pub(crate) generated: Option<Declaration<'s>>,
}

impl<'s> Environment<'s> {
    pub(crate) fn new(source: &'s dyn DeclarationSource, selection: &'s Selection) -> Self {
        Self {
            source,
            selection,
            graph: RefCell::default(),
            by_name: RefCell::default(),
            missing: RefCell::default(),
            by_address: RefCell::default(),
            least_depth: RefCell::default(),
            inherited_methods: Memo::default(),
            inherited_fields: Memo::default(),
            stand_ins: Memo::default(),
            classifications: PerClass::default(),
            is_generated: PerMethod::default(),
        }
    }

    pub(crate) fn class<'a>(&self, name: &'a str) -> Result<Class<'s>, Unreadable<'a>> {
        if self.selection.is_platform(name) {
            return Err(Unreadable::Platform(name));
        }
        let known = self.by_name.borrow().get(name).copied();
        known.or_else(|| self.load(name)).ok_or_else(|| {
            if is_shipped_with_jdk(name) { Unreadable::Platform(name) } else { Unreadable::Missing(name) }
        })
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
        let add = || self.graph.borrow_mut().add_node(Node { decl, state: State::Unlinked });
        Class { id: *self.by_address.borrow_mut().entry(std::ptr::from_ref(decl).addr()).or_insert_with(add), decl }
    }

    /// The classes that were needed and not found.
    pub(crate) fn missing(&self) -> BTreeSet<Name> {
        self.missing.borrow().iter().filter(|name| !is_shipped_with_jdk(name)).cloned().collect()
    }
}
