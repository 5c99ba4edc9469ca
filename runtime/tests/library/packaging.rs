use std::io::{Cursor, Read};
use std::path::Path;
use std::{env, fs};

use nullrtc_runtime::LIBRARY_JAR;
use tempfile::TempDir;
use zip::{DateTime, ZipArchive};

use crate::jdk;
use crate::jvm::{LIBRARY, java, run};

#[test]
fn the_sources_are_clean_under_every_lint() {
    for folder in ["runtime/src/main", "runtime/src/forwarder", "agent/src/main"] {
        let classes = TempDir::new().unwrap();
        let sources = jdk::files_under(&Path::new("../java").join(folder), "java").unwrap();
        let lints = [
            "-Xlint:all,-options",
            "-Xdoclint:all/protected",
            "-Xdoclint/package:-nullrtc.runtime.internal",
            "-Werror",
        ];
        let printed = run(jdk::javac()
            .args(lints)
            .args(["-sourcepath", "../java/runtime/src/main/java", "-d"])
            .arg(classes.path())
            .args(sources));
        assert_eq!(printed.err, [""; 0]);
    }
}

#[test]
fn the_jar_holds_java_8_classes_and_no_build_time() {
    let mut jar = ZipArchive::new(Cursor::new(LIBRARY_JAR)).unwrap();
    assert_eq!(jar.index_for_name("META-INF/MANIFEST.MF"), Some(0));
    assert!(jar.index_for_name("nullrtc/runtime/Checks.class").is_some());
    for index in 1..jar.len() {
        let mut class = jar.by_index(index).unwrap();
        assert_eq!(class.last_modified(), Some(DateTime::DEFAULT));
        if class.name().unwrap().ends_with(".txt") {
            continue;
        }
        let mut header = [0; 8];
        class.read_exact(&mut header).unwrap();
        assert_eq!(header, [0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, 52]);
    }
}

#[test]
fn a_named_module_reaches_the_library_with_only_java_base() {
    let folder = TempDir::new().unwrap();
    let (descriptor, classes) = (folder.path().join("module-info.java"), folder.path().join("classes"));
    fs::write(&descriptor, "module app {}").unwrap();
    let reads = ["--add-modules", "nullrtc.runtime", "--add-reads", "app=nullrtc.runtime"];
    let sources = [descriptor.as_path(), Path::new("tests/programs/app/Callers.java")];
    run(jdk::tool("javac").args(["-p", LIBRARY]).args(reads).arg("-d").arg(&classes).args(sources));

    let modules = env::join_paths([Path::new(LIBRARY), &classes]).unwrap();
    let launch = ["--limit-modules", "java.base", "-m", "app/app.Callers"];
    let printed = run(java().arg("-p").arg(modules).args(reads).args(launch));
    let first = "nullrtc[method-parameter]: take; at app.Callers.take(Callers.java:31); \
                 blame app.Callers.main(Callers.java:11)";
    assert_eq!(printed.err[0], first);
}
