//! Names as the JVM spells them (`com/acme/Outer$Inner`), and as people do.

/// An owned name. Most are short enough to need no allocation.
pub type Name = compact_str::CompactString;

pub use compact_str::format_compact as format_name;

/// `com/acme/Foo` as `com.acme.Foo`.
pub fn dotted(class: &str) -> String {
    class.replace('/', ".")
}

/// `com/acme` for `com/acme/Foo`, and nothing for a class of the unnamed package.
pub fn package_of(class: &str) -> &str {
    &class[..package_end(class).saturating_sub(1)]
}

/// `com/acme/package-info` for `com/acme/Foo`.
pub fn package_info_of(class: &str) -> Name {
    [&class[..package_end(class)], "package-info"].concat().into()
}

/// Where the name goes on after its package and the slash.
fn package_end(class: &str) -> usize {
    class.rfind('/').map_or(0, |slash| slash + 1)
}

/// `greet(Ljava/lang/String;[I)V` as `greet(String, int[])`.
pub fn readable_method(name: &str, descriptor: &str) -> String {
    let types = Vec::from_iter(parameter_types(descriptor));
    format!("{name}({})", Vec::from_iter(types.iter().filter_map(|ty| ty.rsplit('/').next())).join(", "))
}

/// `Ljava/lang/String;` and `[I` for `(Ljava/lang/String;[I)V`.
pub fn parameter_descriptors(descriptor: &str) -> impl Iterator<Item = &str> {
    let mut rest = descriptor.strip_prefix('(').unwrap_or_default();
    std::iter::from_fn(move || {
        let start = rest.find(|c| c != '[').filter(|_| !rest.starts_with(')'))?;
        let parameter;
        (parameter, rest) =
            rest.split_at_checked(1 + if rest[start..].starts_with('L') { rest.find(';')? } else { start })?;
        Some(parameter)
    })
}

/// `java/lang/String` and `int[]` for `(Ljava/lang/String;[I)V`.
pub fn parameter_types(descriptor: &str) -> impl Iterator<Item = String> {
    let mut rest = descriptor.trim_start_matches('(');
    std::iter::from_fn(move || {
        let element = rest.trim_start_matches('[');
        let dimensions = rest.len() - element.len();
        let name;
        (name, rest) = match element.split_at_checked(1)? {
            ("L", class) => class.split_once(';')?,
            ("Z", after) => ("boolean", after),
            ("B", after) => ("byte", after),
            ("C", after) => ("char", after),
            ("S", after) => ("short", after),
            ("I", after) => ("int", after),
            ("J", after) => ("long", after),
            ("F", after) => ("float", after),
            ("D", after) => ("double", after),
            _ => return None,
        };
        Some(format!("{name}{}", "[]".repeat(dimensions)))
    })
}

/// The simple names of the annotations that allow null, in class files and in sources.
#[rustfmt::skip]
pub const NULLABLE_NAMES: [&str; 20] = [
    "Nullable", "NullableDecl", "NullableType", "PolyNull", "PolyNullDecl", "PolyNullType",
    "MonotonicNonNull", "MonotonicNonNullDecl", "MonotonicNonNullType",
    "CheckForNull", "PossiblyNull", "MaybeNull", "RecentlyNullable", "NullAllowed", "CanBeNull",
    "UnknownNullability", "UnknownNullness", "NullUnknown", "NullnessUnspecified", "ParametricNullness",
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn methods_read_like_java() {
        assert_eq!(readable_method("f", "(Ljava/lang/String;[[IJ)V"), "f(String, int[][], long)");
        assert_eq!(readable_method("f", "()La/B;"), "f()");
        assert_eq!(readable_method("f", "(Lcut"), "f()");
    }
}
