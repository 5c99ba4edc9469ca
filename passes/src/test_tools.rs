//! Reads the table of test tools, which the run-time library shares.

use std::sync::LazyLock;

const TABLE: &str = include_str!("../../java/runtime/src/main/resources/nullrtc/runtime/internal/test-tools.txt");

/// What a method of a tool does. The table says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ToolMethod {
    Answers,
    Makes,
    Copies { parameter: Option<u8> },
    Fails { parameter: u8 },
    Starts,
    Ends,
    Tells,
    Sets { target: u8, name: u8 },
}

static METHODS: LazyLock<Vec<(&str, &str, ToolMethod)>> = LazyLock::new(|| TABLE.lines().filter_map(row).collect());

/// In the order of the table.
pub(crate) fn tool_methods(class: &str, method: &str) -> impl Iterator<Item = ToolMethod> {
    METHODS.iter().filter(move |row| row.1 == method && row.0 == class).map(|row| row.2)
}

fn row(line: &str) -> Option<(&str, &str, ToolMethod)> {
    let words = Vec::from_iter(line.split_whitespace());
    let does = match words[..] {
        ["answers", _, _] => ToolMethod::Answers,
        ["makes", _, _] => ToolMethod::Makes,
        ["copies", _, _] => ToolMethod::Copies { parameter: None },
        ["copies", _, _, parameter] => ToolMethod::Copies { parameter: Some(parameter.parse().ok()?) },
        ["fails", _, _, parameter] => ToolMethod::Fails { parameter: parameter.parse().ok()? },
        ["starts", _, _] => ToolMethod::Starts,
        ["ends", _, _] => ToolMethod::Ends,
        ["tells", _, _] => ToolMethod::Tells,
        ["sets", _, _, target, name] => ToolMethod::Sets { target: target.parse().ok()?, name: name.parse().ok()? },
        _ => return None,
    };
    Some((words[1], words[2], does))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_row_is_passed_over() {
        let is_prefix = |line: &str| {
            matches!(line.split(' ').collect::<Vec<_>>()[..], ["tool" | "mocking" | "language" | "runner", _])
        };
        let rows = TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        assert_eq!(Vec::from_iter(rows.filter(|line| !is_prefix(line) && row(line).is_none())), [""; 0]);
    }
}
