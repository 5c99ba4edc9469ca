//! What the helper has learnt about one class loader.

use std::sync::{Mutex, PoisonError};

use nullrtc_engine::{ClassBytes, ClassError};
use nullrtc_ir::{ClassDecl, Digest, Name, package_info_of, package_of};
use nullrtc_passes::{DeclarationSource, ExternalContracts};
use rustc_hash::FxHashMap;

use super::protocol::{Answer, Kind, Question};

#[derive(Default)]
pub(super) struct Loader {
    /// Those that it has defined or was asked for. `None` if it has no such class.
    classes: FxHashMap<Name, Option<Found>>,
    /// The answers that depend on a root.
    by_root: FxHashMap<Question, Option<Found>>,
    /// For each class that got checks, the members that it gained.
    pub(super) added_members: FxHashMap<Name, Vec<Name>>,
}

struct Found {
    decl: Box<ClassDecl>,
    digest: Digest,
    root: String,
}

/// The declarations known so far, and behind them `--classpath`. A plan stands only if it left no question open.
pub(super) struct Inquiry<'a> {
    loader: &'a Loader,
    class_path: &'a dyn DeclarationSource,
    open: Mutex<Vec<Question>>,
}

impl Loader {
    /// Fails on a damaged class file, and then counts it as missing.
    pub(super) fn learn(
        &mut self,
        Answer { question, root, class }: Answer,
        contracts: &ExternalContracts,
    ) -> Result<(), ClassError> {
        let read = || Found::new(&ClassBytes::parse(&class)?, root, contracts);
        let (found, damage) = match (!class.is_empty()).then(read).transpose() {
            Ok(found) => (found, Ok(())),
            Err(error) => (None, Err(error)),
        };
        // A file system may ignore case, and a file may hold another class than its path says.
        let found = found.filter(|found| found.decl.name == question.name);
        match question.kind {
            // A definition that came in the meantime is the better source.
            Kind::Class => self.classes.entry(question.name).or_insert(found),
            Kind::Beside | Kind::Module | Kind::Package => self.by_root.entry(question).or_insert(found),
        };
        damage
    }

    /// Notes a class that the loader is defining, which need not be among its resources.
    pub(super) fn define(
        &mut self,
        class: &ClassBytes,
        root: &str,
        contracts: &ExternalContracts,
    ) -> Result<(), ClassError> {
        match self.classes.entry(class.name()?.into()).or_default() {
            Some(known) if known.digest == class.digest() => root.clone_into(&mut known.root),
            other => *other = Some(Found::new(class, root.into(), contracts)?),
        }
        Ok(())
    }

    pub(super) fn source_file(&self, class: &str) -> Option<String> {
        self.classes.get(class)?.as_ref()?.decl.source_file.as_deref().map(String::from)
    }

    pub(super) fn inquiry<'a>(&'a self, class_path: &'a dyn DeclarationSource) -> Inquiry<'a> {
        Inquiry { loader: self, class_path, open: Mutex::default() }
    }
}

impl Found {
    fn new(class: &ClassBytes, root: String, contracts: &ExternalContracts) -> Result<Self, ClassError> {
        Ok(Self { decl: Box::new(class.declare(contracts)?), digest: class.digest(), root })
    }
}

impl Inquiry<'_> {
    pub(super) fn take_open_questions(&self) -> Option<Vec<Question>> {
        let mut open = std::mem::take(&mut *self.open.lock().unwrap_or_else(PoisonError::into_inner));
        open.sort_unstable();
        open.dedup();
        (!open.is_empty()).then_some(open)
    }

    /// Whether the root of `user`, or the loader, has a file for the class `name`. `--classpath` does not count.
    pub(super) fn has_file(&self, user: &ClassDecl, name: &Name) -> bool {
        self.root_of(user).and_then(|root| self.beside(root, Kind::Beside, name.clone())?).is_some()
    }

    fn leave_open<T>(&self, question: Question) -> Option<T> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner).push(question);
        None
    }

    /// `None` for a class of `--classpath`.
    fn root_of(&self, class: &ClassDecl) -> Option<&str> {
        Some(&self.loader.classes.get(&class.name)?.as_ref()?.root)
    }

    /// The outer `None` means that the loader has yet to be asked.
    fn beside(&self, root: &str, kind: Kind, name: Name) -> Option<Option<&ClassDecl>> {
        let question = Question { kind, root: root.into(), name };
        let known = self.loader.by_root.get(&question).or_else(|| self.leave_open(question))?;
        Some(known.as_ref().map(|found| &*found.decl))
    }
}

impl DeclarationSource for Inquiry<'_> {
    fn class(&self, name: &str) -> Option<&ClassDecl> {
        match self.loader.classes.get(name) {
            Some(Some(found)) => Some(&found.decl),
            Some(None) => self.class_path.class(name),
            // No class has a dot in its name, and one must not lead out of a folder.
            None if name.contains('.') => None,
            None => self.leave_open(Question { kind: Kind::Class, root: String::new(), name: name.into() }),
        }
    }

    fn package_of(&self, class: &ClassDecl) -> Option<&ClassDecl> {
        let Some(root) = self.root_of(class) else { return self.class_path.package_of(class) };
        let found = self.beside(root, Kind::Package, package_info_of(&class.name))?;
        found.or_else(|| self.class_path.package_of(self.class_path.class(&class.name)?))
    }

    fn module_of(&self, class: &ClassDecl) -> Option<&ClassDecl> {
        let Some(root) = self.root_of(class) else { return self.class_path.module_of(class) };
        let module = self.beside(root, Kind::Module, "module-info".into())??;
        // A jar that was merged from several often keeps the descriptor of one of them.
        (root.starts_with("file:") || module.module.as_ref()?.may_hold(package_of(&class.name))).then_some(module)
    }
}
