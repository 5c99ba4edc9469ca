//! The findings that a team knows of, in a file that is reviewed like code.
//!
//! An entry is a site key and the blamed method. It holds no line and no number that a compiler hands out, so it
//! outlasts edits, while a new caller of a known site is new.

use std::collections::BTreeSet;

use crate::finding::Finding;

const HEADER: &str = "# nullrtc baseline 1: known findings, each as `site <- blamed method`";
const ARROW: &str = " <- ";

#[derive(Debug, Default)]
pub struct Baseline(pub(crate) BTreeSet<String>);

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{name}:{line}: this is no entry of a baseline")]
#[diagnostic(
    code(nullrtc::report::baseline),
    help(
        "an entry reads `com.acme.Cart#add(Item):method-parameter parameter 0 <- com.acme.Shop#buy`; --write-baseline writes them"
    )
)]
pub struct BaselineError {
    name: String,
    line: usize,
}

impl Baseline {
    /// A `#` that starts a word starts a comment.
    pub fn parse<'t>(name: &str, lines: impl Iterator<Item = &'t str>) -> Result<Self, BaselineError> {
        let entries = lines
            .map(|line| Vec::from_iter(line.split_whitespace().take_while(|word| !word.starts_with('#'))).join(" "));
        let checked = entries.zip(1..).filter(|(entry, _)| !entry.is_empty()).map(|(entry, line)| {
            match entry.split_once(ARROW) {
                Some((site, blamed)) if site.contains('#') && blamed.contains('#') => Ok(entry),
                _ => Err(BaselineError { name: name.into(), line }),
            }
        });
        checked.collect::<Result<_, _>>().map(Self)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The file, sorted.
    pub fn render(&self) -> String {
        [HEADER].into_iter().chain(self.0.iter().map(String::as_str)).flat_map(|line| [line, "\n"]).collect()
    }
}

impl Finding {
    pub(crate) fn baseline_entry(&self) -> String {
        format!("{}{ARROW}{}#{}", self.site_identity(), word(&self.blame.class), word(&self.blame.method))
    }

    /// What tells the check from all others, and stays the same when the code around it is edited.
    pub(crate) fn site_identity(&self) -> String {
        let (kind, site) = (word(&self.check.kind), &self.check.site);
        match &self.check.key {
            Some(key) => {
                let value = Vec::from_iter(key.which_value().split(' ').map(word)).join(" ");
                let lambda = if key.lambda { " in a lambda" } else { "" };
                format!(
                    "{}#{}:{kind} {value}{lambda}",
                    word(&key.class),
                    word(&format!("{}{}", key.member, key.parameters()))
                )
            }
            None => format!("{}#{}:{kind}", word(&site.class), word(&site.method)),
        }
    }
}

/// Without white space, and without the numbers of lambdas and anonymous classes.
fn word(name: &str) -> String {
    let mut parts = name.split('$');
    let unnumbered =
        parts.next().into_iter().chain(parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())));
    let word =
        Vec::from_iter(unnumbered).join("$").replace(|c: char| c.is_whitespace() || c.is_control() || c == '#', "_");
    if word.is_empty() { "_".into() } else { word }
}
