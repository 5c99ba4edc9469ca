//! Turns the facts of a trail into a verdict: which broken promise is the cause, whose it is, and why.
//!
//! It goes along the trail from the null's birth. At the first step to which a rule applies, the first such rule
//! decides. The cause is what was reported there or, if that place has no check, what was reported next.

use std::fmt;

use nullrtc_ir::{FlowKind, Promise, TrailStep};

use crate::finding::Owner;
use crate::trail::{Code, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reason {
    OwnNull,
    Guarded,
    LawfulFromTest,
    FromOutside,
    HandedToDouble,
    NotFollowed,
    TestArgument,
    TestContainer,
    TestField,
    TestTool,
    HandedToLibrary,
    Double,
    LibraryPromise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) reason: Reason,
    /// The place in the trail of the step whose breach is the cause.
    pub(crate) cause: usize,
}

/// A step, and how the null got there.
struct Passage<'t> {
    /// The oldest first.
    before: &'t [&'t Step],
    step: &'t Step,
}

const RULES: [fn(&Passage) -> Option<Reason>; 10] = [
    test_passes_it,
    test_puts_it_in_a_container,
    test_fills_a_generic_class,
    test_writes_a_field,
    double_returns_it,
    main_passes_it_to_a_double,
    library_breaks_its_promise,
    check_in_a_library,
    guard_in_main,
    check_in_main,
];

/// `None` if no promise was broken that anybody here could mend.
pub(crate) fn judge(trail: &[Step]) -> Option<Verdict> {
    let mut before = Vec::<&Step>::new();
    for (place, step) in trail.iter().enumerate() {
        // A spy only hands on what the real method, or the test's own answer, has returned.
        if step.code == Code::Tool
            && step.is_followed
            && before.last().is_some_and(|it| it.kind == TrailStep::Return && it.code != Code::Tool)
        {
            continue;
        }
        if let Some(reason) = RULES.iter().find_map(|rule| rule(&Passage { before: &before, step })) {
            let cause = place + trail[place..].iter().position(|step| step.broke.is_some())?;
            return Some(Verdict { reason, cause });
        }
        before.push(step);
    }
    None
}

/// `cart.rename(null)`, a null tester, or `ReflectionTestUtils.invokeMethod(cart, "rename", (String) null)`.
fn test_passes_it(passage: &Passage) -> Option<Reason> {
    (passage.step.kind == TrailStep::Parameter && passage.step.promise == Promise::NonNull).then_some(())?;
    let is_call = |step: &Step| matches!(step.kind, TrailStep::Argument | TrailStep::Opened | TrailStep::Outside);
    match passage.before {
        [.., call] if is_call(call) && call.code == Code::Test => Some(Reason::TestArgument),
        [.., call] if is_call(call) && call.code == Code::Tool && passage.step.code == Code::Main => {
            Some(Reason::TestTool)
        }
        [.., call, relay]
            if relay.kind == TrailStep::Outside && call.code == Code::Test && passage.step.code == Code::Main =>
        {
            Some(Reason::HandedToLibrary)
        }
        _ => None,
    }
}

/// `cart.addAll(Arrays.asList("a", null))`, unless the container is declared to take null.
fn test_puts_it_in_a_container(passage: &Passage) -> Option<Reason> {
    let Passage { step, .. } = passage;
    if step.kind == TrailStep::Given {
        return (step.promise == Promise::NonNull).then_some(Reason::TestContainer);
    }
    let takes_null = step.promise == Promise::Nullable && !may_find_nothing(step);
    (passage.comes_from_tests(TrailStep::ElementWrite) && !takes_null).then_some(Reason::TestContainer)
}

/// `box.set(null)` for a `Box<String>`, whose class leaves the promise to its type argument. Had main code put that null
/// into the box, a check of that write would have come first.
fn test_fills_a_generic_class(Passage { before, step }: &Passage) -> Option<Reason> {
    step.broke.as_ref().filter(|it| it.finding.check.kind == FlowKind::TypeArgumentRead.name())?;
    let [call, parameter, rest @ ..] = &before[before.iter().rposition(|it| it.code.is_of_tests())?..] else {
        return None;
    };
    let is_generic = parameter.promise == Promise::Variable
        && rest.iter().all(|it| it.promise != Promise::Nullable || it.kind != TrailStep::Parameter);
    (call.kind == TrailStep::Argument && is_generic).then_some(Reason::TestContainer)
}

/// `cart.name = null`, the same by reflection, or a field that `@InjectMocks` has no mock for.
fn test_writes_a_field(passage: &Passage) -> Option<Reason> {
    passage.comes_from_tests(TrailStep::FieldWrite).then_some(())?;
    match (passage.before.last()?.code, passage.step.promise) {
        (Code::Tool, Promise::NonNull | Promise::Silent | Promise::Variable) => Some(Reason::TestTool),
        (_, Promise::NonNull) => Some(Reason::TestField),
        _ => None,
    }
}

/// A mock, a fake or a lambda of the test, for a method that is not declared `@Nullable`.
fn double_returns_it(passage: &Passage) -> Option<Reason> {
    passage.comes_from_tests(TrailStep::Return).then_some(())?;
    // As in `map.computeIfAbsent(key, function)`. A mock of the map itself may return null.
    let is_relayed = may_find_nothing(passage.step) && passage.before.last()?.at.method.starts_with("lambda$");
    (passage.step.promise != Promise::Nullable || is_relayed).then_some(Reason::Double)
}

/// That `Map.get` or `Queue.poll` may return null says nothing of what the container may be given.
fn may_find_nothing(step: &Step) -> bool {
    step.of.as_deref().is_some_and(|of| of.contains("Map.") || of.contains(".poll") || of.contains(".peek"))
}

/// `repository.save(null)`, where the repository is a mock or a fake. It has no check, but the promise is broken all the same.
fn main_passes_it_to_a_double(passage: &Passage) -> Option<Reason> {
    if passage.step.kind == TrailStep::Argument && passage.step.is_guarded && passage.step.broke.is_some() {
        return Some(Reason::HandedToDouble);
    }
    let call = passage.before.last().filter(|it| it.kind == TrailStep::Argument && it.code == Code::Main)?;
    (call.promise == Promise::NonNull && passage.step.code == Code::Test).then_some(Reason::HandedToDouble)
}

/// Its method, field or callback is declared non-null, and main code has relied on that.
fn library_breaks_its_promise(Passage { before, step }: &Passage) -> Option<Reason> {
    matches!(step.promiser, Some(Code::Library | Code::Tool)).then_some(())?;
    let giver = before.last();
    let is_librarys = match step.kind {
        TrailStep::Result => giver.is_none_or(|it| it.kind == TrailStep::Argument || !it.is_in_project()),
        TrailStep::FieldRead => giver.is_none(),
        TrailStep::Parameter => giver.is_some_and(|it| it.code == Code::Library),
        _ => false,
    };
    is_librarys.then_some(Reason::LibraryPromise)
}

fn check_in_a_library(passage: &Passage) -> Option<Reason> {
    let breach = passage.step.broke.as_ref().filter(|_| passage.step.code != Code::Main)?;
    Some(match breach.blamed {
        Code::Main => passage.of_main(),
        Code::Test => Reason::TestArgument,
        Code::Tool | Code::Library | Code::Jdk => Reason::LibraryPromise,
    })
}

/// A guard is there for the nulls of others. Only one that main code has made itself shows that it breaks its own word.
fn guard_in_main(Passage { before, step }: &Passage) -> Option<Reason> {
    let is_mains = before.last()?.code == Code::Main && !before.iter().any(|it| it.code.is_of_tests());
    (step.is_guarded && step.broke.is_some() && is_mains).then_some(Reason::Guarded)
}

fn check_in_main(passage: &Passage) -> Option<Reason> {
    let breach = passage.step.broke.as_ref().filter(|_| !passage.step.is_guarded)?;
    Some(if passage.step.is_followed || !breach.blamed.is_of_tests() {
        passage.of_main()
    } else {
        Reason::TestArgument
    })
}

impl Passage<'_> {
    /// Whether the null has just left the tests' code by a step of this kind.
    fn comes_from_tests(&self, kind: TrailStep) -> bool {
        self.step.code == Code::Main && self.before.last().is_some_and(|it| it.kind == kind && it.code.is_of_tests())
    }

    fn of_main(&self) -> Reason {
        match self.before.last() {
            _ if self.before.iter().any(|it| it.code.is_of_tests()) => Reason::LawfulFromTest,
            Some(giver) if giver.code == Code::Library => Reason::FromOutside,
            _ if !self.step.is_followed && !self.before.iter().any(|it| it.is_in_project()) => Reason::NotFollowed,
            _ => Reason::OwnNull,
        }
    }
}

impl Reason {
    pub(crate) fn owner(self) -> Owner {
        use Reason::*;
        match self {
            OwnNull | Guarded | LawfulFromTest | FromOutside | HandedToDouble | NotFollowed => Owner::Main,
            TestArgument | TestContainer | TestField | TestTool | HandedToLibrary | Double => Owner::Test,
            LibraryPromise => Owner::Library,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::OwnNull => "main code broke the promise, with a null that no test gave it",
            Self::Guarded => "main code passed null for a non-null parameter, though the method guards against it",
            Self::LawfulFromTest => {
                "a test gave the null where no declaration forbids it, and main code then broke a promise"
            }
            Self::FromOutside => {
                "a library that makes no promise handed the null to main code, which declares it non-null"
            }
            Self::HandedToDouble => "main code passed the null for a non-null parameter of a test double",
            Self::NotFollowed => "no test is to blame here, and nulls were not followed through this code",
            Self::TestArgument => "a test passed null where a declaration says non-null",
            Self::TestContainer => "a test put null into a collection or array that is not declared to take it",
            Self::TestField => "a test wrote null to a non-null field",
            Self::TestTool => "a test tool gave null where no declaration allows it",
            Self::HandedToLibrary => "a test handed null to a library, which passed it on for a non-null parameter",
            Self::Double => "a test double returned null from a method that is not declared nullable",
            Self::LibraryPromise => "a library broke its own promise, or another library's",
        })
    }
}
