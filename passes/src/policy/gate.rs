//! The rules that keep a check out of a flow that has a contract.

use nullrtc_ir::{Access, FlowKind};

use super::RuntimePolicy;
use crate::context::Context;
use crate::environment::{Class, Field, Method};
use crate::options::{Mode, TargetKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Platform,
    Excluded,
    Kotlin,
    Disabled,
    NotPublic,
    /// By the entry with this index.
    Suppressed(u32),
    UncheckedCode,
    NeedsGlobalMode,
    CompilersMethod,
    GeneratedCode,
    GeneratedNull,
    CalleeChecks,
    WritersChecked,
    Tested,
    Discarded,
}

impl Rule {
    pub(crate) fn describe(self, policy: &RuntimePolicy) -> String {
        let fixed = match self {
            Self::Suppressed(entry) => return format!("suppressed by `{}`", policy.suppressions.entry(entry)),
            Self::Platform => "a platform class is never changed",
            Self::Excluded => "the class matches --exclude",
            Self::Kotlin => "an unmarked Kotlin class guards itself",
            Self::Disabled => "this kind is turned off by --disable",
            Self::NotPublic => "left out by --visibility public",
            Self::UncheckedCode => "this is unchecked code",
            Self::NeedsGlobalMode => "this is unchecked code, which only --mode global guards",
            Self::CompilersMethod => "the compiler made this method, and its caller may test the value",
            Self::GeneratedCode => "generated code inherits no contract",
            Self::GeneratedNull => "generated code stores the constant null",
            Self::CalleeChecks => "the callee lies in this package, cannot be overridden, and checks its own return",
            Self::WritersChecked => "the field is private or final in this package, so its writers are checked",
            Self::Tested => "the code tests the value itself",
            Self::Discarded => "the value is discarded",
        };
        fixed.into()
    }
}

/// What the policy knows of the method that a check would sit in.
#[derive(Clone, Copy)]
pub(crate) struct Code<'s> {
    pub(crate) method: Method<'s>,
    pub(crate) is_checked: bool,
    /// Whether code outside the package can name it.
    pub(crate) is_visible: bool,
    left_alone: Option<Rule>,
}

impl<'s> Code<'s> {
    pub(crate) fn of(cx: &Context<'s>, method: Method<'s>, left_alone: Option<Rule>) -> Self {
        let is_visible = cx.standing(method.class).is_visible && method.access.any(Access::PUBLIC | Access::PROTECTED);
        Self { method, is_checked: cx.is_checked(method), is_visible, left_alone }
    }

    /// The rules that go by the kind and the method alone. A flow that fails them needs no contract looked up.
    pub(crate) fn refuses(&self, cx: &Context<'s>, kind: FlowKind) -> Option<Rule> {
        use FlowKind::*;
        let options = &cx.policy.options;
        let is_guarded = self.is_checked || options.mode == Mode::Global;
        match kind {
            _ if self.left_alone.is_some() => self.left_alone,
            _ if options.disabled.contains(&kind) => Some(Rule::Disabled),
            _ if options.public_only && !(self.is_visible && matches!(kind, MethodParameter | MethodReturn)) => {
                Some(Rule::NotPublic)
            }
            BoundaryCallReturn | FieldRead | ArrayLoad if !self.is_checked => Some(Rule::UncheckedCode),
            BoundaryCallReturn | FieldRead | ArrayLoad if self.is_compilers() => Some(Rule::CompilersMethod),
            OverrideParameter | OverrideReturn if self.is_generated(cx) => Some(Rule::GeneratedCode),
            ArrayStore | OverrideParameter | OverrideReturn if !is_guarded => Some(Rule::NeedsGlobalMode),
            _ => None,
        }
    }

    pub(crate) fn is_generated(&self, cx: &Context<'s>) -> bool {
        cx.generated(self.method).is_some()
    }

    pub(crate) fn refuses_write(&self, policy: &RuntimePolicy, field: Field<'s>) -> Option<Rule> {
        let is_guarded = self.is_checked || field.class == self.method.class || policy.options.mode == Mode::Global;
        (!is_guarded).then_some(Rule::NeedsGlobalMode)
    }

    pub(crate) fn refuses_read(&self, cx: &Context<'s>, field: Field<'s>) -> Option<Rule> {
        // Whoever distrusts the fields of unchecked code has reflection to fear in every field.
        let checks_every_read = cx.policy.options.defaults.unchecked.has(TargetKind::Field);
        let is_sealed =
            field.decl.access.any(Access::PRIVATE | Access::FINAL) && self.is_instrumented_with(cx, field.class);
        (is_sealed && !checks_every_read).then_some(Rule::WritersChecked)
    }

    pub(crate) fn refuses_call(&self, cx: &Context<'s>, callee: Method<'s>) -> Option<Rule> {
        let has_own_check = callee.is_final()
            && callee.has_code
            && self.is_instrumented_with(cx, callee.class)
            && cx.is_checked(callee);
        has_own_check.then_some(Rule::CalleeChecks)
    }

    /// A package is taken to be instrumented as a whole, whatever the inputs of this run are.
    fn is_instrumented_with(&self, cx: &Context<'s>, other: Class<'s>) -> bool {
        other == self.method.class || other.shares_package_with(self.method.class) && cx.left_alone(other).is_none()
    }

    fn is_compilers(&self) -> bool {
        !self.method.is_lambda()
            && (self.method.access.any(Access::SYNTHETIC) || self.method.class.access.any(Access::SYNTHETIC))
    }
}
