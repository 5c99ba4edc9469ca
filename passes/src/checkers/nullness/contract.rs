//! The contract of one type: an explicit annotation, or else the default, where no exemption or type variable
//! stands in its way.

use nullrtc_ir::{Access, AnnotationForm, Leaf, MethodId, Name, PropertyRequirement, TypeAnnotation, TypeUse};

use super::Resolver;
use super::families::{Meaning, Reach, Style, TYPE_ONLY_PACKAGES};
use super::scope::Coverage;
use crate::checker::{Position, Query, Usage};
use crate::context::Context;
use crate::environment::{ClassId, Memo};
use crate::options::TargetKind;
use crate::reason::{Cause, Exemption, Verdict};

/// By method, parameter and depth.
pub(super) type InheritedParameters<'s> = Memo<((ClassId, MethodId), u8, u8), Option<Verdict<'s>>>;

/// What the annotations on one type say.
#[derive(Default)]
pub(super) struct Explicit<'a> {
    pub(super) non_null: Option<&'a Name>,
    pub(super) nullable: Option<&'a Name>,
    unvalidated: Option<&'a Name>,
}

impl<'s> Resolver<'s> {
    pub(super) fn resolve<'a>(&self, cx: &Context<'s>, query: Query<'a, 's>) -> Verdict<'a> {
        if let Position::Parameter(method, index) = query.position
            && !method.parameters()[usize::from(index)].written
        {
            return exempt(Exemption::CompilersParameter);
        }
        let explicit = self.explicit(cx, query.position.ty(), query.depth, Some(query));
        match explicit {
            Explicit { non_null: Some(name), nullable: Some(_), .. } => Verdict::free(Cause::Contradictory(name)),
            Explicit { non_null: Some(name), .. } => non_null(Cause::Annotated(name)),
            Explicit { nullable: Some(name), .. } | Explicit { unvalidated: Some(name), .. } => {
                Verdict::free(Cause::Annotated(name))
            }
            _ => self.by_default(cx, query),
        }
    }

    /// Without a `query`, `ty` is a bound or a record component.
    pub(super) fn explicit<'a>(
        &self,
        cx: &Context<'s>,
        ty: &'a TypeUse,
        depth: u8,
        query: Option<Query<'a, 's>>,
    ) -> Explicit<'a> {
        let mut found = Explicit::default();
        let in_code = query.is_some_and(|query| query.target_kind() == TargetKind::Local);
        for on in &ty.annotations {
            let name = Some(&on.annotation.name);
            match self.vocabulary.meaning(cx, &on.annotation) {
                Meaning::Nullable if frees(on, depth, in_code) => found.nullable = name,
                Meaning::Unvalidated if frees(on, depth, in_code) => found.unvalidated = name,
                Meaning::NonNull(reach)
                    if bound_depth(on, ty, reach, in_code) == Some(depth) && reaches(reach, query) =>
                {
                    found.non_null = name
                }
                _ => {}
            }
        }
        found
    }

    fn by_default<'a>(&self, cx: &Context<'s>, query: Query<'a, 's>) -> Verdict<'a> {
        let (class, method) = query.position.surroundings();
        let (ty, kind) = (query.position.ty(), query.target_kind());
        let leaf = (query.depth == ty.dimensions).then_some(&ty.leaf);
        if let Some(exemption) = self.exemption(cx, query, leaf) {
            return exempt(exemption);
        }
        if let Position::Field(field) = query.position
            && cx.policy.is_generated_member(field.name(), ty)
        {
            return Verdict::free(Cause::Generated(field.into()));
        }

        let scope = match query.position {
            Position::Field(field) => self.field_scope(cx, field),
            _ => self.scope(cx, class, method),
        };
        let defaults = cx.policy.options.defaults;
        let cause = match self.coverage(scope, kind) {
            Coverage::Barred(cause) => return Verdict::free(cause),
            Coverage::Binds(..) if !defaults.checked.has(kind) => return Verdict::free(Cause::NotByDefault(kind)),
            Coverage::Binds(cause, Style::Inheriting) => match self.inherited_parameter(cx, query) {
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
            Some(Leaf::Variable(name)) if !self.is_always_non_null(cx, name, class, method) => {
                Verdict::free(Cause::Variable(name))
            }
            _ => non_null(cause),
        }
    }

    /// Under `@ParametersAreNonnullByDefault`: the contract that the parameter overrides, or may override unseen.
    fn inherited_parameter(&self, cx: &Context<'s>, query: Query<'_, 's>) -> Option<Verdict<'s>> {
        let Position::Parameter(method, index) = query.position else { return None };
        if !method.is_virtual() {
            return None;
        }
        self.inherited_parameters.get_or((method.key(), index, query.depth), || {
            let of_overridden = |other| {
                let verdict = self.resolve(cx, Position::Parameter(other, index).query(query.depth, Usage::Write));
                Verdict { declared_on: verdict.declared_on.or(Some(other.into())), ..verdict }
            };
            let weakest = cx.env.overridden(method).into_iter().map(of_overridden).min_by_key(Verdict::binds);
            let gap =
                cx.env.ancestry(method.class).gap.filter(|_| method.access.any(Access::PUBLIC | Access::PROTECTED));
            weakest.or(gap.map(|why| Verdict::free(Cause::Unreadable(why))))
        })
    }
}

/// A nullable declaration annotation frees an array and its elements. In code only its type form is recorded.
pub(super) fn frees(on: &TypeAnnotation, depth: u8, in_code: bool) -> bool {
    match on.form {
        AnnotationForm::Declaration => true,
        AnnotationForm::Qualifier => depth == 0,
        AnnotationForm::Type { depth: at } if at == depth => true,
        AnnotationForm::Type { depth: at } => {
            in_code && depth < at && !TYPE_ONLY_PACKAGES.iter().any(|package| on.annotation.name.starts_with(package))
        }
    }
}

/// One that is also a declaration annotation is written twice before `String[]`, and binds the array only.
fn bound_depth(on: &TypeAnnotation, ty: &TypeUse, reach: Reach, in_code: bool) -> Option<u8> {
    match on.form {
        AnnotationForm::Declaration => Some(0),
        AnnotationForm::Qualifier => None,
        AnnotationForm::Type { depth } if depth < ty.dimensions => Some(depth),
        AnnotationForm::Type { .. } if in_code && reach == Reach::Declaration => Some(0),
        AnnotationForm::Type { depth } => {
            (!ty.declaration_annotations().any(|twin| twin.name == on.annotation.name)).then_some(depth)
        }
    }
}

fn reaches(reach: Reach, query: Option<Query>) -> bool {
    match (reach, query.map(|query| (query.position, query.depth, query.usage))) {
        (_, Some((Position::Cast(..), ..))) | (Reach::TypeOutsideLocals, Some((Position::Local(..), 0, _))) => false,
        (Reach::Incoming, at) => {
            matches!(at, Some((Position::Parameter(..), 0, _) | (Position::Field(_), 0, Usage::Write)))
        }
        _ => true,
    }
}

/// Without a name it has no known type. Temporaries, such as javac's `arr$` and ecj's ` secretYieldValue`, have a name
/// that nobody would write.
fn is_named_local(query: Query) -> bool {
    let Position::Local(_, local) = query.position else { return false };
    local.name.is_some_and(|name| !name.contains(['$', ' ', '<']))
}

fn non_null(cause: Cause) -> Verdict {
    Verdict { contract: PropertyRequirement::NON_NULL.into(), ..Verdict::free(cause) }
}

fn exempt(exemption: Exemption) -> Verdict<'static> {
    Verdict::free(Cause::Exempt(exemption))
}
