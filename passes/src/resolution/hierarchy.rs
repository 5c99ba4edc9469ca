//! The graph of supertypes. It grows as classes are asked about, and never holds a cycle.

use nullrtc_ir::{Access, ClassDecl};
use petgraph::Incoming;
use petgraph::algo::has_path_connecting;
use petgraph::visit::{Bfs, EdgeRef, Walker};
use smallvec::SmallVec;

use super::environment::{Ancestry, Environment, Node, State, Supertype};
use super::handles::{Class, ClassId, Unreadable};

/// A JVM overflows its own stack long before it has loaded such a class.
const DEEPEST: u32 = 20_000;
/// These declare nothing that a class could override unseen, `equals` apart.
const EMPTY_SUPERTYPES: [&str; 3] = ["java/lang/Object", "java/io/Serializable", "java/lang/Cloneable"];

impl<'s> Environment<'s> {
    /// Links `class` and all that is above it.
    pub(crate) fn ancestry(&self, class: Class<'s>) -> Ancestry<'s> {
        let mut pending: SmallVec<[Class; 8]> = SmallVec::new();
        loop {
            let next = pending.last().copied().unwrap_or(class);
            let state = self.graph.borrow()[next.id].state;
            match state {
                State::Linked(ancestry) if pending.pop().is_none() => return ancestry,
                State::Linked(_) => {}
                State::Unlinked => {
                    self.graph.borrow_mut()[next.id].state = State::Linking;
                    let supertypes = declared_supertypes(next.decl).filter_map(|(name, _)| self.class(name).ok());
                    pending.extend(
                        supertypes
                            .filter(|supertype| matches!(self.graph.borrow()[supertype.id].state, State::Unlinked)),
                    );
                }
                State::Linking => self.link(next),
            }
        }
    }

    /// The supertypes that can be read: the superclass first, and then the interfaces as declared.
    pub(crate) fn supertypes(&self, class: Class<'s>) -> SmallVec<[Class<'s>; 4]> {
        self.ancestry(class);
        let mut found: SmallVec<_> = self.graph.borrow().neighbors(class.id).map(|id| self.at(id)).collect();
        found.reverse();
        found
    }

    pub(crate) fn superclass(&self, class: Class<'s>) -> Option<Class<'s>> {
        self.ancestry(class);
        self.graph
            .borrow()
            .edges(class.id)
            .find(|edge| *edge.weight() == Supertype::Extends)
            .map(|edge| self.at(edge.target()))
    }

    /// All readable supertypes, nearer ones first.
    pub(crate) fn ancestors(&self, class: Class<'s>) -> Vec<Class<'s>> {
        self.ancestry(class);
        let graph = self.graph.borrow();
        Bfs::new(&*graph, class.id).iter(&*graph).skip(1).map(|id| self.at(id)).collect()
    }

    pub(crate) fn is_proper_subtype(&self, class: Class<'s>, of: Class<'s>) -> bool {
        self.ancestry(class).depth > self.ancestry(of).depth
            && has_path_connecting(&*self.graph.borrow(), class.id, of.id, None)
    }

    /// Its supertypes are linked by now, unless one of them leads back here.
    fn link(&self, class: Class<'s>) {
        let endless = Some(Unreadable::Endless(class.decl.name.as_str()));
        let (mut ancestry, mut edges, mut is_endless) = (Ancestry::default(), SmallVec::<[_; 4]>::new(), false);
        for (name, how) in declared_supertypes(class.decl) {
            let above = match self.class(name).map(|supertype| (supertype.id, self.graph.borrow()[supertype.id].state))
            {
                Err(why) => Ancestry { depth: 0, gap: Some(why), superclass_gap: Some(why) },
                Ok((id, State::Linked(above))) if !matches!(above.gap, Some(Unreadable::Endless(_))) => {
                    edges.push((id, how));
                    Ancestry { depth: above.depth + 1, ..above }
                }
                Ok(_) => {
                    is_endless = true;
                    continue;
                }
            };
            ancestry.depth = ancestry.depth.max(above.depth);
            ancestry.gap = ancestry.gap.or(above.gap);
            if how == Supertype::Extends {
                ancestry.superclass_gap = above.superclass_gap;
            }
        }
        if is_endless || ancestry.depth > DEEPEST {
            ancestry = Ancestry { depth: 0, gap: endless, superclass_gap: endless };
            edges.clear();
        }
        let mut graph = self.graph.borrow_mut();
        for (supertype, how) in edges {
            if graph.first_edge(supertype, Incoming).is_none()
                && let Node { decl, state: State::Linked(above) } = graph[supertype]
            {
                self.note_depth(decl, above.depth);
            }
            graph.add_edge(class.id, supertype, how);
        }
        graph[class.id].state = State::Linked(ancestry);
    }

    fn note_depth(&self, class: &'s ClassDecl, depth: u32) {
        let mut least_depth = self.least_depth.borrow_mut();
        for method in class.methods.rows().iter().filter(|method| !method.access.any(Access::PRIVATE)) {
            least_depth.entry(&method.name).and_modify(|least| *least = depth.min(*least)).or_insert(depth);
        }
    }

    fn at(&self, id: ClassId) -> Class<'s> {
        Class { id, decl: self.graph.borrow()[id].decl }
    }
}

pub(super) fn declared_supertypes(decl: &ClassDecl) -> impl Iterator<Item = (&str, Supertype)> {
    let superclass = decl.superclass.iter().map(|name| (name.as_str(), Supertype::Extends));
    let interfaces = decl.interfaces.iter().map(|name| (name.as_str(), Supertype::Implements));
    superclass.chain(interfaces).filter(|(name, _)| !EMPTY_SUPERTYPES.contains(name))
}
