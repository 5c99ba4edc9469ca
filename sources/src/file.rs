//! One source file.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::SystemTime;

use crate::outline::Outline;

pub struct SourceFile {
    pub path: PathBuf,
    /// With `/`, from the root of the repository. Outside one, from the working folder or else the source root.
    pub shown: String,
    /// With dots.
    pub package: String,
    pub bytes: Vec<u8>,
    /// The bytes as text, each at its own offset. What is not UTF-8 became `_`, and a CR that ends a line alone LF.
    pub text: String,
    pub modified: Option<SystemTime>,
    outline: OnceLock<Outline>,
}

impl SourceFile {
    pub(crate) fn new(path: PathBuf, shown: String, bytes: Vec<u8>, modified: Option<SystemTime>) -> Self {
        let text =
            String::from_iter(bytes.utf8_chunks().map(|it| it.valid().to_owned() + &"_".repeat(it.invalid().len())));
        let text = Vec::from_iter(text.split("\r\n").map(|part| part.replace('\r', "\n"))).join("\r\n");
        Self { package: package_of(&text), path, shown, bytes, text, modified, outline: OnceLock::new() }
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
        let is_marked = |names: &[String]| names.iter().any(|name| name.ends_with("Generated"));
        { folders }.nth(1).is_some_and(|folder| folder.starts_with("generated"))
            || self.outline().classes.iter().any(|class| class.outer.is_none() && is_marked(&class.annotations))
    }

    /// Counted from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count()
    }

    /// The offset at which a line starts, and its text.
    pub fn line(&self, number: usize) -> Option<(usize, &str)> {
        let mut lines = self.text.split_inclusive('\n');
        let start = lines.by_ref().take(number.checked_sub(1)?).map(str::len).sum();
        Some((start, lines.next()?.trim_end()))
    }

    /// That of its first line.
    pub fn line_end(&self) -> &'static str {
        match self.text.find('\n') {
            Some(at) if self.bytes[at] == b'\r' => "\r",
            Some(at) if self.text[..at].ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }

    /// Parsed on first use.
    pub(crate) fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| if self.is_java() { crate::parse::outline(&self.text) } else { Outline::default() })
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
