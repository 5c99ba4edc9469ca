//! The observations around calls: arguments, results, and what goes into and comes out of containers.

use nullrtc_ir::InjectionPoint::{After, Before};
use nullrtc_ir::{
    Call, Callee, Code, EventId, FlowKind, FunctionBody, InjectionPoint, MemberRef, Name, Observation, Observing,
    SiteTrait, Step, TargetRef, TrailSite, TrailStep, Value, ValueId, format_name, parameter_descriptors,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Sink;
use super::containers::*;
use super::shadows::Shadows;
use super::sites::{Sites, capture_name};
use crate::checker::Position;
use crate::resolution::Unreadable;
use crate::stages::assemble::qualified;
use crate::test_tools::{ToolMethod, tool_method};

const OBJECT: &str = "Ljava/lang/Object;";

/// The calls of one method.
pub(super) struct Calls<'c, 'u, 'a, 's> {
    sites: &'c Sites<'u, 'a, 's>,
    method: usize,
    all: Vec<Known<'a>>,
    /// By offset and argument. A result has no argument.
    events: FxHashMap<(u16, Option<u8>), EventId>,
    stored_in_fields: FxHashSet<ValueId>,
}

struct Known<'a> {
    call: &'a Call,
    member: MemberRef<'a>,
    /// The class of the JDK that the method comes from.
    jdk_class: Option<&'a str>,
    result_type: &'a str,
}

impl<'a> Known<'a> {
    fn container_class(&self) -> Option<&'a str> {
        self.jdk_class.filter(|&class| self.call.callee != Callee::Static && is_container_class(class))
    }

    /// The parameters, each with its place among the operands.
    fn parameters(&self) -> impl Iterator<Item = (u8, &'a str)> + use<'a> {
        (u8::from(self.call.callee != Callee::Static)..=u8::MAX).zip(parameter_descriptors(self.member.descriptor))
    }

    /// The operand that is the key of a map, as in `put(key, value)` or `Collections.singletonMap(key, value)`.
    fn key(&self) -> Option<u8> {
        let class = self.container_class().or_else(|| self.jdk_class.and(class_of(self.result_type)))?;
        let has_keys = class.ends_with("Map") || class.ends_with("Entry") && self.call.arguments.len() == 2;
        self.parameters().next().filter(|&(_, ty)| has_keys && ty == OBJECT).map(|(operand, _)| operand)
    }
}

impl<'c, 'u, 'a, 's: 'a> Calls<'c, 'u, 'a, 's> {
    pub(super) fn of(sites: &'c Sites<'u, 'a, 's>, method: usize) -> Self {
        let (unit, flow) = (sites.unit, sites.unit.flow);
        let known = |call: &'a Call| {
            let member = flow.members[call.member];
            // A class of the program's may extend a collection.
            let inherited_from = || match sites.policy.env.method(unit.class, member) {
                Err(Unreadable::Platform(class)) if call.callee == Callee::Instance && is_container_class(class) => {
                    Some(class)
                }
                _ => None,
            };
            let is_jdks = member.class.starts_with("java/") || member.class.starts_with('[');
            let jdk_class =
                if is_jdks { Some(member.class) } else { (!member.class.is_empty()).then(inherited_from).flatten() };
            Known { call, member, jdk_class, result_type: member.descriptor.rsplit(')').next().unwrap_or_default() }
        };
        let lowered = &flow.methods[method];
        let events =
            lowered.events.iter().filter_map(|id| match (flow.events[id].at.offset()?, flow.events[id].target) {
                (offset, TargetRef::Argument { index, .. }) => Some(((offset, Some(index)), id)),
                (offset, TargetRef::ResultOf(_)) => Some(((offset, None), id)),
                _ => None,
            });
        let writes = flow.events[lowered.events].iter().filter(|event| event.kind == FlowKind::FieldWrite);
        Self {
            sites,
            method,
            all: flow.calls[lowered.calls.clone()].iter().map(known).collect(),
            events: events.collect(),
            stored_in_fields: writes.map(|event| flow.root(event.value)).collect(),
        }
    }

    pub(super) fn nullable_results(&self) -> impl Iterator<Item = &'a Call> {
        self.all.iter().filter(|known| self.may_return_null(known)).map(|known| known.call)
    }

    fn may_return_null(&self, Known { call, jdk_class, result_type, .. }: &Known) -> bool {
        let is_checked = self.events.get(&(call.offset, None)).is_some_and(|&event| self.sites.is_reported(event));
        let is_object = jdk_class.is_some_and(|class| is_inert_class(class) || is_never_null(result_type));
        let is_open = matches!(self.sites.unit.flow.values[call.result], Value::Event(_) | Value::Unknown);
        call.result != ValueId::UNTRACKED && is_open && (is_checked || !is_object)
    }

    pub(super) fn sinks(&self, may_be_null: &dyn Fn(Option<EventId>, ValueId) -> bool) -> Vec<Sink> {
        let of_argument = |known: &Known, value, index: u8| {
            let (call, event) = (known.call, self.events.get(&(known.call.offset, Some(index))).copied());
            may_be_null(event, value).then_some(())?;
            if let Callee::Lambda { body, skipped } = call.callee {
                let member = capture_name(self.sites.unit.class.method(body), index.checked_sub(skipped)?);
                let site = TrailSite { member, ..self.site(known, TrailStep::Capture) };
                return Some(Sink {
                    at: Before(call.offset),
                    value,
                    site,
                    observe: |from, site| Observing::Capture { from, site },
                });
            }
            let is_checked = event.is_some_and(|event| self.sites.is_reported(event));
            if !is_checked && known.jdk_class.is_some_and(|class| swallows(class, known.member.name)) {
                return None;
            }
            let mut site =
                event.map_or_else(|| self.site(known, TrailStep::Argument), |it| self.sites.of_event(self.method, it));
            site.position = (index, call.arguments.len() as u8);
            site.traits.extend((index == 0 && known.key().is_some()).then_some(SiteTrait::Key));
            let observe = |from, site: TrailSite| Observing::Argument { index: site.position.0, from, site };
            Some(Sink { at: Before(call.offset), value, site, observe })
        };
        let arguments =
            self.all.iter().flat_map(|known| known.call.arguments.iter().zip(0..=u8::MAX).map(move |it| (known, it)));
        arguments.filter_map(|(known, (&value, index))| of_argument(known, value, index)).collect()
    }

    /// All but those of the arguments, which are among the `sinks`.
    pub(super) fn observations(&self, shadows: &Shadows, sinks: &[Sink]) -> Vec<Observation> {
        let flow = self.sites.unit.flow;
        let passing =
            FxHashSet::from_iter(sinks.iter().filter(|it| it.site.step == TrailStep::Argument).map(|it| it.at));
        let steps =
            flow.blocks[flow.methods[self.method].blocks].iter().flat_map(|block| &flow.steps[block.steps.clone()]);
        let dereferenced = FxHashSet::from_iter(steps.filter_map(|step| match *step {
            Step::Survives(value, _) => Some(flow.root(value)),
            Step::Event(_) => None,
        }));
        let mut observations = Vec::new();
        for known in self.all.iter().filter(|known| !matches!(known.call.callee, Callee::Lambda { .. })) {
            let (call, passes_null) = (known.call, passing.contains(&Before(known.call.offset)));
            let mut inside = self.of_containers(known, passes_null);
            inside.extend(self.set_field(known).filter(|_| passes_null).map(|it| (Before(call.offset), it)));
            let result = shadows.of(call.result).map(|into| self.result(known, into));
            // A null that nobody takes up must not pass for the result of a later call.
            let leaves_null = self.may_return_null(known) && !dereferenced.contains(&call.result);
            if passes_null || !inside.is_empty() || result.is_some() || leaves_null {
                inside.push((After(call.offset), result.unwrap_or(Observing::CallEnd)));
                let mut keeps = Vec::from_iter(inside.iter().flat_map(|(_, does)| operands(does)).flatten());
                keeps.sort_unstable();
                keeps.dedup();
                observations.push(Observation { at: Before(call.offset), does: Observing::CallStart { keeps } });
                observations.extend(inside.into_iter().map(|(at, does)| Observation { at, does }));
            }
        }
        observations
    }

    fn of_containers(&self, known: &Known<'a>, passes_null: bool) -> Vec<(InjectionPoint, Observing)> {
        let (Known { call, member, .. }, is_test) = (known, self.sites.code == Code::Test);
        let (before, after, receiver) = (Before(call.offset), After(call.offset), known.container_class());
        let containers = || known.parameters().filter(|&(_, ty)| is_container(ty)).map(|(operand, _)| operand);
        let mut found = Vec::new();
        if is_test && known.jdk_class.is_none() {
            found.extend(containers().filter_map(|operand| Some((before, self.give(known, operand)?))));
        }

        let class = known.jdk_class.unwrap_or(member.class);
        let is_factory = known.jdk_class.is_some()
            && !(matches!(member.name, "of" | "copyOf") && !class.ends_with("Stream") && !class.ends_with("Arrays"))
            || call.callee == Callee::Static && (is_test || is_collection_library(class));
        let makes_container =
            is_container(known.result_type) || receiver.is_some() && matches!(member.name, "collect" | "clone");
        let is_new = call.callee == Callee::Constructor && call.result != ValueId::UNTRACKED;
        let target = match receiver {
            Some(_) if is_new => Some(None),
            Some(_) if call.callee == Callee::Constructor => None,
            Some(class) if stores(class, member.name) => Some(Some(0)),
            _ if is_factory && makes_container => Some(None),
            _ => filled_operand(class, member.name).map(Some),
        };
        // Reflection, and the helpers of tests, take the arguments of a call in an array.
        let spreads = |ty: &str| {
            ty == "[Ljava/lang/Object;"
                && (is_test || class.starts_with("java/lang/reflect/") || class.starts_with("java/lang/invoke/"))
        };
        let takes_function = known.jdk_class.is_some() && known.parameters().any(|(_, ty)| is_function(ty));
        let calls_back = takes_function || receiver.is_some_and(|class| class.ends_with("Stream"));

        let own = (receiver.is_some() && call.callee == Callee::Instance && (calls_back || target == Some(None)))
            .then_some(0);
        let others = known.parameters().filter(|&(operand, ty)| {
            let is_copied = target.is_some() && (is_container(ty) || member.name == "arraycopy" && operand == 0);
            is_copied && target != Some(Some(operand)) || spreads(ty)
        });
        let is_view = target == Some(None) && is_view(member.name);
        let (function, returns_reference) = self.function(known).unzip();
        let is_later = class_of(known.result_type).or(is_new.then_some(class)).is_some_and(is_future)
            && returns_reference == Some(true);
        let site = |step, traits: &[(SiteTrait, bool)]| TrailSite {
            function: function
                .clone()
                .filter(|_| is_later || receiver.is_some_and(|it| is_future(it) || it.ends_with("Stream"))),
            traits: traits.iter().filter(|(_, holds)| *holds).map(|&(it, _)| it).collect(),
            ..self.site(known, step)
        };

        let opened = Vec::from_iter(
            own.map(|it| (it, calls_back)).into_iter().chain(others.map(|(it, ty)| (it, calls_back || spreads(ty)))),
        );
        let is_lasting = is_view && self.stored_in_fields.contains(&call.result);
        found.extend(opened.iter().map(|&(operand, calls_back)| {
            let traits = [(SiteTrait::CallsBack, calls_back), (SiteTrait::Lasting, is_lasting)];
            (before, Observing::Open { operand, site: site(TrailStep::Opened, &traits) })
        }));
        if let Some(container) = target.filter(|_| passes_null || !opened.is_empty() || calls_back) {
            let traits = [
                (SiteTrait::CallsBack, calls_back),
                (SiteTrait::Fresh, container.is_none()),
                (SiteTrait::View, is_view),
                (SiteTrait::Later, is_later),
                (SiteTrait::Replaces, container.is_some() && is_cell(class)),
            ];
            // Another thread may take the null out as soon as it is in.
            let at = if container.is_some() && !calls_back { before } else { after };
            found.push((
                at,
                Observing::Fill { container, key: known.key(), site: site(TrailStep::ElementWrite, &traits) },
            ));
        }
        found
    }

    fn result(&self, known: &Known<'a>, into: u16) -> Observing {
        let (name, event) = (known.member.name, self.events.get(&(known.call.offset, None)));
        let mut site =
            event.map_or_else(|| self.site(known, TrailStep::Result), |&it| self.sites.of_event(self.method, it));
        let class = known.container_class().filter(|_| known.result_type == OBJECT);
        let is_store = class.is_some_and(|class| stores(class, name));
        let traits = [
            (SiteTrait::Fresh, is_store),
            (SiteTrait::Removes, class.is_some() && name == "remove"),
            (SiteTrait::Key, class.is_some() && name.ends_with("Key")),
        ];
        site.traits.extend(traits.into_iter().filter(|(_, holds)| *holds).map(|(it, _)| it));
        let container = (class.is_some() && !is_store).then_some(0);
        Observing::Result { container, key: container.and(known.key()), site, into }
    }

    fn give(&self, known: &Known<'a>, operand: u8) -> Option<Observing> {
        let index = operand - u8::from(known.call.callee != Callee::Static);
        let event = &self.sites.unit.flow.events[*self.events.get(&(known.call.offset, Some(index)))?];
        let parameter = self.sites.unit.member(event)?.ok()?;
        let is_own_helper =
            matches!(parameter, Position::Parameter(callee, _) if callee.class == self.sites.unit.class);
        let site =
            TrailSite { promise: self.sites.promise_of_contents(parameter), ..self.site(known, TrailStep::Given) };
        (!is_own_helper).then_some(Observing::Give { operand, site })
    }

    fn set_field(&self, known: &Known<'a>) -> Option<Observing> {
        let ToolMethod::Sets { target, name } = tool_method(known.member.class, known.member.name)? else {
            return None;
        };
        let receiver = (known.call.callee == Callee::Instance).then_some((0, OBJECT));
        let references =
            Vec::from_iter(receiver.into_iter().chain(known.parameters()).filter(|(_, ty)| ty.starts_with('L')));
        let fits = [target, name].iter().all(|wanted| references.iter().any(|(operand, _)| operand == wanted));
        fits.then(|| Observing::SetField {
            target,
            name,
            site: self.sites.bare(self.method, TrailStep::FieldWrite, known.call.offset),
        })
    }

    /// The lambda or method reference that the call is given, and whether it returns a reference.
    fn function(&self, known: &Known<'a>) -> Option<(Name, bool)> {
        let (unit, flow) = (self.sites.unit, self.sites.unit.flow);
        let found = |&value: &ValueId| flow.functions.binary_search_by_key(&flow.root(value), |it| it.value).ok();
        let function = flow.functions[known.call.arguments.iter().find_map(found)?];
        // As `Site.java` names the method that holds a site.
        let name = match function.body {
            FunctionBody::Lambda(body) => format_name!("{}.{}", unit.class.name, unit.class.method(body).name()),
            FunctionBody::Reference(member) => {
                format_name!("{}{}", flow.members[member].name, flow.members[member].descriptor)
            }
        };
        Some((name, flow.members[function.implements].descriptor.ends_with(';')))
    }

    fn site(&self, known: &Known, step: TrailStep) -> TrailSite {
        TrailSite { member: qualified(known.member), ..self.sites.bare(self.method, step, known.call.offset) }
    }
}

fn operands(does: &Observing) -> [Option<u8>; 2] {
    match *does {
        Observing::Open { operand, .. } | Observing::Give { operand, .. } => [Some(operand), None],
        Observing::Fill { container, key, .. } | Observing::Result { container, key, .. } => [container, key],
        Observing::SetField { target, name, .. } => [Some(target), Some(name)],
        _ => [None; 2],
    }
}
