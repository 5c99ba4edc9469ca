//! The calls after which a null may be elsewhere than was noted, though they are given none.

use nullrtc_ir::{InjectionPoint, Observation, Observing, SiteTrait, TrailSite, TrailStep};

use super::callee::Known;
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

pub(super) fn upset(sites: &Sites, method: usize, known: &Known) -> Option<Observation> {
    let (class, name) = (known.member.class, known.member.name);
    let is_listed = |(end, names): &(&str, &[&str])| class.ends_with(end) && names.contains(&name);
    let told = if moves_nulls(known) {
        SiteTrait::Removes
    } else if DESERIALIZING.iter().any(is_listed) {
        SiteTrait::CopiedByTool
    } else {
        return None;
    };
    let has_operand = known.has_receiver() || ["(L", "(["].iter().any(|it| known.member.descriptor.starts_with(it));
    has_operand.then(|| {
        let site = TrailSite { traits: vec![told], ..sites.of_call(method, known, TrailStep::Opened) };
        Observation { at: InjectionPoint::Before(known.call.offset), does: Observing::Open { operand: 0, site } }
    })
}

/// An empty queue and a `ThreadLocal` without a value answer with a null of their own. A list does not, and a map can be
/// asked, so their `clear` needs no observation. An array can only have nulls sorted with a comparator.
fn moves_nulls(known: &Known) -> bool {
    let is_of = |ends: &[&str]| known.container_class().is_some_and(|it| ends.iter().any(|end| it.ends_with(end)));
    match known.member.name {
        "clear" => is_of(&["Queue", "Deque", "LinkedList"]),
        "remove" => is_of(&["ThreadLocal"]),
        "sort" | "parallelSort" => {
            known.member.class == "java/util/Arrays" && known.member.descriptor.ends_with("/Comparator;)V")
        }
        _ => false,
    }
}
