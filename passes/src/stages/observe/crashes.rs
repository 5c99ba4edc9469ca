//! The places at which a null ends in an exception: dereferences, and null guards that throw.

use nullrtc_ir::{
    Access, Callee, ClassFlow, Code, EdgeKind, EventId, FlowKind, InjectionPoint, MethodFlow, SiteTrait, Step,
    TrailSite, TrailStep, Value, ValueId,
};

use super::sites::Sites;
use crate::checker::Position;

/// The static methods of libraries that throw if their first argument is null.
const REFUSING: [&str; 8] = [
    "checkNotNullParameter",
    "requireNonNull",
    "checkNotNull",
    "notNull",
    "verifyNotNull",
    "requireNotNull",
    "assertNotNull",
    "checkArgumentNotNull",
];

/// The same for the methods of `String`, whose arguments are not followed otherwise.
#[rustfmt::skip]
const REFUSING_OF_STRING: [&str; 13] = [
    "startsWith", "endsWith", "contains", "concat", "compareTo", "compareToIgnoreCase", "indexOf", "lastIndexOf",
    "matches", "split", "replace", "replaceAll", "replaceFirst",
];

/// In bytes: a call through an interface and a cast.
const NEAR: u16 = 8;

pub(super) struct Crash {
    pub(super) value: ValueId,
    pub(super) at: InjectionPoint,
    /// Of the instruction that throws.
    offset: u16,
    /// Whether a method that is called there throws.
    is_refused: bool,
}

impl Crash {
    pub(super) fn site(&self, sites: &Sites, method: usize) -> TrailSite {
        let traits = Vec::from_iter(self.is_refused.then_some(SiteTrait::Refuses));
        TrailSite { traits, ..sites.bare(method, TrailStep::Local, self.offset) }
    }

    /// As in `order.note.length()`: no jump, check or other dereference lies between the value's `source` and here.
    /// So the observation of that source can tell of the crash too.
    pub(super) fn follows_at_once(&self, sites: &Sites, source: EventId) -> bool {
        let flow = sites.unit.flow;
        let next = sites.step_after(source).and_then(|step| flow.steps.get(step));
        let is_next =
            matches!(next, Some(&Step::Needs(_, offset)) if offset == self.offset && self.at.offset() == Some(offset));
        let is_near =
            flow.events[source].at.offset().and_then(|from| self.offset.checked_sub(from)).is_some_and(|it| it <= NEAR);
        is_next && is_near && !self.is_refused && !sites.is_reported(source)
    }
}

pub(super) fn crashes(sites: &Sites, index: usize, needs: &[(ValueId, u16)]) -> Vec<Crash> {
    let (flow, method) = (sites.unit.flow, &sites.unit.flow.methods[index]);
    let refusing = flow.calls[method.calls.clone()].iter().filter(|call| {
        let member = flow.members[call.member];
        let is_foreign =
            || member.class.starts_with("java/") || sites.code == Code::Main && member.class != sites.unit.class.name;
        match member.class {
            "java/lang/String" => REFUSING_OF_STRING.contains(&member.name) && member.descriptor.starts_with("(L"),
            "java/lang/StringBuilder" | "java/lang/StringBuffer" => {
                member.name == "<init>" && member.descriptor.starts_with("(L")
            }
            "java/lang/Double" | "java/lang/Float" => member.descriptor.starts_with("(Ljava/lang/String;"),
            "java/util/Optional" => member.name == "of",
            _ => {
                call.callee == Callee::Static
                    && REFUSING.contains(&member.name)
                    && !member.descriptor.ends_with('Z')
                    && is_foreign()
            }
        }
    });
    let refusals = refusing.filter_map(|call| Some((*call.arguments.first()?, call.offset)));
    let needs = needs.iter().copied().map(|need| (need, false));
    let needs = needs.chain(refusals.map(|refusal| (refusal, true)));
    let mut crashes = Vec::from_iter(needs.map(|((value, offset), is_refused)| Crash {
        value,
        at: InjectionPoint::Before(offset),
        offset,
        is_refused,
    }));
    crashes.extend(throwing_guards(flow, method).filter(|_| sites.code == Code::Main));
    crashes.retain(|crash| !is_always_set(sites, crash.value));
    crashes
}

/// `if (value == null) throw ...`.
fn throwing_guards<'f>(flow: &'f ClassFlow, method: &MethodFlow) -> impl Iterator<Item = Crash> + 'f {
    flow.blocks[method.blocks].iter().filter_map(|block| {
        let edges = &flow.edges[block.edges];
        let value =
            edges.iter().find_map(|it| if let EdgeKind::IfObject(value) = it.kind { Some(value) } else { None })?;
        let for_null = &flow.blocks[edges.iter().find(|it| it.kind == EdgeKind::Plain)?.to];
        let offset = for_null.end.offset().filter(|_| for_null.throws)?;
        Some(Crash { value, at: block.end, offset, is_refused: false })
    })
}

/// Most dereferences are of fields that cannot be null, and need no code: a constant, the outer object, or
/// `final List<Item> items = new ArrayList<>()`.
fn is_always_set(sites: &Sites, value: ValueId) -> bool {
    let flow = sites.unit.flow;
    let Value::Event(id) = flow.values[flow.root(value)] else { return false };
    let read = &flow.events[id];
    let Some(member) = read.target.member().map(|&it| flow.members[it]).filter(|_| read.kind == FlowKind::FieldRead)
    else {
        return false;
    };
    let is_enum_constant =
        || matches!(sites.unit.member(read), Some(Ok(Position::Field(it))) if it.decl.access.any(Access::ENUM));
    member.class.starts_with("java/")
        || member.name.starts_with("this$")
        || member.name.starts_with('$')
        || member.class == sites.unit.class.name && sites.fields_of_objects().contains(member.name)
        || is_enum_constant()
}
