//! Compares two dumps line by line.

use similar::TextDiff;

/// A unified diff, unless the texts are equal.
pub fn text_diff(old: &str, new: &str) -> Option<String> {
    (old != new).then(|| TextDiff::from_lines(old, new).unified_diff().to_string())
}

/// As a block of Markdown that fits a comment on GitHub.
pub fn fenced_diff(diff: &str) -> String {
    const LONGEST: usize = 60_000;
    let cut = diff[..diff.floor_char_boundary(LONGEST)].rfind('\n').map_or(0, |end| end + 1);
    let left_out = match diff[cut..].lines().count() {
        0 => String::new(),
        lines => format!("\n{lines} more lines left out; `nullrtc diff` prints them all.\n"),
    };
    nullrtc_markdown::code_block("diff", &diff[..cut]) + &left_out
}
