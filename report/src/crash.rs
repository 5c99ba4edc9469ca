//! A null that has ended in an exception, with its trail.

use nullrtc_ir::TrailStep;

use crate::finding::{Finding, Frame, Owner};
use crate::judge::judge;
use crate::record::Test;
use crate::trail::{Step, short};

pub(crate) const KIND: &str = "null-dereference";

/// The methods that return an argument. Any other may have a null of its own.
const RELAYS: [&str; 5] = ["orElse", "getOrDefault", "getProperty", "requireNonNullElse", "cast"];

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Crash {
    /// `None` for an exception without a stack trace.
    pub(crate) at: Option<Frame>,
    /// The method of the JDK or a library that was called there, if that one threw.
    pub(crate) callee: Option<Frame>,
    /// Empty if the null is not known.
    pub(crate) trail: Vec<Step>,
    pub(crate) test: Option<Test>,
    /// Whether it failed a test or ended a thread. Any other may have been caught.
    pub(crate) is_fatal: bool,
}

impl Crash {
    /// The first promise that its null broke.
    pub(crate) fn cause(&self) -> Option<(&Finding, Owner)> {
        let verdict = judge(&self.trail).filter(|verdict| verdict.cause >= self.first_certain())?;
        Some((&self.trail[verdict.cause].broke.as_ref()?.finding, verdict.reason.owner()))
    }

    /// The steps that are known to be this null's.
    pub(crate) fn certain_trail(&self) -> &[Step] {
        &self.trail[self.first_certain()..]
    }

    fn first_certain(&self) -> usize {
        self.trail.iter().position(|step| step.follows_guess).unwrap_or(0)
    }

    pub(crate) fn sentence(&self) -> String {
        let name = |frame: &Frame| short(&frame.class, &frame.method);
        match (&self.at, &self.callee) {
            (None, _) => "a NullPointerException has no stack trace".into(),
            (Some(at), None) => format!("{} used null", name(at)),
            (Some(at), Some(callee)) if self.trail.is_empty() => {
                format!("{} met null inside {}", name(at), name(callee))
            }
            (Some(at), Some(callee)) => format!("{} handed null to {}", name(at), name(callee)),
        }
    }

    /// For one whose trail is empty.
    pub(crate) fn why_lost(&self) -> String {
        match (&self.at, &self.callee) {
            (None, _) => {
                "unknown; HotSpot drops the trace in hot code, unless -XX:-OmitStackTraceInFastThrow is set".into()
            }
            (Some(_), Some(callee)) => format!("unknown; the trail is lost in {callee}, which is not followed"),
            (Some(at), None) => format!("unknown; the trail is lost before {at}"),
        }
    }
}

/// Marks what follows the last place where the null may have been mistaken for another. The JVM tells of its first
/// guess only, at the step `guessed`, so each later stay in a container counts as one too.
pub(crate) fn mark_last_guess(trail: &mut Vec<Step>, guessed: Option<usize>) {
    // The first step that is certain, if there was a guess at this one.
    let certain = |(at, step): (usize, &Step)| {
        let is_stay = matches!(step.kind, TrailStep::ElementWrite | TrailStep::Given);
        if guessed == Some(at) && step.kind == TrailStep::FieldRead {
            return Some(at);
        }
        let is_guess = guessed.is_some_and(|first| first == at || first < at && is_stay);
        (is_guess || trail.get(at + 1).is_some_and(|next| is_unseen(step, next))).then_some(at + 1)
    };
    match trail.iter().enumerate().rev().find_map(certain) {
        Some(first) if first == trail.len() => trail.clear(),
        Some(first) => trail[first..].iter_mut().for_each(|step| step.follows_guess = true),
        None => {}
    }
}

/// Whether code that is not followed was only seen to take one null and to give one.
fn is_unseen(step: &Step, next: &Step) -> bool {
    let method = next.of.as_deref().and_then(|of| of.rsplit('.').next()).unwrap_or_default();
    next.kind == TrailStep::Outside
        || (step.kind, next.kind) == (TrailStep::Argument, TrailStep::Result) && !RELAYS.contains(&method)
}
