//! Which default applies where: module, package, class and method, the innermost winning for each kind of target.

use std::cell::RefCell;

use nullrtc_ir::{Annotation, ClassDecl, Enclosure, Language, Name, TypeUse};

use super::families::{DefaultRule, Kinds, MARKED, Meaning, Style};
use super::vocabulary::{Vocabulary, listed_kinds};
use crate::checker::Cause;
use crate::options::{TargetKind, TargetKinds};
use crate::resolution::{
    Class, Declaration, Enclosing, Field, Memo, Method, PerClass, PerMethod, Unreadable, is_generated_member,
};

const KINDS: [TargetKind; 5] =
    [TargetKind::Parameter, TargetKind::Return, TargetKind::Field, TargetKind::Element, TargetKind::TypeArgument];

#[derive(Clone, Copy)]
pub(super) struct ScopeId {
    index: u32,
    /// Whether a default binds any kind of target.
    pub(super) is_checked: bool,
}

pub(super) struct Scopes<'s> {
    pub(super) vocabulary: Vocabulary<'s>,
    /// Whether `--checked` makes a bare bound non-null, as `@NullMarked` does.
    pattern_marks: bool,
    all: RefCell<Vec<Scope<'s>>>,
    of_classes: PerClass<ScopeId>,
    of_methods: PerMethod<ScopeId>,
    /// By the address of the declaration, and only for those that set a default.
    of_variables: Memo<usize, ScopeId>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Scope<'s> {
    /// For each of `KINDS`, the innermost annotation that speaks of it.
    rulings: [Option<Ruling<'s>>; KINDS.len()],
    /// Whether the innermost of JSpecify's pair is `@NullMarked`.
    is_marked: bool,
    in_checked_pattern: bool,
    /// Why no default reaches here, whatever the annotations say.
    barrier: Option<Cause<'s>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Ruling<'s> {
    binds: bool,
    style: Style,
    annotation: &'s Name,
    on: Declaration<'s>,
}

/// What a scope says of one kind of target.
pub(super) enum Coverage<'s> {
    Binds(Cause<'s>, Style),
    Open(Cause<'s>),
    /// Not even an assumption gets through.
    Barred(Cause<'s>),
}

impl<'s> Scopes<'s> {
    pub(super) fn new(vocabulary: Vocabulary<'s>, pattern_marks: bool) -> Self {
        Self {
            vocabulary,
            pattern_marks,
            all: RefCell::default(),
            of_classes: PerClass::default(),
            of_methods: PerMethod::default(),
            of_variables: Memo::default(),
        }
    }

    pub(super) fn scope(&self, class: Class<'s>, method: Option<Method<'s>>) -> ScopeId {
        match method {
            None => self.of_classes.get_or(class, move || self.store(self.class_scope(class))),
            Some(method) => self.of_methods.get_or(method, move || self.scope_of_body(method)),
        }
    }

    fn scope_of_body(&self, method: Method<'s>) -> ScopeId {
        let of_class = self.scope(method.class, None);
        if !method.is_lambda() {
            return self.method_scope(of_class, method);
        }
        // Only in a damaged class is a host itself a lambda, and then they may host each other.
        let of_host = |host: Method<'s>| match host.is_lambda() {
            true => self.method_scope(of_class, host),
            false => self.scope(host.class, Some(host)),
        };
        let scopes = method.shared_by().into_iter().flatten().map(of_host);
        let laxest = scopes.min_by_key(|scope| scope.is_checked);
        laxest.unwrap_or_else(|| of_host(method.host()))
    }

    fn method_scope(&self, of_class: ScopeId, method: Method<'s>) -> ScopeId {
        let is_generated = is_generated_member(method.name(), &method.result);
        if !is_generated && !self.sets_default(method.decl().annotations()) {
            return of_class;
        }
        let mut scope = self.stored(of_class);
        self.enter(&mut scope, method.decl().annotations(), method.into());
        scope.barrier = scope.barrier.or(self.vocabulary.env.generated(method).map(Cause::Generated));
        self.store(scope)
    }

    fn sets_default(&self, mut annotations: impl Iterator<Item = &'s Annotation>) -> bool {
        annotations.any(|annotation| matches!(self.vocabulary.meaning(annotation), Meaning::Default(_)))
    }

    /// Eclipse's `@NonNullByDefault` can stand on a parameter.
    pub(super) fn parameter_scope(&self, method: Method<'s>, index: u8) -> ScopeId {
        let ty = &method.parameters()[usize::from(index)].ty;
        self.narrowed(self.scope(method.class, Some(method)), ty, method.into())
    }

    /// And on a field.
    pub(super) fn field_scope(&self, field: Field<'s>) -> ScopeId {
        self.narrowed(self.scope(field.class, None), &field.decl.ty, field.into())
    }

    fn narrowed(&self, around: ScopeId, ty: &'s TypeUse, on: Declaration<'s>) -> ScopeId {
        if !self.sets_default(ty.declaration_annotations()) {
            return around;
        }
        self.of_variables.get_or(std::ptr::from_ref(ty).addr(), || {
            let mut scope = self.stored(around);
            self.enter(&mut scope, ty.declaration_annotations(), on);
            self.store(scope)
        })
    }

    pub(super) fn coverage(&self, scope: ScopeId, kind: TargetKind) -> Coverage<'s> {
        let scope = &self.all.borrow()[scope.index as usize];
        match (scope.barrier, scope.rulings.get(kind as usize).and_then(Option::as_ref)) {
            (Some(barrier), _) => Coverage::Barred(barrier),
            (_, Some(ruling)) if ruling.binds => {
                Coverage::Binds(Cause::Default(ruling.annotation, ruling.on), ruling.style)
            }
            // A nullable default says that null is expected; an unmarked scope only says nothing.
            (_, Some(ruling)) if ruling.style == Style::Plain => {
                Coverage::Barred(Cause::Freed(ruling.annotation, ruling.on))
            }
            (_, Some(ruling)) => Coverage::Open(Cause::Cancelled(ruling.annotation, ruling.on)),
            (_, None) if scope.in_checked_pattern && kind != TargetKind::Local => {
                Coverage::Binds(Cause::CheckedPattern, Style::Plain)
            }
            (_, None) => Coverage::Open(Cause::Unannotated),
        }
    }

    /// Whether a bound without annotations is non-null.
    pub(super) fn is_marked(&self, scope: ScopeId) -> bool {
        let scope = &self.all.borrow()[scope.index as usize];
        (scope.is_marked || self.pattern_marks && scope.in_checked_pattern) && scope.barrier.is_none()
    }

    fn class_scope(&self, class: Class<'s>) -> Scope<'s> {
        if self.vocabulary.env.is_stand_in(class) {
            return Scope {
                barrier: Some(Cause::Unreadable(Unreadable::Platform(&class.decl.name))),
                ..Scope::default()
            };
        }
        let mut scope = match self.vocabulary.env.enclosing(class) {
            // A class file does not tell in the initializer of which field a class stands, so the laxest counts.
            Enclosing::Class(outer) if matches!(class.enclosure, Enclosure::Local { .. }) => {
                let of_fields = outer.all_fields().map(|field| self.field_scope(field));
                let kinds_bound = |&scope: &ScopeId| {
                    KINDS.iter().filter(|&&it| matches!(self.coverage(scope, it), Coverage::Binds(..))).count()
                };
                let of_class = self.scope(outer, None);
                self.seen_from_nested_class(
                    [of_class].into_iter().chain(of_fields).min_by_key(kinds_bound).unwrap_or(of_class),
                )
            }
            Enclosing::Class(outer) => self.seen_from_nested_class(self.scope(outer, None)),
            Enclosing::Method(outer) => self.seen_from_nested_class(self.scope(outer.class, Some(outer))),
            Enclosing::Package => {
                let mut scope = Scope::default();
                let around = [
                    self.vocabulary.env.source.module_of(class.decl),
                    self.vocabulary.env.source.package_of(class.decl),
                ];
                for info in around.into_iter().flatten() {
                    self.enter_class(&mut scope, info);
                }
                scope
            }
            // The missing class may cancel any default, unless this one sets its own.
            Enclosing::Unreadable(why) => Scope { barrier: Some(Cause::Unreadable(why)), ..Scope::default() },
        };
        self.enter_class(&mut scope, class.decl);
        let marks_itself =
            class.decl.annotations.iter().any(|annotation| self.vocabulary.meaning(annotation) == MARKED);
        let classification = self.vocabulary.env.classification(class);
        scope.in_checked_pattern = classification.in_checked_pattern;
        scope.barrier = match classification.generated {
            Some(generated) => Some(Cause::Generated(generated)),
            None if marks_itself => None,
            None if class.language != Language::Java => Some(Cause::Foreign(class.language)),
            None => scope.barrier,
        };
        scope
    }

    fn seen_from_nested_class(&self, outer: ScopeId) -> Scope<'s> {
        let mut scope = self.stored(outer);
        for ruling in &mut scope.rulings {
            ruling.take_if(|ruling| ruling.binds && ruling.style == Style::PerChecker);
        }
        scope
    }

    fn enter_class(&self, scope: &mut Scope<'s>, class: &'s ClassDecl) {
        self.enter(scope, class.annotations.iter(), Declaration::Class(class));
    }

    /// Applies the annotations of one declaration.
    fn enter(&self, scope: &mut Scope<'s>, annotations: impl Iterator<Item = &'s Annotation>, on: Declaration<'s>) {
        let rule_of = |annotation: &'s Annotation| match self.vocabulary.meaning(annotation) {
            Meaning::Default(rule) => Some((annotation, rule, bound_kinds(annotation, rule))),
            _ => None,
        };
        let mut rules: Vec<_> = annotations.filter_map(rule_of).collect();
        let has_marking = |marks| {
            rules.iter().any(|(_, rule, kinds)| rule.style == Style::Marking && (*kinds != TargetKinds::NONE) == marks)
        };
        match (has_marking(true), has_marking(false)) {
            (true, true) => rules.retain(|(_, rule, _)| rule.style != Style::Marking),
            (marks, unmarks) => scope.is_marked = marks || (scope.is_marked && !unmarks),
        }
        // Among the rules of one declaration the later win: a nullable default over all, and then `@NullMarked`.
        rules.sort_by_key(|(_, rule, kinds)| match (rule.style == Style::Marking, *kinds != TargetKinds::NONE) {
            (true, false) => 0,
            (false, true) => 1,
            (true, true) => 2,
            (false, false) => 3,
        });
        for (annotation, rule, bound) in &rules {
            for kind in KINDS.into_iter().filter(|&kind| bound.union(rule.cancels).has(kind)) {
                let ruling = Ruling { binds: bound.has(kind), style: rule.style, annotation: &annotation.name, on };
                let outer = &mut scope.rulings[kind as usize];
                // An opt-in that nested classes do not see must not hide a default that they do.
                if !(ruling.binds && rule.style == Style::PerChecker && outer.is_some_and(|outer| outer.binds)) {
                    *outer = Some(ruling);
                }
            }
        }
    }

    fn store(&self, scope: Scope<'s>) -> ScopeId {
        // Neighbours mostly have the same scope.
        const RECENT: usize = 8;
        let mut all = self.all.borrow_mut();
        let index = (0..all.len()).rev().take(RECENT).find(|&index| all[index] == scope).unwrap_or_else(|| {
            all.push(scope);
            all.len() - 1
        });
        drop(all);
        let id = ScopeId { index: index as u32, is_checked: false };
        ScopeId {
            is_checked: KINDS.into_iter().any(|kind| matches!(self.coverage(id, kind), Coverage::Binds(..))),
            ..id
        }
    }

    fn stored(&self, id: ScopeId) -> Scope<'s> {
        self.all.borrow()[id.index as usize]
    }
}

fn bound_kinds(annotation: &Annotation, rule: DefaultRule) -> TargetKinds {
    match rule.binds {
        Kinds::Fixed(kinds) => kinds,
        Kinds::Listed(usual) => listed_kinds(annotation).unwrap_or(usual),
    }
}
