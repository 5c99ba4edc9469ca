//! The `@SuppressWarnings` of a file, which no class file holds.

use std::ops::{Range, RangeInclusive};

use tree_sitter::Node;

use crate::outline::simple;
use crate::syntax::{children, lines, name_at, walk};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suppression {
    /// Those that are written as strings. The value of a constant is not known.
    pub keys: Vec<String>,
    /// Of the annotation.
    pub line: usize,
    /// Of the declaration that it covers, with that one's annotations and body.
    pub lines: RangeInclusive<usize>,
    /// The same, as offsets in the file's text.
    pub bytes: Range<usize>,
    pub kind: DeclarationKind,
    /// Several for `String first, last`, and `<init>` for a constructor.
    pub names: Vec<String>,
    /// The binary name, with dots, of the class around the declaration. A top-level class has none.
    pub class: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclarationKind {
    Class,
    Method,
    Constructor,
    /// Also an enum's constant and a record's component.
    Field,
    LocalVariable,
    Parameter,
}

/// `around` leads from the root to `annotation`, and `class` is the one whose body holds it.
pub(crate) fn suppression(
    text: &str,
    annotation: Node,
    around: &[Node],
    package: &str,
    class: Option<&str>,
) -> Option<Suppression> {
    (simple(&name_at(text, annotation.child_by_field_name("name")?)) == "SuppressWarnings").then_some(())?;
    let mut outwards = around.iter().rev().copied().skip_while(|it| it.kind() == "modifiers");
    let (declaration, holder) = (outwards.next()?, outwards.next()?);
    let record = outwards.next().filter(|it| it.kind() == "record_declaration" && holder.kind() == "formal_parameters");
    let kind = match declaration.kind() {
        "method_declaration" | "annotation_type_element_declaration" => DeclarationKind::Method,
        "constructor_declaration" | "compact_constructor_declaration" => DeclarationKind::Constructor,
        "field_declaration" | "constant_declaration" | "enum_constant" => DeclarationKind::Field,
        _ if record.is_some() || holder.kind() == "program" && declaration.kind() == "local_variable_declaration" => {
            DeclarationKind::Field
        }
        "formal_parameter" | "spread_parameter" | "catch_formal_parameter" => DeclarationKind::Parameter,
        "local_variable_declaration" | "resource" | "enhanced_for_statement" => DeclarationKind::LocalVariable,
        "module_declaration" | "package_declaration" => return None,
        kind if kind.ends_with("_declaration") => DeclarationKind::Class,
        _ => return None,
    };
    let declarators = children(declaration).into_iter().filter(|it| it.kind() == "variable_declarator");
    let named = Vec::from_iter(declarators.chain([declaration]).filter_map(|it| it.child_by_field_name("name")));
    // The annotation of a loop's variable does not cover the loop.
    let last = if declaration.kind() == "enhanced_for_statement" { *named.first()? } else { declaration };
    let record = record.and_then(|it| it.child_by_field_name("name")).map(|it| name_at(text, it));
    let class = Vec::from_iter(class.into_iter().chain(record.as_deref())).join("$");
    Some(Suppression {
        keys: keys(text, annotation),
        line: *lines(annotation).start(),
        lines: *lines(declaration).start()..=*lines(last).end(),
        bytes: declaration.start_byte()..last.end_byte(),
        kind,
        names: match kind {
            DeclarationKind::Constructor => vec!["<init>".into()],
            _ => named.iter().map(|&it| name_at(text, it)).collect(),
        },
        class: (!class.is_empty()).then(|| if package.is_empty() { class } else { format!("{package}.{class}") }),
    })
}

fn keys(text: &str, annotation: Node) -> Vec<String> {
    let mut keys = vec![String::new()];
    walk(annotation, |node, _| match (node.kind(), keys.last_mut()) {
        ("string_literal", Some(key)) => {
            key.push_str(text.get(node.byte_range()).unwrap_or_default().trim_matches('"'))
        }
        (",", _) => keys.push(String::new()),
        _ => {}
    });
    keys.retain(|key| !key.is_empty());
    keys
}
