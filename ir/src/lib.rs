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
mod plan;
mod site;
mod table;
mod trace;
mod verifier;

pub use contract::{PropertyRequirement, ValueContract};
pub use declaration::{
    Access, Annotation, AnnotationForm, ClassDecl, Enclosure, FieldDecl, FieldId, Lambda, Language, Leaf, MethodDecl,
    MethodExtras, MethodKey, MethodRole, ModuleDecl, Parameter, TypeAnnotation, TypeParameter, TypeUse,
};
pub use digest::{Digest, Mark};
pub use event::{FlowEvent, InjectionPoint, TargetRef, ValueKind};
pub use flow::{
    Block, BlockId, ClassFlow, Delegation, Demand, Edge, EdgeId, EdgeKind, EventId, Local, LocalId, MemberId,
    MemberRef, Merge, MethodFlow, MethodId, Proof, Step, Value, ValueId,
};
pub use kind::{Blame, FlowKind, Place, Subject, When};
pub use members::Members;
pub use merges::MergeInputs;
pub use names::{Name, dotted, format_name, package_info_of, package_of, parameter_types, readable_method};
pub use plan::{
    BridgePlan, ClassPlan, ConstructionPlan, InstrumentationAction, LifecycleHook, MemberName, MethodPlan, Plan,
    PlanPlace, ProvedCheck, Recipe, Recipes, RequiredField, StaticMethod, Test, ValueCheck, Visibility,
};
pub use site::{Holder, SiteKey, SiteValue};
pub use table::{Id, IdRange, Table};
pub use trace::{EventTrace, MethodTrace, Stage, Trace};
pub use verifier::verify_flow;
