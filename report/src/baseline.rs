//! The causes that a team knows of, in a file that is reviewed like code.
//!
//! An entry is a site key and the blamed method. It holds no line and no number that a compiler hands out, so it
//! outlasts edits, while a new caller of a known site is new.
//!
//! An entry of format 1 lacks the parameters of the blamed method and the places of anonymous classes, and may name an
//! echo. So does one that is written from a log of format 1 or of Java 8. A file may hold both sorts.

use std::collections::BTreeMap;

use crate::cause::Cause;
use crate::finding::{Finding, Frame, Naming};
use crate::key::parameter_list;

const HEADER_START: &str = "# nullrtc baseline ";
const FORMAT: u64 = 2;
const ARROW: &str = " <- ";

#[derive(Debug, Default)]
pub struct Baseline {
    pub(crate) entries: BTreeMap<String, Remarks>,
    /// The entries of format 2, by what format 1 would say of them.
    by_short_form: BTreeMap<String, Vec<String>>,
    /// What messages call its file.
    name: Option<String>,
    /// Whether it was written before nulls were followed.
    pub(crate) is_of_format_1: bool,
}

/// The comments that people have written above an entry, and behind it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    above: String,
    behind: String,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum BaselineError {
    #[error("{name}:{line}: this is no entry of a baseline")]
    #[diagnostic(
        code(nullrtc::report::baseline),
        help(
            "an entry reads `com.acme.Cart#add(Item):method-parameter parameter 0 <- com.acme.Shop#buy(int)`; --write-baseline writes them"
        )
    )]
    NoEntry { name: String, line: usize },

    #[error("{name}:{line}: the baseline has a merge conflict")]
    #[diagnostic(code(nullrtc::report::baseline_conflict))]
    Conflict { name: String, line: usize },

    #[error("{name}: the baseline has format {format}, but this nullrtc reads format {FORMAT}")]
    #[diagnostic(code(nullrtc::report::newer_baseline), help("use the nullrtc that wrote it"))]
    NewerFormat { name: String, format: u64 },
}

impl Baseline {
    /// A `#` that starts a word starts a comment.
    pub fn parse<'t>(name: &str, lines: impl Iterator<Item = &'t str>) -> Result<Self, BaselineError> {
        let (mut entries, mut format, mut above) = (Vec::new(), None, String::new());
        for (text, line) in lines.zip(1..) {
            format = format.or_else(|| text.trim().strip_prefix(HEADER_START)?.split(':').next()?.parse().ok());
            if let Some(format) = format.filter(|&format| format > FORMAT) {
                return Err(BaselineError::NewerFormat { name: name.into(), format });
            }
            let entry = Vec::from_iter(text.split_whitespace().take_while(|word| !word.starts_with('#'))).join(" ");
            let comment = text.split_whitespace().skip_while(|word| !word.starts_with('#'));
            let comment = Vec::from_iter(comment).join(" ");
            match entry.split_once(ARROW) {
                _ if Self::is_conflict_marker(text) => return Err(BaselineError::Conflict { name: name.into(), line }),
                Some((site, blamed)) if site.contains('#') && blamed.contains('#') => {
                    entries.push((entry, Remarks { above: std::mem::take(&mut above), behind: comment }));
                }
                _ if !entry.is_empty() => return Err(BaselineError::NoEntry { name: name.into(), line }),
                _ if comment.is_empty() || comment.starts_with(HEADER_START) => {}
                _ => above += &format!("{comment}\n"),
            }
        }
        Ok(Self { name: Some(name.into()), is_of_format_1: format == Some(1), ..Self::from_iter(entries) })
    }

    /// As Git writes them.
    pub fn is_conflict_marker(line: &str) -> bool {
        ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker))
    }

    /// How many of its entries `other` lacks.
    pub fn entries_beyond(&self, other: &Self) -> usize {
        self.entries.keys().filter(|&entry| !other.entries.contains_key(entry)).count()
    }

    /// The file that holds `causes`. Unless the run `is_conclusive`, it also holds all that this one does.
    pub(crate) fn rewritten<'c>(&self, causes: impl Iterator<Item = &'c Cause<'c>>, is_conclusive: bool) -> Self {
        let kept = self.entries.iter().filter(|_| !is_conclusive).map(|(entry, it)| (entry.clone(), it.clone()));
        let found = causes.filter_map(|cause| match self.entries_for(cause).first() {
            Some(_) if !is_conclusive => None,
            old => Some((cause.finding.baseline_entry(), old.map(|&it| self.entries[it].clone()).unwrap_or_default())),
        });
        Self { is_of_format_1: self.is_of_format_1 && !is_conclusive, ..kept.chain(found).collect() }
    }

    pub(crate) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("the file for --baseline")
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The file, sorted.
    pub fn render(&self) -> String {
        let format = if self.is_of_format_1 { 1 } else { FORMAT };
        let mut text = format!("{HEADER_START}{format}: known causes, each as `site <- blamed method`\n");
        for (entry, Remarks { above, behind }) in &self.entries {
            text += &format!("{above}{}\n", format!("{entry} {behind}").trim_end());
        }
        text
    }

    /// The entries that cover `cause`.
    pub(crate) fn entries_for(&self, cause: &Cause) -> Vec<&str> {
        if self.is_empty() {
            return Vec::new();
        }
        let own = cause.finding.baseline_entry();
        let of_format_1 = cause.with_echoes().flat_map(Finding::entries_of_format_1);
        let mut found = Vec::from_iter(
            [own.clone()].into_iter().chain(of_format_1).filter_map(|it| Some(self.entries.get_key_value(&it)?.0)),
        );
        if !own.ends_with(')') {
            found.extend(self.by_short_form.get(&short_form(&own)).into_iter().flatten());
        }
        found.into_iter().map(String::as_str).collect()
    }
}

impl FromIterator<(String, Remarks)> for Baseline {
    fn from_iter<Entries: IntoIterator<Item = (String, Remarks)>>(entries: Entries) -> Self {
        let mut baseline = Self { entries: entries.into_iter().collect(), ..Self::default() };
        for entry in baseline.entries.keys().filter(|entry| entry.ends_with(')')) {
            baseline.by_short_form.entry(short_form(entry)).or_default().push(entry.clone());
        }
        baseline
    }
}

impl Finding {
    pub(crate) fn baseline_entry(&self) -> String {
        let Naming { descriptor, within, .. } = &*self.naming;
        // What a lambda captures changes with its body.
        let parameters = |descriptor| {
            if self.blame.method.starts_with("lambda$") { "()".into() } else { parameter_list(descriptor) }
        };
        let parameters = descriptor.as_deref().map(parameters).unwrap_or_default();
        let blamed = format!(
            "{}#{}",
            class_word(&self.blame.class, within.as_deref()),
            word(&(self.blame.method.clone() + &parameters))
        );
        format!("{}{ARROW}{blamed}", self.site_identity())
    }

    /// Format 1 blamed the JDK for a call that it only relayed.
    fn entries_of_format_1(&self) -> impl Iterator<Item = String> {
        let site = self.site_named(word);
        let entry = move |blamed: &Frame| format!("{site}{ARROW}{}#{}", word(&blamed.class), word(&blamed.method));
        [&self.blame].into_iter().chain(&self.naming.relay).map(entry)
    }

    /// What tells the check from all others, and stays the same when the code around it is edited.
    pub(crate) fn site_identity(&self) -> String {
        self.site_named(|class| class_word(class, self.check.within.as_deref()))
    }

    fn site_named(&self, class_word: impl Fn(&str) -> String) -> String {
        let (kind, site) = (word(&self.check.kind), &self.check.site);
        match &self.check.key {
            Some(key) => {
                let value = Vec::from_iter(key.which_value().split(' ').map(word)).join(" ");
                let lambda = if key.lambda { " in a lambda" } else { "" };
                let member = word(&format!("{}{}", key.member, parameter_list(&key.descriptor)));
                format!("{}#{member}:{kind} {value}{lambda}", class_word(&key.class))
            }
            None => format!("{}#{}:{kind}", class_word(&site.class), word(&site.method)),
        }
    }
}

/// `p.Main${home():Supplier}` for the anonymous `Supplier` in the method `home`.
fn class_word(class: &str, within: Option<&str>) -> String {
    let place = |place: &str| {
        let (method, supertype) = place.rsplit_once(':').unwrap_or_default();
        let (name, descriptor) = method.split_at(method.find('(').unwrap_or(method.len()));
        let parameters = if name.starts_with("lambda$") { String::new() } else { parameter_list(descriptor) };
        format!("{{{}}}", word(&format!("{name}{parameters}:{}", supertype.rsplit('.').next().unwrap_or_default())))
    };
    word(class) + &String::from_iter(within.into_iter().flat_map(|all| all.split(' ')).map(place))
}

fn short_form(entry: &str) -> String {
    let entry = entry.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).map_or(entry, |(start, _)| start);
    entry.split('{').map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect()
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
