//! The contract of one type: an explicit annotation, or else the default, where no exemption or type variable
//! stands in its way.

use nullrtc_ir::{Access, Leaf, MethodId, PropertyRequirement};

use super::exemptions::exemption;
use super::explicit::{Explicit, explicit};
use super::families::Style;
use super::overrides::{Level, Overrides};
use super::properties::{BeanProperties, of_component};
use super::scope::{Coverage, Scopes};
use super::type_variables::is_always_non_null;
use crate::checker::{Cause, Position, Query, SignaturePart, Usage, Verdict};
use crate::external::REVIEWED;
use crate::options::{Defaults, TargetKind};
use crate::resolution::{ClassId, Memo, is_generated_member};

pub(super) const NON_NULL: PropertyRequirement = PropertyRequirement::new(&"NON_NULL");

/// A method, a parameter and a depth.
type ParameterKey = ((ClassId, MethodId), u8, u8);

pub(super) struct Contracts<'s> {
    pub(super) scopes: Scopes<'s>,
    pub(super) defaults: Defaults,
    properties: BeanProperties,
    overrides: Overrides<'s>,
    inherited_parameters: Memo<ParameterKey, Option<Verdict<'s>>>,
}

impl<'s> Contracts<'s> {
    pub(super) fn new(scopes: Scopes<'s>, defaults: Defaults) -> Self {
        Self {
            scopes,
            defaults,
            properties: BeanProperties::default(),
            overrides: Overrides::default(),
            inherited_parameters: Memo::default(),
        }
    }

    pub(super) fn resolve<'a>(&self, query: Query<'a, 's>) -> Verdict<'a> {
        if let Position::Parameter(method, index) = query.position
            && !method.parameters()[usize::from(index)].written
        {
            return Verdict::free(Cause::Exempt("the compiler added this parameter, or may have"));
        }
        let explicit = explicit(&self.scopes.vocabulary, query.ty(), query.depth, Some(query));
        let is_silent = explicit.non_null.is_none() && explicit.nullable.is_none() && query.argument.is_none();
        let of_component = is_silent.then(|| of_component(&self.scopes.vocabulary, query)).flatten();
        match of_component.unwrap_or(explicit) {
            Explicit { non_null: Some(name), nullable: Some(_), .. } => Verdict::free(Cause::Contradictory(name)),
            Explicit { non_null: Some(name), .. } => non_null(Cause::Annotated(name)),
            Explicit { nullable: Some(name), .. } | Explicit { unvalidated: Some(name), .. } => {
                Verdict::free(Cause::Annotated(name))
            }
            _ => self.by_default(query),
        }
    }

    fn by_default<'a>(&self, query: Query<'a, 's>) -> Verdict<'a> {
        let (class, method) = query.position.surroundings();
        let (ty, kind) = (query.ty(), query.target_kind());
        let leaf = (query.depth == ty.dimensions).then_some(&ty.leaf);
        if let Some(cause) = exemption(query, leaf) {
            return Verdict::free(cause);
        }
        if let Position::Field(field) = query.position
            && is_generated_member(field.name(), &field.decl.ty)
        {
            return Verdict::free(Cause::Generated(field.into()));
        }

        let scope = match query.position {
            Position::Field(field) => self.scopes.field_scope(field),
            Position::Parameter(method, index) => self.scopes.parameter_scope(method, index),
            _ => self.scopes.scope(class, method),
        };
        let defaults = self.defaults;
        let cause = match self.scopes.coverage(scope, kind) {
            Coverage::Barred(cause) => return Verdict::free(cause),
            Coverage::Binds(..) if !defaults.checked.has(kind) => return Verdict::free(Cause::NotByDefault(kind)),
            Coverage::Binds(Cause::CheckedPattern, _) if !defaults.by_pattern.has(kind) => {
                return Verdict::free(Cause::NotByDefault(kind));
            }
            Coverage::Binds(cause, style) => match self.instead_of_default(query, style) {
                Some(verdict) => return verdict,
                None => cause,
            },
            Coverage::Open(cause) => {
                let is_assumed = match query.usage {
                    _ if kind == TargetKind::Local => {
                        defaults.checked.has(kind) && scope.is_checked && is_named_local(query)
                    }
                    Usage::CheckedRead => defaults.unchecked.has(kind) && !scope.is_checked,
                    Usage::Adopted => defaults.checked.has(kind),
                    Usage::Read | Usage::Write => false,
                };
                match is_assumed {
                    true => Cause::Assumed(kind),
                    false if kind == TargetKind::Local => return Verdict::free(Cause::NotByDefault(kind)),
                    false => return Verdict::free(cause),
                }
            }
        };
        match leaf {
            Some(Leaf::Variable(name)) if !is_always_non_null(&self.scopes, name, class, method) => {
                Verdict::free(Cause::Variable(name))
            }
            _ => non_null(cause),
        }
    }

    /// What a property or an overridden method says, where that comes before a default of this `style`.
    fn instead_of_default(&self, query: Query<'_, 's>, style: Style) -> Option<Verdict<'s>> {
        let is_whole = query.argument.is_none() && query.depth == 0;
        if let Some(why) =
            is_whole.then(|| self.properties.exemption(&self.scopes.vocabulary, query.position)).flatten()
        {
            return Some(Verdict::free(Cause::Exempt(why)));
        }
        let (method, part) = match query.position {
            Position::Parameter(method, index) => (method, SignaturePart::Parameter(index)),
            Position::Return(method) if style == Style::Qualifier => (method, SignaturePart::Return),
            _ => return None,
        };
        let level = if query.argument.is_some() { Level::InArguments } else { Level::Depth(query.depth) };
        let nullable = self.overrides.nullable_above(&self.scopes.vocabulary, method, part, level);
        nullable.or_else(|| (style == Style::Inheriting).then(|| self.inherited_parameter(query))?)
    }

    /// Whether a bare type variable there means what it says, as it does under `@NullMarked`.
    pub(super) fn is_reviewed(&self, position: Position<'_, 's>) -> bool {
        let (class, method) = position.surroundings();
        let holder = method.map_or_else(|| position.ty(), |method| &method.decl().result);
        let by_pattern = self.defaults.by_pattern.has(TargetKind::TypeArgument);
        holder.declaration_annotations().any(|it| it.name == REVIEWED)
            || match self.scopes.coverage(self.scopes.scope(class, method), TargetKind::TypeArgument) {
                Coverage::Binds(cause, _) => by_pattern || cause != Cause::CheckedPattern,
                Coverage::Open(_) | Coverage::Barred(_) => false,
            }
    }

    /// Under `@ParametersAreNonnullByDefault`: the contract that the parameter overrides, or may override unseen.
    fn inherited_parameter(&self, query: Query<'_, 's>) -> Option<Verdict<'s>> {
        let Position::Parameter(method, index) = query.position else { return None };
        if !method.is_virtual() {
            return None;
        }
        self.inherited_parameters.get_or((method.key(), index, query.depth), || {
            let of_overridden = |other| {
                let above = Position::Parameter(other, index).query(query.depth, Usage::Write);
                self.resolve(above).about(above)
            };
            let weakest =
                self.scopes.vocabulary.env.overridden(method).into_iter().map(of_overridden).min_by_key(Verdict::binds);
            let gap = self
                .scopes
                .vocabulary
                .env
                .ancestry(method.class)
                .gap
                .filter(|_| method.access.any(Access::PUBLIC | Access::PROTECTED));
            weakest.or(gap.map(|why| Verdict::free(Cause::Unreadable(why))))
        })
    }
}

/// Without a name it has no known type. Temporaries, such as javac's `arr$` and ecj's ` secretYieldValue`, have a name
/// that nobody would write.
fn is_named_local(query: Query) -> bool {
    let Position::Local(method, local) = query.position else { return false };
    // ecj records a `T[]` as an `Object[]`.
    let is_generic_code =
        !method.host().extras().type_parameters.is_empty() || !method.class.type_parameters.is_empty();
    if query.depth > 0 && is_generic_code && local.descriptor.is_some_and(|it| it.ends_with("[Ljava/lang/Object;")) {
        return false;
    }
    local.name.is_some_and(|name| !name.contains(['$', ' ', '<']))
}

fn non_null(cause: Cause) -> Verdict {
    Verdict { contract: NON_NULL.into(), ..Verdict::free(cause) }
}
