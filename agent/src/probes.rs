//! Gives the probes of each class their places in the JVM's one table, which `Reach.java` keeps.

use nullrtc_ir::{ClassPlan, InstrumentationAction, Name, Observing};
use rustc_hash::FxHashMap;

const MOST: u32 = 1 << 20;

pub(super) struct Probes {
    /// What tells this JVM's records from others in the same file. Without it, no class keeps its probes.
    pub(super) jvm: Option<String>,
    next: u32,
    /// By loader and class, so that one that is transformed again keeps its places.
    firsts: FxHashMap<(u64, Name), u32>,
}

impl Probes {
    pub(super) fn new(jvm: Option<String>) -> Self {
        Self { jvm, next: 0, firsts: FxHashMap::default() }
    }

    /// Returns the place of the first, or removes them all if there is no room.
    pub(super) fn place(&mut self, loader: u64, class: &str, plan: &mut ClassPlan) -> Option<u32> {
        let mut probes = Vec::from_iter(plan.methods.iter_mut().flat_map(|it| &mut it.actions).filter_map(probe));
        let count = probes.iter().map(|probe| **probe + 1).max()?;
        let first = self.firsts.get(&(loader, class.into())).copied().unwrap_or(self.next);
        if self.jvm.is_none() || first + count > MOST {
            plan.methods.iter_mut().for_each(|method| method.actions.retain_mut(|it| probe(it).is_none()));
            return None;
        }
        probes.iter_mut().for_each(|probe| **probe += first);
        self.firsts.insert((loader, class.into()), first);
        self.next = self.next.max(first + count);
        Some(first)
    }
}

fn probe(action: &mut InstrumentationAction) -> Option<&mut u32> {
    let InstrumentationAction::Observe(observation) = action else { return None };
    if let Observing::Reach { probe } = &mut observation.does { Some(probe) } else { None }
}
