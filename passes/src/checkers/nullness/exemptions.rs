//! The places that no default reaches, since the JVM, a compiler or a convention puts null there.

use nullrtc_ir::{Access, AnnotationForm, Leaf, MethodRole, TypeAnnotation};

use super::explicit::frees;
use super::families::Meaning;
use super::vocabulary::Vocabulary;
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

pub(super) fn exemption<'s>(
    vocabulary: &Vocabulary<'s>,
    query: Query<'_, 's>,
    leaf: Option<&Leaf>,
) -> Option<Cause<'static>> {
    let (class, method) = query.position.surroundings();
    let access = match query.position {
        _ if leaf == Some(&Leaf::VoidClass) => return Some(Cause::Exempt("no default applies to Void")),
        Position::Parameter(method, _) | Position::Return(method) => method.access,
        Position::Field(field) => field.decl.access,
        Position::Local(..) | Position::Cast(..) => return None,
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
        has_nullable_component(vocabulary, query).then_some(Cause::Exempt("the record component is nullable"))
    }
}

/// A component's annotation reaches its parameter, field and accessor only as far as its targets allow and the
/// compiler gets it right, so one that is nullable on the component, the field or the accessor frees the others.
fn has_nullable_component<'s>(vocabulary: &Vocabulary<'s>, query: Query<'_, 's>) -> bool {
    let class = query.position.surroundings().0.decl;
    let Some(components) = &class.components else { return false };
    let named = |name| components.iter().find(|component| component.name == name);
    let (component, is_accessor) = match query.position {
        Position::Parameter(method, index) if method.role == MethodRole::CanonicalConstructor => {
            (components.get(usize::from(index)), false)
        }
        Position::Field(field) => (named(field.name()), false),
        Position::Return(method) if method.parameters.is_empty() => (named(method.name()), true),
        _ => (None, false),
    };
    let Some(component) = component else { return false };
    let accessor =
        class.methods_named(&component.name).map(|id| &class.methods[id]).find(|method| method.parameters.is_empty());
    let field = class.field(&component.name, &component.descriptor);
    let types = [Some(&component.ty), field.map(|field| &field.ty), accessor.map(|accessor| &accessor.result)];
    // A type annotation always reaches a generated accessor, so one that lacks it was written so.
    let counts = |on: &&TypeAnnotation| !is_accessor || on.form == AnnotationForm::Declaration;
    types.into_iter().flatten().flat_map(|ty| &ty.annotations).filter(counts).any(|on| {
        matches!(vocabulary.meaning(&on.annotation), Meaning::Nullable | Meaning::Unvalidated)
            && frees(on, query.depth, false)
    })
}
