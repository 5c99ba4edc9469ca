//! Turns the words of the command line into a command, with the spellings that Java users expect.

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, Parser};
use miette::{Result, miette};

use crate::commands::{Cli, Command};
use crate::text_file;

/// Exits, with status 2, on a usage error.
pub(crate) fn parse() -> Result<Command> {
    let mut words = expand_argument_files(std::env::args_os().skip(1))?;
    if words.first().is_some_and(|word| word == "bench")
        && let Some(bench) = Cli::command().find_subcommand("bench")
    {
        let options = nullrtc_harness::normalize_arguments(words.split_off(1), bench);
        words.extend(options);
    }
    for word in words.iter_mut().take_while(|word| *word != "--") {
        if word == "-cp" || word == "-classpath" {
            *word = "--classpath".into();
        }
    }
    Ok(Cli::parse_from(std::iter::once("nullrtc".into()).chain(words)).command)
}

fn expand_argument_files(words: impl Iterator<Item = OsString>) -> Result<Vec<OsString>> {
    let mut expanded = Vec::new();
    for word in words {
        match word.to_str().and_then(|word| word.strip_prefix('@')) {
            None | Some("") => expanded.push(word),
            Some(escaped) if escaped.starts_with('@') => expanded.push(escaped.into()),
            Some(file) => expanded.extend(in_file(Path::new(file))?.into_iter().map(OsString::from)),
        }
    }
    Ok(expanded)
}

pub(crate) fn in_file(file: &Path) -> Result<Vec<String>> {
    let text = Vec::from_iter(text_file::lines(&text_file::read(file)?)).join("\n");
    split(&text).map_err(|line| miette!("{}:{line}: a quote is not closed", file.display()))
}

/// As `javac` reads its argument files: a backslash outside quotes is part of a Windows path, and one at the end of a
/// line inside quotes joins the next. A `#` starts a comment only where a word would start, since member patterns
/// hold one. The error is the line of a quote that is not closed.
fn split(text: &str) -> std::result::Result<Vec<String>, usize> {
    let mut words = Vec::new();
    let mut rest = text.char_indices().peekable();
    loop {
        while rest.next_if(|(_, c)| c.is_whitespace()).is_some() {}
        match rest.peek() {
            None => return Ok(words),
            Some((_, '#')) => {
                rest.find(|&(_, c)| c == '\n');
                continue;
            }
            Some(_) => {}
        }
        let mut word = String::new();
        while let Some((at, c)) = rest.next_if(|(_, c)| !c.is_whitespace()) {
            if !matches!(c, '"' | '\'') {
                word.push(c);
                continue;
            }
            loop {
                match rest.next().map(|(_, c)| c) {
                    None | Some('\n') => return Err(1 + text[..at].matches('\n').count()),
                    Some(closing) if closing == c => break,
                    Some('\\') if rest.next_if(|&(_, c)| c == '\n').is_some() => {
                        while rest.next_if(|(_, c)| c.is_whitespace()).is_some() {}
                    }
                    Some('\\') => {
                        word.push(rest.next_if(|&(_, escaped)| escaped == c || escaped == '\\').map_or('\\', |it| it.1))
                    }
                    Some(quoted) => word.push(quoted),
                }
            }
        }
        words.push(word);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_split_as_for_javac() {
        assert_eq!(split("  --checked 'a.**'\t# why").unwrap(), ["--checked", "a.**"]);
        assert_eq!(
            split(r#"a.B#c C:\x "C:\My Files\\a\"b" --k="""#).unwrap(),
            ["a.B#c", r"C:\x", r#"C:\My Files\a"b"#, "--k="]
        );
        assert_eq!(split("-cp \"a.jar:\\\n    b.jar\" # c\nd").unwrap(), ["-cp", "a.jar:b.jar", "d"]);
        assert_eq!(split("a\n'open\n'"), Err(2));
    }

    #[test]
    fn the_commands_are_consistent() {
        Cli::command().debug_assert();
    }
}
