//! The steps that a null took, as the JVM recorded them, and how to say them.

use std::fmt;

use nullrtc_ir::{Promise, TrailStep};
use nullrtc_sources::Sources;
use serde::Deserialize;

use crate::finding::{Finding, Frame};

/// Whose code a frame is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Code {
    #[default]
    Main,
    Test,
    /// A library that tests are written with.
    Tool,
    Library,
    Jdk,
}

impl Code {
    pub(crate) fn is_of_tests(self) -> bool {
        matches!(self, Self::Test | Self::Tool)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub(crate) kind: TrailStep,
    pub(crate) at: Frame,
    pub(crate) code: Code,
    /// The field or the called method, as `java.util.Map.get`.
    pub(crate) of: Option<String>,
    pub(crate) promise: Promise,
    /// Whose class made that promise, if it is not the one that the step lies in.
    pub(crate) promiser: Option<Code>,
    pub(crate) is_guarded: bool,
    /// False for a check in code that nulls are not followed through.
    pub(crate) is_followed: bool,
    /// Whether steps before it are left out.
    pub(crate) skips: bool,
    /// Whether the steps before those that have this may be another null's. Only an exception's trail has it.
    pub(crate) follows_guess: bool,
    /// Of the method that holds it. This and the next are known only of a step that has broken a promise.
    pub(crate) descriptor: String,
    /// For a parameter: its index and how many there are, without those that a lambda captures.
    pub(crate) position: (u8, u8),
    pub(crate) broke: Option<Box<Breach>>,
}

/// What a check, or a guarded parameter, has reported.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Breach {
    pub(crate) finding: Finding,
    /// Whose code the finding blames.
    pub(crate) blamed: Code,
    pub(crate) jar: Option<String>,
}

/// Where in the project's code a null first stood.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Birth {
    /// If so, the null is older than `at`.
    pub(crate) is_lost: bool,
    pub(crate) at: Frame,
    /// Nothing for a literal.
    pub(crate) how: Option<String>,
}

impl Step {
    pub(crate) fn is_in_project(&self) -> bool {
        self.is_followed && matches!(self.code, Code::Main | Code::Test)
    }

    /// `Map.get`.
    fn member(&self) -> String {
        match self.of.as_deref().and_then(|of| of.rsplit_once('.')) {
            Some(("", _)) | None => "a dynamic call".into(),
            Some((class, name)) => short(class, name),
        }
    }

    /// `None` for a step that says nothing beside its neighbours.
    fn told(&self) -> Option<String> {
        let (member, here) = (self.member(), short(&self.at.class, &self.at.method));
        Some(match self.kind {
            TrailStep::Argument => format!("passed to {member}"),
            TrailStep::Result => format!("returned to {here}"),
            TrailStep::FieldWrite if self.of.is_none() => "stored in a field by reflection".into(),
            TrailStep::FieldWrite => format!("stored in {member}"),
            TrailStep::FieldRead | TrailStep::ElementRead => format!("read in {here}"),
            TrailStep::ElementWrite if self.of.is_none() => "stored in an array".into(),
            TrailStep::ElementWrite => format!("kept by {member}"),
            TrailStep::Given => format!("passed to {member} in a container"),
            TrailStep::Opened => format!("handed on by {member}"),
            TrailStep::Outside => format!("handed on by {here}"),
            TrailStep::Capture => format!("captured in {here}"),
            TrailStep::Literal | TrailStep::Parameter | TrailStep::Return | TrailStep::Local => return None,
        })
    }
}

/// `None` if the null never was in followed code of the project.
pub(crate) fn birth(trail: &[Step]) -> Option<Birth> {
    let first = trail.iter().position(Step::is_in_project)?;
    let (step, before) = (&trail[first], trail[..first].last());
    let born = |how: String| Birth { is_lost: false, at: step.at.clone(), how: Some(how) };
    if step.follows_guess {
        let how = (step.kind == TrailStep::Result).then(|| format!("where it came out of {}", step.member()));
        return Some(Birth { is_lost: true, at: step.at.clone(), how });
    }
    Some(match (step.kind, before.map(|it| it.code)) {
        (TrailStep::Literal, _) => Birth { how: None, ..born(String::new()) },
        (TrailStep::Result, Some(Code::Tool)) => born(format!("a mock's result for {}", step.member())),
        (TrailStep::Result, _) => born(format!("the result of {}", step.member())),
        (TrailStep::FieldRead, None) => {
            Birth { at: declaration(step), ..born("a field that nobody had written".into()) }
        }
        (TrailStep::FieldRead, Some(Code::Tool)) => {
            Birth { at: declaration(step), ..born("a field that a test tool left unset".into()) }
        }
        (TrailStep::ElementRead | TrailStep::Given, None) => born("an array element that nobody had written".into()),
        (TrailStep::Parameter, None) => born("an argument from code that is not followed".into()),
        (TrailStep::Parameter, Some(Code::Library | Code::Tool | Code::Jdk)) => born(format!(
            "an argument from {}",
            before.map(|it| short(&it.at.class, &it.at.method)).unwrap_or_default()
        )),
        _ => Birth { is_lost: true, at: step.at.clone(), how: None },
    })
}

/// What became of the null after its birth, a phrase for each step.
pub(crate) fn told(trail: &[Step]) -> Vec<(&Step, String)> {
    let later = trail.iter().skip_while(|step| !step.is_in_project()).skip(1);
    // The call that keeps a null says all that its argument would.
    let mut phrases = Vec::<(&Step, String)>::new();
    for (step, phrase) in later.filter_map(|step| Some((step, step.told()?))) {
        let is_same_call = |last: &mut (&Step, _)| {
            last.0.kind == TrailStep::Argument && last.0.at == step.at && (last.0.of == step.of || step.of.is_none())
        };
        phrases.pop_if(is_same_call);
        if phrases.last().is_none_or(|(last, _)| (last.kind, step.kind) != (TrailStep::Capture, TrailStep::Capture)) {
            phrases.push((step, if step.skips { format!("later {phrase}") } else { phrase }));
        }
    }
    phrases
}

/// A class file has no line for a field. Its file is known only if the reader lies in it too.
fn declaration(read: &Step) -> Frame {
    let (class, field) = read.of.as_deref().and_then(|of| of.rsplit_once('.')).unwrap_or_default();
    let is_same_file = class.split('$').next() == read.at.class.split('$').next();
    Frame { class: class.into(), method: field.into(), file: read.at.file.clone().filter(|_| is_same_file), line: None }
}

pub(crate) fn short(class: &str, member: &str) -> String {
    let class = class.rsplit('.').next().unwrap_or(class);
    if member == "<init>" { format!("new {class}") } else { format!("{class}.{member}") }
}

impl Birth {
    /// With the line of a field's declaration, which only the source has.
    pub(crate) fn located(mut self, sources: &Sources) -> Self {
        if let Some((file, line)) =
            self.at.line.is_none().then(|| sources.field_line(&self.at.class, &self.at.method)).flatten()
        {
            (self.at.file, self.at.line) = (Some(sources.files[file].name().into()), line.try_into().ok());
        }
        self
    }

    /// What stands before its frame, and what after.
    pub(crate) fn words(&self) -> (&'static str, String) {
        let after = self.how.as_ref().map(|how| format!(", {how}")).unwrap_or_default();
        (if self.is_lost { "unknown; the trail is lost before " } else { "" }, after)
    }
}

impl fmt::Display for Birth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (before, after) = self.words();
        write!(f, "{before}{}{after}", self.at)
    }
}
