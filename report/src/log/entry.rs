//! The JSON of one log line. Unknown keys are ignored, so that a format may gain some.

use nullrtc_ir::{Promise, TrailStep};
use serde::Deserialize;
use serde::de::Error;

use super::Line;
use super::java_string::JavaString;
use crate::crash::{Crash, mark_last_guess};
use crate::finding::{Check, Finding, Frame, Naming, Owner};
use crate::key::Key;
use crate::losses::Loss;
use crate::record::{Follows, Record, Test};
use crate::trail::{Breach, Code, Step};

/// The newest format that can be read.
pub(super) const FORMAT: u64 = 2;

/// Read apart from the rest, which a newer format may shape differently.
pub(super) fn format(json: &str) -> serde_json::Result<u64> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<u64>,
    }
    Ok(serde_json::from_str::<Versioned>(json)?.format.unwrap_or(1))
}

pub(super) fn ends_early(json: &str) -> bool {
    serde_json::from_str::<LoggedBreach>(json).is_err_and(|error| error.is_eof())
}

pub(super) fn parse(json: &str, format: u64) -> serde_json::Result<Line> {
    let Circumstances { lost, owner, jar, cause, test, test_name, learnt, trail, crash, callee, failure } =
        serde_json::from_str(json)?;
    if let Some(why) = lost {
        return Ok(Line::Loss(Loss { why: why.0, owner }));
    }
    let ran = test.map(Frame::from);
    let test = named_test(ran.clone(), test_name);
    let guessed = trail.iter().position(|step| step.guess);
    let mut trail = Vec::from_iter(trail.into_iter().map(Step::from));
    if crash.is_some() || failure.is_some() {
        let (mut at, callee) = (crash.map(Frame::from), callee.map(Frame::from));
        rename(&mut trail, at.as_mut(), ran.as_ref().zip(test.as_ref()));
        mark_last_guess(&mut trail, guessed);
        return Ok(Line::Crash(Box::new(Crash {
            at,
            callee,
            trail: judgeable(trail),
            test,
            is_fatal: failure.is_some(),
        })));
    }
    let breach = Breach::from(serde_json::from_str::<LoggedBreach>(json)?);
    if format < 2 {
        return Ok(Line::Violation(Some(Box::new(Record {
            // A log that does not say is taken to be of the program's own code, so that nothing in it is hidden.
            owner: owner.unwrap_or_default(),
            follows: cause.map_or(Follows::Nothing, |site| Follows::Site(site.into())),
            reason: None,
            trail: Vec::new(),
            finding: breach.finding,
            test,
            jar: jar.map(|jar| jar.0),
            is_learnt: learnt,
        }))));
    }
    trail.last_mut().ok_or_else(|| Error::missing_field("trail"))?.broke = Some(Box::new(breach));
    rename(&mut trail, None, ran.as_ref().zip(test.as_ref()));
    Ok(Line::Violation(Record::judged(judgeable(trail), test, learnt).map(Box::new)))
}

/// Only main code's declarations say whether a test may put null into a container that it hands on.
fn judgeable(mut trail: Vec<Step>) -> Vec<Step> {
    trail.retain(|step| step.kind != TrailStep::Given || step.promiser == Some(Code::Main));
    trail
}

/// The stack has the line, and the framework has the name. On another thread, or in a set-up method, they differ.
fn named_test(ran: Option<Frame>, name: Option<TestName>) -> Option<Test> {
    let Some(TestName { class, method, title }) = name else { return ran.map(|frame| Test { frame, title: None }) };
    let is_that_method = |frame: &Frame| frame.method == method.0 || is_generated_test(frame);
    let (file, line) = ran.filter(is_that_method).map_or((None, None), |frame| (frame.file, frame.line));
    let says_more = |title: &String| *title != method.0 && !title.starts_with(&format!("{}(", method.0));
    let title = title.map(|title| title.0).filter(says_more);
    Some(Test { frame: Frame { class: class.0, method: method.0, file, line }, title })
}

/// Spock, for one, compiles a test into a method such as `$spock_feature_0_6`.
fn is_generated_test(frame: &Frame) -> bool {
    frame.method.starts_with('$')
}

fn rename(trail: &mut [Step], other: Option<&mut Frame>, test: Option<(&Frame, &Test)>) {
    let Some((ran, name)) = test.map(|(ran, test)| (ran, &test.frame.method)) else { return };
    let frames = trail
        .iter_mut()
        .flat_map(|step| [&mut step.at].into_iter().chain(step.broke.as_mut().map(|it| &mut it.finding.blame)));
    for frame in
        frames.chain(other).filter(|it| is_generated_test(it) && (&it.class, &it.method) == (&ran.class, &ran.method))
    {
        name.clone_into(&mut frame.method);
    }
}

#[derive(Deserialize)]
struct Circumstances {
    /// Such a line holds no violation.
    lost: Option<JavaString>,
    /// A line with this, or with a `failure`, tells of an exception and not of a violation.
    crash: Option<LoggedFrame>,
    callee: Option<LoggedFrame>,
    failure: Option<JavaString>,
    /// This and the next two are the verdict of format 1.
    owner: Option<Owner>,
    jar: Option<JavaString>,
    cause: Option<LoggedFrame>,
    test: Option<LoggedFrame>,
    test_name: Option<TestName>,
    #[serde(default)]
    learnt: bool,
    #[serde(default)]
    trail: Vec<LoggedStep>,
}

#[derive(Deserialize)]
struct LoggedBreach {
    kind: JavaString,
    message: JavaString,
    site: LoggedFrame,
    blame: LoggedFrame,
    caller: Option<LoggedFrame>,
    key: Option<Key>,
}

#[derive(Deserialize)]
struct TestName {
    class: JavaString,
    method: JavaString,
    title: Option<JavaString>,
}

#[derive(Deserialize)]
struct LoggedStep {
    step: TrailStep,
    at: LoggedFrame,
    of: Option<JavaString>,
    #[serde(default)]
    promise: Promise,
    promiser: Option<Code>,
    #[serde(default)]
    guarded: bool,
    #[serde(default)]
    unfollowed: bool,
    #[serde(default)]
    skips: bool,
    #[serde(default)]
    guess: bool,
    broke: Option<LoggedBreach>,
    descriptor: Option<JavaString>,
    #[serde(default)]
    position: (u8, u8),
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `class`, `method`, `file` and `line`")]
struct LoggedFrame {
    class: JavaString,
    method: JavaString,
    file: Option<JavaString>,
    line: Option<i64>,
    #[serde(default)]
    code: Code,
    jar: Option<JavaString>,
    descriptor: Option<JavaString>,
    within: Option<JavaString>,
}

impl From<LoggedBreach> for Breach {
    fn from(LoggedBreach { kind, message, mut site, blame, caller, key }: LoggedBreach) -> Self {
        let (mut blame, relay) = match caller {
            Some(caller) => (caller, Some(blame.into())),
            None => (blame, None),
        };
        let [jar, descriptor, within, around_site] =
            [&mut blame.jar, &mut blame.descriptor, &mut blame.within, &mut site.within].map(|it| Some(it.take()?.0));
        let check = Check {
            site: site.into(),
            kind: kind.0,
            message: message.0,
            key: key.map(Into::into),
            within: around_site,
        };
        let (blamed, naming) = (blame.code, Box::new(Naming { descriptor, within, relay }));
        Self { finding: Finding { check, blame: blame.into(), naming }, blamed, jar }
    }
}

impl From<LoggedStep> for Step {
    fn from(step: LoggedStep) -> Self {
        Self {
            kind: step.step,
            code: step.at.code,
            at: step.at.into(),
            of: step.of.map(|of| of.0),
            promise: step.promise,
            promiser: step.promiser,
            is_guarded: step.guarded,
            is_followed: !step.unfollowed,
            skips: step.skips,
            follows_guess: false,
            descriptor: step.descriptor.map(|it| it.0).unwrap_or_default(),
            position: step.position,
            broke: step.broke.map(|breach| Box::new(breach.into())),
        }
    }
}

impl From<LoggedFrame> for Frame {
    fn from(frame: LoggedFrame) -> Self {
        Self {
            class: frame.class.0,
            method: frame.method.0,
            file: frame.file.map(|file| file.0).filter(|file| !file.is_empty()),
            line: frame.line.filter(|&line| line > 0),
        }
    }
}
