//! Reads a type as it is written, with the place of each annotation that it could take.

use tree_sitter::Node;

use crate::outline::{Level, Mention, WrittenType};
use crate::syntax::{child, children, name_at};

/// Far above what sources need, and far below what would overflow the stack.
const DEEPEST: usize = 64;
const PRIMITIVES: [&str; 4] = ["integral_type", "floating_point_type", "boolean_type", "void_type"];
const CLASSES: [&str; 3] = ["type_identifier", "scoped_type_identifier", "generic_type"];

#[derive(Clone)]
pub(crate) struct Reader<'t> {
    text: &'t str,
    /// The type variables in scope, the innermost last. Each has the simple name of its first bound.
    variables: Vec<(String, String)>,
}

impl<'t> Reader<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        Self { text, variables: Vec::new() }
    }

    /// With the type variables that `declaration` has, if any.
    pub(crate) fn within(mut self, declaration: Node) -> Self {
        for variable in declaration.child_by_field_name("type_parameters").into_iter().flat_map(children) {
            let bound =
                child(variable, "type_bound").and_then(|it| self.ty(children(it).into_iter().find(is_type)?, 0));
            let name = child(variable, "type_identifier").map(|it| self.of(it));
            self.variables.extend(name.map(|name| (name, bound.map_or("Object".into(), |it| it.erasure))));
        }
        self
    }

    /// `None` for a receiver, and for what is no parameter.
    pub(crate) fn parameter(&self, node: Node) -> Option<WrittenType> {
        match node.kind() {
            "formal_parameter" => self.declared_type(node, node),
            "spread_parameter" => {
                let mut ty = self.declared_type(node, child(node, "variable_declarator")?)?;
                let dots = Level { offset: child(node, "...")?.start_byte(), annotations: self.annotations(node) };
                ty.annotations = self.modifiers(node);
                ty.levels.insert(ty.dimensions(), dots);
                Some(ty)
            }
            _ => None,
        }
    }

    /// `declarator` has the name, and any brackets after it.
    pub(crate) fn declared_type(&self, declaration: Node, declarator: Node) -> Option<WrittenType> {
        let mut ty = self.ty(declaration.child_by_field_name("type")?, 0)?;
        ty.owner = self.of(declarator.child_by_field_name("name")?);
        ty.annotations = self.modifiers(declaration);
        // Those of a generic method may follow its type parameters.
        ty.annotations
            .extend(Some(declaration).filter(|it| *it == declarator).into_iter().flat_map(|it| self.annotations(it)));
        ty.levels
            .splice(..0, declarator.child_by_field_name("dimensions").into_iter().flat_map(|it| self.dimensions(it)));
        for _ in 0..DEEPEST {
            let Some((_, bound)) = self.variables.iter().rfind(|(name, _)| *name == ty.erasure) else { break };
            (ty.erasure, ty.is_variable) = (bound.clone(), true);
        }
        Some(ty)
    }

    /// `Map.Entry` for `Map.@A Entry<K, V>`.
    pub(crate) fn qualified_name(&self, node: Node) -> Option<String> {
        let named = if node.kind() == "annotated_type" { children(node).into_iter().find(is_type)? } else { node };
        let (mut names, mut pending) = (Vec::new(), vec![named]);
        while let Some(node) = pending.pop().filter(|it| CLASSES.contains(&it.kind())) {
            names.extend((node.kind() == "type_identifier").then(|| self.of(node)));
            pending.extend(children(node).into_iter().rev().filter(is_type));
        }
        (!names.is_empty()).then(|| names.join("."))
    }

    pub(crate) fn modifiers(&self, declaration: Node) -> Vec<Mention> {
        child(declaration, "modifiers").map(|it| self.annotations(it)).unwrap_or_default()
    }

    pub(crate) fn has_modifier(&self, declaration: Node, word: &str) -> bool {
        child(declaration, "modifiers")
            .into_iter()
            .flat_map(children)
            .any(|it| self.text.get(it.byte_range()) == Some(word))
    }

    /// Those among the children of `node`.
    pub(crate) fn annotations(&self, node: Node) -> Vec<Mention> {
        children(node).into_iter().filter_map(|it| self.annotation(it)).collect()
    }

    fn annotation(&self, node: Node) -> Option<Mention> {
        let name = node.child_by_field_name("name").filter(|_| node.kind().ends_with("annotation"))?;
        Some(Mention { name: self.of(name), bytes: node.byte_range() })
    }

    fn ty(&self, node: Node, depth: usize) -> Option<WrittenType> {
        let inner = || self.ty(children(node).into_iter().find(|it| is_type(it) && depth < DEEPEST)?, depth + 1);
        let leaf = |name: Node, annotations| WrittenType {
            owner: String::new(),
            start: node.start_byte(),
            erasure: self.of(name),
            is_variable: false,
            is_primitive: PRIMITIVES.contains(&name.kind()),
            annotations: Vec::new(),
            levels: vec![Level { offset: name.start_byte(), annotations }],
            arguments: Vec::new(),
        };
        match node.kind() {
            "wildcard" => inner(),
            "annotated_type" => inner().map(|ty| WrittenType { annotations: self.annotations(node), ..ty }),
            "array_type" => inner().map(|mut ty| {
                ty.levels.splice(..0, child(node, "dimensions").into_iter().flat_map(|it| self.dimensions(it)));
                ty
            }),
            "generic_type" => {
                let written = children(child(node, "type_arguments")?)
                    .into_iter()
                    .filter(|it| is_type(it) || it.kind() == "wildcard");
                let mut ty = inner()?;
                ty.arguments.splice(..0, written.map(|it| self.ty(it, depth + 1)));
                Some(ty)
            }
            "scoped_type_identifier" => {
                let arguments = inner().map(|outer| outer.arguments).unwrap_or_default();
                Some(WrittenType { arguments, ..leaf(children(node).pop()?, self.annotations(node)) })
            }
            _ => Some(leaf(node, Vec::new())),
        }
    }

    fn dimensions(&self, node: Node) -> Vec<Level> {
        let level = |parts: &[Node]| {
            let annotations = parts.iter().filter_map(|&it| self.annotation(it)).collect();
            Some(Level { offset: parts.iter().find(|it| it.kind() == "[")?.start_byte(), annotations })
        };
        children(node).split(|it| it.kind() == "]").filter_map(level).collect()
    }

    fn of(&self, node: Node) -> String {
        name_at(self.text, node)
    }
}

fn is_type(node: &Node) -> bool {
    [&PRIMITIVES[..], &CLASSES, &["array_type", "annotated_type"]].iter().any(|kinds| kinds.contains(&node.kind()))
}
