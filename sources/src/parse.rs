//! Makes the outline of a Java file from its syntax tree. What cannot be parsed costs only the member that it lies in.

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use crate::members::members;
use crate::outline::{Class, Import, Module, Outline, Package};
use crate::suppression::suppression;
use crate::syntax::{self, child, children, lines, name_at};
use crate::written_type::Reader;

const BODIES: [&str; 4] = ["class_body", "interface_body", "enum_body", "annotation_type_body"];

/// `stem` is the file's name without `.java`.
pub(crate) fn outline(text: &str, stem: &str, package: &str) -> Outline {
    let Some((tree, left_out)) = syntax::parse(text) else {
        return Outline { first_error: Some(1), ..Outline::default() };
    };
    let mut builder =
        Builder { text, stem, package, outline: Outline::default(), open: Vec::new(), counts: FxHashMap::default() };
    syntax::walk(tree.root_node(), |node, around| builder.visit(node, around));
    let left_out = left_out.map(|offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count());
    Outline { first_error: left_out.into_iter().chain(builder.outline.first_error).min(), ..builder.outline }
}

struct Builder<'t> {
    text: &'t str,
    stem: &'t str,
    package: &'t str,
    outline: Outline,
    /// The classes around the current node, each with the end of its body.
    open: Vec<(usize, usize)>,
    /// How many local classes of a name each class has so far.
    counts: FxHashMap<(usize, String), usize>,
}

impl Builder<'_> {
    fn visit(&mut self, node: Node, around: &[Node]) {
        while self.open.pop_if(|(_, end)| *end <= node.start_byte()).is_some() {}
        if node.is_error() || node.is_missing() {
            self.outline.first_error.get_or_insert(*lines(node).start());
        }
        let reader = Reader::new(self.text);
        match (node.kind(), around) {
            ("package_declaration", _) => {
                self.outline.package = Some(Package { bytes: node.byte_range(), annotations: reader.annotations(node) })
            }
            ("import_declaration", _) => self.outline.imports.push(import(self.text, node)),
            ("module_declaration", _) => self.outline.module = module(self.text, node),
            ("identifier" | "type_identifier", [.., parent]) => self.note_name(node, *parent),
            ("annotation", _) => {
                let class = self.open.last().map(|&(class, _)| self.outline.classes[class].binary_name.as_str());
                self.outline.suppressions.extend(suppression(self.text, node, around, self.package, class));
            }
            // A compact source file is the body of a class that bears the file's name.
            ("program", []) if child(node, "method_declaration").is_some() => {
                self.add_class(self.stem.into(), node, node, &[])
            }
            (kind, [outside @ .., declaration]) if BODIES.contains(&kind) => {
                let name = declaration.child_by_field_name("name").filter(|_| declaration.kind() != "enum_constant");
                self.add_class(name.map(|it| name_at(self.text, it)).unwrap_or_default(), *declaration, node, outside)
            }
            _ => {}
        }
    }

    fn note_name(&mut self, node: Node, parent: Node) {
        let Some(name) = self.text.get(node.byte_range()).filter(|it| it.starts_with(char::is_uppercase)) else {
            return;
        };
        let is_qualified = parent.kind().starts_with("scoped_") && parent.start_byte() < node.start_byte();
        let names = match parent.kind() {
            _ if is_qualified => return,
            "annotation" | "marker_annotation" => &mut self.outline.annotation_names,
            _ => &mut self.outline.other_names,
        };
        if !names.contains(name) {
            names.insert(name.into());
        }
    }

    fn add_class(&mut self, name: String, declaration: Node, body: Node, outside: &[Node]) {
        let reader = outside.iter().chain([&declaration]).fold(Reader::new(self.text), |reader, &it| reader.within(it));
        let (index, outer) = (self.outline.classes.len(), self.open.last().map(|&(class, _)| class));
        let holder = outside.last().copied().unwrap_or(body);
        let is_member =
            BODIES.contains(&holder.kind()) || ["enum_body_declarations", "program"].contains(&holder.kind());
        let is_local = outer.is_some() && (name.is_empty() || !is_member);
        let binary_name = match outer {
            None => name.clone(),
            Some(outer) if is_local => {
                let count = self.counts.entry((outer, name.clone())).or_default();
                *count += 1;
                format!("{}${count}{name}", self.outline.classes[outer].binary_name)
            }
            Some(outer) => format!("{}${name}", self.outline.classes[outer].binary_name),
        };
        let is_in_code = is_local || outer.is_some_and(|outer| self.outline.classes[outer].is_in_code);
        lines(declaration)
            .filter(|_| is_in_code)
            .for_each(|it| self.outline.in_code_at.entry(it).or_default().push(index));
        let (members, mut members_by_name) = (members(&reader, declaration, body), FxHashMap::<_, Vec<_>>::default());
        members.iter().enumerate().for_each(|(at, it)| members_by_name.entry(it.name.clone()).or_default().push(at));
        let supertypes = match outer.filter(|_| declaration.kind() == "enum_constant") {
            Some(own_enum) => vec![self.outline.classes[own_enum].name.clone()],
            None => supertypes(&reader, declaration),
        };
        self.outline.by_binary_name.entry(binary_name.clone()).or_insert(index);
        self.open.push((index, body.end_byte()));
        self.outline.classes.push(Class {
            name,
            binary_name,
            outer,
            is_local,
            is_in_code,
            is_annotation: body.kind() == "annotation_type_body",
            is_public: reader.has_modifier(declaration, "public"),
            start: declaration.start_byte(),
            scope: if is_local { declaration.start_byte()..holder.end_byte() } else { holder.byte_range() },
            supertypes,
            annotations: reader.modifiers(declaration),
            members,
            members_by_name,
        });
    }
}

fn supertypes(reader: &Reader, declaration: Node) -> Vec<String> {
    let is_clause = |it: &Node| ["superclass", "super_interfaces", "extends_interfaces"].contains(&it.kind());
    let clauses = children(declaration).into_iter().filter(is_clause);
    let written = clauses.flat_map(|it| children(child(it, "type_list").unwrap_or(it)));
    written.chain(declaration.child_by_field_name("type")).filter_map(|it| reader.qualified_name(it)).collect()
}

fn import(text: &str, node: Node) -> Import {
    let parts =
        children(node).into_iter().filter(|it| ["identifier", "scoped_identifier", "asterisk"].contains(&it.kind()));
    Import {
        name: Vec::from_iter(parts.map(|it| name_at(text, it))).join("."),
        is_plain: child(node, "static").or(child(node, "module")).is_none(),
        bytes: node.byte_range(),
    }
}

fn module(text: &str, node: Node) -> Option<Module> {
    let body = node.child_by_field_name("body")?;
    let directives = Vec::from_iter(children(body).into_iter().filter(|it| it.kind().ends_with("directive")));
    let required = directives.iter().filter_map(|it| it.child_by_field_name("module"));
    Some(Module {
        name: name_at(text, node.child_by_field_name("name")?),
        requires: required.map(|it| name_at(text, it)).collect(),
        body: child(body, "{")?.end_byte(),
        first_directive: directives.first().map(Node::start_byte),
    })
}
