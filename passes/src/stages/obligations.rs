//! Finds the methods whose contracts a method has to keep without declaring them: those that an unchecked override
//! overrides, those that a lambda implements, and those that an inherited method implements on the class's behalf.

use nullrtc_ir::{MemberRef, MethodId, MethodRole};

use super::bridges::{self, Bridge};
use crate::checker::Usage;
use crate::context::{Checker, Context};
use crate::decision::Door;
use crate::environment::{Class, ClassId, Memo, Method, Methods};
use crate::options::Mode;
use crate::policy::Code;
use crate::reason::{Cause, Exemption, Verdict};
use crate::unit::Unit;

/// What a method passes on to its overrides, by door and depth.
pub(crate) type InheritedContracts<'s> = Memo<((ClassId, MethodId), Door, u8), Verdict<'s>>;

pub(crate) struct Obligations<'s> {
    /// For each method of the flow.
    pub(crate) sources: Vec<Methods<'s>>,
    pub(crate) bridges: Vec<Bridge<'s>>,
}

pub(crate) fn obligations<'s>(unit: &Unit<'_, 's>) -> Obligations<'s> {
    let looks_at_unchecked = unit.cx.policy.options.mode == Mode::Global || !unit.is_terse();
    let sources_of = |code: &Code<'s>| match code.method.is_lambda() {
        true if code.is_checked || looks_at_unchecked => implemented_by(unit.cx, code.method).unwrap_or_default(),
        false if !code.is_checked && looks_at_unchecked => unit.cx.env.overridden(code.method),
        _ => Methods::new(),
    };
    Obligations { sources: unit.codes.iter().map(sources_of).collect(), bridges: bridges::bridges(unit) }
}

fn implemented_by<'s>(cx: &Context<'s>, body: Method<'s>) -> Option<Methods<'s>> {
    let MethodRole::Lambda(lambda) = &body.decl().role else { return None };
    let (interface, key) = lambda.implements.as_ref()?;
    let method =
        cx.env.method(body.class, MemberRef { class: interface, name: &key.name, descriptor: &key.descriptor }).ok()?;
    (method.parameters.len() + lambda.captures == body.parameters.len())
        .then(|| cx.env.implemented_with(heir_of(cx, body), method))
}

/// The class among whose supertypes `method` finds its obligations: for a lambda body, its interface.
fn heir_of<'s>(cx: &Context<'s>, method: Method<'s>) -> Class<'s> {
    let MethodRole::Lambda(lambda) = &method.decl().role else { return method.class };
    lambda.implements.as_ref().and_then(|(interface, _)| cx.env.class(interface).ok()).unwrap_or(method.class)
}

impl<'s> Checker<'s> {
    /// The contract at a door of `method`, and whether it comes from `sources`. What the method says itself wins.
    pub(crate) fn door_contract(
        &self,
        cx: &Context<'s>,
        method: Method<'s>,
        sources: &[Method<'s>],
        door: Door,
        depth: u8,
    ) -> (Verdict<'s>, bool) {
        let own = self.contract(cx, door.of(method).query(depth, Usage::Write));
        if sources.is_empty() || own.binds() || !can_inherit(&own) {
            return (own, false);
        }
        self.of_sources(cx, method, sources, door, depth).map_or((own, false), |inherited| (inherited, true))
    }

    fn of_sources(
        &self,
        cx: &Context<'s>,
        method: Method<'s>,
        sources: &[Method<'s>],
        door: Door,
        depth: u8,
    ) -> Option<Verdict<'s>> {
        // A lambda's captures come first, and its interface knows nothing of them.
        let captures = (method.parameters.len() - sources.first()?.parameters.len()) as u8;
        let door = match door {
            Door::Parameter(index) => Door::Parameter(index.checked_sub(captures)?),
            Door::Return => door,
        };
        let of_source = |source| {
            // A lambda is bound even by the explicit annotations of an unchecked interface.
            let declared = method.is_lambda().then(|| self.contract(cx, door.of(source).query(depth, Usage::Write)));
            declared.filter(Verdict::is_explicit).unwrap_or_else(|| self.passed_on(cx, source, door, depth))
        };
        Some(combined(cx, heir_of(cx, method), sources, door, of_source))
    }

    /// What `heir` has to keep at a door of the method that overrides `sources`.
    pub(crate) fn inherited(
        &self,
        cx: &Context<'s>,
        heir: Class<'s>,
        sources: &[Method<'s>],
        door: Door,
        depth: u8,
    ) -> Verdict<'s> {
        combined(cx, heir, sources, door, |source| self.passed_on(cx, source, door, depth))
    }

    fn passed_on(&self, cx: &Context<'s>, method: Method<'s>, door: Door, depth: u8) -> Verdict<'s> {
        self.inherited.get_or((method.key(), door, depth), || {
            let own = self.contract(cx, door.of(method).query(depth, Usage::Write));
            if cx.is_checked(method) || !(own.binds() || can_inherit(&own)) {
                return own;
            }
            match cx.env.overridden(method) {
                sources if !sources.is_empty() => self.inherited(cx, method.class, &sources, door, depth),
                _ => Verdict { declared_on: own.declared_on, ..Verdict::free(Cause::Unchecked) },
            }
        })
    }
}

/// All of `sources` must bind a parameter, with none unseen beside them; one is enough for the return.
fn combined<'s>(
    cx: &Context<'s>,
    heir: Class<'s>,
    sources: &[Method<'s>],
    door: Door,
    of_source: impl Fn(Method<'s>) -> Verdict<'s>,
) -> Verdict<'s> {
    let combine = |mut all: Verdict<'s>, next: Verdict<'s>| match door {
        Door::Return if all.binds() => all,
        Door::Parameter(_) if next.binds() => {
            all.contract.intersect(&next.contract);
            all
        }
        _ => next,
    };
    let Some(all) = sources.iter().copied().map(of_source).reduce(combine) else {
        return Verdict::free(Cause::Unannotated);
    };
    let unread = (door != Door::Return && all.binds()).then(|| cx.env.unread_beside(heir, sources)).flatten();
    unread.map_or(all, |why| Verdict::free(Cause::Unreadable(why)))
}

/// Whether a declaration that gives no contract leaves room for an inherited one.
pub(super) fn can_inherit(own: &Verdict) -> bool {
    match own.cause {
        Cause::Exempt(exemption) => exemption == Exemption::Synthetic,
        _ => !own.is_explicit(),
    }
}
