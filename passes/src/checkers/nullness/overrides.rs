//! No default makes an override stricter than a method that it overrides.

use nullrtc_ir::{Annotation, Leaf, MethodId, Name, TypeUse};

use super::explicit::explicit;
use super::families::Meaning;
use super::vocabulary::Vocabulary;
use crate::checker::{Bindings, Cause, SignaturePart, Type, Usage, Verdict};
use crate::resolution::{ClassId, Memo, Method};

/// Which part of a type is asked about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Level {
    /// So many array steps in.
    Depth(u8),
    /// Any of its type arguments.
    InArguments,
}

type Key = ((ClassId, MethodId), SignaturePart, Level);

#[derive(Default)]
pub(super) struct Overrides<'s>(Memo<Key, Option<Verdict<'s>>>);

impl<'s> Overrides<'s> {
    /// The verdict of a method above `method` that is nullable there, by annotation or through a type argument.
    pub(super) fn nullable_above(
        &self,
        vocabulary: &Vocabulary<'s>,
        method: Method<'s>,
        part: SignaturePart,
        level: Level,
    ) -> Option<Verdict<'s>> {
        let env = &vocabulary.env;
        let mut above = env.overridden(method);
        above.extend(env.overridden_stand_ins(method));
        if above.is_empty() {
            return None;
        }
        self.0.get_or((method.key(), part, level), || {
            above.into_iter().find_map(|other| {
                let bindings = || Bindings::of_this(env, method.class, other.class);
                let is_generic = matches!(part.of(other).ty().leaf, Leaf::Variable(_));
                let ty = Type::of(part.of(other), Usage::Write, is_generic.then(bindings).flatten());
                let own = nullable_in(vocabulary, &ty, level).map(|name| Verdict::free(Cause::Annotated(name)));
                let own = own.map(|verdict| Verdict { declared_on: Some(other.into()), ..verdict });
                own.or_else(|| {
                    self.nullable_above(vocabulary, other, part, level).filter(|_| !env.is_stand_in(other.class))
                })
            })
        })
    }
}

/// The nullable annotation on `ty`, or on what it stands for.
fn nullable_in<'s>(vocabulary: &Vocabulary<'s>, ty: &Type<'s, 's>, level: Level) -> Option<&'s Name> {
    let node = ty.query.ty();
    let own = match level {
        Level::Depth(depth) => {
            Some(explicit(vocabulary, node, depth, None)).and_then(|it| it.nullable.or(it.unvalidated))
        }
        Level::InArguments => {
            node.arguments().iter().filter_map(|it| it.bound()).find_map(|it| anywhere(vocabulary, it))
        }
    };
    own.or_else(|| {
        let rest = match level {
            Level::Depth(depth) => Level::Depth(depth.checked_sub(node.dimensions)?),
            Level::InArguments => level,
        };
        let leaf = (0..node.dimensions).fold(ty.clone(), |array, _| array.element(&|_| true));
        nullable_in(vocabulary, &leaf.binding(&|_| true)?.1, rest)
    })
}

fn anywhere<'s>(vocabulary: &Vocabulary<'s>, ty: &'s TypeUse) -> Option<&'s Name> {
    let is_nullable = |annotation: &&Annotation| vocabulary.meaning(annotation) == Meaning::Nullable;
    let own = ty.annotations.iter().map(|on| &on.annotation).find(is_nullable).map(|it| &it.name);
    own.or_else(|| ty.arguments().iter().filter_map(|it| it.bound()).find_map(|it| anywhere(vocabulary, it)))
}
