//! The plan: all that the backend needs to know beside the class itself.
//!
//! These types are a stored format: RON and JSON have their fields by name, so a new one must be optional. They are
//! flat and use `Vec`, since the binary decoder's limit covers neither recursion nor `SmallVec`. That form is
//! positional: variants keep their order, and so do the fields of the types that leave none out.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Blame, Digest, FlowKind, InjectionPoint, Name, Observation, TargetRef};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// Of the planning options. It goes into the mark of each changed class.
    pub options: Digest,
    pub recipes: Recipes,
    /// By name, after the origin if there is one: `META-INF/versions/11/com/acme/Foo`. Where the inputs hold a key
    /// more than once, the later ones end in `;2`, `;3` and so on.
    pub classes: IndexMap<Name, ClassPlan>,
}

/// How each property is checked, by the property's name.
pub type Recipes = IndexMap<Name, Recipe>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Recipe {
    /// Passes the value, as an `Object`, and the message to a method that tests it. Any result is dropped.
    Call(StaticMethod),
    /// Passes them to a private synthetic helper, since the test needs a branch. On failure the helper makes an
    /// `exception` from the message, and throws it or passes message and exception to `report_to`.
    Helper { test: Test, exception: Name, report_to: Option<StaticMethod> },
    /// The same, but it fails only where an `assert` in the class would.
    Assertion { test: Test, exception: Name, report_to: Option<StaticMethod> },
}

impl Recipe {
    /// Whether its method has one more `String` after the message, for the encoded [`SiteKey`](crate::SiteKey).
    pub fn takes_site_key(&self) -> bool {
        match self {
            Self::Call(method)
            | Self::Helper { report_to: Some(method), .. }
            | Self::Assertion { report_to: Some(method), .. } => {
                let rest = method.descriptor.trim_start_matches('(');
                rest.strip_prefix("Ljava/lang/Object;")
                    .unwrap_or(rest)
                    .starts_with("Ljava/lang/String;Ljava/lang/String;")
            }
            Self::Helper { report_to: None, .. } | Self::Assertion { report_to: None, .. } => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StaticMethod {
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
}

/// What a helper demands of the value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Test {
    /// A reference to some object.
    Present,
    /// An `int` or `long` that is no less than this. Of references, only a `Number` can fail.
    AtLeast(i64),
    /// No object, or an instance of this class that has no constructor running or has all the fields of the class's
    /// [`ConstructionPlan`] set.
    Constructed,
    /// Anything but an array or a plain collection of the JDK in whose first thousand `Contents` an object is missing.
    AllPresent(Contents),
}

/// What a scan looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contents {
    Elements,
    Keys,
    Values,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassPlan {
    /// Of the class file that was planned.
    pub digest: Digest,
    /// Whether the options say that the class is the program's own, in whatever jar it lies. Only site keys tell.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub construction: Option<ConstructionPlan>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub methods: Vec<MethodPlan>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bridges: Vec<BridgePlan>,
}

impl ClassPlan {
    pub fn actions(&self) -> impl Iterator<Item = &InstrumentationAction> {
        let in_bridges = self.bridges.iter().flat_map(|bridge| &bridge.actions);
        self.methods.iter().flat_map(|method| &method.actions).chain(in_bridges)
    }

    /// How many actions can report a violation.
    pub fn check_count(&self) -> usize {
        self.actions().filter(|action| action.can_fire()).count()
    }

    pub fn changes_nothing(&self) -> bool {
        self.bridges.is_empty() && self.actions().next().is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MethodPlan {
    pub name: Name,
    pub descriptor: Name,
    /// For a lambda body, the method in whose source it stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lambda_in: Option<Name>,
    /// The descriptor of the method that `lambda_in` names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host_descriptor: Option<Name>,
    /// Whether the class has other methods of this name or, for a lambda body, of its host's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub overloaded: bool,
    /// Actions at the same point run in this order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<InstrumentationAction>,
    /// Checks left out because they cannot fire. The backend ignores them; a diff counts them as guaranteed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proved: Vec<ProvedCheck>,
}

/// An override to add, which runs its actions around a call to the superclass's method.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BridgePlan {
    pub name: Name,
    pub descriptor: Name,
    pub visibility: Visibility,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub varargs: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signature: Option<Name>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exceptions: Vec<Name>,
    /// The class that declares the method that it calls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inherited_from: Option<Name>,
    /// Whether the class or that one has other methods of this name.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub overloaded: bool,
    pub actions: Vec<InstrumentationAction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    Public,
    Protected,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum InstrumentationAction {
    Check(ValueCheck),
    Hook(LifecycleHook),
    Observe(Box<Observation>),
}

impl InstrumentationAction {
    fn can_fire(&self) -> bool {
        match self {
            Self::Check(_) => true,
            Self::Hook(hook) => matches!(hook, LifecycleHook::Commit { verify: true, .. }),
            Self::Observe(observation) => observation.does.site().is_some_and(|site| site.guard.is_some()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValueCheck {
    pub kind: FlowKind,
    pub target: TargetRef<Name>,
    /// The key of a recipe.
    pub require: Name,
    pub at: InjectionPoint,
    /// The source line, for the reader.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u16>,
    pub blame: Blame,
    pub message: String,
    /// The declaration that made the promise, unless that is the method that holds the check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub promise: Option<Box<MemberName>>,
    /// The name of a local, if the class file has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variable: Option<Name>,
    /// Which part of the declaration's type made the promise, as a [`TypePath`](crate::TypePath). Only site keys tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<Name>,
}

/// A field or method, by the class that declares it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MemberName {
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProvedCheck {
    pub kind: FlowKind,
    pub target: TargetRef<Name>,
    pub require: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u16>,
    pub proof: Name,
    /// What the check would have said.
    pub message: String,
    /// The declaration that made the promise, unless that is the method that holds the check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub promise: Option<Box<MemberName>>,
    /// The name of a local, if the class file has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variable: Option<Name>,
}

/// Tracks, in private transient fields of the object, whether a constructor of the class is running.
///
/// `depth` counts the `this(...)` calls between a constructor and the one that calls `super(...)`. Each depth has a
/// flag, set on entry, so a constructor is the outermost one if the flag of the next depth is clear. The flag of
/// depth 0 says that construction is under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum LifecycleHook {
    /// At entry, sets the flag. While an `exempt` constructor is the outermost one, the object counts as constructed.
    Enter { depth: u8, exempt: bool },
    /// Before the `return` at `offset`, if this constructor is the outermost one: with `verify`, fails for each
    /// required field that is unset, and then ends the construction.
    Commit { offset: u16, depth: u8, verify: bool },
}

/// What it takes for an instance of the class to be complete.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConstructionPlan {
    /// The key of the helper recipe that says how a commit fails.
    pub require: Name,
    pub fields: Vec<RequiredField>,
}

/// An instance field of the class that must refer to an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RequiredField {
    pub name: Name,
    pub descriptor: Name,
    /// For a commit that finds it unset.
    pub message: String,
}

/// A part of a plan, for an error to point at. Indices count from 0 within one [`ClassPlan`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlanPlace {
    Recipe(Name),
    Class,
    Construction,
    Method { method: usize, action: Option<usize> },
    Bridge { bridge: usize, action: Option<usize> },
}
