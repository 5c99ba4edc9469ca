//! The plain data that the stages of nullrtc hand to each other.
//!
//! The frontend yields a [`ClassDecl`] and a [`ClassFlow`], the passes turn those into a [`ClassPlan`], and the
//! backend applies that. Nothing here knows of class bytes or files.

mod contract;
pub mod cost;
mod declaration;
mod digest;
mod event;
mod flow;
mod kind;
mod members;
mod merges;
mod names;
mod observation;
mod plan;
mod signature;
mod site;
mod table;
mod trace;
mod type_path;
mod types;
mod usage;
mod verifier;

pub use contract::{PropertyRequirement, ValueContract};
pub use declaration::{
    Access, ClassDecl, Enclosure, FieldDecl, FieldId, Lambda, Language, MethodDecl, MethodExtras, MethodKey,
    MethodRole, ModuleDecl, Parameter,
};
pub use digest::{Digest, Mark};
pub use event::{FlowEvent, InjectionPoint, TargetRef, ValueKind};
pub use flow::{
    Block, BlockId, Call, Callee, CastTo, ClassFlow, Delegation, Demand, Edge, EdgeId, EdgeKind, EventId, FunctionBody,
    FunctionValue, Local, LocalId, MemberId, MemberRef, Merge, MethodFlow, MethodId, Proof, Step, Use, Value, ValueId,
};
pub use kind::{Basis, Blame, FlowKind, Place, Scope, Subject, When};
pub use members::Members;
pub use merges::MergeInputs;
pub use names::{
    NULLABLE_NAMES, Name, dotted, format_name, package_info_of, package_of, parameter_descriptors, parameter_types,
    readable_method,
};
pub use observation::{
    Carrier, Code, HOOKS, Observation, Observing, Promise, Shadow, SiteTrait, TrailSite, TrailStep, encode_site_text,
};
pub use plan::{
    BridgePlan, ClassPlan, ConstructionPlan, Contents, InstrumentationAction, LifecycleHook, MemberName, MethodPlan,
    Plan, PlanPlace, ProvedCheck, Recipe, Recipes, RequiredField, StaticMethod, Test, ValueCheck, Visibility,
};
pub use signature::{ClassSignature, EXTERNAL_MARKS, MethodSignature};
pub use site::{Holder, SiteKey, SiteValue};
pub use table::{Id, IdRange, Table};
pub use trace::{EventTrace, LineMark, MethodTrace, Stage, Trace};
pub use type_path::{TypePath, TypeStep};
pub use types::{
    Annotation, AnnotationForm, ClassType, Leaf, Owner, TypeAnnotation, TypeArgument, TypeParameter, TypeUse, Variance,
};
pub use usage::{MethodUsage, Onward, Slot, UntestedFlow};
pub use verifier::verify_flow;
