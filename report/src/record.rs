//! One violation of a log, once it is judged.

use std::fmt;

use nullrtc_ir::TrailStep;

use crate::finding::{Finding, Frame, Owner};
use crate::judge::{Reason, judge};
use crate::trail::{Code, Step};

/// Of several records for one cause the least speaks for all: `main`'s before the others.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Record {
    pub(crate) owner: Owner,
    pub(crate) follows: Follows,
    /// A log of format 1 holds owners without reasons.
    pub(crate) reason: Option<Reason>,
    /// Up to the cause.
    pub(crate) trail: Vec<Step>,
    pub(crate) finding: Finding,
    pub(crate) test: Option<Test>,
    /// The jar of a library that is to blame.
    pub(crate) jar: Option<String>,
    /// Whether `--learn` took it for evidence.
    pub(crate) is_learnt: bool,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Follows {
    /// It is a cause.
    Nothing,
    /// The last step of its trail.
    ItsTrail,
    /// Whatever fired there. A log of format 1 says no more.
    Site(Frame),
}

/// The test that was running.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Test {
    /// With the names that its framework gives it.
    pub(crate) frame: Frame,
    /// What the framework shows, if that says more.
    pub(crate) title: Option<String>,
}

impl Record {
    /// `None` if the last step of `trail` has broken no promise that counts.
    pub(crate) fn judged(mut trail: Vec<Step>, test: Option<Test>, is_learnt: bool) -> Option<Self> {
        let (verdict, finding) = (judge(&trail)?, trail.last()?.broke.as_ref()?.finding.clone());
        let follows = if verdict.cause + 1 == trail.len() { Follows::Nothing } else { Follows::ItsTrail };
        trail.truncate(verdict.cause + 1);
        let (reason, owner) = (verdict.reason, verdict.reason.owner());
        let jar = trail.last()?.broke.as_ref()?.jar.clone().filter(|_| owner == Owner::Library);
        // A mock's null says nothing of the real method.
        let is_learnt = is_learnt && !matches!(reason, Reason::Double | Reason::TestTool);
        Some(Self { owner, follows, reason: Some(reason), trail, finding, test, jar, is_learnt })
    }

    /// Whether a log of format 1 would have left it out, or given it to a mock or a library. A baseline of that format
    /// has no entry for it, and must keep its build green all the same.
    pub(crate) fn was_hidden_from_format_1(&self) -> bool {
        let Some(breach) = self.trail.last().and_then(|step| step.broke.as_ref()) else { return false };
        let is_from_double = |step: &Step| step.kind == TrailStep::Return && step.code.is_of_tests();
        let is_hidden = matches!(self.reason, Some(Reason::Guarded | Reason::HandedToDouble))
            || breach.blamed != Code::Main
            || breach.finding.naming.relay.is_some()
            || self.trail.iter().any(is_from_double);
        self.owner == Owner::Main && is_hidden
    }

    /// `None` where only its site is known.
    pub(crate) fn cause(&self) -> Option<&Finding> {
        match self.follows {
            Follows::Nothing => Some(&self.finding),
            Follows::ItsTrail => Some(&self.trail.last()?.broke.as_ref()?.finding),
            Follows::Site(_) => None,
        }
    }
}

impl Test {
    /// What follows its frame.
    pub(crate) fn title_in_quotes(&self) -> String {
        self.title.as_ref().map(|title| format!(", \"{title}\"")).unwrap_or_default()
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.frame, self.title_in_quotes())
    }
}
