//! Which declarations must become nullable when another does.

use nullrtc_ir::TypePath;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::index::{FileId, Sources};
use crate::locate::{MemberId, Spot};
use crate::outline::{Class, Member, Role, WrittenType, simple};

type ClassId = (FileId, usize);
type Edges = FxHashMap<ClassId, Vec<ClassId>>;

/// The direct supertypes and subtypes among the sources.
pub struct Hierarchy<'s> {
    sources: &'s Sources,
    above: Edges,
    below: Edges,
}

impl<'s> Hierarchy<'s> {
    /// It parses every file.
    pub fn of(sources: &'s Sources) -> Self {
        let files = sources.files.iter().enumerate();
        let classes = files
            .flat_map(|(id, file)| file.outline().classes.iter().enumerate().map(move |(index, it)| ((id, index), it)));
        let mut by_name = FxHashMap::<&str, Vec<ClassId>>::default();
        classes.clone().for_each(|(id, class)| by_name.entry(&class.name).or_default().push(id));
        let mut hierarchy = Self { sources, above: Edges::default(), below: Edges::default() };
        for (id, class) in classes {
            for written in &class.supertypes {
                let namesakes = by_name.get(simple(written)).into_iter().flatten().filter(|&&other| other != id);
                if let Some((_, &above)) =
                    namesakes.filter_map(|it| Some((distance(sources, id, written, *it)?, it))).min()
                {
                    hierarchy.above.entry(id).or_default().push(above);
                    hierarchy.below.entry(above).or_default().push(id);
                }
            }
        }
        hierarchy
    }

    /// Each with the reason, as in "it overrides".
    pub fn followers(&self, spot: &Spot) -> Vec<(Spot, &'static str)> {
        let (own, member) = ((spot.member.file, spot.member.class), self.sources.member(spot.member));
        let mut followers = self.in_record(spot, member);
        // Type arguments are invariant, so those of a method and its overrides must agree.
        let is_whole = spot.path.steps.is_empty();
        let ways = [
            (&self.below, spot.path.parameter.is_some() || !is_whole, "it overrides"),
            (&self.above, spot.path.parameter.is_none() || !is_whole, "it is overridden by"),
        ];
        for (edges, _, why) in
            ways.into_iter().filter(|way| way.1 && matches!(member.role, Role::VirtualMethod | Role::Component))
        {
            let related = reachable(edges, own).into_iter().flat_map(|class| self.named(class, &member.name));
            let same = related.filter(|(_, other)| has_same_signature(member, other));
            followers.extend(same.map(|(member, _)| (Spot { member, path: spot.path.clone() }, why)));
        }
        followers
    }

    /// Whether a class of `file` has a member class of this name from a supertype.
    pub(crate) fn inherits_class(&self, file: FileId, name: &str) -> bool {
        let own = 0..self.sources.files[file].outline().classes.len();
        own.flat_map(|class| reachable(&self.above, (file, class))).any(|above| {
            let member = format!("{}${name}", self.class(above).binary_name);
            self.sources.files[above.0].outline().by_binary_name.contains_key(&member)
        })
    }

    /// A component, its written accessor and its parameter of a written canonical constructor are one value.
    fn in_record(&self, spot: &Spot, member: &Member) -> Vec<(Spot, &'static str)> {
        let class = (spot.member.file, spot.member.class);
        let components = Vec::from_iter(self.class(class).components().iter().map(|it| &it.name));
        let place = components.iter().position(|name| **name == member.name && member.parameters.is_empty());
        let follower = |(id, other): (MemberId, &Member)| {
            let parameter = match other.role {
                Role::Constructor if other.parameters.iter().map(|it| &it.owner).eq(components.iter().copied()) => {
                    place
                }
                _ if other.name == member.name && other.parameters.is_empty() && id != spot.member => None,
                _ => return None,
            };
            Some((
                Spot { member: id, path: TypePath { parameter, ..spot.path.clone() } },
                "it is one record component with",
            ))
        };
        let names = [&member.name, "<init>"].into_iter().filter(|_| place.is_some());
        names.flat_map(|name| self.named(class, name)).filter_map(follower).collect()
    }

    fn named(&self, (file, class): ClassId, name: &str) -> impl Iterator<Item = (MemberId, &'s Member)> + use<'s> {
        self.class((file, class)).named(name).map(move |(member, it)| (MemberId { file, class, member }, it))
    }

    fn class(&self, (file, class): ClassId) -> &'s Class {
        &self.sources.files[file].outline().classes[class]
    }
}

fn reachable(edges: &Edges, from: ClassId) -> Vec<ClassId> {
    let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::from_iter([from]), vec![from]);
    while let Some(class) = pending.pop() {
        let new = Vec::from_iter(edges.get(&class).into_iter().flatten().copied().filter(|&it| seen.insert(it)));
        found.extend(&new);
        pending.extend(new);
    }
    found
}

fn has_same_signature(one: &Member, other: &Member) -> bool {
    let agree = |(a, b): (&WrittenType, &WrittenType)| {
        a.erased() == b.erased() || (a.is_variable || b.is_variable) && !a.is_primitive && !b.is_primitive
    };
    matches!(other.role, Role::VirtualMethod | Role::Component)
        && one.name == other.name
        && one.parameters.len() == other.parameters.len()
        && one.parameters.iter().zip(&other.parameters).all(agree)
}

/// How soon a compiler would find `candidate` for the name that `user` has `written`, if it could at all.
fn distance(sources: &Sources, user: ClassId, written: &str, candidate: ClassId) -> Option<(u8, usize)> {
    let (here, there) = (&sources.files[user.0], &sources.files[candidate.0]);
    let (class, outline) = (&there.outline().classes[candidate.1], here.outline());
    // Of twins, the one with the narrowest scope hides the others.
    if user.0 == candidate.0 && class.name == written && class.scope.contains(&outline.classes[user.1].start) {
        return Some((0, class.scope.len()));
    }
    (!class.is_local).then_some(())?;
    let full = format!("{}.{}", there.package, class.binary_name.replace('$', "."));
    // Where the first part of the name must be found.
    let scope = full.strip_suffix(written).filter(|it| it.is_empty() || it.ends_with('.'))?;
    let first = written.split('.').next().unwrap_or_default();
    let rank = match () {
        _ if user.0 == candidate.0 && written.contains('.') => Some(0),
        _ if scope.is_empty() || outline.imports(&format!("{scope}{first}")) => Some(1),
        _ if outline.imports.iter().any(|import| simple(&import.name) == first) => None,
        _ if scope.trim_end_matches('.') == here.package || outline.imports(&format!("{scope}*")) => Some(2),
        // A member class may be inherited.
        _ => (scope.trim_end_matches('.') != there.package && outline.classes[user.1].outer.is_some()).then_some(3),
    };
    Some((rank?, 0))
}
