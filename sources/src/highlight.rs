//! Source lines as HTML, with the tokens of Java in `span`s.

use tree_sitter_highlight::{Highlight, HighlightConfiguration, HtmlRenderer};

use crate::file::SourceFile;

/// The kinds of token, which are also the classes of their `span`s.
const TOKENS: [&str; 7] = ["attribute", "comment", "constant", "keyword", "number", "string", "type"];

pub struct Highlighter(Option<HighlightConfiguration>);

impl Default for Highlighter {
    fn default() -> Self {
        let java = HighlightConfiguration::new(
            crate::syntax::java(),
            "java",
            tree_sitter_java_orchard::HIGHLIGHTS_QUERY,
            "",
            "",
        );
        Self(java.ok().map(|mut java| {
            java.configure(&TOKENS);
            java
        }))
    }
}

impl Highlighter {
    /// Each is escaped, and closes its own tags. The other JVM languages come out well enough as Java.
    pub fn lines(&self, file: &SourceFile) -> Vec<String> {
        let (mut highlighter, mut renderer) = (tree_sitter_highlight::Highlighter::new(), HtmlRenderer::new());
        let class = |Highlight(index), out: &mut Vec<u8>| out.extend(format!("class=\"{}\"", TOKENS[index]).bytes());
        let source = file.text.as_bytes();
        let events = self.0.as_ref().and_then(|java| highlighter.highlight(java, source, None, None, |_| None).ok());
        _ = events.map(|events| renderer.render(events, source, &class));
        renderer.lines().map(|line| line.trim_end_matches('\n').into()).collect()
    }
}
