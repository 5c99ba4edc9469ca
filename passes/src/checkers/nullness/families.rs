//! The annotations that nullrtc knows, one row each.

use nullrtc_ir::EXTERNAL_MARKS;

use crate::options::TargetKind::{Element, Field, Parameter, Return, TypeArgument};
use crate::options::TargetKinds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    NonNull(Reach),
    Nullable,
    /// Takes the default away, but yields to an explicit non-null annotation beside it.
    Unvalidated,
    Default(DefaultRule),
    /// The Checker Framework's `@DefaultQualifier`, whose elements say what it is.
    ByQualifier,
    Unrelated,
}

/// What a non-null annotation binds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reach {
    /// The type that it stands on.
    Type,
    /// The same, but for the root of a local.
    TypeOutsideLocals,
    /// The declaration that it stands before, and so an array and not its elements.
    Declaration,
    /// Parameters and field writes only.
    Incoming,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct DefaultRule {
    pub(super) binds: Kinds,
    pub(super) cancels: TargetKinds,
    pub(super) style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kinds {
    Fixed(TargetKinds),
    /// Those that the annotation's `value` names, or these without one.
    Listed(TargetKinds),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    Plain,
    /// JSpecify's pair, which also rules bare bounds, and cancels out if both are present.
    Marking,
    /// An override takes the contract of the parameter that it overrides.
    Inheriting,
    /// An override also takes a nullable return from the method that it overrides.
    Qualifier,
    /// Counts only if its `value` names this checker, and does not reach nested classes.
    PerChecker,
}

const ALL: TargetKinds = TargetKinds::DECLARATIONS;
const NONE: TargetKinds = TargetKinds::NONE;
const PARAMETERS: TargetKinds = TargetKinds::of(&[Parameter]);
const SIGNATURES: TargetKinds = TargetKinds::of(&[Parameter, Return]);
const MEMBERS: TargetKinds = TargetKinds::MEMBERS;
/// Few defaults reach type arguments, but whatever cancels all of one does.
const EVERYTHING: TargetKinds = TargetKinds::SIGNATURES;

pub(super) const fn binds(kinds: TargetKinds, style: Style) -> Meaning {
    Meaning::Default(DefaultRule { binds: Kinds::Fixed(kinds), cancels: NONE, style })
}

pub(super) const fn cancels(kinds: TargetKinds, style: Style) -> Meaning {
    Meaning::Default(DefaultRule { binds: Kinds::Fixed(NONE), cancels: kinds, style })
}

pub(super) const MARKED: Meaning = binds(EVERYTHING, Style::Marking);
pub(super) const UNMARKED: Meaning = cancels(EVERYTHING, Style::Marking);
pub(super) const DECLARED_NON_NULL: Meaning = Meaning::NonNull(Reach::Declaration);

pub(super) const NICKNAME: &str = "javax/annotation/meta/TypeQualifierNickname";
pub(super) const QUALIFIER_DEFAULT: &str = "javax/annotation/meta/TypeQualifierDefault";

/// Whatever adds a check needs its exact name.
#[rustfmt::skip]
pub(super) const BY_NAME: &[(&str, Meaning)] = &[
    ("org/jspecify/annotations/NonNull",                           Meaning::NonNull(Reach::TypeOutsideLocals)),
    ("org/jspecify/annotations/NullMarked",                        MARKED),
    ("org/jspecify/nullness/NullMarked",                           MARKED),

    ("org/checkerframework/checker/nullness/qual/NonNull",         Meaning::NonNull(Reach::Type)),
    ("org/checkerframework/checker/nullness/compatqual/NonNullType", Meaning::NonNull(Reach::Type)),
    ("org/checkerframework/checker/nullness/compatqual/NonNullDecl", DECLARED_NON_NULL),
    ("org/checkerframework/framework/qual/DefaultQualifier",       Meaning::ByQualifier),
    ("org/checkerframework/framework/qual/DefaultQualifier$List",  Meaning::ByQualifier),
    ("io/github/eisop/runtimeframework/qual/AnnotatedFor",         binds(ALL, Style::PerChecker)),
    ("io/github/eisop/runtimeframework/qual/UnannotatedFor",       cancels(EVERYTHING, Style::PerChecker)),

    ("org/jetbrains/annotations/NotNull",                          DECLARED_NON_NULL),
    ("org/jetbrains/annotations/NotNullByDefault",                 binds(MEMBERS, Style::Plain)),

    ("javax/annotation/Nonnull",                                   DECLARED_NON_NULL),
    ("javax/annotation/ParametersAreNonnullByDefault",             binds(PARAMETERS, Style::Inheriting)),
    ("jakarta/annotation/Nonnull",                                 DECLARED_NON_NULL),

    ("org/eclipse/jdt/annotation/NonNull",                         Meaning::NonNull(Reach::Type)),
    ("org/eclipse/jdt/annotation/NonNullByDefault",
        Meaning::Default(DefaultRule { binds: Kinds::Listed(MEMBERS), cancels: EVERYTHING, style: Style::Plain })),

    ("edu/umd/cs/findbugs/annotations/NonNull",                    DECLARED_NON_NULL),
    ("edu/umd/cs/findbugs/annotations/ReturnValuesAreNonnullByDefault",
        binds(TargetKinds::of(&[Return]), Style::Qualifier)),

    ("org/springframework/lang/NonNull",                           DECLARED_NON_NULL),
    ("org/springframework/lang/NonNullApi",                        binds(SIGNATURES, Style::Qualifier)),
    ("org/springframework/lang/NonNullFields",                     binds(TargetKinds::of(&[Field]), Style::Plain)),
    ("reactor/util/annotation/NonNull",                            DECLARED_NON_NULL),
    ("reactor/util/annotation/NonNullApi",                         binds(SIGNATURES, Style::Qualifier)),

    ("android/annotation/NonNull",                                 DECLARED_NON_NULL),
    ("android/support/annotation/NonNull",                         DECLARED_NON_NULL),
    ("androidx/annotation/NonNull",                                DECLARED_NON_NULL),
    ("com/android/annotations/NonNull",                            DECLARED_NON_NULL),

    ("io/reactivex/annotations/NonNull",                           DECLARED_NON_NULL),
    ("io/reactivex/rxjava3/annotations/NonNull",                   DECLARED_NON_NULL),

    (EXTERNAL_MARKS[1],                                            Meaning::NonNull(Reach::Type)),
    ("lombok/NonNull",                                             Meaning::NonNull(Reach::Incoming)),
];

/// Bean Validation's constraints that reject null, and so expect to meet it. Their packages may be shaded.
pub(super) const VALIDATION_PACKAGES: [&str; 2] = ["validation/constraints", "hibernate/validator/constraints"];
pub(super) const VALIDATION_NAMES: [&str; 4] = ["NotNull", "NotEmpty", "NotBlank", "Null"];

/// Whatever takes a check away is matched by its simple name, since shading renames packages. So are `NULLABLE_NAMES`.
pub(super) const BY_SIMPLE_NAME: &[(&str, Meaning)] =
    &[("NullUnmarked", UNMARKED), ("ParametersAreNullableByDefault", cancels(PARAMETERS, Style::Plain))];

/// The nullable annotations that are known not to be declaration annotations too.
pub(super) const TYPE_ONLY_PACKAGES: [&str; 3] = ["org/jspecify/", "org/checkerframework/", "org/eclipse/jdt/"];

/// The constants of `ElementType` and `TypeUseLocation`, and of Eclipse's `DefaultLocation` and its older boolean.
#[rustfmt::skip]
pub(super) const LOCATIONS: &[(&str, TargetKinds)] = &[
    ("PARAMETER", PARAMETERS),
    ("METHOD", TargetKinds::of(&[Return])),
    ("RETURN_TYPE", TargetKinds::of(&[Return])),
    ("FIELD", TargetKinds::of(&[Field])),
    ("ARRAY_CONTENTS", TargetKinds::of(&[Element])),
    ("TYPE_ARGUMENT", TargetKinds::of(&[TypeArgument])),
    ("RETURN", TargetKinds::of(&[Return])),
    ("TYPE_USE", ALL),
    ("ALL", ALL),
    ("OTHERWISE", ALL),
    ("true", MEMBERS),
];

/// An annotation whose class is missing counts as nullable if its simple name holds one of these, and none of the next.
pub(super) const TELLING_WORDS: [&str; 3] = ["Null", "Maybe", "Optional"];
pub(super) const NON_NULL_WORDS: [&str; 3] = ["nonnull", "notnull", "nullmarked"];
