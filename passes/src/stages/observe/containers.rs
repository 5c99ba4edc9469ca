//! What the JDK's methods do with nulls. The JDK stays unchanged, so its callers are observed in its place.

/// A type of `java.util` or below whose name ends so can hold null.
#[rustfmt::skip]
const HOLDERS: [&str; 19] = [
    "Collection", "List", "Set", "Map", "Queue", "Deque", "Vector", "Stack", "Entry", "Iterator", "Spliterator",
    "Enumeration", "Stream", "Stream$Builder", "Future", "Task", "CompletionStage", "Reference", "ReferenceArray",
];
/// Unless its name holds one of these.
#[rustfmt::skip]
const REFUSING: [&str; 14] = [
    "Concurrent", "Blocking", "ArrayDeque", "Priority", "Synchronous", "Transfer", "BitSet", "EnumSet", "IntStream",
    "LongStream", "DoubleStream", "util/zip/", "util/jar/", "TimerTask",
];
/// Their static methods make and copy containers as the JDK's do.
const LIBRARIES: [&str; 2] = ["com/google/common/collect/", "kotlin/collections/"];

/// The starts of the names of methods that put their argument, or its contents, into their receiver.
const STORING: [&str; 8] = ["add", "offer", "push", "put", "set", "insert", "replace", "<init>"];
#[rustfmt::skip]
const REPLACING: [&str; 8] = [
    "set", "lazySet", "getAndSet", "compareAndSet", "setValue", "complete", "obtrudeValue", "updateAndGet",
];
/// Methods whose result shows later changes to the operand.
#[rustfmt::skip]
const VIEWING: [&str; 12] = [
    "unmodifiable", "synchronized", "checked", "asList", "subList", "values", "keySet", "entrySet", "iterator",
    "listIterator", "stream", "reversed",
];
/// Classes of `java.lang` whose methods neither keep a null, nor hand it on, nor return one that matters.
#[rustfmt::skip]
const INERT: [&str; 11] = [
    "String", "StringBuilder", "StringBuffer", "Boolean", "Byte", "Character", "Short", "Long", "Float", "Double", "Math",
];

/// `ty` is a descriptor.
pub(super) fn is_container(ty: &str) -> bool {
    ty.starts_with("[L") || ty.starts_with("[[") || class_of(ty).is_some_and(is_container_class)
}

pub(super) fn is_container_class(class: &str) -> bool {
    let is_listed = || HOLDERS.iter().any(|it| class.ends_with(it)) && !REFUSING.iter().any(|it| class.contains(it));
    class.starts_with('[')
        || matches!(class, "java/lang/Iterable" | "java/lang/ThreadLocal" | "java/lang/InheritableThreadLocal")
        || class.starts_with("java/util/") && is_listed()
        || is_collection_library(class) && (class.ends_with("Multimap") || class.ends_with("Multiset"))
}

pub(super) fn is_future(class: &str) -> bool {
    is_container_class(class) && ["Future", "Task", "CompletionStage"].iter().any(|it| class.ends_with(it))
}

/// Whether `class` holds one value, and not many.
pub(super) fn is_cell(class: &str) -> bool {
    is_future(class) || ["Reference", "ThreadLocal", "Entry"].iter().any(|it| class.ends_with(it))
}

pub(super) fn is_function(ty: &str) -> bool {
    let others = ["/Comparator;", "/Runnable;", "/Callable;", "/Collector;"];
    ty.starts_with("Ljava/util/function/") || ty.starts_with("Ljava/") && others.iter().any(|it| ty.ends_with(it))
}

pub(super) fn is_collection_library(class: &str) -> bool {
    LIBRARIES.iter().any(|package| class.starts_with(package))
}

pub(super) fn stores(class: &str, method: &str) -> bool {
    STORING.iter().any(|it| method.starts_with(it)) || is_cell(class) && REPLACING.contains(&method)
}

pub(super) fn removes(method: &str) -> bool {
    ["remove", "poll", "pop"].iter().any(|it| method.starts_with(it))
}

/// As `List.of` does, unlike `Stream.of` and `Arrays.copyOf`.
pub(super) fn refuses_null(class: &str, factory: &str) -> bool {
    matches!(factory, "of" | "copyOf") && !class.ends_with("Stream") && !class.ends_with("Arrays")
}

/// Whether the result is a `Future<Void>`, whose null is its own.
pub(super) fn completes_with_nothing(method: &str) -> bool {
    ["thenAccept", "thenRun", "acceptEither", "runA", "allOf"].iter().any(|it| method.starts_with(it))
}

pub(super) fn is_view(method: &str) -> bool {
    VIEWING.iter().any(|it| method.starts_with(it))
}

/// The operand that a static method fills with its other operands.
pub(super) fn filled_operand(class: &str, method: &str) -> Option<u8> {
    match (class, method) {
        ("java/lang/System", "arraycopy") => Some(2),
        ("java/util/Collections" | "java/util/Arrays", "addAll" | "fill" | "copy" | "setAll") => Some(0),
        _ => None,
    }
}

pub(super) fn is_inert_class(class: &str) -> bool {
    class.strip_prefix("java/lang/").is_some_and(|name| INERT.contains(&name))
}

/// Whether a null argument of this method of the JDK goes no further.
pub(super) fn swallows(class: &str, method: &str) -> bool {
    let only_compares =
        ["equals", "contains", "containsKey", "containsValue", "indexOf", "lastIndexOf"].contains(&method);
    // Many maps throw for a null key.
    if class.ends_with("Map") && matches!(method, "get" | "containsKey") {
        return false;
    }
    only_compares
        || is_inert_class(class)
        || class == "java/io/PrintStream"
        || class.ends_with("Exception")
        || class == "java/util/Objects" && !method.starts_with("requireNonNullElse")
        || class == "java/util/Optional" && method.starts_with("of")
        || is_container_class(class) && matches!(method, "get" | "remove")
}

/// Whether a method of the JDK that returns `ty` always has an object to return.
pub(super) fn is_never_null(ty: &str) -> bool {
    class_of(ty).is_some_and(|class| {
        class.starts_with("java/util/stream/") || class.starts_with("java/util/Optional") || class.ends_with("Iterator")
    })
}

pub(super) fn class_of(ty: &str) -> Option<&str> {
    ty.strip_prefix('L')?.strip_suffix(';')
}
