//! Reads the pieces of Java in `parts`, from which programs are put together.
//!
//! A part starts with `== NAME`. The first word of each of its lines says where the rest goes:
//!
//! | word | place |
//! | --- | --- |
//! | `code` | The method of main code that the null is in. |
//! | `member` | The class of that method, which is `$Here`. |
//! | `parameter`, `argument` | That method's head, and the test's call of it. |
//! | `setup` | The test, before that call. |
//! | one of `generator::CLASSES` | That class, which is `$Marked` for `marked`, and so on. |
//!
//! `#` becomes a number that is new for each use of the part. `String?` and `Object?` are nullable in marked classes,
//! and plain in the others. `/*born*/` marks the birthplace, unless that is the field `unwritten#`.
//! `/*dies*/` marks the line that throws.

use std::sync::LazyLock;

pub(crate) static ORIGINS: LazyLock<Vec<Part>> = LazyLock::new(|| read(include_str!("parts/origins.txt")));
pub(crate) static ROADS: LazyLock<Vec<Part>> = LazyLock::new(|| read(include_str!("parts/roads.txt")));
pub(crate) static ENDS: LazyLock<Vec<Part>> = LazyLock::new(|| read(include_str!("parts/ends.txt")));
pub(crate) static CRASHES: LazyLock<Vec<Part>> = LazyLock::new(|| read(include_str!("parts/crashes.txt")));

pub(crate) struct Part {
    pub(crate) name: &'static str,
    /// Each with its place.
    pub(crate) lines: Vec<(&'static str, &'static str)>,
}

fn read(text: &'static str) -> Vec<Part> {
    let mut parts = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split_once(' ').expect("a word and more") {
            ("==", name) => parts.push(Part { name, lines: Vec::new() }),
            placed => parts.last_mut().expect("a name first").lines.push(placed),
        }
    }
    parts
}
