//! Where Java wants the annotation that makes one part of a type nullable.

use nullrtc_ir::TypeStep;

use crate::annotation::{NON_NULL, Target, target_of};
use crate::edit::Edit;
use crate::index::Sources;
use crate::locate::Spot;
use crate::outline::{Mention, Role, WrittenType};
use crate::spelling::Spelling;

/// Why a spot gets no annotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Obstacle {
    #[error("it is nullable already")]
    Nullable,
    #[error("it is declared non-null, so the null is a bug")]
    NonNull,
    #[error("its type is not written out that far")]
    NotWritten,
    #[error("the project's annotation cannot stand there")]
    WrongTarget,
    #[error("its declaration is not in the encoding that --encoding names")]
    Garbled,
}

pub(crate) struct Placement {
    pub(crate) insertion: Edit,
    /// Of the non-null annotations that would contradict it.
    pub(crate) removals: Vec<Edit>,
}

pub(crate) fn placement(sources: &Sources, spot: &Spot, spelling: &Spelling) -> Result<Placement, Obstacle> {
    let (file, member) = (&sources.files[spot.member.file], sources.member(spot.member));
    // A split would copy the head, and with it what the decoder has lost.
    let is_garbled = |head: &str| file.is_malformed && head.contains(char::REPLACEMENT_CHARACTER);
    if member.shared.as_ref().is_some_and(|it| is_garbled(&file.text[it.head.clone()])) {
        return Err(Obstacle::Garbled);
    }
    let whole = sources.written(spot).ok_or(Obstacle::NotWritten)?;
    let (ty, depth) = follow(whole, &spot.path.steps).ok_or(Obstacle::NotWritten)?;
    let (level, is_leaf, target) = (&ty.levels[depth], depth == ty.dimensions(), spelling.annotation.target);
    // Before `String[]`, a type annotation speaks of the elements, and a declaration annotation of the array.
    let speaks_of_level =
        |it: &&Mention| match target_of(file.outline().imported(&it.name).unwrap_or(&it.name)).unwrap_or(target) {
            Target::Types => is_leaf || ty.is_primitive && depth == 0,
            Target::Declarations => depth == 0,
        };
    let present = Vec::from_iter(level.annotations.iter().chain(ty.annotations.iter().filter(speaks_of_level)));
    if present.iter().any(|it| nullrtc_ir::NULLABLE_NAMES.contains(&it.simple_name())) {
        return Err(Obstacle::Nullable);
    }
    let element = match (spot.path.parameter, member.role) {
        (Some(_), _) => "PARAMETER",
        (None, Role::Field | Role::Component) => "FIELD",
        (None, _) => "METHOD",
    };
    let may_stand_here = spelling.annotation.written_target.as_ref().is_none_or(|it| it.contains(element));
    let offset = match target {
        _ if is_leaf && ty.is_primitive => return Err(Obstacle::NotWritten),
        Target::Types => level.offset,
        Target::Declarations if spot.path.steps.is_empty() && may_stand_here => ty.start,
        Target::Declarations => return Err(Obstacle::WrongTarget),
    };
    let needs_space = !is_leaf && offset == level.offset && !file.text[..offset].ends_with(char::is_whitespace);
    let removal = |it: &&Mention| {
        let end = file.text.len() - file.text[it.bytes.end..].trim_start().len();
        Edit { start: it.bytes.start, end, text: String::new() }
    };
    Ok(Placement {
        insertion: Edit::insertion(offset, format!("{}@{} ", if needs_space { " " } else { "" }, spelling.written)),
        removals: present.iter().filter(|it| NON_NULL.contains(&it.simple_name())).map(removal).collect(),
    })
}

/// The type that `steps` lead to, and how many dimensions into it.
fn follow<'t>(whole: &'t WrittenType, steps: &[TypeStep]) -> Option<(&'t WrittenType, usize)> {
    steps.iter().try_fold((whole, 0), |(ty, depth), step| match *step {
        TypeStep::Element => (depth < ty.dimensions()).then_some((ty, depth + 1)),
        TypeStep::Argument(index) => Some((ty.arguments.get(index)?.as_ref()?, 0)),
    })
}
