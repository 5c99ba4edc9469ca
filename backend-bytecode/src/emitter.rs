//! What the rewritten and the added methods of one class share.

use nullrtc_classfile::{ClassFile, Layout};
use nullrtc_ir::{Access, ClassPlan, Name, Recipes};
use rustc_hash::FxHashMap;

use crate::additions::{AddedMembers, Lifecycle};
use crate::callee::{Callee, ValueType};
use crate::error::Result;
use crate::pool::Pool;

pub(crate) struct Emitter<'a> {
    pub class: &'a ClassFile<'a>,
    pub own_name: &'a str,
    pub plan: &'a ClassPlan,
    pub recipes: &'a Recipes,
    pub pool: Pool<'a>,
    pub added: AddedMembers,
    /// What a check calls, by the name of its recipe and the type of its value.
    pub callees: FxHashMap<(&'a str, ValueType), Callee>,
    /// The constants of the hooks that observations call, by name.
    pub hooks: FxHashMap<Name, u16>,
    pub lifecycle: Lifecycle,
}

impl<'a> Emitter<'a> {
    pub(crate) fn new(
        class: &'a ClassFile<'a>,
        layout: Layout,
        plan: &'a ClassPlan,
        recipes: &'a Recipes,
    ) -> Result<Self> {
        Ok(Self {
            class,
            own_name: class.name()?,
            plan,
            recipes,
            pool: Pool::new(class, layout, plan.actions().count()),
            added: AddedMembers::default(),
            callees: FxHashMap::default(),
            hooks: FxHashMap::default(),
            lifecycle: Lifecycle::default(),
        })
    }

    pub(crate) fn is_interface(&self) -> bool {
        self.class.access().any(Access::INTERFACE)
    }

    /// The field descriptor of the class.
    pub(crate) fn own_type(&self) -> String {
        format!("L{};", self.own_name)
    }
}
