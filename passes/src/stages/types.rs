//! Gives the array or the receiver of each flow its declared type.
//!
//! The search runs backwards from the flow, through locals, casts and joins, to the declarations that the value may
//! come from. Where that is a member of a generic class, the type arguments of its own receiver are put in. What a
//! compiler inferred never reaches the class file, so a new object has no type here.

use std::rc::Rc;

use nullrtc_ir::{
    AnnotationForm, CastTo, EventId, FlowEvent, FlowKind, Leaf, MergeInputs, Proof, Table, TargetRef, TypeUse, Value,
    ValueId,
};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::unit::Unit;
use crate::checker::{Bindings, Cause, Checker, Position, Type, Usage};
use crate::policy::{MethodPolicy, Policy};
use crate::resolution::{Class, Environment};

/// More than real code joins in one value. Past it, the value has no type.
const MOST_ORIGINS: usize = 64;

/// For each checker and event, where its array or receiver comes from. Only the events that need one have it.
pub(crate) type ReceiverTypes<'a, 's> = Vec<FxHashMap<EventId, Origins<'a, 's>>>;
/// A contract holds of a value only if it holds of each.
pub(crate) type Origins<'a, 's> = Rc<[Origin<'a, 's>]>;

#[derive(Clone)]
pub(crate) struct Origin<'a, 's: 'a> {
    pub(crate) source: Source<'a, 's>,
    /// The locals and casts on the way that may say something of the elements, the last one first. Each has the number
    /// of array steps from it to the value.
    pub(crate) relabels: SmallVec<[(Position<'a, 's>, u8); 1]>,
    /// Why its type arguments no longer count.
    pub(crate) broken: Option<&'static str>,
}

#[derive(Clone)]
pub(crate) enum Source<'a, 's: 'a> {
    Declared(Type<'a, 's>),
    This,
    NewArray,
    /// It has no elements or members, and so agrees with any other origin.
    Null,
    Unknown(Cause<'a>),
}

pub(crate) fn types<'a, 's>(unit: &Unit<'a, 's>, policy: Policy<'_, 's>) -> ReceiverTypes<'a, 's> {
    let of_checker = |checker| {
        let mut found = FxHashMap::default();
        let mut yielded = Table::filled(unit.flow.events.len(), None);
        for (_, method, code) in unit.methods() {
            let inputs = MergeInputs::new(&unit.flow.merges[method.merges.clone()]);
            let mut search = Search {
                unit,
                env: policy.env,
                checker,
                code,
                inputs,
                yielded: &mut yielded,
                known: FxHashMap::default(),
            };
            for id in method.events.iter().filter(|&id| needs_type(unit, policy, code, &unit.flow.events[id])) {
                found.insert(id, search.origins(unit.flow.events[id].receiver));
            }
        }
        found
    };
    policy.checkers.all.iter().map(of_checker).collect()
}

fn needs_type<'s>(unit: &Unit<'_, 's>, policy: Policy<'_, 's>, code: MethodPolicy<'s>, event: &FlowEvent) -> bool {
    let kind = match event.target {
        _ if event.receiver == ValueId::UNTRACKED && event.target != TargetRef::ArrayComponent => return false,
        TargetRef::ArrayComponent => return policy.refuses(code, event.kind).is_none(),
        TargetRef::ReferenceResult(_) => return false,
        _ => FlowKind::of_type_argument(event.kind.place().is_read()),
    };
    let is_function = unit.flow.values[event.value] == Value::Object(Proof::Lambda);
    let counts = |ty: &TypeUse| if is_function { ty.any(&is_variable) } else { ty.dimensions == 0 && is_variable(ty) };
    let is_wanted = if is_function { code.is_checked } else { policy.refuses(code, kind).is_none() };
    is_wanted && matches!(unit.member(event), Some(Ok(member)) if counts(member.ty()))
}

fn is_variable(ty: &TypeUse) -> bool {
    matches!(ty.leaf, Leaf::Variable(_))
}

impl<'a, 's: 'a> Origin<'a, 's> {
    fn of(source: Source<'a, 's>) -> Self {
        Self { source, relabels: SmallVec::new(), broken: None }
    }

    /// Its type arguments for `target`, or why there are none. `own` is the class whose code this is.
    pub(crate) fn seen_as(
        &self,
        env: &Environment<'s>,
        checker: &Checker<'s>,
        own: Class<'s>,
        target: Class<'s>,
    ) -> Result<Bindings<'a, 's>, Cause<'a>> {
        const NO_ARGUMENTS: Cause =
            Cause::NoType("the receiver is declared raw, or as a type that passes no type argument on");
        match (&self.source, self.broken) {
            (_, Some(why)) => Err(Cause::NoType(why)),
            (Source::Declared(ty), _) => ty.seen_as(env, target, &checker.passes_on()).ok_or(NO_ARGUMENTS),
            (Source::This, _) => Bindings::of_this(env, own, target).ok_or(NO_ARGUMENTS),
            (Source::Unknown(cause @ Cause::Unreadable(_)), _) => Err(*cause),
            _ => {
                Err(Cause::NoType("the receiver comes from no declaration, so the class file lacks its type arguments"))
            }
        }
    }
}

struct Search<'u, 'a, 's> {
    unit: &'u Unit<'a, 's>,
    env: &'u Environment<'s>,
    checker: &'u Checker<'s>,
    code: MethodPolicy<'s>,
    inputs: MergeInputs<'u>,
    /// The types of what each event yields.
    yielded: &'u mut Table<EventId, Option<Origins<'a, 's>>>,
    known: FxHashMap<ValueId, Origins<'a, 's>>,
}

/// A value, and what lies between it and the flow that the search started from.
#[derive(Clone)]
struct Path<'a, 's: 'a> {
    value: ValueId,
    relabels: SmallVec<[(Position<'a, 's>, u8); 1]>,
    casts: SmallVec<[&'a str; 2]>,
}

impl<'a, 's: 'a> Search<'_, 'a, 's> {
    fn origins(&mut self, value: ValueId) -> Origins<'a, 's> {
        if let Value::Event(event) = self.unit.flow.values[value] {
            return self.yielded_by(event);
        }
        if let Some(known) = self.known.get(&value) {
            return known.clone();
        }
        let (mut pending, mut found) =
            (vec![Path { value, relabels: SmallVec::new(), casts: SmallVec::new() }], Vec::new());
        let mut seen = FxHashSet::default();
        while let Some(path) = pending.pop() {
            if seen.insert((path.value, path.relabels.last().map(|(it, _)| std::ptr::from_ref(it.ty())))) {
                self.step_back(path, &mut pending, &mut found);
            }
        }
        self.known.entry(value).or_insert(at_most(found)).clone()
    }

    fn step_back(&mut self, mut path: Path<'a, 's>, pending: &mut Vec<Path<'a, 's>>, found: &mut Vec<Origin<'a, 's>>) {
        let (flow, method) = (self.unit.flow, self.code.method);
        let source = match flow.values[path.value] {
            Value::Merged => {
                return pending.extend(self.inputs.of(path.value).map(|value| Path { value, ..path.clone() }));
            }
            Value::Like { of, .. } => return pending.push(Path { value: of, ..path }),
            Value::Stored { of, root, local } => {
                let local = &flow.locals[local];
                let position =
                    local.parameter.map_or(Position::Local(method, local), |index| Position::Parameter(method, index));
                if !position.ty().annotations.is_empty() || flow.values[root] == Value::NewArray {
                    path.relabels.push((position, 0));
                }
                return pending.push(Path { value: of, ..path });
            }
            Value::Cast { of, to, .. } => {
                match to {
                    CastTo::AnnotatedType(cast) => {
                        path.relabels.push((Position::Cast(method, &flow.casts[cast as usize]), 0))
                    }
                    CastTo::Class(class) => path.casts.push(flow.cast_classes[class as usize]),
                }
                return pending.push(Path { value: of, ..path });
            }
            Value::Event(event) => {
                return found.extend(self.yielded_by(event).iter().map(|it| self.along(&path, it.clone())));
            }
            Value::Null => Source::Null,
            Value::NewArray => Source::NewArray,
            Value::Object(Proof::This) => Source::This,
            Value::Unknown | Value::Object(_) => Source::Unknown(Cause::Array("has no declared origin")),
        };
        found.push(self.along(&path, Origin::of(source)));
    }

    fn along(&self, path: &Path<'a, 's>, mut origin: Origin<'a, 's>) -> Origin<'a, 's> {
        let loosens = |(position, _): &(Position, u8)| {
            position
                .ty()
                .annotations
                .iter()
                .any(|on| on.form == AnnotationForm::InArgument && self.checker.resolver.loosens(&on.annotation))
        };
        let known_class = || match &origin.source {
            Source::Declared(ty) => ty.resolved(&self.checker.passes_on()).class_name(),
            _ => Some(self.unit.class.decl.name.as_str()),
        };
        if path.relabels.iter().any(loosens) {
            origin.broken = Some("a local or a cast on the way has a looser type argument");
        } else if path.casts.iter().any(|&class| !class.starts_with('[') && Some(class) != known_class()) {
            origin.broken = Some("the receiver was cast to another class");
        }
        origin.relabels.insert_many(0, path.relabels.iter().copied());
        origin
    }

    fn yielded_by(&mut self, id: EventId) -> Origins<'a, 's> {
        if let Some(known) = &self.yielded[id] {
            return known.clone();
        }
        // What a loop makes of its own result, as `node = node.next` does, ends here.
        self.yielded[id] = Some(unknown(Cause::Array("has no declared origin")));
        let (event, method) = (&self.unit.flow.events[id], self.code.method);
        let usage = if self.code.is_checked { Usage::CheckedRead } else { Usage::Read };
        let declared = |position, usage, bindings| Origin::of(Source::Declared(Type::of(position, usage, bindings)));
        let origins = match (event.target, self.unit.member(event)) {
            (TargetRef::Parameter(index), _) => {
                Rc::from([declared(Position::Parameter(method, index), Usage::Write, None)])
            }
            (_, Some(Err(why))) => unknown(Cause::Unreadable(why)),
            (_, Some(Ok(member))) if event.receiver != ValueId::UNTRACKED && member.ty().any(&is_variable) => {
                let receivers = self.origins(event.receiver);
                let bindings = |it: &Origin<'a, 's>| {
                    it.seen_as(self.env, self.checker, self.unit.class, member.surroundings().0).ok()
                };
                let possible = receivers.iter().filter(|it| !matches!(it.source, Source::Null) || receivers.len() == 1);
                possible.map(|receiver| declared(member, usage, bindings(receiver))).collect()
            }
            (_, Some(Ok(member))) => Rc::from([declared(member, usage, None)]),
            (_, None) => self.origins(event.receiver).iter().map(|array| element_of(array, self.checker)).collect(),
        };
        self.yielded[id].insert(origins).clone()
    }
}

pub(super) fn element_of<'a, 's>(array: &Origin<'a, 's>, checker: &Checker<'s>) -> Origin<'a, 's> {
    let source = match &array.source {
        Source::Declared(ty) => Source::Declared(ty.element(&checker.passes_on())),
        other => other.clone(),
    };
    let relabels = array.relabels.iter().map(|&(position, depth)| (position, depth.saturating_add(1))).collect();
    Origin { source, relabels, broken: array.broken }
}

fn at_most<'a, 's>(origins: Vec<Origin<'a, 's>>) -> Origins<'a, 's> {
    if origins.len() > MOST_ORIGINS { unknown(Cause::Array("has too many origins")) } else { origins.into() }
}

fn unknown<'a, 's>(cause: Cause<'a>) -> Origins<'a, 's> {
    Rc::from([Origin::of(Source::Unknown(cause))])
}
