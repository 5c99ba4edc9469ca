//! The contracts that a method has to keep because of what it overrides or implements.

use super::active::{Checker, Checkers};
use super::position::{SignaturePart, Usage};
use super::verdict::{Cause, Verdict};
use crate::resolution::{Class, Method, Unreadable};

impl<'s> Checker<'s> {
    /// The contract at a part of the signature of `method`, and whether it comes from `sources`. What the method says itself wins.
    pub(crate) fn signature_contract(
        &self,
        all: &Checkers<'s>,
        method: Method<'s>,
        sources: &[Method<'s>],
        part: SignaturePart,
        depth: u8,
    ) -> (Verdict<'s>, bool) {
        let own = self.contract(part.of(method).query(depth, Usage::Write));
        if sources.is_empty() || own.binds() || !own.can_inherit() {
            return (own, false);
        }
        self.of_sources(all, method, sources, part, depth).map_or((own, false), |inherited| (inherited, true))
    }

    fn of_sources(
        &self,
        all: &Checkers<'s>,
        method: Method<'s>,
        sources: &[Method<'s>],
        part: SignaturePart,
        depth: u8,
    ) -> Option<Verdict<'s>> {
        // A lambda's captures come first, and its interface knows nothing of them.
        let captures = (method.parameters.len() - sources.first()?.parameters.len()) as u8;
        let part = match part {
            SignaturePart::Parameter(index) => SignaturePart::Parameter(index.checked_sub(captures)?),
            SignaturePart::Return => part,
        };
        let of_source = |source| {
            // A lambda is bound even by the explicit annotations of an unchecked interface.
            let declared = method.is_lambda().then(|| self.contract(part.of(source).query(depth, Usage::Write)));
            declared.filter(Verdict::is_explicit).unwrap_or_else(|| self.passed_on(all, source, part, depth))
        };
        Some(combined(self, self.env.implementing_class(method), sources, part, of_source))
    }

    /// What `subtype` has to keep at a part of the signature of the method that overrides `sources`.
    pub(crate) fn inherited(
        &self,
        all: &Checkers<'s>,
        subtype: Class<'s>,
        sources: &[Method<'s>],
        part: SignaturePart,
        depth: u8,
    ) -> Verdict<'s> {
        combined(self, subtype, sources, part, |source| self.passed_on(all, source, part, depth))
    }

    fn passed_on(&self, all: &Checkers<'s>, method: Method<'s>, part: SignaturePart, depth: u8) -> Verdict<'s> {
        self.passed_on.get_or((method.key(), part, depth), || {
            let own = self.contract(part.of(method).query(depth, Usage::Write));
            if all.is_checked(method) || !(own.binds() || own.can_inherit()) {
                return own;
            }
            match self.env.overridden(method) {
                sources if !sources.is_empty() => self.inherited(all, method.class, &sources, part, depth),
                _ => Verdict { declared_on: own.declared_on, ..Verdict::free(Cause::Unchecked) },
            }
        })
    }
}

/// All of `sources` must bind a parameter, with none unseen beside them; one is enough for the return.
fn combined<'s>(
    checker: &Checker<'s>,
    subtype: Class<'s>,
    sources: &[Method<'s>],
    part: SignaturePart,
    of_source: impl Fn(Method<'s>) -> Verdict<'s>,
) -> Verdict<'s> {
    let combine = |mut all: Verdict<'s>, next: Verdict<'s>| match part {
        SignaturePart::Return if all.binds() => all,
        SignaturePart::Parameter(_) if next.binds() => {
            all.contract.intersect(&next.contract);
            all
        }
        _ => next,
    };
    let Some(all) = sources.iter().copied().map(of_source).reduce(combine) else {
        return Verdict::free(Cause::Unannotated);
    };
    let may_accept = |why: &Unreadable| {
        !matches!(why, Unreadable::Platform(_)) || checker.resolver.platform_may_accept(sources[0].name())
    };
    let is_in_doubt = part != SignaturePart::Return && all.binds();
    let unread =
        is_in_doubt.then(|| checker.env.unread_beside(subtype, sources).into_iter().find(may_accept)).flatten();
    unread.map_or(all, |why| Verdict::free(Cause::Unreadable(why)))
}
