//! The actions that follow a null on its way. They never fail, and change nothing that the program can see.
//!
//! A value that may be null has a *shadow*: an added variable that holds the value's trail while the value is null.
//! Observations carry the trail between shadows and the run-time library, which takes it across calls, fields and
//! containers.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{InjectionPoint, Name, dotted};

/// The class that observations call.
pub const HOOKS: &str = "nullrtc/runtime/internal/Hooks";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Observation {
    pub at: InjectionPoint,
    pub does: Observing,
}

/// Counted from 0 in each method.
pub type Shadow = u16;

/// Where the trail of a value is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Carrier {
    Shadow(Shadow),
    /// The value is the constant null, whose trail starts here.
    Literal(TrailSite),
}

/// An operand of a call is counted from 0, with the receiver first if there is one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Observing {
    Parameter {
        index: u8,
        site: TrailSite,
        into: Shadow,
    },
    /// After a field or an array element is read.
    Read {
        site: TrailSite,
        into: Shadow,
    },
    /// Before one is written.
    Write {
        from: Carrier,
        site: TrailSite,
    },
    /// After `super(...)`, for a field that was written while the object could not yet be handed to a method.
    EarlyWrite {
        from: Carrier,
        site: TrailSite,
    },
    Return {
        from: Carrier,
        site: TrailSite,
    },
    /// Ahead of a check that lets the value go on as it came.
    Step {
        from: Carrier,
        site: TrailSite,
        into: Option<Shadow>,
    },
    /// Ahead of an instruction that ends in an exception if the value is null.
    Crash {
        from: Carrier,
        site: TrailSite,
    },
    /// Notes that the code has got here. The number counts from 0 in each class, until the agent gives it its place.
    Reach {
        probe: u32,
    },
    /// Where paths meet. Without `from`, the value is an object.
    Copy {
        from: Option<Carrier>,
        into: Shadow,
    },
    /// Before a lambda is made.
    Capture {
        from: Carrier,
        site: TrailSite,
    },
    /// Inside the wrapper that checks what a method reference returns.
    Reference {
        site: TrailSite,
    },

    /// The first observation of a call. It sets aside the operands that the others name.
    CallStart {
        keeps: Vec<u8>,
    },
    Argument {
        index: u8,
        from: Carrier,
        site: TrailSite,
    },
    /// The call may copy the nulls in this container, or hand them to a function.
    Open {
        operand: u8,
        site: TrailSite,
    },
    /// A test hands this container to a method that may have a contract for its contents.
    Give {
        operand: u8,
        site: TrailSite,
    },
    /// The nulls of the call go into this operand or, without one, into its result.
    Fill {
        container: Option<u8>,
        key: Option<u8>,
        site: TrailSite,
    },
    /// The call writes its null argument to the field of `target` that `name` stands for.
    SetField {
        target: u8,
        name: u8,
        site: TrailSite,
    },
    /// The last observation of a call, whose result may come out of a container.
    Result {
        container: Option<u8>,
        key: Option<u8>,
        site: TrailSite,
        into: Shadow,
    },
    /// The same for `list.get(index)`, which keeps both its operands.
    Element {
        site: TrailSite,
        into: Shadow,
    },
    /// The last, if nothing needs the trail of the result.
    CallEnd,

    /// Shows the run-time library an object of a test tool: a parameter, or else what is returned.
    Tap {
        parameter: Option<u8>,
        site: TrailSite,
    },
    /// Tells when the method starts, and when it returns without an exception.
    Watch,
}

/// A place that a null can pass, with all that the run-time library needs to know of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrailSite {
    pub step: TrailStep,
    pub code: Code,
    pub line: Option<u16>,
    /// Of its instruction. The arguments of one call share it.
    pub offset: u16,
    /// The field or the called method, as `com/acme/Cart.add`. For a parameter, the name that its callers use.
    pub member: Name,
    /// For an argument or a parameter: its index, and how many there are.
    pub position: (u8, u8),
    pub promise: Promise,
    /// The class whose annotations make that promise, if it is another one.
    pub promiser: Option<Name>,
    /// The lambda or method that returns here, or that the call is given.
    pub function: Option<Name>,
    pub traits: Vec<SiteTrait>,
    /// The line in which the value that comes in here is sure to be dereferenced. That spares an [`Observing::Crash`].
    pub crashes_in: Option<u16>,
    /// The message and the site key for a null in a non-null parameter that no check meets: its method guards
    /// it, or a test double gets it.
    pub guard: Option<(String, String)>,
}

/// Whose code holds a site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Code {
    #[default]
    Main,
    Test,
    Tool,
}

/// What the declaration of a place says of null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Promise {
    #[default]
    Silent,
    NonNull,
    Nullable,
    /// It is a type variable, so whoever chose the type argument has the word.
    Variable,
}

/// How a null gets to a site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TrailStep {
    #[default]
    Literal,
    Argument,
    Parameter,
    Return,
    Result,
    FieldWrite,
    FieldRead,
    ElementWrite,
    ElementRead,
    Capture,
    Local,
    /// Inside a container that a test hands to a method.
    Given,
    /// Inside a container that is copied, or whose elements go to a function.
    Opened,
    /// Code that is not followed makes the call. Only the run-time library has such sites.
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SiteTrait {
    /// A check of the same value comes next.
    Checked,
    /// Every constructor writes the field.
    Initialized,
    /// The call may hand nulls to a function, and take those that it returns.
    CallsBack,
    /// The argument, or the result, is the key of a map.
    Key,
    /// The container holds one value, which the call replaces. On opening: the call may put unseen nulls in.
    Replaces,
    /// The call takes its result out of the container for good. On opening: it removes nulls, or sorts them.
    Removes,
    /// The result is no null that the call was given, or no container that held one before.
    Fresh,
    /// The result shares its contents with the operand.
    View,
    /// That view goes into a field, and may outlive later changes to the operand.
    Lasting,
    /// The result is a future, which will hold what the function returns.
    Later,
    TestStarts,
    TestEnds,
    /// One of the two, as the status of the object says.
    TestStatus,
    /// A test tool has made the object, and has left fields unset.
    MadeByTool,
    /// A test tool has copied the fields of a real object into it. For a call: it makes objects from stored ones.
    CopiedByTool,
    /// The object tells of an exception that has failed a test, or is one that has ended a thread.
    Failure,
    /// A method that is called here throws the exception.
    Refuses,
    /// A mock starts to answer a call.
    Answers,
}

impl TrailSite {
    /// As `Site.java` reads it: the fields in their order, with U+0001 between them.
    pub fn encode(&self) -> String {
        let Self { step, code, line, offset, member, position: (index, count), promise, .. } = self;
        let traits = self.traits.iter().fold(0, |bits, &it| bits | 1 << it as u32);
        let numbers = [*step as u32, *code as u32, line.unwrap_or(0).into(), (*offset).into()].into_iter().chain([
            (*index).into(),
            (*count).into(),
            *promise as u32,
            traits,
            self.crashes_in.unwrap_or(0).into(),
        ]);
        let (message, key) = self.guard.as_ref().map_or(("", ""), |(message, key)| (message, key));
        let [promiser, function] = [&self.promiser, &self.function].map(|name| name.as_deref().unwrap_or_default());
        let texts = [member, promiser, function, message, key].map(encode_site_text);
        let fields = Vec::from_iter(numbers.map(|number| number.to_string()).chain(texts));
        fields.join("\u{1}").trim_end_matches('\u{1}').into()
    }
}

/// Without the characters that part the fields and sites of a table, and short enough for many to share a constant.
pub fn encode_site_text(text: &str) -> String {
    text[..text.floor_char_boundary(4000)].replace(['\u{1}', '\u{2}'], "?")
}

impl Observing {
    pub fn site(&self) -> Option<&TrailSite> {
        match self {
            Self::Parameter { site, .. }
            | Self::Read { site, .. }
            | Self::Write { site, .. }
            | Self::EarlyWrite { site, .. }
            | Self::Return { site, .. }
            | Self::Step { site, .. }
            | Self::Crash { site, .. }
            | Self::Capture { site, .. }
            | Self::Reference { site }
            | Self::Argument { site, .. }
            | Self::Open { site, .. }
            | Self::Give { site, .. }
            | Self::Fill { site, .. }
            | Self::SetField { site, .. }
            | Self::Result { site, .. }
            | Self::Element { site, .. }
            | Self::Tap { site, .. } => Some(site),
            Self::Copy { .. } | Self::CallStart { .. } | Self::CallEnd | Self::Watch | Self::Reach { .. } => None,
        }
    }

    /// The trail that it reads.
    pub fn carrier(&self) -> Option<&Carrier> {
        match self {
            Self::Write { from, .. }
            | Self::EarlyWrite { from, .. }
            | Self::Return { from, .. }
            | Self::Step { from, .. }
            | Self::Crash { from, .. }
            | Self::Capture { from, .. }
            | Self::Argument { from, .. } => Some(from),
            Self::Copy { from, .. } => from.as_ref(),
            _ => None,
        }
    }

    /// The shadows that it reads or writes.
    pub fn shadows(&self) -> impl Iterator<Item = Shadow> {
        let read = if let Some(Carrier::Shadow(shadow)) = self.carrier() { Some(*shadow) } else { None };
        let written = match *self {
            Self::Parameter { into, .. }
            | Self::Read { into, .. }
            | Self::Copy { into, .. }
            | Self::Result { into, .. }
            | Self::Element { into, .. } => Some(into),
            Self::Step { into, .. } => into,
            _ => None,
        };
        read.into_iter().chain(written)
    }
}

impl fmt::Display for Observing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let member = self.site().map(|site| dotted(&site.member)).unwrap_or_default();
        let place = if member.is_empty() { "an array element".into() } else { format!("field {member}") };
        match self {
            Self::Parameter { index, .. } => write!(f, "follows parameter {index}"),
            Self::Read { .. } => write!(f, "follows the read of {place}"),
            Self::Write { .. } | Self::EarlyWrite { .. } => write!(f, "follows the write of {place}"),
            Self::Return { .. } => f.write_str("follows the return value"),
            Self::Step { .. } => f.write_str("follows a checked value"),
            Self::Crash { .. } => f.write_str("follows a value to where null would throw"),
            Self::Reach { .. } => f.write_str("notes that the code has run"),
            Self::Copy { .. } => f.write_str("follows a value to where paths meet"),
            Self::Capture { .. } => f.write_str("follows a value into a lambda"),
            Self::Reference { .. } => write!(f, "follows the result of a reference to {member}"),
            Self::CallStart { .. } => f.write_str("notes the start of a call"),
            Self::Argument { index, .. } => write!(f, "follows argument {index} of {member}"),
            Self::Open { operand, .. } | Self::Give { operand, .. } => {
                write!(f, "follows the contents of operand {operand} of {member}")
            }
            Self::Fill { .. } => write!(f, "follows the nulls of {member} into a container"),
            Self::SetField { .. } => write!(f, "follows the null of {member} into a field"),
            Self::Result { .. } | Self::Element { .. } => write!(f, "follows the result of {member}"),
            Self::CallEnd => f.write_str("notes the end of a call"),
            Self::Tap { .. } => f.write_str("listens to a test tool"),
            Self::Watch => f.write_str("notes when the method starts and returns"),
        }
    }
}
