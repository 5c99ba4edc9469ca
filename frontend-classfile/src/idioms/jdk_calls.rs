//! The methods of `java.base` that compilers, and people, use as if they were instructions.

use nullrtc_ir::{MemberRef, Proof};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JdkCall {
    /// `Objects.requireNonNull`.
    Requires,
    /// `Objects.nonNull` and `isNull`: whether the argument is an object, or the opposite.
    Asks { true_for_object: bool },
    /// An array's `clone`.
    Clones,
    /// Always yields an object.
    Makes(Proof),
}

impl JdkCall {
    pub(crate) fn of(method: MemberRef) -> Option<Self> {
        if method.class.starts_with('[') && method.name == "clone" {
            return Some(Self::Clones);
        }
        let takes_one_primitive = method.descriptor.as_bytes().get(2) == Some(&b')');
        Some(match (method.class.strip_prefix("java/")?, method.name) {
            ("util/Objects", "requireNonNull") => Self::Requires,
            ("util/Objects", "nonNull") => Self::Asks { true_for_object: true },
            ("util/Objects", "isNull") => Self::Asks { true_for_object: false },
            ("lang/StringBuilder" | "lang/StringBuffer", "toString") => Self::Makes(Proof::Concatenation),
            (
                "lang/Boolean" | "lang/Byte" | "lang/Character" | "lang/Short" | "lang/Integer" | "lang/Long"
                | "lang/Float" | "lang/Double",
                "valueOf",
            ) if takes_one_primitive => Self::Makes(Proof::Boxing),
            _ => return None,
        })
    }
}
