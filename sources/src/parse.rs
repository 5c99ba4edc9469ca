//! Makes the outline of a Java file with `tree-sitter-java`.

use std::ops::RangeInclusive;

use tree_sitter::{Node, Parser, Tree};

use crate::outline::{Class, Import, Member, Outline, Package, Role};
use crate::written_type::{Reader, child, children};

pub(crate) fn outline(text: &str) -> Outline {
    let Some(tree) = parse(text) else { return Outline { has_errors: true, ..Outline::default() } };
    let (reader, root) = (Reader { text }, tree.root_node());
    let mut outline = Outline { has_errors: root.has_error(), ..Outline::default() };
    for node in children(root) {
        match node.kind() {
            "package_declaration" => {
                outline.package = Some(Package { bytes: node.byte_range(), annotations: reader.annotations(node) })
            }
            "import_declaration" => outline.imports.push(import(reader, node)),
            _ => {}
        }
    }
    // No recursion: a long concatenation makes a very deep tree.
    let mut pending = vec![(root, None)];
    while let Some((node, outer)) = pending.pop() {
        for inner in children(node).into_iter().rev() {
            let class = class(reader, node, inner, outer).map(|class| {
                outline.classes.push(class);
                outline.classes.len() - 1
            });
            pending.push((inner, class.or(outer)));
        }
    }
    outline
}

/// The grammar wants an annotation after the `...` of a parameter, where Java has it before. So it gets to see none.
fn parse(text: &str) -> Option<Tree> {
    let mut visible = text.replace(char::REPLACEMENT_CHARACTER, "___").into_bytes();
    for (dots, _) in text.match_indices("...") {
        let mut end = dots;
        while let before = text[..end].trim_end().trim_end_matches(|c: char| c.is_alphanumeric() || "._".contains(c))
            && before.ends_with('@')
        {
            visible[before.len() - 1..end].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            end = before.len() - 1;
        }
    }
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into()).ok()?;
    parser.parse(visible, None)
}

fn import(reader: Reader, node: Node) -> Import {
    let name =
        children(node).into_iter().filter(|it| ["identifier", "scoped_identifier", "asterisk"].contains(&it.kind()));
    let name = Vec::from_iter(name.map(|it| reader.of(it))).join(".").replace(char::is_whitespace, "");
    Import { name, is_static: child(node, "static").is_some(), bytes: node.byte_range() }
}

/// The class whose body is `body`, if it is one.
fn class(reader: Reader, declaration: Node, body: Node, outer: Option<usize>) -> Option<Class> {
    ["class_body", "interface_body", "enum_body", "annotation_type_body"].contains(&body.kind()).then_some(())?;
    let is_named = declaration.kind().ends_with("_declaration");
    let name = declaration.child_by_field_name("name").filter(|_| is_named).map_or("", |it| reader.of(it));
    let clauses = children(declaration)
        .into_iter()
        .filter(|it| ["superclass", "super_interfaces", "extends_interfaces"].contains(&it.kind()));
    let supertypes = clauses
        .flat_map(|it| children(child(it, "type_list").unwrap_or(it)))
        .chain(declaration.child_by_field_name("type"));
    let mut supertypes = Vec::from_iter(supertypes.filter_map(|it| reader.qualified_name(it)));
    if declaration.kind() == "enum_constant" {
        let own_enum = declaration.parent().and_then(|body| body.parent()?.child_by_field_name("name"));
        supertypes.extend(own_enum.map(|it| reader.of(it).into()));
    }
    let components = declaration.child_by_field_name("parameters").into_iter().flat_map(|list| reader.parameters(list));
    let components = components.map(|ty| Member {
        role: Role::Component,
        name: ty.owner.clone(),
        lines: lines(declaration),
        ty: Some(ty),
        parameters: Vec::new(),
    });
    let declared =
        children(child(body, "enum_body_declarations").unwrap_or(body)).into_iter().flat_map(|it| members(reader, it));
    let is_member =
        declaration.parent().is_some_and(|it| it.kind().contains("_body") && it.kind() != "constructor_body");
    Some(Class {
        name: name.into(),
        outer,
        is_local: outer.is_some() && !(is_named && is_member),
        lines: lines(declaration),
        supertypes,
        annotations: reader.modifiers(declaration),
        members: components.chain(declared).collect(),
    })
}

fn members(reader: Reader, node: Node) -> Vec<Member> {
    let parameters = || node.child_by_field_name("parameters").map(|list| reader.parameters(list)).unwrap_or_default();
    let member = |role, declarator: Node, parameters| {
        let ty = reader.declared_type(node, declarator);
        Member {
            role,
            name: ty.as_ref().map_or("<init>".into(), |ty| ty.owner.clone()),
            lines: lines(node),
            ty,
            parameters,
        }
    };
    let has = |modifier| child(node, "modifiers").is_some_and(|all| child(all, modifier).is_some());
    match node.kind() {
        "field_declaration" | "constant_declaration" => {
            let declarators = children(node).into_iter().filter(|it| it.kind() == "variable_declarator");
            declarators.map(|it| member(Role::Field, it, Vec::new())).collect()
        }
        "method_declaration" if has("static") || has("private") => vec![member(Role::PlainMethod, node, parameters())],
        "method_declaration" => vec![member(Role::VirtualMethod, node, parameters())],
        "constructor_declaration" => vec![member(Role::Constructor, node, parameters())],
        _ => Vec::new(),
    }
}

fn lines(node: Node) -> RangeInclusive<usize> {
    node.start_position().row + 1..=node.end_position().row + 1
}
