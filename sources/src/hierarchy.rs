//! Which declarations must become nullable when another does.

use nullrtc_ir::TypePath;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::index::{FileId, Sources};
use crate::locate::{MemberId, Spot};
use crate::outline::{Member, Role, WrittenType};
use crate::written_type::simple;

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
            let related = reachable(edges, own).into_iter().flat_map(|class| self.members(class));
            let same = related.filter(|(_, other)| has_same_signature(member, other));
            followers.extend(same.map(|(member, _)| (Spot { member, path: spot.path.clone() }, why)));
        }
        followers
    }

    /// A component, its written accessor and its parameter of a written canonical constructor are one value.
    fn in_record(&self, spot: &Spot, member: &Member) -> Vec<(Spot, &'static str)> {
        let members = Vec::from_iter(self.members((spot.member.file, spot.member.class)));
        let components =
            Vec::from_iter(members.iter().filter(|(_, it)| it.role == Role::Component).map(|(_, it)| &it.name));
        let place = components.iter().position(|name| **name == member.name && member.parameters.is_empty());
        let follower = |&(id, other): &(MemberId, &Member)| {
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
        members.iter().filter(|_| place.is_some()).filter_map(follower).collect()
    }

    fn members(&self, (file, class): ClassId) -> impl Iterator<Item = (MemberId, &'s Member)> + use<'s> {
        let members = self.sources.files[file].outline().classes[class].members.iter().enumerate();
        members.map(move |(member, it)| (MemberId { file, class, member }, it))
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
fn distance(sources: &Sources, user: ClassId, written: &str, candidate: ClassId) -> Option<u8> {
    let (here, there) = (&sources.files[user.0], &sources.files[candidate.0]);
    let full = format!("{}.{}", there.package, there.outline().binary_name(candidate.1).replace('$', "."));
    // Where the first part of the name must be found.
    let scope = full.strip_suffix(written).filter(|it| it.is_empty() || it.ends_with('.'))?;
    let first = written.split('.').next().unwrap_or_default();
    let outline = here.outline();
    match () {
        _ if user.0 == candidate.0 => Some(0),
        _ if scope.is_empty() || outline.imports(&format!("{scope}{first}")) => Some(1),
        _ if outline.imports.iter().any(|import| simple(&import.name) == first) => None,
        _ if scope.trim_end_matches('.') == here.package || outline.imports(&format!("{scope}*")) => Some(2),
        // A member class may be inherited.
        _ => (scope.trim_end_matches('.') != there.package && outline.classes[user.1].outer.is_some()).then_some(3),
    }
}
