//! The changes as a patch for `git apply`, which passes over the comments between files.

use std::io::{self, Write};

use similar::TextDiff;

use crate::Change;

impl Change {
    pub fn write_evidence(&self, out: &mut dyn Write) -> io::Result<()> {
        self.evidence.iter().try_for_each(|line| writeln!(out, "# {}", line.replace(char::is_control, " ")))
    }

    /// `name` is its path, with `/`, from the folder in which the patch is applied.
    pub fn write_patch(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        let [before, after] = ["a", "b"].map(|side| quoted(&format!("{side}/{name}")));
        self.write_evidence(out)?;
        writeln!(out, "diff --git {before} {after}")?;
        match self.old {
            Some(_) => writeln!(out, "--- {before}\n+++ {after}")?,
            None => writeln!(out, "new file mode 100644\n--- /dev/null\n+++ {after}")?,
        }
        // Only LF ends a line for git.
        let [old, new] = [self.old.as_deref().unwrap_or_default(), &self.new]
            .map(|it| Vec::from_iter(it.split_inclusive(|&byte| byte == b'\n')));
        let diff = TextDiff::from_slices(&old, &new);
        for hunk in diff.unified_diff().iter_hunks() {
            writeln!(out, "{}", hunk.header())?;
            for line in hunk.iter_changes() {
                write!(out, "{}", line.tag())?;
                out.write_all(line.value())?;
                if !line.value().ends_with(b"\n") {
                    writeln!(out, "\n\\ No newline at end of file")?;
                }
            }
        }
        Ok(())
    }
}

/// As git quotes a path.
fn quoted(path: &str) -> String {
    let is_special = |c: char| c.is_ascii_control() || "\"\\ ".contains(c);
    let escaped = |c: char| if is_special(c) && c != ' ' { format!("\\{:03o}", c as u32) } else { c.into() };
    if path.contains(is_special) {
        format!("\"{}\"", String::from_iter(path.chars().map(escaped)))
    } else {
        path.into()
    }
}
