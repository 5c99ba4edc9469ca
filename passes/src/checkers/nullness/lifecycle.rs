//! An object is committed once its non-null fields are set.

use nullrtc_ir::{Annotation, PropertyRequirement, ValueKind};

use super::contract::Contracts;
use crate::checker::{LifecycleSemantics, Position, Usage};
use crate::frameworks::PERSISTENT_CLASSES;
use crate::resolution::{Field, Method};

pub(super) const COMMITTED: PropertyRequirement = PropertyRequirement::new(&"COMMITTED");

const LIFTING: [&str; 2] = ["UnderInitialization", "UnknownInitialization"];

impl<'s> LifecycleSemantics<'s> for Contracts<'s> {
    fn property(&self) -> PropertyRequirement {
        COMMITTED
    }

    fn requires(&self, field: Field<'s>) -> bool {
        field.decl.ty.value_kind(0) == Some(ValueKind::Reference)
            && self.resolve(Position::Field(field).query(0, Usage::Read)).binds()
    }

    fn lifts(&self, annotation: &Annotation) -> bool {
        LIFTING.contains(&annotation.simple_name())
    }

    fn exempts(&self, constructor: Method<'s>) -> bool {
        let is_persistent = constructor
            .class
            .annotations
            .iter()
            .any(|annotation| PERSISTENT_CLASSES.contains(&annotation.simple_name()));
        let is_externalizable = constructor.class.decl.method("readExternal", "(Ljava/io/ObjectInput;)V").is_some();
        (is_persistent || is_externalizable) && constructor.parameters.is_empty()
    }
}
