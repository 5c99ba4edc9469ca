//! Finds the fields that a framework fills after the constructor, and that `--lifecycle` must not wait for.

use nullrtc_ir::{Access, Annotation, FlowKind};

use super::unit::Unit;
use crate::checker::Position;
use crate::frameworks::{CALLBACK_INTERFACE_SUFFIX, CONTAINER_CALLBACKS};
use crate::policy::Policy;
use crate::resolution::{Field, Method};

pub(super) struct FrameworkFields<'a, 's> {
    policy: Policy<'a, 's>,
    /// The fields that an `@Autowired` setter, a `@PostConstruct` method or their like assigns.
    assigned: Vec<&'s str>,
    /// `Name`, for an annotated `getName()`: Jackson and JAXB take that annotation for the field's.
    properties: Vec<&'s str>,
}

impl<'a, 's> FrameworkFields<'a, 's> {
    pub(super) fn of(unit: &Unit<'_, 's>, policy: Policy<'a, 's>) -> Self {
        let own_field = |event| match unit.member(event) {
            Some(Ok(Position::Field(field))) if field.class == unit.class => Some(field.name()),
            _ => None,
        };
        let (mut assigned, mut properties) = (Vec::new(), Vec::new());
        for (_, flow, code) in unit.methods().filter(|(_, _, code)| is_callback(policy, code.method)) {
            let writes = unit.flow.events[flow.events].iter().filter(|event| event.kind == FlowKind::FieldWrite);
            assigned.extend(writes.filter_map(own_field));
            properties.extend(property_read_by(code.method));
        }
        Self { policy, assigned, properties }
    }

    pub(super) fn fills(&self, field: Field<'s>) -> bool {
        let name = field.name();
        let is_filled_through_method =
            self.assigned.contains(&name) || self.properties.iter().any(|it| it.eq_ignore_ascii_case(name));
        field.decl.ty.declaration_annotations().any(|annotation| is_injection(self.policy, annotation))
            || is_filled_through_method && !field.decl.access.any(Access::FINAL)
    }
}

fn is_injection(policy: Policy, annotation: &Annotation) -> bool {
    policy.options.annotations.in_role("injected").contains(&annotation.name)
        || policy.checkers.is_for_frameworks(annotation)
}

fn is_callback(policy: Policy, method: Method) -> bool {
    let marks =
        |annotation: &Annotation| !annotation.name.starts_with("java/lang/") && is_injection(policy, annotation);
    !method.is_constructor() && (method.annotations().any(marks) || is_container_callback(method))
}

fn is_container_callback(method: Method) -> bool {
    let is_aware_of = |property: &str| {
        let mut subjects =
            method.class.interfaces.iter().filter_map(|interface| interface.strip_suffix(CALLBACK_INTERFACE_SUFFIX));
        subjects.any(|subject| subject.ends_with(property))
    };
    CONTAINER_CALLBACKS.contains(&method.name()) || method.name().strip_prefix("set").is_some_and(is_aware_of)
}

fn property_read_by(method: Method<'_>) -> Option<&str> {
    let name = method.name();
    name.strip_prefix("get").or(name.strip_prefix("is")).filter(|_| method.parameters.is_empty())
}
