//! The members that stand for one value: a record's component, or a bean's field with its getter and setter.

use std::rc::Rc;

use nullrtc_ir::{Annotation, MethodRole, TypeUse};
use rustc_hash::FxHashMap;

use super::explicit::{Explicit, explicit};
use super::families::Meaning;
use super::vocabulary::Vocabulary;
use crate::checker::{Position, Query};
use crate::frameworks::FILLED_LATE;
use crate::resolution::{Class, ClassId, Memo};

/// What the annotations of a record component say, for its field, its accessor or its parameter.
///
/// They reach these only as far as their targets allow and the compiler gets it right, so any of them counts.
pub(super) fn of_component<'s>(vocabulary: &Vocabulary<'s>, query: Query<'_, 's>) -> Option<Explicit<'s>> {
    let class = query.position.surroundings().0.decl;
    let components = class.components.as_ref()?;
    let named = |name| components.iter().find(|component| component.name == name);
    let component = match query.position {
        Position::Parameter(method, index) if method.role == MethodRole::CanonicalConstructor => {
            components.get(usize::from(index))
        }
        Position::Field(field) => named(field.name()),
        Position::Return(method) if method.parameters.is_empty() => named(method.name()),
        _ => None,
    }?;
    let accessor =
        class.methods_named(&component.name).map(|id| &class.methods[id]).find(|it| it.parameters.is_empty());
    let field = class.field(&component.name, &component.descriptor);
    let said = |ty: Option<&'s TypeUse>| ty.map(|ty| explicit(vocabulary, ty, query.depth, None)).unwrap_or_default();
    let [own, of_field, of_accessor] =
        [Some(&component.ty), field.map(|it| &it.ty), accessor.map(|it| &it.result)].map(said);
    Some(Explicit {
        non_null: own.non_null.or(of_field.non_null).filter(|_| matches!(query.position, Position::Return(_))),
        nullable: own.nullable.or(of_field.nullable).or(of_accessor.nullable),
        unvalidated: own.unvalidated.or(of_field.unvalidated).or(of_accessor.unvalidated),
    })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    /// It is null until the bean is valid, but nobody should set it so.
    Validated,
    FilledLate,
}

/// For each class, its marked properties, by their names in lower case.
#[derive(Default)]
pub(super) struct BeanProperties(Memo<ClassId, Option<Rc<FxHashMap<String, Mark>>>>);

impl BeanProperties {
    /// Why `position` gets no default, if it belongs to a property that is null for a time.
    pub(super) fn exemption<'s>(
        &self,
        vocabulary: &Vocabulary<'s>,
        position: Position<'_, 's>,
    ) -> Option<&'static str> {
        let class = position.surroundings().0;
        let marks = self.0.get_or(class.id, || marked_properties(vocabulary, class))?;
        let mark_of = |name: &str| marks.get(&name.to_lowercase()).copied();
        let mark = match position {
            Position::Field(field) => mark_of(field.name()),
            Position::Return(getter) if getter.parameters.is_empty() => mark_of(property_of_getter(getter.name())),
            Position::Parameter(setter, 0) if setter.parameters.len() == 1 => {
                mark_of(setter.name().strip_prefix("set")?).filter(|&mark| mark == Mark::FilledLate)
            }
            _ => None,
        };
        Some(match mark? {
            Mark::Validated => "the property may be null until the bean is validated",
            Mark::FilledLate => "a framework fills this property later",
        })
    }
}

fn marked_properties<'s>(vocabulary: &Vocabulary<'s>, class: Class<'s>) -> Option<Rc<FxHashMap<String, Mark>>> {
    let mark_of = |annotation: &Annotation| match FILLED_LATE.contains(&annotation.simple_name()) {
        true => Some(Mark::FilledLate),
        false => (vocabulary.meaning(annotation) == Meaning::Unvalidated).then_some(Mark::Validated),
    };
    let fields = class.all_fields().map(|field| (field.name(), &field.decl.ty));
    let getters = class
        .all_methods()
        .filter(|it| it.parameters.is_empty())
        .map(|it| (property_of_getter(it.name()), &it.decl().result));
    let mut marks = FxHashMap::default();
    for (name, ty) in fields.chain(getters) {
        if let Some(mark) = ty.declaration_annotations().filter_map(mark_of).max() {
            marks.entry(name.to_lowercase()).and_modify(|known| *known = mark.max(*known)).or_insert(mark);
        }
    }
    (!marks.is_empty()).then(|| Rc::new(marks))
}

fn property_of_getter(name: &str) -> &str {
    name.strip_prefix("get").filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(name)
}
