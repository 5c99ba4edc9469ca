//! Gives a member's type the type arguments of its receiver: `E` in `List.get` is `Item` for a `List<Item>`.

use std::rc::Rc;

use nullrtc_ir::{Access, Enclosure, Leaf, TypeArgument, TypeUse, Variance, parameter_descriptors};
use rustc_hash::FxHashSet;

use super::active::Checker;
use super::position::{Position, Query, Usage};
use super::verdict::{Cause, Verdict};
use crate::resolution::{Class, ClassId, Environment};

/// A part of a declared type, with what the type variables in it stand for.
#[derive(Clone)]
pub(crate) struct Type<'a, 's: 'a> {
    pub(crate) query: Query<'a, 's>,
    bindings: Option<Bindings<'a, 's>>,
}

/// The type arguments of a class. Nothing is known of a `?`.
#[derive(Clone)]
pub(crate) struct Bindings<'a, 's: 'a> {
    class: Class<'s>,
    arguments: Rc<[Option<(Variance, Type<'a, 's>)>]>,
    /// Those of `Tree` in `Tree<String>.Cursor`.
    outer: Option<Rc<Self>>,
}

/// Which way a value moves through a type. `? extends` promises something only of what comes out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Out,
    In,
}

/// Tells whether a bare type variable at a position stands for the receiver's argument and nothing else.
pub(crate) type PassesOn<'f, 's> = &'f dyn Fn(Position<'_, 's>) -> bool;

impl<'a, 's: 'a> Type<'a, 's> {
    pub(crate) fn of(position: Position<'a, 's>, usage: Usage, bindings: Option<Bindings<'a, 's>>) -> Self {
        Self { query: position.query(0, usage), bindings }
    }

    /// Without anything put in.
    pub(crate) fn of_query(query: Query<'a, 's>) -> Self {
        Self { query, bindings: None }
    }

    /// The leaf, unless this is an array.
    pub(crate) fn leaf(&self) -> Option<&'a Leaf> {
        Some(&self.query.ty().leaf).filter(|_| self.query.depth == self.query.ty().dimensions)
    }

    pub(crate) fn element(&self, passes_on: PassesOn<'_, 's>) -> Self {
        let Self { query, bindings } = self.resolved(passes_on);
        Self { query: Query { depth: query.depth.saturating_add(1), ..query }, bindings }
    }

    /// Whether it is a type variable that the position's method declares.
    pub(crate) fn is_variable_of_method(&self) -> bool {
        let (Some(Leaf::Variable(name)), (_, Some(method))) = (self.leaf(), self.query.position.surroundings()) else {
            return false;
        };
        method.extras().type_parameters.iter().any(|parameter| parameter.name == **name)
    }

    /// If it is a type variable, what that stands for.
    pub(crate) fn binding(&self, passes_on: PassesOn<'_, 's>) -> Option<&(Variance, Self)> {
        let (Some(Leaf::Variable(name)), Some(bindings)) = (self.leaf(), &self.bindings) else { return None };
        let (bindings, index) = std::iter::successors(Some(bindings), |it| it.outer.as_deref()).find_map(|it| {
            Some((it, it.class.type_parameters.iter().position(|parameter| parameter.name == **name)?))
        })?;
        bindings
            .arguments
            .get(index)?
            .as_ref()
            .filter(|_| !self.is_variable_of_method() && passes_on(self.query.position))
    }

    /// What a value of this type is known to be, once all variables are replaced.
    pub(crate) fn resolved(&self, passes_on: PassesOn<'_, 's>) -> Self {
        match self.binding(passes_on) {
            Some((Variance::Exact | Variance::Extends, bound)) => bound.resolved(passes_on),
            Some((Variance::Super, _)) | None => self.clone(),
        }
    }

    /// The name of its class, unless it is an array, a variable or something that the compiler made.
    pub(crate) fn class_name(&self) -> Option<&'a str> {
        let descriptor = match (self.leaf()?, self.query.position) {
            (Leaf::Named(class), _) => return Some(&class.name),
            (Leaf::Variable(_) | Leaf::Primitive(_), _) => return None,
            _ if self.query.argument.is_some() => return None,
            (_, Position::Field(field)) if !field.decl.access.any(Access::SYNTHETIC) => field.descriptor(),
            (_, Position::Return(method)) => method.descriptor().rsplit(')').next()?,
            (_, Position::Parameter(method, index)) if method.parameters[usize::from(index)].written => {
                parameter_descriptors(method.descriptor()).nth(index.into())?
            }
            _ => return None,
        };
        descriptor.trim_start_matches('[').strip_prefix('L')?.strip_suffix(';')
    }

    /// The arguments that a value of this type has for `target`, which is its class or one above.
    pub(crate) fn seen_as(
        &self,
        env: &Environment<'s>,
        target: Class<'s>,
        passes_on: PassesOn<'_, 's>,
    ) -> Option<Bindings<'a, 's>> {
        let ty = self.resolved(passes_on);
        let class = env.class_or_stand_in(ty.class_name()?)?;
        ty.bind(env, class)?.lifted(env, target, &mut FxHashSet::default())
    }

    /// `None` for a raw type.
    fn bind(&self, env: &Environment<'s>, class: Class<'s>) -> Option<Bindings<'a, 's>> {
        match &self.query.ty().leaf {
            Leaf::Named(written) => {
                self.bind_levels(env, class, &mut written.levels().map(|(_, own)| &written.arguments[own]))
            }
            _ => class.type_parameters.is_empty().then(|| Bindings::none(class)),
        }
    }

    /// `levels` has the arguments of `class`, and then those of each class around it.
    fn bind_levels(
        &self,
        env: &Environment<'s>,
        class: Class<'s>,
        levels: &mut dyn Iterator<Item = &'a [TypeArgument]>,
    ) -> Option<Bindings<'a, 's>> {
        let own = levels.next().filter(|own| own.len() == class.type_parameters.len())?;
        let part = |ty: &'a TypeUse| Self {
            query: Query { argument: Some(ty), depth: 0, ..self.query },
            bindings: self.bindings.clone(),
        };
        let arguments = own.iter().map(|argument| match argument {
            TypeArgument::Any => None,
            TypeArgument::Bounded(variance, ty) => Some((*variance, part(ty))),
        });
        // Between a local class and the class around it, a method may declare variables of the same names.
        let outer = match &class.enclosure {
            Enclosure::Member { class: outer } if !class.access.any(Access::STATIC) => env.class_or_stand_in(outer),
            _ => None,
        };
        let outer = outer.and_then(|outer| self.bind_levels(env, outer, levels)).map(Rc::new);
        Some(Bindings { class, arguments: arguments.collect(), outer })
    }
}

impl<'a, 's: 'a> Bindings<'a, 's> {
    /// The arguments that `this` has for `target` in the code of `class`.
    pub(crate) fn of_this(env: &Environment<'s>, class: Class<'s>, target: Class<'s>) -> Option<Self> {
        Self::none(class).lifted(env, target, &mut FxHashSet::default())
    }

    fn none(class: Class<'s>) -> Self {
        Self { class, arguments: Rc::new([]), outer: None }
    }

    pub(crate) fn argument(&self, index: usize) -> Option<&(Variance, Type<'a, 's>)> {
        self.arguments.get(index)?.as_ref()
    }

    fn lifted(self, env: &Environment<'s>, target: Class<'s>, seen: &mut FxHashSet<ClassId>) -> Option<Self> {
        // The compiler may have inferred the supertype of an anonymous class.
        let is_anonymous = self.class.nested_name.is_none() && self.class.enclosure != Enclosure::TopLevel;
        if self.class == target || is_anonymous || !seen.insert(self.class.id) {
            return (self.class == target).then_some(self);
        }
        env.written_supertypes(self.class).find_map(|(above, clause)| {
            let bindings = match clause {
                Some(ty) => {
                    Type::of(Position::Supertype(self.class, ty), Usage::Read, Some(self.clone())).bind(env, above)?
                }
                None => above.type_parameters.is_empty().then(|| Self::none(above))?,
            };
            bindings.lifted(env, target, seen)
        })
    }
}

impl<'s> Checker<'s> {
    pub(crate) fn passes_on(&self) -> impl Fn(Position<'_, 's>) -> bool {
        |position| self.resolver.passes_on(position)
    }

    /// The contract of `ty`, and the type that gives it: itself, or the argument that it stands for.
    pub(crate) fn substituted<'t, 'a>(
        &self,
        ty: &'t Type<'a, 's>,
        direction: Direction,
    ) -> (Verdict<'a>, &'t Type<'a, 's>) {
        let (own, passes_on) = (self.contract_of_any_kind(ty.query), self.passes_on());
        if own.binds() && !own.is_explicit() && ty.resolved(&passes_on).leaf() == Some(&Leaf::VoidClass) {
            return (
                Verdict { declared_on: own.declared_on, ..Verdict::free(Cause::Exempt("it stands for Void")) },
                ty,
            );
        }
        match ty.binding(&passes_on).filter(|_| !own.binds() && own.can_inherit()) {
            None => (own, ty),
            Some((Variance::Exact, bound)) => self.substituted(bound, direction),
            Some((Variance::Extends, bound)) if direction == Direction::Out => self.substituted(bound, direction),
            Some((_, bound)) => (
                Verdict::free(Cause::NoType("the type argument is a wildcard, which promises nothing that way")),
                bound,
            ),
        }
    }
}
