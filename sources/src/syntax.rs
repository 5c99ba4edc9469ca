//! The syntax tree of a Java file, and the words in it.

use std::ops::{Range, RangeInclusive};

use tree_sitter::{Language, Node, Parser, Tree};

use crate::recovery::{blank, unparsable};

pub(crate) fn java() -> Language {
    tree_sitter_java_orchard::LANGUAGE.into()
}

/// The tree, and the offset of the first part that it lacks since that has an error.
pub(crate) fn parse(text: &str) -> Option<(Tree, Option<usize>)> {
    // The grammar knows neither `caf\u00e9` nor the U+FFFD of a wrong encoding in a name. It sees as many `_` instead.
    let mut visible = text.replace(char::REPLACEMENT_CHARACTER, "___").into_bytes();
    escaped_letters(text).for_each(|(bytes, _)| visible[bytes].fill(b'_'));
    let mut parser = Parser::new();
    parser.set_language(&java()).ok()?;
    let tree = parser.parse(&visible, None)?;
    if !tree.root_node().has_error() {
        return Some((tree, None));
    }
    let left_out =
        unparsable(&visible, &mut |part| parser.parse(part, None).is_some_and(|it| !it.root_node().has_error()));
    left_out.iter().for_each(|part| blank(&mut visible[part.clone()]));
    Some((parser.parse(&visible, None)?, left_out.first().map(|part| part.start)))
}

/// A name as a class file has it. One with dots loses the spaces around them.
pub(crate) fn name_at(text: &str, node: Node) -> String {
    let (written, mut name, mut copied) = (text.get(node.byte_range()).unwrap_or_default(), String::new(), 0);
    for (bytes, letter) in escaped_letters(written) {
        name += &written[std::mem::replace(&mut copied, bytes.end)..bytes.start];
        name.push(letter);
    }
    name += &written[copied..];
    name.retain(|c| !c.is_whitespace());
    name
}

fn escaped_letters(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    text.match_indices("\\u").filter_map(|(start, _)| {
        let backslashes_before = start - text[..start].trim_end_matches('\\').len();
        let digits = text.len() - text[start + 1..].trim_start_matches('u').len();
        let letter = char::from_u32(u32::from_str_radix(text.get(digits..digits + 4)?, 16).ok()?)?;
        let is_in_names = letter.is_alphanumeric() || "_$".contains(letter);
        (is_in_names && backslashes_before.is_multiple_of(2)).then_some((start..digits + 4, letter))
    })
}

/// Calls `visit` with each node, and those around it from the root on. It does not recurse, since a long concatenation
/// makes a very deep tree.
pub(crate) fn walk<'t>(root: Node<'t>, mut visit: impl FnMut(Node<'t>, &[Node<'t>])) {
    let (mut cursor, mut around) = (root.walk(), Vec::new());
    loop {
        let node = cursor.node();
        visit(node, &around);
        if cursor.goto_first_child() {
            around.push(node);
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
            around.pop();
        }
    }
}

pub(crate) fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

pub(crate) fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|it| it.kind() == kind)
}

pub(crate) fn lines(node: Node) -> RangeInclusive<usize> {
    node.start_position().row + 1..=node.end_position().row + 1
}
