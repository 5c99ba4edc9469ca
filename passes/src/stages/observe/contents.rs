//! The observations of a call that moves nulls into a container, between containers, or from one to a function.

use nullrtc_ir::InjectionPoint::{After, Before};
use nullrtc_ir::{
    Callee, Code, FlowKind, FunctionBody, FunctionValue, MemberId, Name, Observation, Observing, Promise, SiteTrait,
    TrailSite, TrailStep, ValueId, format_name,
};
use rustc_hash::FxHashSet;

use super::callee::Known;
use super::containers::*;
use super::sites::Sites;

/// The calls of one method.
pub(super) struct Contents<'c, 'u, 'a, 's> {
    sites: &'c Sites<'u, 'a, 's>,
    method: usize,
    /// The values that go into a field, or that the method stores something in. A view of one must share later nulls.
    changing: FxHashSet<ValueId>,
}

/// Where a call puts the nulls that it is given.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Result,
    Operand(u8),
}

impl<'c, 'u, 'a, 's: 'a> Contents<'c, 'u, 'a, 's> {
    pub(super) fn of(sites: &'c Sites<'u, 'a, 's>, method: usize, calls: &[Known]) -> Self {
        let flow = sites.unit.flow;
        let by_instruction = flow.events[flow.methods[method].events].iter().filter_map(|event| match event.kind {
            FlowKind::FieldWrite => Some(event.value),
            FlowKind::ArrayStore => Some(event.receiver),
            _ => None,
        });
        let storing = calls.iter().filter(|it| it.container_class().is_some_and(|class| stores(class, it.member.name)));
        let changing = by_instruction.chain(storing.map(|it| it.call.receiver)).map(|value| flow.root(value));
        Self { sites, method, changing: changing.filter(|&value| value != ValueId::UNTRACKED).collect() }
    }

    pub(super) fn observations(&self, known: &Known<'a>, passes_null: bool) -> Vec<Observation> {
        let (call, target) = (known.call, self.target(known));
        let takes_function = known.jdk_class.is_some() && known.parameters().any(|(_, ty)| is_function(ty));
        let calls_back = takes_function || known.container_class().is_some_and(|class| class.ends_with("Stream"));
        let is_view =
            target == Some(Target::Result) && (is_view(known.member.name) || self.is_filling_reference(call.callee));
        let (opened, is_later) = (self.opened(known, target, calls_back), self.is_later(known));

        let is_lasting = is_view && self.outlasts_changes(known);
        let mut observations = Vec::from_iter(opened.iter().map(|&(operand, calls_back)| {
            let traits = [(SiteTrait::CallsBack, calls_back), (SiteTrait::Lasting, is_lasting)];
            let site = self.site(known, TrailStep::Opened, &traits);
            Observation { at: Before(call.offset), does: Observing::Open { operand, site } }
        }));
        let Some(target) = target.filter(|_| passes_null || !opened.is_empty() || calls_back) else {
            return observations;
        };
        let container = if let Target::Operand(operand) = target { Some(operand) } else { None };
        let traits = [
            (SiteTrait::CallsBack, calls_back),
            (SiteTrait::Fresh, container.is_none()),
            (SiteTrait::View, is_view),
            (SiteTrait::Later, is_later),
            (SiteTrait::Replaces, container == Some(0) && known.container_class().is_some_and(is_cell)),
        ];
        // Another thread may take the null out as soon as it is in.
        let at = if container.is_some() && !calls_back { Before(call.offset) } else { After(call.offset) };
        let site = self.site(known, TrailStep::ElementWrite, &traits);
        // A function that was made elsewhere is known only by its object.
        let key = known.key().or(known.task().filter(|_| is_later && site.function.is_none()));
        observations.push(Observation { at, does: Observing::Fill { container, key, site } });
        observations
    }

    fn target(&self, known: &Known<'a>) -> Option<Target> {
        let (Known { call, member, .. }, receiver) = (known, known.container_class());
        let class = known.jdk_class.unwrap_or(member.class);
        let is_filled_by = |(operand, &value): (u8, &ValueId)| match self.function(value)?.body {
            FunctionBody::Reference(member) if self.is_store(member) => Some(Target::Operand(operand)),
            _ => None,
        };
        match call.callee {
            Callee::Reference(_) => return self.is_filling_reference(call.callee).then_some(Target::Result),
            // What `super(...)` constructs is not on the stack afterwards.
            Callee::Constructor => return receiver.and((call.result != ValueId::UNTRACKED).then_some(Target::Result)),
            _ if receiver.is_some() && stores(class, member.name) => return Some(Target::Operand(0)),
            // As in `items.forEach(copy::add)`.
            _ if receiver.is_some() && member.name.starts_with("forEach") => {
                return (1..).zip(&call.arguments).find_map(is_filled_by);
            }
            _ => {}
        }
        let is_factory = match known.jdk_class {
            Some(class) => !refuses_null(class, member.name),
            None => call.callee == Callee::Static && (self.sites.code == Code::Test || is_collection_library(class)),
        };
        let makes_container =
            is_container(known.result_type) || receiver.is_some() && matches!(member.name, "collect" | "clone");
        if is_factory && makes_container && !completes_with_nothing(member.name) {
            Some(Target::Result)
        } else {
            filled_operand(class, member.name).map(Target::Operand)
        }
    }

    /// The operands whose nulls the call takes, each with whether it may hand them to a method.
    fn opened(&self, known: &Known<'a>, target: Option<Target>, calls_back: bool) -> Vec<(u8, bool)> {
        let is_reflection =
            ["java/lang/reflect/", "java/lang/invoke/"].iter().any(|it| known.member.class.starts_with(it));
        let of_parameter = |(operand, ty): (u8, &str)| {
            // Reflection, and the helpers of tests, take the arguments of a call in an array.
            let spreads = ty == "[Ljava/lang/Object;" && (is_reflection || self.sites.code == Code::Test);
            let is_source = is_container(ty) || known.member.name == "arraycopy" && operand == 0;
            let is_copied = is_source && target.is_some_and(|target| target != Target::Operand(operand));
            let is_refused = is_source && known.member.name == "copyOf" && known.jdk_class.is_some();
            (is_copied || is_refused || spreads).then_some((operand, calls_back || spreads))
        };
        let is_read = known.call.callee == Callee::Instance && (calls_back || target == Some(Target::Result));
        let receiver = known.container_class().filter(|_| is_read).map(|_| (0, calls_back));
        receiver.into_iter().chain(known.parameters().filter_map(of_parameter)).collect()
    }

    /// `copy::add` is a view of `copy`: what it is given goes there.
    fn is_filling_reference(&self, callee: Callee) -> bool {
        matches!(callee, Callee::Reference(member) if self.is_store(member))
    }

    fn is_store(&self, member: MemberId) -> bool {
        let member = self.sites.unit.flow.members[member];
        is_container_class(member.class) && stores(member.class, member.name)
    }

    /// An iterator or a stream is used up before its container changes, and most other views are too.
    fn outlasts_changes(&self, known: &Known<'a>) -> bool {
        let (call, flow) = (known.call, self.sites.unit.flow);
        let is_changing = |&value: &ValueId| self.changing.contains(&flow.root(value));
        // A call with variable arguments has just filled its array.
        let is_varargs = known.member.name == "asList" && !is_changing(&call.result);
        let is_pass = is_never_null(known.result_type) && !is_changing(&call.result);
        self.is_filling_reference(call.callee)
            || !is_pass
                && !is_varargs
                && [call.result, call.receiver].iter().chain(call.arguments.first()).any(is_changing)
    }

    /// Whether the result is a future of what the call's function returns.
    fn is_later(&self, known: &Known<'a>) -> bool {
        let made = if known.call.callee == Callee::Constructor { known.jdk_class } else { class_of(known.result_type) };
        let returns_reference =
            |it: FunctionValue| self.sites.unit.flow.members[it.implements].descriptor.ends_with(';');
        made.is_some_and(is_future) && self.given_function(known).map_or(known.task().is_some(), returns_reference)
    }

    fn given_function(&self, known: &Known<'a>) -> Option<FunctionValue> {
        known.call.arguments.iter().find_map(|&value| self.function(value))
    }

    fn function(&self, value: ValueId) -> Option<FunctionValue> {
        let flow = self.sites.unit.flow;
        flow.functions.binary_search_by_key(&flow.root(value), |it| it.value).ok().map(|found| flow.functions[found])
    }

    /// As `Site.java` names the method that holds a site.
    fn name_of(&self, function: FunctionValue) -> Name {
        let (class, members) = (self.sites.unit.class, &self.sites.unit.flow.members);
        match function.body {
            FunctionBody::Lambda(body) => format_name!("{}.{}", class.name, class.method(body).name()),
            FunctionBody::Reference(member) => format_name!("{}{}", members[member].name, members[member].descriptor),
        }
    }

    /// That of the method to which `function` refers. It tells whether a mock of that method may return null.
    fn promise_of(&self, function: FunctionValue) -> Promise {
        let FunctionBody::Reference(member) = function.body else { return Promise::Silent };
        self.sites.promise_of_result(self.sites.unit.flow.members[member])
    }

    fn site(&self, known: &Known<'a>, step: TrailStep, traits: &[(SiteTrait, bool)]) -> TrailSite {
        let crosses_threads = known.container_class().is_some_and(|it| is_future(it) || it.ends_with("Stream"));
        let function = self.given_function(known).filter(|_| crosses_threads || self.is_later(known));
        TrailSite {
            function: function.map(|function| self.name_of(function)),
            promise: function.filter(|_| self.is_later(known)).map_or(Promise::Silent, |it| self.promise_of(it)),
            traits: traits.iter().filter(|(_, holds)| *holds).map(|&(it, _)| it).collect(),
            ..self.sites.of_call(self.method, known, step)
        }
    }
}
