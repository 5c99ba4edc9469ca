//! Each layout of jar, through the binary and then through Java.

use nullrtc_golden::{Output, java_tool, repository};

use crate::shop::{GREETER, Shop, assert_has, entries_below, original};
use crate::zip::{self, Entry, SCRIPT, deflated, stored};

fn manifest(lines: &str) -> Vec<Entry> {
    vec![deflated(
        "META-INF/MANIFEST.MF",
        format!("Manifest-Version: 1.0\r\nMain-Class: Main\r\n{lines}\r\n").as_bytes(),
    )]
}

/// Writes `in.jar` and `out.jar`, makes sure that `apply` agrees, and gives the names of the entries that changed.
#[track_caller]
fn changed_entries(shop: &Shop, jar: &[u8]) -> Vec<String> {
    shop.write("in.jar", jar);
    shop.run("instrument in.jar -o out.jar");
    shop.run("plan in.jar -o plan.ron");
    shop.run("apply plan.ron in.jar -o applied.jar");
    let written = shop.read("out.jar");
    assert!(written == shop.read("applied.jar"));
    assert!(headers(jar) == headers(&written));
    let [old, new] = [jar, &written].map(|jar| zip::contents(&zip::open(jar).unwrap()));
    old.into_iter().zip(new).filter(|(old, new)| old != new).map(|((name, _), _)| name).collect()
}

/// What must be kept of each entry, in order.
fn headers(jar: &[u8]) -> Vec<String> {
    let archive = rawzip::ZipArchive::from_slice(jar).unwrap();
    let describe = |entry: rawzip::ZipFileHeaderRecord| {
        format!("{:?}", (entry.file_path(), entry.last_modified(), entry.mode(), entry.compression_method()))
    };
    archive.entries().map(|entry| describe(entry.unwrap())).collect()
}

/// Through `JarFile` and `ZipInputStream`.
fn read_by_java(shop: &Shop, jar: &str) -> String {
    shop.java(&[repository().join("jar/tests/jars/ReadBothWays.java").to_str().unwrap(), jar]).succeeded().stdout
}

fn checked_below(prefix: &str) -> [String; 2] {
    [format!("{prefix}com/acme/Cart.class"), format!("{prefix}{GREETER}")]
}

#[test]
fn a_versioned_class_is_planned_against_its_own_release() {
    let shop = Shop::empty();
    let mut base = entries_below("");
    base.retain(|entry| !entry.name.ends_with(b"package-info.class"));
    let versioned = |release, class| vec![deflated(format!("META-INF/versions/{release}/{class}"), original(class))];
    let marked_from_11 = [versioned(9, GREETER), versioned(11, "com/acme/package-info.class"), versioned(17, GREETER)];
    let jar = zip::build(&[manifest("Multi-Release: true\r\n"), base, marked_from_11.concat()].concat());
    assert_eq!(changed_entries(&shop, &jar), [format!("META-INF/versions/17/{GREETER}")]);
    assert_has(&shop.read_text("plan.ron"), &["\"META-INF/versions/17/com/acme/Greeter\"", "\"com/acme/Greeter\""]);
    assert!(shop.stops_the_null(&["-jar", "out.jar"]));
    assert!(!shop.stops_the_null(&["-Djdk.util.jar.version=11", "-jar", "out.jar"]));
}

#[test]
fn nested_jars_are_the_class_path_of_a_boot_jar_or_a_war() {
    let shop = Shop::empty();
    let library = zip::build(&entries_below(""));
    for (root, script, nested) in [
        ("BOOT-INF/classes/", SCRIPT, stored("BOOT-INF/lib/lib.jar", &library)),
        ("WEB-INF/classes/", b"", deflated("WEB-INF/lib/lib.jar", &library)),
    ] {
        let mut classes = entries_below(root);
        classes.retain(|entry| !entry.name.ends_with(b"Base.class"));
        let jar = zip::build_with(script, &[manifest(""), classes, vec![nested]].concat(), b"a comment");
        assert_eq!(changed_entries(&shop, &jar), checked_below(root));
        assert_has(&shop.read_text("plan.ron"), &[&format!("\"{root}com/acme/Cart\""), "BridgeReturn"]);
        assert!(shop.read("out.jar").starts_with(script) && shop.read("out.jar").ends_with(b"a comment"));
        assert_eq!(read_by_java(&shop, "out.jar"), "7 entries, 0 signed\n");
    }
}

#[test]
fn a_zip64_jar_runs() {
    let shop = Shop::empty();
    let filler = (0..66_000).map(|index| stored(index.to_string(), b"")).collect();
    shop.write("big.jar", zip::build(&[manifest(""), filler, entries_below("")].concat()));
    shop.run("instrument big.jar");
    assert!(shop.stops_the_null(&["-jar", "big.jar"]));
    assert_eq!(read_by_java(&shop, "big.jar"), "66007 entries, 0 signed\n");
}

#[test]
fn duplicates_and_non_ascii_names_are_kept() {
    let shop = Shop::empty();
    let more = vec![stored(GREETER, original(GREETER)), deflated("größe.txt", b"1"), deflated("größe.txt", b"2")];
    let jar = zip::build(&[manifest(""), entries_below(""), entries_below("名前/"), more].concat());
    let expected = [&checked_below("")[..], &checked_below("名前/"), &[GREETER.into()]].concat();
    assert_eq!(changed_entries(&shop, &jar), expected);
    assert!(shop.stops_the_null(&["-jar", "out.jar"]));
}

#[test]
fn a_name_never_decides_where_a_file_is_written() {
    let shop = Shop::empty();
    let absolute = format!("{}/", shop.path("absolute").display());
    let prefixes = ["../", "a/../../", "..\\", &absolute];
    shop.write("deep/in/a.jar", zip::build(&prefixes.map(entries_below).concat()));
    assert_has(&shop.run("instrument deep/in/a.jar -o deep/out/").stderr, &["of 24 read"]);
    assert_eq!(Vec::from_iter(shop.contents("").keys()), ["deep/in/a.jar", "deep/out/a.jar"]);
    assert_eq!(headers(&shop.read("deep/in/a.jar")), headers(&shop.read("deep/out/a.jar")));
}

#[test]
fn a_modular_jar_is_checked_by_its_module_and_still_runs_as_one() {
    let shop = Shop::empty();
    shop.write("stubs/module-info.java", "module org.jspecify { exports org.jspecify.annotations; }");
    shop.copy_in(repository().join("golden/stubs/org/jspecify"), "stubs/org/jspecify");
    let module = "@org.jspecify.annotations.NullMarked module app { requires static org.jspecify; }";
    shop.write("src/module-info.java", module);
    let main = "public static void main(String[] args) { take(null); } static void take(String word) {}";
    shop.write("src/app/Main.java", format!("package app; public class Main {{ {main} }}"));
    let jdk = |tool, line: &str| Output::of(shop.command(java_tool(tool)).args(line.split(' '))).succeeded();
    let stubs = shop.files("stubs").into_iter().map(|file| format!(" stubs/{}", file.display()));
    jdk("javac", &format!("-d jspecify{}", String::from_iter(stubs)));
    jdk("javac", "-p jspecify -d classes src/module-info.java src/app/Main.java");
    jdk("jar", "--create --file app.jar -C classes .");

    assert_eq!(changed_entries(&shop, &shop.read("app.jar")), ["app/Main.class"]);
    assert!(shop.stops_the_null(&["-p", "out.jar", "-m", "app/app.Main"]));
    assert_has(&shop.run("instrument app.jar --on-violation report").stderr, &["--add-reads app=ALL-UNNAMED"]);
}

#[test]
fn a_signature_is_kept_or_stripped_and_never_broken() {
    let shop = Shop::new();
    for (tool, line) in [
        ("keytool", "-genkeypair -keystore keys -storepass secret -alias me -dname CN=me -keyalg EC"),
        ("jarsigner", "-keystore keys -storepass secret app.jar me"),
    ] {
        Output::of(shop.command(java_tool(tool)).args(line.split(' '))).succeeded();
    }
    shop.run("plan app.jar -o plan.ron");
    for line in ["instrument classes app.jar", "apply plan.ron app.jar -o out.jar"] {
        assert_has(&shop.refuses(line, &["app.jar is signed", "Cart.class"]).stderr, &["--strip-signatures"]);
    }
    shop.run("instrument app.jar --exclude ** --strip-signatures -o same.jar");
    assert!(shop.read("same.jar") == shop.read("app.jar"));
    shop.run("instrument app.jar --strip-signatures");
    assert_eq!(read_by_java(&shop, "app.jar"), "7 entries, 0 signed\n");
    assert!(shop.stops_the_null(&["-cp", "app.jar", "Main"]));
}

#[test]
fn a_boot_jar_keeps_the_default_of_its_module() {
    let shop = Shop::empty();
    shop.copy_in(repository().join("golden/stubs/org/jspecify"), "src/org/jspecify");
    shop.write("src/module-info.java", "@org.jspecify.annotations.NullMarked module app {}");
    shop.write("src/app/Main.java", "package app; class Main { void take(String word) {} }");
    shop.compile("src", "classes", &["-sourcepath", "src"]);
    let entry = |name: &str, class: &str| deflated(name, &shop.read(format!("classes/{class}")));
    let (descriptor, main) = ("module-info.class", "BOOT-INF/classes/app/Main.class");
    let jar = zip::build(&[entry(descriptor, descriptor), entry(main, "app/Main.class")]);
    assert_eq!(changed_entries(&shop, &jar), [main]);
}
