//! Reads the fields, methods, constructors and components of one class.

use tree_sitter::Node;

use crate::outline::{Member, Role, SharedDeclaration, WrittenType};
use crate::syntax::{child, children, lines};
use crate::written_type::Reader;

pub(crate) fn members(reader: &Reader, declaration: Node, body: Node) -> Vec<Member> {
    let components = declaration.child_by_field_name("parameters").into_iter().flat_map(children);
    let mut members = Vec::from_iter(components.filter_map(|node| {
        let declarator = child(node, "variable_declarator").unwrap_or(node);
        member(Role::Component, node, declarator, Some(reader.parameter(node)?))
    }));
    for node in children(child(body, "enum_body_declarations").unwrap_or(body)) {
        match node.kind() {
            // The last is how the grammar sees a field of a compact source file.
            "field_declaration" | "constant_declaration" | "local_variable_declaration" => {
                members.extend(fields(reader, node, members.len()).into_iter().flatten())
            }
            "method_declaration" | "constructor_declaration" => {
                members.extend(method(&reader.clone().within(node), node))
            }
            _ => {}
        }
    }
    members
}

/// `first` is the place that the first of them gets among the members.
fn fields(reader: &Reader, node: Node, first: usize) -> Option<Vec<Member>> {
    let parts = children(node);
    let declarators = Vec::from_iter(parts.iter().copied().filter(|it| it.kind() == "variable_declarator"));
    let head = node.start_byte()..node.child_by_field_name("type")?.end_byte();
    let mut commas =
        [None].into_iter().chain(parts.iter().filter(|it| it.kind() == ",").map(|it| Some(it.start_byte())));
    let field = |&declarator: &Node| {
        let (fields, comma) = (first..first + declarators.len(), commas.next()?);
        let shared = (fields.len() > 1).then(|| SharedDeclaration { head: head.clone(), fields, comma });
        Some(Member { shared, ..member(Role::Field, node, declarator, Some(reader.declared_type(node, declarator)?))? })
    };
    declarators.iter().map(field).collect()
}

fn method(reader: &Reader, node: Node) -> Option<Member> {
    let (role, result) = match node.kind() {
        "constructor_declaration" => (Role::Constructor, None),
        _ if reader.has_modifier(node, "static") || reader.has_modifier(node, "private") => {
            (Role::PlainMethod, Some(reader.declared_type(node, node)?))
        }
        _ => (Role::VirtualMethod, Some(reader.declared_type(node, node)?)),
    };
    let parameters =
        children(node.child_by_field_name("parameters")?).into_iter().filter_map(|it| reader.parameter(it));
    Some(Member { parameters: parameters.collect(), ..member(role, node, node, result)? })
}

fn member(role: Role, node: Node, declarator: Node, ty: Option<WrittenType>) -> Option<Member> {
    let name = declarator.child_by_field_name("name")?;
    Some(Member {
        role,
        name: ty.as_ref().map_or("<init>".into(), |ty| ty.owner.clone()),
        name_offset: name.start_byte(),
        lines: lines(node),
        ty,
        parameters: Vec::new(),
        shared: None,
    })
}
