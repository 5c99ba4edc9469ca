//! Describes the places that a null can pass: what happens there, and what the declarations promise.

use std::cell::OnceCell;

use nullrtc_ir::{
    Access, Code, Delegation, EXTERNAL_MARKS, EventId, FlowEvent, FlowKind, Holder, InjectionPoint, MemberRef,
    MethodRole, Name, Promise, SiteKey, SiteTrait, Step, Table, TargetRef, TrailSite, TrailStep, TypeArgument, Value,
    ValueId, ValueKind, format_name,
};
use rustc_hash::FxHashSet;

use super::callee::Known;
use crate::checker::{Cause, Checker, Position, Property, Query, Usage, Verdict};
use crate::policy::{Policy, Rule, Suppressions};
use crate::resolution::{Declaration, Method};
use crate::stages::assemble::{method_heading, qualified, value_check};
use crate::stages::messages::Messages;
use crate::stages::requirement::{Outcome, Requirement, Site};
use crate::stages::unit::Unit;

pub(super) struct Sites<'u, 'a, 's> {
    pub(super) unit: &'u Unit<'a, 's>,
    pub(super) policy: Policy<'u, 's>,
    pub(super) code: Code,
    messages: &'u Messages<'u, 'a, 's>,
    suppressions: &'u Suppressions,
    /// The checker that requires objects, and its property for that.
    checker: &'u Checker<'s>,
    checker_place: usize,
    property: &'s Property,
    by_event: Table<EventId, Option<(&'u Requirement<'a>, Outcome)>>,
    /// Where each method has checks, of any checker.
    planned: Vec<Vec<InjectionPoint>>,
    /// The place of the step that follows each event in its block.
    steps_after: Table<EventId, Option<usize>>,
    fields_of_objects: OnceCell<FxHashSet<&'a str>>,
    initialized_fields: OnceCell<FxHashSet<&'a str>>,
}

impl<'u, 'a, 's: 'a> Sites<'u, 'a, 's> {
    /// `None` if no checker cares for null.
    pub(super) fn new(
        messages: &'u Messages<'u, 'a, 's>,
        policy: Policy<'u, 's>,
        suppressions: &'u Suppressions,
        code: Code,
        requirements: &'u [Requirement<'a>],
        outcomes: &[Outcome],
    ) -> Option<Self> {
        let unit = messages.unit;
        let property = policy.checkers.properties.iter().find(|property| property.means_object)?;
        let (place, checker) = policy.checkers.of_kind(ValueKind::Reference).next()?;
        let (mut by_event, mut planned) =
            (Table::filled(unit.flow.events.len(), None), vec![Vec::new(); unit.policies.len()]);
        for (requirement, &outcome) in requirements.iter().zip(outcomes) {
            let Site::Event { method, event } = requirement.site else { continue };
            planned[method as usize].extend((outcome == Outcome::Planned).then_some(unit.flow.events[event].at));
            let is_of_value = requirement.verdict.contract.iter().all(|it| it == property.requirement);
            if requirement.checker == place && is_of_value && requirement.verdict.cause != Cause::Construction {
                by_event[event].get_or_insert((requirement, outcome));
            }
        }
        let mut steps_after = Table::filled(unit.flow.events.len(), None);
        for next in unit.flow.blocks.iter().flat_map(|(_, block)| block.steps.clone().skip(1)) {
            if let Step::Event(event) = unit.flow.steps[next - 1] {
                steps_after[event] = Some(next);
            }
        }
        Some(Self {
            steps_after,
            fields_of_objects: OnceCell::new(),
            unit,
            policy,
            code,
            messages,
            suppressions,
            checker,
            checker_place: place,
            property,
            by_event,
            planned,
            initialized_fields: OnceCell::new(),
        })
    }

    /// In one method, or in all.
    pub(super) fn planned_in(&self, method: Option<usize>) -> usize {
        method.map_or_else(|| self.planned.iter().map(Vec::len).sum(), |method| self.planned[method].len())
    }

    pub(super) fn checked_points(&self, method: usize) -> &[InjectionPoint] {
        &self.planned[method]
    }

    pub(super) fn step_after(&self, event: EventId) -> Option<usize> {
        self.steps_after[event]
    }

    /// Whether a null there goes into the log.
    pub(super) fn is_reported(&self, event: EventId) -> bool {
        matches!(self.by_event[event], Some((_, Outcome::Planned | Outcome::Refused(Rule::Guarded))))
    }

    pub(super) fn checks_a_parameter(&self, method: usize) -> bool {
        let flow = self.unit.flow;
        flow.methods[method].events.iter().any(|id| flow.events[id].at == InjectionPoint::Entry && self.is_reported(id))
    }

    /// One that says only where it is.
    pub(super) fn bare(&self, method: usize, step: TrailStep, offset: u16) -> TrailSite {
        let line = self.unit.flow.line(&self.unit.flow.methods[method], offset);
        TrailSite { step, code: self.code, line, offset, ..TrailSite::default() }
    }

    pub(super) fn literal(&self, method: usize, offset: u16) -> TrailSite {
        self.bare(method, TrailStep::Literal, offset)
    }

    pub(super) fn of_call(&self, method: usize, known: &Known, step: TrailStep) -> TrailSite {
        TrailSite { member: qualified(known.member), ..self.bare(method, step, known.call.offset) }
    }

    pub(super) fn of_event(&self, method: usize, id: EventId) -> TrailSite {
        let event = &self.unit.flow.events[id];
        let is_read = event.kind.place().is_read();
        let step = match event.target {
            TargetRef::Parameter(_) | TargetRef::Receiver => TrailStep::Parameter,
            TargetRef::Return | TargetRef::ReferenceResult(_) => TrailStep::Return,
            TargetRef::ResultOf(_) => TrailStep::Result,
            TargetRef::Argument { .. } => TrailStep::Argument,
            TargetRef::Field(_) if is_read => TrailStep::FieldRead,
            TargetRef::Field(_) => TrailStep::FieldWrite,
            TargetRef::ArrayComponent if is_read => TrailStep::ElementRead,
            TargetRef::ArrayComponent => TrailStep::ElementWrite,
            TargetRef::Local { .. } => TrailStep::Local,
        };
        let mut site = self.bare(method, step, event.at.offset().unwrap_or(0));
        site.member =
            event.target.member().map(|&member| qualified(self.unit.flow.members[member])).unwrap_or_default();
        match event.target {
            TargetRef::Parameter(index) => self.describe_parameter(&mut site, self.unit.policies[method].method, index),
            TargetRef::Field(_) => self.describe_field(&mut site, event),
            _ => {}
        }
        // Tests get no checks, so what they declare binds nobody.
        if self.code == Code::Main {
            self.describe_promise(&mut site, method, id);
        }
        site
    }

    /// What a method's declaration says of the contents of a container that it takes.
    pub(super) fn promise_of_contents(&self, parameter: Position<'a, 's>) -> Promise {
        let (ty, whole) = (parameter.ty(), parameter.query(0, Usage::Write));
        let arguments = ty.arguments().iter().map(TypeArgument::bound);
        let binds = match ty.dimensions {
            0 => {
                arguments.len() > 0 && { arguments }
                    .all(|argument| argument.is_some() && self.checker.contract(Query { argument, ..whole }).binds())
            }
            _ => self.checker.contract(Query { depth: 1, ..whole }).binds(),
        };
        if binds { Promise::NonNull } else { Promise::Nullable }
    }

    pub(super) fn promise_of_result(&self, callee: MemberRef<'a>) -> Promise {
        let callee = self.policy.env.method(self.unit.class, callee);
        callee.map_or(Promise::Silent, |it| promise(&self.checker.contract(Position::Return(it).query(0, Usage::Read))))
    }

    pub(super) fn is_own_instance_field(&self, write: &FlowEvent) -> bool {
        let field = write.target.member().map(|&member| self.unit.flow.members[member]);
        let own = field.filter(|it| it.class == self.unit.class.name);
        own.and_then(|it| self.unit.class.field(it.name, it.descriptor))
            .is_some_and(|it| !it.access.any(Access::STATIC))
    }

    /// A lambda is called by the name of its interface's method, and without the values that it has captured.
    fn describe_parameter(&self, site: &mut TrailSite, method: Method, index: u8) {
        let (name, captures) = match &method.role {
            MethodRole::Lambda(lambda) => {
                (lambda.implements.as_ref().map_or("", |it| &it.1.name), lambda.captures as u8)
            }
            _ => (method.name(), 0),
        };
        match index.checked_sub(captures) {
            Some(index) => {
                (site.member, site.position) = (name.into(), (index, method.parameters.len() as u8 - captures))
            }
            None => (site.step, site.member) = (TrailStep::Capture, capture_name(method, index)),
        }
    }

    /// Readers and writers must agree on the class, whichever subclass their instructions name.
    fn describe_field(&self, site: &mut TrailSite, event: &FlowEvent) {
        if let Some(Ok(Position::Field(field))) = self.unit.member(event) {
            site.member = qualified(MemberRef { class: &field.class.name, name: field.name(), descriptor: "" });
            let is_initialized = field.class == self.unit.class && self.initialized_fields().contains(field.name());
            site.traits.extend(is_initialized.then_some(SiteTrait::Initialized));
        }
    }

    pub(super) fn promise_at(&self, id: EventId) -> Promise {
        self.verdict(id).as_ref().map_or(Promise::Silent, promise)
    }

    fn verdict(&self, id: EventId) -> Option<Verdict<'a>> {
        let event = &self.unit.flow.events[id];
        let usage = if event.kind.place().is_read() { Usage::Read } else { Usage::Write };
        let declared = || Some(self.checker.contract(self.unit.member(event)?.ok()?.query(0, usage)));
        self.by_event[id].map(|(it, _)| it.verdict.clone()).or_else(declared)
    }

    fn describe_promise(&self, site: &mut TrailSite, method: usize, id: EventId) {
        let (event, Some(verdict)) = (&self.unit.flow.events[id], self.verdict(id)) else { return };
        site.promise = promise(&verdict);
        site.promiser =
            self.promiser(method, event, verdict.clone()).filter(|class| **class != self.unit.class.name).cloned();
        match self.by_event[id] {
            Some((_, Outcome::Planned)) => site.traits.push(SiteTrait::Checked),
            Some((requirement, Outcome::Refused(Rule::Guarded))) => site.guard = Some(self.guard(method, requirement)),
            _ if verdict.binds() && self.may_call_double(method, event) => {
                let (at, checker) = (Site::Event { method: method as u32, event: id }, self.checker_place);
                let requirement =
                    Requirement { site: at, kind: FlowKind::CallArgument, checker, verdict, promise: None };
                site.guard = Some(self.guard(method, &requirement));
            }
            _ => {}
        }
    }

    fn guard(&self, method: usize, requirement: &Requirement) -> (String, String) {
        let check = value_check(self.messages, requirement, self.property);
        let heading = method_heading(self.unit.policies[method].method);
        let key = SiteKey::of_check(Holder::of_method(&self.unit.class.name, &heading), &check);
        (check.message.clone(), key.encode(self.policy.env.selection.is_own(&self.unit.class.name)))
    }

    /// A mock or a fake has no check of its parameters, so the call must tell of a null. Whatever takes the real method's
    /// check away takes this one too.
    fn may_call_double(&self, method: usize, event: &FlowEvent) -> bool {
        let Some(Ok(Position::Parameter(callee, index))) = self.unit.member(event) else { return false };
        let caller = self.unit.policies[method];
        let is_suppressed =
            |method, kind, index| self.suppressions.find(Declaration::Method(method).member(), kind, index).is_some();
        event.receiver != ValueId::UNTRACKED
            && callee.class != self.unit.class
            && self.policy.left_alone(callee.class).is_none()
            && !self.policy.options.disabled.contains(&FlowKind::MethodParameter)
            && self.policy.refuses(caller, FlowKind::CallArgument).is_none()
            && !is_suppressed(callee, FlowKind::MethodParameter, Some(index))
            && ![caller.method, caller.method.host()]
                .into_iter()
                .any(|it| is_suppressed(it, FlowKind::CallArgument, None))
    }

    /// The class whose own annotations bind the other side: that of a callee or field, or of an overridden method.
    fn promiser(&self, method: usize, event: &FlowEvent, verdict: Verdict<'a>) -> Option<&'a Name> {
        let verdict = match event.target {
            TargetRef::Parameter(index) if !self.unit.policies[method].method.is_lambda() => {
                let above = *self.policy.env.overridden(self.unit.policies[method].method).first()?;
                self.checker.contract(Position::Parameter(above, index).query(0, Usage::Write))
            }
            _ => verdict,
        };
        let is_own_word = matches!(verdict.cause, Cause::Annotated(name) | Cause::Default(name, _) if !EXTERNAL_MARKS.contains(&name.as_str()));
        (is_own_word && verdict.binds()).then_some(&verdict.declared_on?.class().name)
    }

    /// The final ones of this class that only ever get a new object or a constant.
    pub(super) fn fields_of_objects(&self) -> &FxHashSet<&'a str> {
        self.fields_of_objects.get_or_init(|| {
            let flow = self.unit.flow;
            let finals = self.unit.class.all_fields().filter(|it| it.decl.access.any(Access::FINAL));
            let mut fields = FxHashSet::from_iter(finals.map(|it| it.name()));
            for (_, write) in flow.events.iter().filter(|(_, it)| it.kind == FlowKind::FieldWrite) {
                let is_object = matches!(
                    flow.values[flow.root(write.value)],
                    Value::Object(_) | Value::NewArray | Value::Like { .. }
                );
                write
                    .target
                    .member()
                    .filter(|_| !is_object)
                    .into_iter()
                    .for_each(|&it| _ = fields.remove(flow.members[it].name));
            }
            fields
        })
    }

    /// Those of this class that each constructor writes, or leaves to another one.
    fn initialized_fields(&self) -> &FxHashSet<&'a str> {
        self.initialized_fields.get_or_init(|| {
            let flow = self.unit.flow;
            let written = flow.methods.iter().filter(|method| method.delegation == Delegation::Super).map(|method| {
                let writes = flow.events[method.events].iter().filter(|event| event.kind == FlowKind::FieldWrite);
                FxHashSet::from_iter(writes.filter_map(|event| Some(flow.members[*event.target.member()?].name)))
            });
            written.reduce(|all, next| &all & &next).unwrap_or_default()
        })
    }
}

fn promise(verdict: &Verdict) -> Promise {
    match verdict.binds() {
        true => Promise::NonNull,
        false if verdict.is_explicit() => Promise::Nullable,
        false if matches!(verdict.cause, Cause::Variable(_)) => Promise::Variable,
        false => Promise::Silent,
    }
}

/// What the place that makes a lambda and the lambda's body both call a captured value.
pub(super) fn capture_name(body: Method, index: u8) -> Name {
    format_name!("{}.{}/{index}", body.class.name, body.name())
}
