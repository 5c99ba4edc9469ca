//! The plain data that the stages of nullrtc hand to each other.
//!
//! The frontend yields a [`ClassDecl`] and a [`ClassFlow`], the passes turn those into a [`ClassPlan`], and the
//! backend applies that. Nothing here knows of class bytes or files.

mod contract;
mod declaration;
mod digest;
mod event;
mod flow;
mod kind;
mod name_index;
mod names;
mod plan;
mod table;
mod texts;
mod trace;
mod verifier;

pub use contract::{PropertyRequirement, ValueContract};
pub use declaration::{
    Access, Annotation, AnnotationForm, ClassDecl, Enclosure, FieldDecl, Lambda, Language, Leaf, MethodDecl,
    MethodExtras, MethodKey, MethodRole, ModuleDecl, Parameter, ParameterId, TypeAnnotation, TypeParameter, TypeUse,
};
pub use digest::{Digest, Mark};
pub use event::{FlowEvent, InjectionPoint, TargetRef, ValueKind};
pub use flow::{
    Block, BlockId, ClassFlow, Delegation, Demand, Edge, EdgeId, EdgeKind, EventId, Local, LocalId, MemberId,
    MemberRef, Merge, MethodFlow, MethodId, Proof, Step, Value, ValueId,
};
pub use kind::{Blame, FlowKind};
pub use name_index::NameIndex;
pub use names::{Name, dotted, format_name, package_info_of, package_of, readable_method};
pub use plan::{
    BridgePlan, ClassPlan, ConstructionPlan, InstrumentationAction, LifecycleHook, MethodPlan, Plan, PlanPlace,
    ProvedCheck, Recipe, Recipes, RequiredField, StaticMethod, Test, ValueCheck, Visibility,
};
pub use table::{Id, IdRange, Table};
pub use texts::{TextId, Texts};
pub use trace::{EventTrace, MethodTrace, Stage, Trace};
pub use verifier::verify_flow;
