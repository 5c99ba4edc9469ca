//! Reads a type as it is written, with the place of each annotation that it could take.

use tree_sitter::Node;

use crate::outline::{Level, WrittenType};

/// Far above what sources need, and far below what would overflow the stack.
const DEEPEST: usize = 64;
const PRIMITIVES: [&str; 4] = ["integral_type", "floating_point_type", "boolean_type", "void_type"];
const CLASSES: [&str; 3] = ["type_identifier", "scoped_type_identifier", "generic_type"];

#[derive(Clone, Copy)]
pub(crate) struct Reader<'t> {
    pub(crate) text: &'t str,
}

impl<'t> Reader<'t> {
    pub(crate) fn of(self, node: Node) -> &'t str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub(crate) fn parameters(self, list: Node) -> Vec<WrittenType> {
        let parameter = |node: Node| match node.kind() {
            "formal_parameter" => self.declared_type(node, node),
            "spread_parameter" => {
                let (mut ty, dots) =
                    (self.declared_type(node, child(node, "variable_declarator")?)?, child(node, "...")?);
                let before = self.text.get(dots.prev_sibling()?.end_byte()..dots.start_byte())?;
                let annotations = before.split('@').skip(1).map(|name| simple(name.trim()).into()).collect();
                ty.levels.insert(ty.dimensions(), Level { offset: dots.start_byte(), annotations });
                Some(ty)
            }
            _ => None,
        };
        children(list).into_iter().filter_map(parameter).collect()
    }

    /// `declarator` has the name, and any brackets after it.
    pub(crate) fn declared_type(self, declaration: Node, declarator: Node) -> Option<WrittenType> {
        let mut ty = self.ty(children(declaration).into_iter().find(is_type)?, 0)?;
        ty.owner = self.of(declarator.child_by_field_name("name")?).into();
        ty.annotations = [self.modifiers(declaration), self.annotations(declaration)].concat();
        ty.levels
            .splice(..0, declarator.child_by_field_name("dimensions").into_iter().flat_map(|it| self.dimensions(it)));
        for _ in 0..DEEPEST {
            let Some(bound) = self.bound_of(&ty.erasure, declaration) else { break };
            (ty.erasure, ty.is_variable) = (bound, true);
        }
        Some(ty)
    }

    /// `Map.Entry` for `Map.@A Entry<K, V>`.
    pub(crate) fn qualified_name(self, node: Node) -> Option<String> {
        let named = if node.kind() == "annotated_type" { children(node).into_iter().find(is_type)? } else { node };
        let (mut names, mut pending) = (Vec::new(), vec![named]);
        while let Some(node) = pending.pop().filter(|it| CLASSES.contains(&it.kind())) {
            names.extend((node.kind() == "type_identifier").then(|| self.of(node)));
            pending.extend(children(node).into_iter().rev().filter(is_type));
        }
        (!names.is_empty()).then(|| names.join("."))
    }

    pub(crate) fn modifiers(self, declaration: Node) -> Vec<String> {
        child(declaration, "modifiers").map(|it| self.annotations(it)).unwrap_or_default()
    }

    /// The simple names of those among the children of `node`.
    pub(crate) fn annotations(self, node: Node) -> Vec<String> {
        children(node).into_iter().filter_map(|it| self.annotation(it)).collect()
    }

    fn annotation(self, node: Node) -> Option<String> {
        Some(simple(self.of(node.child_by_field_name("name").filter(|_| node.kind().ends_with("annotation"))?)).into())
    }

    fn ty(self, node: Node, depth: usize) -> Option<WrittenType> {
        let inner = || self.ty(children(node).into_iter().find(|it| is_type(it) && depth < DEEPEST)?, depth + 1);
        let leaf = |name: Node, annotations| WrittenType {
            owner: String::new(),
            start: node.start_byte(),
            erasure: self.of(name).into(),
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
                inner().map(|ty| WrittenType { arguments: written.map(|it| self.ty(it, depth + 1)).collect(), ..ty })
            }
            "scoped_type_identifier" => Some(leaf(children(node).pop()?, self.annotations(node))),
            _ => Some(leaf(node, Vec::new())),
        }
    }

    fn dimensions(self, node: Node) -> Vec<Level> {
        let level = |parts: &[Node]| {
            let annotations = parts.iter().filter_map(|&it| self.annotation(it)).collect();
            Some(Level { offset: parts.iter().find(|it| it.kind() == "[")?.start_byte(), annotations })
        };
        children(node).split(|it| it.kind() == "]").filter_map(level).collect()
    }

    /// If a type variable of this name is in scope, the simple name of its first bound.
    fn bound_of(self, name: &str, from: Node) -> Option<String> {
        let declared = std::iter::successors(Some(from), Node::parent).filter_map(|it| child(it, "type_parameters"));
        let variable = declared
            .flat_map(children)
            .find(|it| child(*it, "type_identifier").is_some_and(|it| self.of(it) == name))?;
        let bound = child(variable, "type_bound").and_then(|it| self.ty(children(it).into_iter().find(is_type)?, 0));
        Some(bound.map_or("Object".into(), |it| it.erasure))
    }
}

pub(crate) fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

pub(crate) fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    children(node).into_iter().find(|it| it.kind() == kind)
}

pub(crate) fn simple(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn is_type(node: &Node) -> bool {
    [&PRIMITIVES[..], &CLASSES, &["array_type", "annotated_type"]].iter().any(|kinds| kinds.contains(&node.kind()))
}
