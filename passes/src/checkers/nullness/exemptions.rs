//! The places that no default reaches, since the JVM, a compiler or a convention puts null there.

use nullrtc_ir::{Access, Leaf};

use crate::checker::{Cause, Position, Query};
use crate::resolution::Method;

const SERIALIZATION_HOOKS: [(&str, &str); 6] = [
    ("readObject", "(Ljava/io/ObjectInputStream;)V"),
    ("writeObject", "(Ljava/io/ObjectOutputStream;)V"),
    ("readExternal", "(Ljava/io/ObjectInput;)V"),
    ("writeExternal", "(Ljava/io/ObjectOutput;)V"),
    ("readResolve", "()Ljava/lang/Object;"),
    ("writeReplace", "()Ljava/lang/Object;"),
];

const AGENT_ENTRIES: [&str; 2] = ["premain", "agentmain"];
const AGENT_DESCRIPTORS: [&str; 2] =
    ["(Ljava/lang/String;)V", "(Ljava/lang/String;Ljava/lang/instrument/Instrumentation;)V"];

pub(super) fn exemption(query: Query, leaf: Option<&Leaf>) -> Option<Cause<'static>> {
    let (class, method) = query.position.surroundings();
    let access = match query.position {
        _ if leaf == Some(&Leaf::VoidClass) => return Some(Cause::Exempt("no default applies to Void")),
        Position::Parameter(method, _) | Position::Return(method) => method.access,
        Position::Field(field) => field.decl.access,
        Position::Local(..) | Position::Cast(..) | Position::Supertype(..) => return None,
    };
    let is = |(name, descriptor)| method.is_some_and(|method| method.is(name, descriptor));
    if access.any(Access::SYNTHETIC) || class.access.any(Access::SYNTHETIC) || method.is_some_and(Method::is_lambda) {
        Some(Cause::CompilerMade)
    } else if is(("equals", "(Ljava/lang/Object;)Z")) && !access.any(Access::STATIC) {
        Some(Cause::Exempt("no default applies to the parameter of equals(Object)"))
    } else if SERIALIZATION_HOOKS.into_iter().any(is) {
        Some(Cause::Exempt("no default applies to a serialization hook"))
    } else if matches!(query.position, Position::Parameter(_, 0))
        && access.any(Access::STATIC)
        && method.is_some_and(|it| AGENT_ENTRIES.contains(&it.name()) && AGENT_DESCRIPTORS.contains(&it.descriptor()))
    {
        Some(Cause::Exempt("the JVM passes null to a Java agent that has no options"))
    } else {
        None
    }
}
