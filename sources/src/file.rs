//! One source file.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::SystemTime;

use crate::encoding::Encoding;
use crate::outline::{Mention, Outline};
use crate::suppression::Suppression;

pub struct SourceFile {
    pub path: PathBuf,
    /// With `/`, from the root of the repository. Outside one, from the working folder or else the source root.
    pub shown: String,
    /// With dots.
    pub package: String,
    pub bytes: Vec<u8>,
    pub encoding: Encoding,
    /// Decoded, with LF for a CR that ends a line alone. All offsets count in this.
    pub text: String,
    /// Whether some bytes are no character of its encoding.
    pub is_malformed: bool,
    pub modified: Option<SystemTime>,
    /// That of its first line.
    pub line_end: &'static str,
    line_starts: OnceLock<Vec<usize>>,
    outline: OnceLock<Outline>,
}

impl SourceFile {
    pub(crate) fn new(
        path: PathBuf,
        shown: String,
        bytes: Vec<u8>,
        encoding: Encoding,
        modified: Option<SystemTime>,
    ) -> Self {
        let encoding = encoding.of_file(&bytes);
        let (text, is_malformed) = encoding.decode(&bytes);
        let from_first_end = &text[text.find(['\r', '\n']).unwrap_or_default()..];
        let line_end = ["\r\n", "\r"].into_iter().find(|end| from_first_end.starts_with(end)).unwrap_or("\n");
        let text = Vec::from_iter(text.split("\r\n").map(|part| part.replace('\r', "\n"))).join("\r\n");
        let (package, line_starts, outline) = (package_of(&text), OnceLock::new(), OnceLock::new());
        Self { path, shown, package, bytes, encoding, text, is_malformed, modified, line_end, line_starts, outline }
    }

    pub fn name(&self) -> &str {
        self.shown.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_java(&self) -> bool {
        self.shown.ends_with(".java")
    }

    /// It lies in a source set such as `src/test` or `src/integrationTest`.
    pub fn is_test(&self) -> bool {
        let sets = self.shown.split('/').zip(self.shown.split('/').skip(1)).filter(|(folder, _)| *folder == "src");
        { sets }.any(|(_, set)| set.starts_with("test") || set.ends_with("Test"))
    }

    /// It lies in a folder such as `generated-sources` of a build's output, or says so itself.
    pub fn is_generated(&self) -> bool {
        let folders = self.shown.split('/').skip_while(|folder| !["target", "build"].contains(folder));
        let is_marked = |all: &[Mention]| all.iter().any(|it| it.name.ends_with("Generated"));
        { folders }.nth(1).is_some_and(|folder| folder.starts_with("generated"))
            || self.outline().classes.iter().any(|class| class.outer.is_none() && is_marked(&class.annotations))
    }

    /// Counted from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The offset at which a line starts, and its text.
    pub fn line(&self, number: usize) -> Option<(usize, &str)> {
        let start = *self.line_starts().get(number.checked_sub(1)?)?;
        Some((start, self.text[start..].lines().next()?.trim_end()))
    }

    /// In the order of the source. Only Java has any.
    pub fn suppressions(&self) -> &[Suppression] {
        // Most files need not be parsed for this.
        if self.text.contains("SuppressWarnings") { &self.outline().suppressions } else { &[] }
    }

    /// The line at which the first body or declaration starts that is no Java to the parser.
    pub fn first_unparsed_line(&self) -> Option<usize> {
        self.outline().first_error
    }

    /// What stands before `offset` in its line, if that is only spaces and tabs.
    pub(crate) fn indent_before(&self, offset: usize) -> Option<&str> {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then(|| &self.text[before.len()..offset])
    }

    /// The end of the line, unless more code follows `offset` in it.
    pub(crate) fn line_end_after(&self, offset: usize) -> usize {
        let rest = self.text[offset..].lines().next().unwrap_or_default();
        if rest.trim().is_empty() || rest.trim().starts_with("//") { offset + rest.len() } else { offset }
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts
            .get_or_init(|| [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect())
    }

    /// Parsed on first use.
    pub(crate) fn outline(&self) -> &Outline {
        let parsed = |stem| crate::parse::outline(&self.text, stem, &self.package);
        self.outline.get_or_init(|| self.name().strip_suffix(".java").map(parsed).unwrap_or_default())
    }
}

/// Every file is asked, so it is not parsed for this. Kotlin, Groovy and Scala say it in the same way.
fn package_of(text: &str) -> String {
    let code = text.split("*/").flat_map(|part| part.split("/*").next().unwrap_or_default().lines());
    let mut words =
        code.flat_map(|line| line.split("//").next().unwrap_or_default().split([' ', '\t', ';', '\u{feff}']));
    let is_declared = words.find(|word| ["package", "import", "class", "interface"].contains(word)) == Some("package");
    words.find(|word| !word.is_empty()).filter(|_| is_declared).unwrap_or_default().into()
}
