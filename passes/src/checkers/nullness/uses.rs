//! What a class's code does with each value: directly, or after it went through locals, casts and joins.

use nullrtc_ir::{
    ClassFlow, FlowEvent, MemberRef, MergeInputs, MethodId, Proof, Step, Subject, Table, TargetRef, Use, Value, ValueId,
};
use rustc_hash::FxHashMap;

use super::contract::Contracts;
use crate::checker::{Cause, Position, ResolvedCode, Usage, Verdict};
use crate::resolution::Method;

/// Compared with null, or handed to a guard.
pub(super) const TESTED: u8 = 1;
/// The same, or given to `instanceof` or `Objects.equals`, which accept null but are no sign that it is expected.
pub(super) const LOOSELY_TESTED: u8 = 2;
/// Compared with `==`, or handed to a parameter that is declared nullable.
pub(super) const MET_HARMLESSLY: u8 = 4;
/// Used in any other way.
pub(super) const NEEDED: u8 = 8;
/// Used at all, but for being handed on to the overridden method.
pub(super) const USED: u8 = 16;
pub(super) const HANDED_TO_SUPER: u8 = 32;
pub(super) const DROPPED: u8 = 64;
pub(super) const RETURNED_AS_NULLABLE: u8 = 128;

const GUARDED: u8 = TESTED | LOOSELY_TESTED | USED;

/// The static methods of the JDK that have their own answer to null in their first argument.
const JDK_GUARDS: [(&str, &str); 5] = [
    ("java/util/Objects", "requireNonNull"),
    ("java/util/Objects", "requireNonNullElse"),
    ("java/util/Objects", "requireNonNullElseGet"),
    ("java/util/Optional", "ofNullable"),
    ("java/util/stream/Stream", "ofNullable"),
];

/// The usual names of such methods, in Guava, Apache Commons, Spring and their like.
#[rustfmt::skip]
const GUARD_NAMES: [&str; 43] = [
    "notNull", "checkNotNull", "verifyNotNull", "requireNonNull", "requireNotNull", "assertNotNull", "nonNull", "isNull",
    "notNullParam", "checkArgumentNotNull", "notEmpty", "notEmptyParam", "notBlank", "requireNonEmpty", "noNullElements",
    "isEmpty", "isNotEmpty", "isBlank", "isNotBlank", "isNullOrEmpty", "hasText", "hasLength",
    "defaultIfNull", "defaultIfEmpty", "defaultIfBlank", "defaultString", "getIfNull", "getIfEmpty", "getIfBlank",
    "firstNonNull", "nullToEmpty", "emptyToNull", "emptyIfNull", "fromNullable", "ofNullable",
    "trimToEmpty", "trimToNull", "stripToEmpty", "stripToNull", "toBooleanDefaultIfNull",
    "isNotTrue", "isNotFalse", "sizeIsEmpty",
];

/// For each value that is its own root, a set of the bits above.
pub(super) fn uses<'s>(contracts: &Contracts<'s>, code: &ResolvedCode<'_, 's>) -> Table<ValueId, u8> {
    let flow = code.flow;
    let mut pending = Vec::with_capacity(flow.values.len());
    // By method and parameter: the values that go there, each with the bits that come back to it.
    let mut handed = FxHashMap::<(MethodId, u8), Vec<(ValueId, u8)>>::default();
    for &(value, how) in &flow.uses {
        if let Use::Captured { body, index } = how {
            handed.entry((body, index)).or_default().push((value, TESTED | LOOSELY_TESTED));
        }
        pending.push((
            value,
            match how {
                Use::NullTest => GUARDED,
                Use::InstanceOf => LOOSELY_TESTED | USED,
                Use::Comparison => MET_HARMLESSLY | USED,
                Use::Dropped => DROPPED,
                Use::Captured { .. } | Use::Other => NEEDED | USED,
            },
        ));
    }
    pending.extend(
        flow.steps
            .iter()
            .filter_map(|step| if let Step::Survives(value, _) = *step { Some((value, NEEDED | USED)) } else { None }),
    );
    let mut parameters = FxHashMap::default();
    for method in &flow.methods {
        for event in flow.events[method.events].iter().filter(|event| comes_from_outside(flow, event.value)) {
            match (event.target, event.kind.place()) {
                (TargetRef::Parameter(index), _) => drop(parameters.insert(event.value, (method.method, index))),
                (TargetRef::Argument { method: callee, index }, _) => {
                    pending.push((
                        event.value,
                        as_argument(contracts, code, method.method, event, flow.members[callee], index),
                    ));
                    if let Some(own) = code.method(callee).filter(|it| it.class == code.class) {
                        handed.entry((own.id, index)).or_default().push((event.value, TESTED));
                    }
                }
                (TargetRef::Return, _) if returns_nullable(contracts, code.class.method(method.method)) => {
                    pending.push((event.value, RETURNED_AS_NULLABLE | USED));
                }
                (_, place) if place.is_read() || place.subject == Subject::Local => {}
                _ => pending.push((event.value, NEEDED | USED)),
            }
        }
    }

    let (mut uses, inputs) = (Table::filled(flow.values.len(), 0), MergeInputs::new(&flow.merges));
    while let Some((value, bits)) = pending.pop() {
        let (value, new) = (flow.root(value), bits & !uses[flow.root(value)]);
        if new == 0 || value == ValueId::UNTRACKED {
            continue;
        }
        uses[value] |= new;
        if flow.values[value] == Value::Merged {
            // Past a join, a parameter may be nullable for the sake of another branch, as in `flag ? find() : null`.
            let bits = if new & MET_HARMLESSLY == 0 { new } else { new | NEEDED };
            pending.extend(inputs.of(value).map(|input| (input, bits)));
        } else if new & (TESTED | LOOSELY_TESTED) != 0 {
            let sources = parameters.get(&value).and_then(|parameter| handed.get(parameter));
            pending.extend(sources.into_iter().flatten().map(|&(source, bits)| (source, bits & new)));
        }
    }
    uses
}

fn returns_nullable<'s>(contracts: &Contracts<'s>, method: Method<'s>) -> bool {
    is_nullable(&contracts.resolve(Position::Return(method).query(0, Usage::Write)))
}

fn is_nullable(verdict: &Verdict) -> bool {
    !verdict.binds() && matches!(verdict.cause, Cause::Annotated(_) | Cause::Freed(..))
}

/// Only such a value has a check that its uses could excuse.
fn comes_from_outside(flow: &ClassFlow, value: ValueId) -> bool {
    matches!(flow.values[flow.root(value)], Value::Event(_) | Value::Merged)
}

fn as_argument<'s>(
    contracts: &Contracts<'s>,
    code: &ResolvedCode<'_, 's>,
    caller: MethodId,
    event: &FlowEvent,
    callee: MemberRef,
    index: u8,
) -> u8 {
    let declared = code.member(event).and_then(Result::ok);
    let is_static = event.receiver == ValueId::UNTRACKED && callee.name != "<init>";
    let verdict = declared.map(|position| contracts.resolve(position.query(0, Usage::Write)));
    let binds = verdict.as_ref().is_some_and(|it| it.binds());
    let is_nullable = verdict.as_ref().is_some_and(is_nullable);
    let is_guard = match (callee.class, callee.name) {
        ("java/util/Objects", "equals") => return LOOSELY_TESTED | USED,
        ("java/util/Objects", "toString") => callee.descriptor.contains("Ljava/lang/String;)"),
        (class, name) if class.starts_with("java/") => JDK_GUARDS.contains(&(class, name)),
        (_, name) => is_nullable || !binds && GUARD_NAMES.contains(&name),
    };
    let (own, flow) = (code.class.method(caller), code.flow);
    let is_to_super = own.is(callee.name, callee.descriptor)
        && callee.class != code.class.name
        && flow.values[flow.root(event.receiver)] == Value::Object(Proof::This);
    if is_static && index == 0 && is_guard {
        return GUARDED;
    }
    (if is_nullable { MET_HARMLESSLY } else { NEEDED }) | if is_to_super { HANDED_TO_SUPER } else { USED }
}
