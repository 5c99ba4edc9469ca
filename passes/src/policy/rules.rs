//! The rules that keep a check out of a flow that has a contract.

use nullrtc_ir::{Access, Basis, Code, FlowKind, Language, Scope};

use super::suppressions::Suppressions;
use crate::checker::{Checkers, GUARDED_BY_CODE};
use crate::options::{Mode, PlanningOptions, TargetKind};
use crate::resolution::{Class, Environment, Field, Method};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Platform,
    Excluded,
    Kotlin,
    TestCode,
    Disabled,
    NoTypeArguments,
    NotPublic,
    /// By the entry with this index.
    Suppressed(u32),
    UncheckedCode,
    NeedsGlobalMode,
    CompilersMethod,
    GeneratedCode,
    CalleeChecks,
    WritersChecked,
    /// The method has its own answer to a null argument. With trails, that null is logged all the same.
    Guarded,
    /// In the checker's words.
    Excused(&'static str),
}

impl Rule {
    pub(crate) fn describe(self, suppressions: &Suppressions) -> String {
        let fixed = match self {
            Self::Suppressed(entry) => return format!("suppressed by `{}`", suppressions.entry(entry)),
            Self::Platform => "a platform class is never changed",
            Self::Excluded => "the class matches --exclude",
            Self::Kotlin => "an unmarked Kotlin class guards itself",
            Self::TestCode => "tests and their tools give null by design",
            Self::Guarded => GUARDED_BY_CODE,
            Self::Disabled => "this kind is turned off by --disable",
            Self::NoTypeArguments => "the configuration turns type arguments off",
            Self::NotPublic => "left out by --visibility public",
            Self::UncheckedCode => "this is unchecked code",
            Self::NeedsGlobalMode => "this is unchecked code, which only --mode global guards",
            Self::CompilersMethod => "the compiler made this method, and its caller may test the value",
            Self::GeneratedCode => "generated code inherits no contract",
            Self::CalleeChecks => "the callee lies in this package, cannot be overridden, and checks its own return",
            Self::WritersChecked => "the field is private or final in this package, so its writers are checked",
            Self::Excused(why) => why,
        };
        fixed.into()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Policy<'a, 's> {
    pub(crate) env: &'a Environment<'s>,
    pub(crate) checkers: &'a Checkers<'s>,
    pub(crate) options: &'s PlanningOptions,
}

/// What the policy knows of the method that a check would sit in.
#[derive(Clone, Copy)]
pub(crate) struct MethodPolicy<'s> {
    pub(crate) method: Method<'s>,
    pub(crate) is_checked: bool,
    /// Whether code outside the package can name it.
    pub(crate) is_visible: bool,
    pub(crate) left_alone: Option<Rule>,
}

impl<'s> Policy<'_, 's> {
    /// Why `class` gets no checks, if so.
    pub(crate) fn left_alone(&self, class: Class<'s>) -> Option<Rule> {
        if self.env.selection.is_platform(&class.name) {
            Some(Rule::Platform)
        } else if self.env.classification(class).is_excluded {
            Some(Rule::Excluded)
        } else if self.options.trails.is_some_and(|code| code != Code::Main) {
            Some(Rule::TestCode)
        } else {
            (class.language == Language::Kotlin && !self.checkers.is_checked_class(class)).then_some(Rule::Kotlin)
        }
    }

    /// Whose code `class` is, if nulls are followed through it. A class without checks is followed too.
    pub(crate) fn follows(&self, class: Class<'s>) -> Option<Code> {
        self.options.trails.filter(|_| !matches!(self.left_alone(class), Some(Rule::Platform | Rule::Excluded)))
    }

    /// `left_alone` is the answer for the class that would hold the checks.
    pub(crate) fn of_method(&self, method: Method<'s>, left_alone: Option<Rule>) -> MethodPolicy<'s> {
        let is_visible = self.is_visible(method.class, method.access);
        MethodPolicy { method, is_checked: self.checkers.is_checked(method), is_visible, left_alone }
    }

    /// Whether code outside the package can name a member of `class`.
    pub(crate) fn is_visible(&self, class: Class<'s>, access: Access) -> bool {
        self.env.classification(class).is_visible && access.any(Access::PUBLIC | Access::PROTECTED)
    }

    /// The rules that go by the kind and the method alone. A flow that fails them needs no contract looked up.
    pub(crate) fn refuses(&self, code: MethodPolicy<'s>, kind: FlowKind) -> Option<Rule> {
        use FlowKind::{MethodParameter, MethodReturn};
        if code.left_alone.is_some() {
            return code.left_alone;
        }
        if self.options.disabled.contains(&kind) {
            return Some(Rule::Disabled);
        }
        if self.options.public_only && !(code.is_visible && matches!(kind, MethodParameter | MethodReturn)) {
            return Some(Rule::NotPublic);
        }
        let has_type_arguments = self.options.defaults.checked.has(TargetKind::TypeArgument);
        match (kind.scope(), kind.basis()) {
            (Scope::Anywhere, _) => None,
            (Scope::Checked, _) if !code.is_checked => Some(Rule::UncheckedCode),
            (Scope::Checked, Basis::TypeArgument) if !has_type_arguments => Some(Rule::NoTypeArguments),
            (Scope::Checked, _) => is_compilers(code.method).then_some(Rule::CompilersMethod),
            (Scope::Guarded, Basis::Override) if self.env.generated(code.method).is_some() => Some(Rule::GeneratedCode),
            (Scope::Guarded, _) => self.unless_guarded(code),
        }
    }

    pub(crate) fn refuses_write(&self, code: MethodPolicy<'s>, field: Field<'s>) -> Option<Rule> {
        self.unless_guarded(code).filter(|_| field.class != code.method.class)
    }

    pub(crate) fn refuses_read(&self, reader: Class<'s>, field: Field<'s>) -> Option<Rule> {
        // Whoever distrusts the fields of unchecked code has reflection to fear in every field.
        let checks_every_read = self.options.defaults.unchecked.has(TargetKind::Field) || self.options.learn;
        let is_sealed = field.decl.access.any(Access::PRIVATE | Access::FINAL)
            && self.are_instrumented_together(reader, field.class);
        (is_sealed && !checks_every_read).then_some(Rule::WritersChecked)
    }

    pub(crate) fn refuses_call(&self, caller: Class<'s>, callee: Method<'s>) -> Option<Rule> {
        let has_own_check = callee.is_final()
            && callee.has_code
            && self.are_instrumented_together(caller, callee.class)
            && self.checkers.is_checked(callee);
        has_own_check.then_some(Rule::CalleeChecks)
    }

    fn unless_guarded(&self, code: MethodPolicy<'s>) -> Option<Rule> {
        (!code.is_checked && self.options.mode != Mode::Global).then_some(Rule::NeedsGlobalMode)
    }

    /// A package is taken to be instrumented as a whole, whatever the inputs of this run are.
    fn are_instrumented_together(&self, own: Class<'s>, other: Class<'s>) -> bool {
        other == own || other.shares_package_with(own) && self.left_alone(other).is_none()
    }
}

fn is_compilers(method: Method) -> bool {
    !method.is_lambda() && (method.access.any(Access::SYNTHETIC) || method.class.access.any(Access::SYNTHETIC))
}
