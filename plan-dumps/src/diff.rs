//! Compares what two plans guarantee.

mod guarantee;
mod render;

use std::hash::Hash;

use nullrtc_ir::Plan;
use rustc_hash::{FxHashMap, FxHashSet};

use self::guarantee::{Guarantee, guarantees};

/// The checks that one plan has and another lacks.
#[derive(Debug)]
pub struct PlanDiff {
    /// By member, and within one the losses first.
    changes: Vec<Change>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    member: String,
    is_gain: bool,
    kind: nullrtc_ir::FlowKind,
    target: String,
    property: String,
    count: usize,
}

/// Checks are told apart by their site keys, and a proved one counts like a planned one. Messages, lines, offsets,
/// order and the numbers that compilers give to lambdas and anonymous classes make no difference.
pub fn diff(old: &Plan, new: &Plan) -> PlanDiff {
    let mut balance = FxHashMap::<Guarantee, isize>::default();
    for (plan, other, sign) in [(old, new, -1), (new, old, 1)] {
        for (key, class) in plan.classes.iter().filter(|&(key, class)| other.classes.get(key) != Some(class)) {
            guarantees(key, class)
                .into_iter()
                .for_each(|(it, count)| *balance.entry(it).or_default() += sign * count as isize);
        }
    }
    let mut unmatched: Vec<_> = balance.into_iter().filter(|&(_, count)| count != 0).collect();
    unmatched.sort_unstable();
    // Only now, so that what is left over keeps the name that it has in its plan.
    cancel_alike(&mut unmatched, Guarantee::without_numbering);
    cancel_vague(&mut unmatched);

    let changes = unmatched.into_iter().filter(|&(_, count)| count != 0).map(|(guarantee, count)| Change {
        member: guarantee.member(),
        is_gain: count > 0,
        kind: guarantee.kind,
        target: guarantee.value(),
        property: guarantee.property,
        count: count.unsigned_abs(),
    });
    let mut changes: Vec<_> = changes.collect();
    changes.sort_unstable();
    PlanDiff { changes }
}

impl PlanDiff {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }
}

/// A plan may not say which overload holds a lambda, or what a local is called. Then any overload or name will do.
fn cancel_vague(counted: &mut [(Guarantee, isize)]) {
    let lacking = |lacks: fn(&Guarantee) -> bool| -> FxHashSet<_> {
        counted.iter().filter(|(it, count)| *count != 0 && lacks(it)).map(|(it, _)| it.vaguest()).collect()
    };
    let (any_overload, any_name) = (lacking(|it| it.parameters.is_none()), lacking(|it| it.variable.is_none()));
    cancel_alike(counted, |it| {
        let (exact, vaguest) = (it.without_numbering(), it.vaguest());
        let parameters = exact.parameters.filter(|_| !any_overload.contains(&vaguest));
        let variable = exact.variable.filter(|_| !any_name.contains(&vaguest));
        Guarantee { parameters, variable, ..vaguest }
    });
}

/// Lets gains and losses with the same `key` cancel out.
fn cancel_alike<T, Key: Hash + Eq>(counted: &mut [(T, isize)], key: impl Fn(&T) -> Key) {
    let mut net = FxHashMap::<Key, isize>::default();
    for (item, count) in &*counted {
        *net.entry(key(item)).or_default() += count;
    }
    for (item, count) in counted {
        let left = net.entry(key(item)).or_default();
        *count = (*count).clamp(0.min(*left), 0.max(*left));
        *left -= *count;
    }
}
