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
    let mut rest = descriptor.trim_start_matches('(');
    let mut parameters = Vec::new();
    loop {
        let element = rest.trim_start_matches('[');
        let dimensions = rest.len() - element.len();
        let (simple, length) = match (element.as_bytes().first(), element.find(';')) {
            (Some(b'L'), Some(end)) => (element[1..end].rsplit('/').next().unwrap_or_default(), end + 1),
            (Some(b'Z'), _) => ("boolean", 1),
            (Some(b'B'), _) => ("byte", 1),
            (Some(b'C'), _) => ("char", 1),
            (Some(b'S'), _) => ("short", 1),
            (Some(b'I'), _) => ("int", 1),
            (Some(b'J'), _) => ("long", 1),
            (Some(b'F'), _) => ("float", 1),
            (Some(b'D'), _) => ("double", 1),
            _ => return format!("{name}({})", parameters.join(", ")),
        };
        parameters.push(format!("{simple}{}", "[]".repeat(dimensions)));
        rest = &element[length..];
    }
}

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
