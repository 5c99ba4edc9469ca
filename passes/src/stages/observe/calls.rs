//! The observations around calls: their start and end, arguments and results.

use nullrtc_ir::InjectionPoint::{After, Before};
use nullrtc_ir::{
    Call, Callee, Code, EventId, Observation, Observing, Shadow, SiteTrait, Step, TargetRef, TrailSite, TrailStep,
    Value, ValueId,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Sink;
use super::callee::{Known, OBJECT};
use super::containers::*;
use super::contents::Contents;
use super::shadows::Shadows;
use super::sites::{Sites, capture_name};
use super::upsets::upset;
use crate::test_tools::{ToolMethod, tool_methods};

/// The calls of one method.
pub(super) struct Calls<'c, 'u, 'a, 's> {
    sites: &'c Sites<'u, 'a, 's>,
    method: usize,
    all: Vec<Known<'a>>,
    /// By offset and argument. A result has no argument.
    events: FxHashMap<(u16, Option<u8>), EventId>,
}

impl<'c, 'u, 'a, 's: 'a> Calls<'c, 'u, 'a, 's> {
    pub(super) fn of(sites: &'c Sites<'u, 'a, 's>, method: usize) -> Self {
        let (flow, lowered) = (sites.unit.flow, &sites.unit.flow.methods[method]);
        let events =
            lowered.events.iter().filter_map(|id| match (flow.events[id].at.offset()?, flow.events[id].target) {
                (offset, TargetRef::Argument { index, .. }) => Some(((offset, Some(index)), id)),
                (offset, TargetRef::ResultOf(_)) => Some(((offset, None), id)),
                _ => None,
            });
        let all = flow.calls[lowered.calls.clone()].iter().map(|call| Known::of(call, sites)).collect();
        Self { sites, method, all, events: events.collect() }
    }

    pub(super) fn nullable_results(&self) -> impl Iterator<Item = &'a Call> {
        self.all.iter().filter(|known| self.may_return_null(known)).map(|known| known.call)
    }

    /// The arguments, and the values that lambdas capture.
    pub(super) fn sinks(&self, may_be_null: &dyn Fn(Option<EventId>, ValueId) -> bool) -> Vec<Sink> {
        let mut sinks = Vec::new();
        for known in &self.all {
            let arguments = known.call.arguments.iter().zip(0..=u8::MAX);
            let of_interest = arguments.filter(|&(&value, index)| may_be_null(self.event(known, Some(index)), value));
            sinks.extend(of_interest.filter_map(|(&value, index)| self.sink(known, value, index)));
        }
        sinks
    }

    /// All but those of the arguments, which are among the `sinks`.
    pub(super) fn observations(&self, shadows: &Shadows, sinks: &[Sink]) -> Vec<Observation> {
        let (flow, contents) = (self.sites.unit.flow, Contents::of(self.sites, self.method, &self.all));
        let passing =
            FxHashSet::from_iter(sinks.iter().filter(|it| it.site.step == TrailStep::Argument).map(|it| it.at));
        let steps =
            flow.blocks[flow.methods[self.method].blocks].iter().flat_map(|block| &flow.steps[block.steps.clone()]);
        let dereferenced = FxHashSet::from_iter(steps.filter_map(|step| match *step {
            Step::Survives(value, _) => Some(flow.root(value)),
            Step::Event(_) | Step::Needs(..) => None,
        }));
        let mut observations = Vec::new();
        for known in self.all.iter().filter(|known| !matches!(known.call.callee, Callee::Lambda { .. })) {
            let (call, passes_null) = (known.call, passing.contains(&Before(known.call.offset)));
            let before = self.gifts(known).into_iter().chain(self.set_field(known).filter(|_| passes_null));
            let mut inside = Vec::from_iter(before.map(|does| Observation { at: Before(call.offset), does }));
            let result = shadows.of(call.result).map(|into| self.result(known, into));
            inside.extend(upset(self.sites, self.method, known, result.is_some()));
            inside.extend(contents.observations(known, passes_null));
            // A null that nobody takes up must not pass for the result of a later call.
            let leaves_null = self.may_return_null(known) && !dereferenced.contains(&call.result);
            if passes_null || !inside.is_empty() || result.is_some() || leaves_null {
                inside.push(Observation { at: After(call.offset), does: result.unwrap_or(Observing::CallEnd) });
                let mut keeps = Vec::from_iter(inside.iter().flat_map(|it| operands(&it.does)).flatten());
                keeps.sort_unstable();
                keeps.dedup();
                observations.push(Observation { at: Before(call.offset), does: Observing::CallStart { keeps } });
                observations.extend(inside);
            }
        }
        observations
    }

    fn may_return_null(&self, known: &Known) -> bool {
        let is_object = known.jdk_class.is_some_and(|class| is_inert_class(class) || is_never_null(known.result_type));
        let result = known.call.result;
        let is_open = matches!(self.sites.unit.flow.values[result], Value::Event(_) | Value::Unknown);
        result != ValueId::UNTRACKED && is_open && (!is_object || self.is_reported(known, None))
    }

    fn sink(&self, known: &Known<'a>, value: ValueId, index: u8) -> Option<Sink> {
        let (call, at) = (known.call, Before(known.call.offset));
        if let Callee::Lambda { body, skipped } = call.callee {
            let member = capture_name(self.sites.unit.class.method(body), index.checked_sub(skipped)?);
            let site = TrailSite { member, ..self.sites.bare(self.method, TrailStep::Capture, call.offset) };
            return Some(Sink { at, value, site, observe: |from, site| Observing::Capture { from, site } });
        }
        let goes_nowhere = matches!(call.callee, Callee::Reference(_))
            || known.jdk_class.is_some_and(|class| swallows(class, known.member.name));
        if goes_nowhere && !self.is_reported(known, Some(index)) {
            return None;
        }
        let mut site = TrailSite { position: (index, call.arguments.len() as u8), ..self.site(known, Some(index)) };
        site.traits.extend((index == 0 && known.key().is_some()).then_some(SiteTrait::Key));
        Some(Sink { at, value, site, observe: |from, site| Observing::Argument { index: site.position.0, from, site } })
    }

    fn result(&self, known: &Known<'a>, into: Shadow) -> Observing {
        let (name, mut site) = (known.member.name, self.site(known, None));
        let Some(class) = known.container_class().filter(|_| known.result_type == OBJECT) else {
            return Observing::Result { container: None, key: None, site, into };
        };
        if name == "get" && class.ends_with("List") && known.member.descriptor.starts_with("(I)") {
            return Observing::Element { site, into };
        }
        let traits = [
            (SiteTrait::Fresh, stores(class, name)),
            (SiteTrait::Removes, stores(class, name) || removes(name)),
            (SiteTrait::Key, name.ends_with("Key")),
        ];
        site.traits.extend(traits.into_iter().filter(|(_, holds)| *holds).map(|(it, _)| it));
        Observing::Result { container: Some(0), key: known.key(), site, into }
    }

    /// The containers that a test hands to a method with a declaration.
    fn gifts(&self, known: &Known<'a>) -> Vec<Observing> {
        let give = |((operand, _), index)| {
            let event = &self.sites.unit.flow.events[self.event(known, Some(index))?];
            let parameter = self.sites.unit.member(event)?.ok()?;
            let site = TrailSite {
                promise: self.sites.promise_of_contents(parameter),
                promiser: Some(parameter.surroundings().0.name.clone()),
                ..self.sites.of_call(self.method, known, TrailStep::Given)
            };
            Some(Observing::Give { operand, site })
        };
        let is_gift = self.sites.code == Code::Test && known.jdk_class.is_none();
        known
            .parameters()
            .zip(0..=u8::MAX)
            .filter(|((_, ty), _)| is_gift && is_container(ty))
            .filter_map(give)
            .collect()
    }

    fn set_field(&self, known: &Known<'a>) -> Option<Observing> {
        let ToolMethod::Sets { target, name } = tool_methods(known.member.class, known.member.name).next()? else {
            return None;
        };
        let is_object = |wanted: &u8| {
            *wanted == 0 && known.has_receiver()
                || known.parameters().any(|(it, ty)| it == *wanted && ty.starts_with('L'))
        };
        let site = self.sites.bare(self.method, TrailStep::FieldWrite, known.call.offset);
        [target, name].iter().all(is_object).then_some(Observing::SetField { target, name, site })
    }

    /// That of an argument, or else of the result. A call that is linked at run time has none.
    fn event(&self, known: &Known, argument: Option<u8>) -> Option<EventId> {
        self.events.get(&(known.call.offset, argument)).copied()
    }

    fn is_reported(&self, known: &Known, argument: Option<u8>) -> bool {
        self.event(known, argument).is_some_and(|event| self.sites.is_reported(event))
    }

    fn site(&self, known: &Known<'a>, argument: Option<u8>) -> TrailSite {
        match self.event(known, argument) {
            Some(event) => self.sites.of_event(self.method, event),
            None => self.sites.of_call(self.method, known, argument.map_or(TrailStep::Result, |_| TrailStep::Argument)),
        }
    }
}

fn operands(does: &Observing) -> [Option<u8>; 2] {
    match *does {
        Observing::Open { operand, .. } | Observing::Give { operand, .. } => [Some(operand), None],
        Observing::Fill { container, key, .. } | Observing::Result { container, key, .. } => [container, key],
        Observing::SetField { target, name, .. } => [Some(target), Some(name)],
        Observing::Element { .. } => [Some(0), Some(1)],
        _ => [None; 2],
    }
}
