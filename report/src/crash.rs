//! A null that has ended in an exception, with its trail.

use nullrtc_ir::TrailStep;

use crate::finding::{Finding, Frame, Owner};
use crate::judge::judge;
use crate::record::Test;
use crate::trail::{Step, short};

pub(crate) const KIND: &str = "null-dereference";

/// The methods that return an argument, or what they make of it. Any other may have a null of its own.
const RELAYS: [&str; 9] =
    ["orElse", "getOrDefault", "getProperty", "requireNonNullElse", "cast", "apply", "invoke", "toString", "reduce"];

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
        let verdict = judge(&self.trail)?;
        Some((&self.trail[verdict.cause].broke.as_ref()?.finding, verdict.reason.owner()))
    }

    /// The trail from the last call that is not followed, and that was only seen to take one null and return one.
    pub(crate) fn certain_trail(&self) -> &[Step] {
        let is_guess = |pair: &[Step]| {
            let method = pair[1].of.as_deref().and_then(|of| of.rsplit('.').next()).unwrap_or_default();
            (pair[0].kind, pair[1].kind) == (TrailStep::Argument, TrailStep::Result) && !RELAYS.contains(&method)
        };
        &self.trail[self.trail.windows(2).rposition(is_guess).map_or(0, |before| before + 1)..]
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
