//! Finds the parts of a file that are no Java to the parser.
//!
//! Left to itself, the parser may pay for one error with a brace, and so lose all members after it. Braces can be
//! matched without a grammar, so each member is tried alone.

use std::ops::Range;

/// Where a declaration may stand.
const SURROUNDINGS: [(&str, &str); 4] = [("class A {", "}"), ("", ""), ("enum A {", "}"), ("@interface A {", "}")];
/// Far above what sources need, and far below what would overflow the stack.
const DEEPEST: usize = 64;

/// In order: the bodies that have an error, and the members that have one elsewhere.
pub(crate) fn unparsable(text: &[u8], parses: &mut dyn FnMut(&[u8]) -> bool) -> Vec<Range<usize>> {
    let mut search = Search { text, code: only_code(text), parses, found: Vec::new() };
    search.among(0..text.len(), 0);
    search.found
}

/// Offsets and lines stay as they are.
pub(crate) fn blank(text: &mut [u8]) {
    text.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

struct Search<'t> {
    text: &'t [u8],
    code: Vec<u8>,
    parses: &'t mut dyn FnMut(&[u8]) -> bool,
    found: Vec<Range<usize>>,
}

impl Search<'_> {
    fn among(&mut self, mut part: Range<usize>, depth: usize) {
        while let Some(start) = part.clone().find(|&at| !self.code[at].is_ascii_whitespace()) {
            let (end, body) = declaration(&self.code[..part.end], start);
            part.start = end;
            match body {
                _ if self.is_valid(start..end, end..end) => {}
                Some(body) if declares_class(&self.code[start..body.start]) && depth < DEEPEST => {
                    self.among(body, depth + 1)
                }
                Some(body) if self.is_valid(start..end, body.clone()) => self.found.push(body),
                _ => self.found.push(start..end),
            }
        }
    }

    fn is_valid(&mut self, part: Range<usize>, without: Range<usize>) -> bool {
        let (before, after) = (&self.text[part.start..without.start], &self.text[without.end..part.end]);
        SURROUNDINGS
            .iter()
            .any(|(open, close)| (self.parses)(&[open.as_bytes(), before, after, close.as_bytes()].concat()))
    }
}

/// Where the declaration at `start` ends, and what its last pair of braces holds.
fn declaration(code: &[u8], start: usize) -> (usize, Option<Range<usize>>) {
    let (mut depth, mut body) = (0_usize, None);
    for at in start..code.len() {
        match (code[at], depth) {
            (b';' | b'}', 0) => return (at + 1, body),
            (b'{', 0) => (depth, body) = (1, Some(at + 1..code.len())),
            (b'{', _) => depth += 1,
            (b'}', 1) => {
                (depth, body) = (0, body.map(|body| body.start..at));
                // It goes on after the braces of `@Names({"a"})` or `int[] all = {1}, none = {};`.
                if !code[at + 1..].trim_ascii_start().first().is_some_and(|next| b";,.):".contains(next)) {
                    return (at + 1, body);
                }
            }
            (b'}', _) => depth -= 1,
            _ => {}
        }
    }
    (code.len(), body)
}

fn declares_class(head: &[u8]) -> bool {
    let is_keyword = |word: &[u8]| [&b"class"[..], b"interface", b"@interface", b"enum", b"record"].contains(&word);
    head.split(u8::is_ascii_whitespace).any(is_keyword)
}

/// With spaces for comments, strings and characters.
fn only_code(text: &[u8]) -> Vec<u8> {
    let (mut code, mut at) = (text.to_vec(), 0);
    let marks: [(&[u8], &[u8]); 5] =
        [(b"//", b"\n"), (b"/*", b"*/"), (b"\"\"\"", b"\"\"\""), (b"\"", b"\""), (b"'", b"'")];
    while at < text.len() {
        let start = at;
        at += 1;
        let Some((open, close)) = marks.iter().find(|(open, _)| text[start..].starts_with(open)) else { continue };
        at = start + open.len();
        // A quote that is not closed costs only its line.
        while at < text.len() && !text[at..].starts_with(close) && (close.len() > 1 || text[at] != b'\n') {
            at += if text[at] == b'\\' && open[0] != b'/' { 2 } else { 1 };
        }
        at = text.len().min(at + close.len());
        blank(&mut code[start..at]);
    }
    code
}
