//! The contract of one type: an explicit annotation, or else the default, where no exemption or type variable
//! stands in its way.

use nullrtc_ir::{Access, Leaf, MethodId, PropertyRequirement};

use super::exemptions::exemption;
use super::explicit::{Explicit, explicit};
use super::families::Style;
use super::scope::{Coverage, Scopes};
use super::type_variables::is_always_non_null;
use crate::checker::{Cause, Position, Query, Usage, Verdict};
use crate::options::{Defaults, TargetKind};
use crate::resolution::{ClassId, Memo, is_generated_member};

pub(super) const NON_NULL: PropertyRequirement = PropertyRequirement::new(&"NON_NULL");

/// A method, a parameter and a depth.
type ParameterKey = ((ClassId, MethodId), u8, u8);

pub(super) struct Contracts<'s> {
    pub(super) scopes: Scopes<'s>,
    defaults: Defaults,
    inherited_parameters: Memo<ParameterKey, Option<Verdict<'s>>>,
}

impl<'s> Contracts<'s> {
    pub(super) fn new(scopes: Scopes<'s>, defaults: Defaults) -> Self {
        Self { scopes, defaults, inherited_parameters: Memo::default() }
    }

    pub(super) fn resolve<'a>(&self, query: Query<'a, 's>) -> Verdict<'a> {
        if let Position::Parameter(method, index) = query.position
            && !method.parameters()[usize::from(index)].written
        {
            return Verdict::free(Cause::Exempt("the compiler added this parameter, or may have"));
        }
        let explicit = explicit(&self.scopes.vocabulary, query.position.ty(), query.depth, Some(query));
        match explicit {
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
        let (ty, kind) = (query.position.ty(), query.target_kind());
        let leaf = (query.depth == ty.dimensions).then_some(&ty.leaf);
        if let Some(cause) = exemption(&self.scopes.vocabulary, query, leaf) {
            return Verdict::free(cause);
        }
        if let Position::Field(field) = query.position
            && is_generated_member(field.name(), ty)
        {
            return Verdict::free(Cause::Generated(field.into()));
        }

        let scope = match query.position {
            Position::Field(field) => self.scopes.field_scope(field),
            _ => self.scopes.scope(class, method),
        };
        let defaults = self.defaults;
        let cause = match self.scopes.coverage(scope, kind) {
            Coverage::Barred(cause) => return Verdict::free(cause),
            Coverage::Binds(..) if !defaults.checked.has(kind) => return Verdict::free(Cause::NotByDefault(kind)),
            Coverage::Binds(cause, Style::Inheriting) => match self.inherited_parameter(query) {
                Some(inherited) => return inherited,
                None => cause,
            },
            Coverage::Binds(cause, _) => cause,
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

    /// Under `@ParametersAreNonnullByDefault`: the contract that the parameter overrides, or may override unseen.
    fn inherited_parameter(&self, query: Query<'_, 's>) -> Option<Verdict<'s>> {
        let Position::Parameter(method, index) = query.position else { return None };
        if !method.is_virtual() {
            return None;
        }
        self.inherited_parameters.get_or((method.key(), index, query.depth), || {
            let of_overridden = |other| {
                let verdict = self.resolve(Position::Parameter(other, index).query(query.depth, Usage::Write));
                Verdict { declared_on: verdict.declared_on.or(Some(other.into())), ..verdict }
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
    let Position::Local(_, local) = query.position else { return false };
    local.name.is_some_and(|name| !name.contains(['$', ' ', '<']))
}

fn non_null(cause: Cause) -> Verdict {
    Verdict { contract: NON_NULL.into(), ..Verdict::free(cause) }
}
