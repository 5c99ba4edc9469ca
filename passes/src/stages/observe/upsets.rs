//! The calls after which a null may be elsewhere than was noted, though they are given none.

use nullrtc_ir::{InjectionPoint, Observation, Observing, SiteTrait, TrailSite, TrailStep};

use super::callee::Known;
use super::containers::{filled_operand, removes};
use super::sites::Sites;

/// The methods that make objects without their constructors, by the end of their class's name.
const DESERIALIZING: [(&str, &[&str]); 6] = [
    ("/ObjectInputStream", &["readObject", "readUnshared"]),
    ("/ObjectInput", &["readObject"]),
    ("/SerializationUtils", &["deserialize", "clone", "roundtrip"]),
    ("/Gson", &["fromJson"]),
    ("/XStream", &["fromXML"]),
    ("/Kryo", &["readObject", "readClassAndObject", "copy"]),
];

/// `is_result_followed` tells whether a null that the call takes out of its receiver is seen to leave.
pub(super) fn upset(sites: &Sites, method: usize, known: &Known, is_result_followed: bool) -> Option<Observation> {
    let (class, name) = (known.member.class, known.member.name);
    let is_listed = |(end, names): &(&str, &[&str])| class.ends_with(end) && names.contains(&name);
    let (told, operand) = if let Some(operand) = overwritten(known) {
        (SiteTrait::Replaces, operand)
    } else if is_queue(known) && removes(name) && !is_result_followed {
        (SiteTrait::Replaces, 0)
    } else if moves_nulls(known) {
        (SiteTrait::Removes, 0)
    } else if DESERIALIZING.iter().any(is_listed) {
        (SiteTrait::CopiedByTool, 0)
    } else {
        return None;
    };
    let has_operand = known.has_receiver() || ["(L", "(["].iter().any(|it| known.member.descriptor.starts_with(it));
    has_operand.then(|| {
        let site = TrailSite { traits: vec![told], ..sites.of_call(method, known, TrailStep::Opened) };
        Observation { at: InjectionPoint::Before(known.call.offset), does: Observing::Open { operand, site } }
    })
}

/// The container into which the JDK writes many values, whose nulls may never have been seen. What was noted of it may
/// be long gone, since nothing observes an object that takes a null's place.
fn overwritten(known: &Known) -> Option<u8> {
    let (member, is_container) = (known.member, known.container_class().is_some() && known.has_receiver());
    match member.name {
        "addAll" | "putAll" | "replaceAll" if is_container => Some(0),
        "toArray" if is_container && member.descriptor.starts_with("([") => Some(1),
        "addAll" | "arraycopy" | "copy" | "setAll" => filled_operand(member.class, member.name),
        _ => None,
    }
}

/// An empty queue and a `ThreadLocal` without a value answer with a null of their own. A list does not, and a map can be
/// asked, so their `clear` needs no observation. An array can only have nulls sorted with a comparator.
fn moves_nulls(known: &Known) -> bool {
    match (known.member.class, known.member.name) {
        (_, "clear") => is_queue(known),
        (_, "remove") => known.container_class().is_some_and(|it| it.ends_with("ThreadLocal")),
        ("java/util/Arrays", "sort" | "parallelSort") => known.member.descriptor.ends_with("/Comparator;)V"),
        ("java/util/Collections", "reverse" | "shuffle" | "swap" | "rotate" | "sort") => true,
        _ => false,
    }
}

fn is_queue(known: &Known) -> bool {
    known.container_class().is_some_and(|it| ["Queue", "Deque", "LinkedList"].iter().any(|end| it.ends_with(end)))
}
