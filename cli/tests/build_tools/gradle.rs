//! The Gradle plugin, on `examples/gradle`. Gradle takes long to start, so one daemon serves one story of many steps.

use std::ops::Deref;
use std::process::Command;
use std::{env, fs};

use nullrtc_golden::Output;

use crate::checkout::{BINARY, Checkout, assert_has};
use crate::manual;

const MAIN: &str = "com.acme.app.Main";
const GREETER: &str = "com.acme.greeting.Greeter";
const NULL_RETURN: &str = "nameOf returned null";
const NULL_ARGUMENT: &str = "nullrtc[method-parameter]: caller passed null for 'name' of Greeter.greet";

/// Its spaces must survive the argument file.
const EXAMPLE: &str = "my examples/gradle";

const PROPERTIES: &str = "\
org.gradle.jvmargs=-Xmx768m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
org.gradle.warning.mode=fail
org.gradle.vfs.watch=false
# In case the test is killed before it can stop the daemon.
org.gradle.daemon.idletimeout=120000
";

#[test]
fn the_example_through_a_users_day() {
    let gradle = Gradle::new();
    tests_and_jars_get_checked_classes(&gradle);
    a_second_build_does_nothing(&gradle);
    a_clean_build_comes_from_the_cache(&gradle);
    run_meets_a_violation(&gradle);
    a_deleted_source_leaves_no_class(&gradle);
    classes_of_another_language_come_along(&gradle);
    report_mode_brings_its_library(&gradle);
    a_changed_suppression_file_is_seen(&gradle);
    a_bad_configuration_is_explained(&gradle);
    tests_only_ships_the_compilers_classes(&gradle);
    a_missing_binary_is_explained(&gradle);
    the_plugin_fails_to_compile_on_a_warning(&gradle);
}

fn tests_and_jars_get_checked_classes(gradle: &Gradle) {
    assert_has(&gradle.build(&["build"]), &["checks in 1 class", "Configuration cache entry stored"]);
    assert_has(&gradle.test_results(), &[NULL_RETURN, NULL_ARGUMENT]);
    for (project, class) in [("app", MAIN), ("greeting", GREETER)] {
        assert!(gradle.is_checked(&file(&format!("{project}/build/libs/{project}.jar")), class));
        assert!(!gradle.is_checked(&file(&format!("{project}/build/classes/java/main")), class));
    }
}

fn a_second_build_does_nothing(gradle: &Gradle) {
    let log = gradle.build(&["build"]);
    assert_has(&log, &["Configuration cache entry reused", ":app:test UP-TO-DATE"]);
    assert_has(&log, &[":app:nullrtcInstrument UP-TO-DATE", ":greeting:nullrtcInstrument UP-TO-DATE"]);
}

/// In another folder, as on another machine.
fn a_clean_build_comes_from_the_cache(gradle: &Gradle) {
    let copy = "my examples/copy";
    gradle.copy_in(nullrtc_golden::repository().join("examples/gradle"), copy);
    let log = gradle.build(&["--project-dir", "../copy", "clean", "jar"]);
    assert_has(&log, &[":app:nullrtcInstrument FROM-CACHE", ":greeting:nullrtcInstrument FROM-CACHE"]);
    assert!(gradle.is_checked(&format!("{copy}/app/build/libs/app.jar"), MAIN));
}

fn run_meets_a_violation(gradle: &Gradle) {
    assert_has(&gradle.fail(&["run", "--args=bob"]), &["NullPointerException: nullrtc[method-return]", NULL_RETURN]);
}

fn a_deleted_source_leaves_no_class(gradle: &Gradle) {
    let source = file("app/src/main/java/Extra.java");
    gradle.write(&source, "@org.jspecify.annotations.NullMarked class Extra { void take(String value) {} }");
    assert_has(&gradle.build(&["jar"]), &[":greeting:nullrtcInstrument UP-TO-DATE"]);
    assert!(gradle.is_checked(&file("app/build/libs/app.jar"), "Extra"));
    fs::remove_file(gradle.path(source)).unwrap();
    gradle.build(&["jar"]);
    assert!(!gradle.path(file("app/build/nullrtc/classes/Extra.class")).exists());
}

fn classes_of_another_language_come_along(gradle: &Gradle) {
    let script = file("greeting/build.gradle");
    let before = gradle.read(&script);
    gradle.append(&script, "apply plugin: 'groovy'\ndependencies { compileOnly localGroovy() }");
    gradle.write(file("greeting/src/main/groovy/Guest.groovy"), "class Guest { com.acme.greeting.Greeter host }");
    gradle.build(&[":greeting:jar"]);
    let jar = file("greeting/build/libs/greeting.jar");
    assert!(gradle.is_checked(&jar, GREETER) && !gradle.is_checked(&jar, "Guest"));
    gradle.write(script, before);
}

fn report_mode_brings_its_library(gradle: &Gradle) {
    gradle.write(file("known.txt"), "");
    gradle.write(file("nullrtc.toml"), "on-violation = 'report'\nsuppressions = 'known.txt'");
    assert_has(&gradle.build(&["run", "--args=bob", "installDist"]), &[NULL_RETURN, NULL_ARGUMENT, "Hello, null"]);
    let installed = gradle.java(&["-cp", &file("app/build/install/app/lib/*"), MAIN, "bob"]).succeeded();
    assert_has(&installed.stderr, &[NULL_RETURN]);
}

fn a_changed_suppression_file_is_seen(gradle: &Gradle) {
    gradle.write(file("known.txt"), "com.acme.app.Main#nameOf");
    let log = gradle.build(&["run", "--args=bob", "installDist"]);
    assert_has(&log, &["Configuration cache entry reused", NULL_ARGUMENT]);
    assert!(!log.contains(NULL_RETURN), "{log}");
}

fn a_bad_configuration_is_explained(gradle: &Gradle) {
    gradle.write(file("nullrtc.toml"), "lifecyle = true");
    assert_has(&gradle.fail(&["jar"]), &["nullrtc exited with status 2", "nullrtc.toml", "lifecyle"]);
    fs::remove_file(gradle.path(file("nullrtc.toml"))).unwrap();
}

fn tests_only_ships_the_compilers_classes(gradle: &Gradle) {
    for project in ["app", "greeting"] {
        gradle.append(&file(&format!("{project}/build.gradle")), &manual::block_with("testsOnly = true"));
    }
    gradle.append(&file("app/build.gradle"), include_str!("coverage.gradle"));
    gradle.append(&file("greeting/build.gradle"), include_str!("publishing.gradle"));
    let log = gradle.build(&["test", "jacocoTestReport", "jar", "publish", "run", "--args=bob"]);
    assert_has(&log, &["Hello, null"]);
    assert_has(&gradle.test_results(), &[NULL_RETURN, NULL_ARGUMENT]);
    assert!(!gradle.is_checked(&file("app/build/libs/app.jar"), MAIN));

    let published = file("greeting/build/published/com/acme/greeting/1/greeting-1");
    assert!(!gradle.is_checked(&format!("{published}.jar"), GREETER));
    assert!(!gradle.read_text(format!("{published}.module")).contains("nullrtc"));

    // Had JaCoCo been shown other bytes than those that ran, it would count no method as covered.
    let coverage = gradle.read_text(file("app/build/reports/jacoco/test/jacocoTestReport.csv"));
    assert!(coverage.trim_end().ends_with(",2"), "{coverage}");
}

fn a_missing_binary_is_explained(gradle: &Gradle) {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(env::split_paths(&inherited).filter(|it| !it.join("nullrtc").exists())).unwrap();
    let without_path = || Output::of(gradle.launcher().env("PATH", &path).arg(":greeting:nullrtcInstrument"));
    assert_has(&without_path().exited_with(1).stderr, &["nullrtc is not on PATH"]);

    gradle.append(&file("greeting/build.gradle"), "nullrtc.executable = file('bin/nullrtc')");
    assert_has(&without_path().exited_with(1).stderr, &["bin/nullrtc, which is not an executable file"]);

    fs::create_dir(gradle.path(file("greeting/bin"))).unwrap();
    std::os::unix::fs::symlink(BINARY, gradle.path(file("greeting/bin/nullrtc"))).unwrap();
    without_path().succeeded();
}

/// So every step before has shown it to be free of them.
fn the_plugin_fails_to_compile_on_a_warning(gradle: &Gradle) {
    gradle.write("java/gradle-plugin/src/main/java/Raw.java", "class Raw { java.util.List list; }");
    assert_has(&gradle.fail(&["jar"]), &["[rawtypes]", "-Werror"]);
}

fn file(in_example: &str) -> String {
    format!("{EXAMPLE}/{in_example}")
}

/// Has a home of its own, and so its own daemon and caches.
struct Gradle(Checkout);

impl Gradle {
    fn new() -> Self {
        let gradle = Self(Checkout::of(&[("examples/gradle", EXAMPLE), ("java/gradle-plugin", "java/gradle-plugin")]));
        gradle.write("home/gradle.properties", PROPERTIES);
        gradle.write("home/init.d/offline.gradle", include_str!("offline.gradle"));
        gradle.write("home/init.d/lint.gradle", include_str!("lint.gradle"));
        let version = gradle.launcher().arg("--version").output().map(|it| it.stdout).unwrap_or_default();
        let is_usable = String::from_utf8_lossy(&version).contains("Gradle 9");
        assert!(is_usable, "Gradle 9 is neither NULLRTC_GRADLE nor on PATH: use scripts/test, which installs it");
        gradle
    }

    fn launcher(&self) -> Command {
        let mut command = self.tool(env::var_os("NULLRTC_GRADLE").unwrap_or("gradle".into()), EXAMPLE);
        command.env("GRADLE_USER_HOME", self.path("home")).args(["--offline", "--console=plain"]);
        command
    }

    #[track_caller]
    fn build(&self, arguments: &[&str]) -> String {
        self.log(arguments, 0)
    }

    #[track_caller]
    fn fail(&self, arguments: &[&str]) -> String {
        self.log(arguments, 1)
    }

    #[track_caller]
    fn log(&self, arguments: &[&str], status: i32) -> String {
        let output = Output::of(self.launcher().args(arguments)).exited_with(status);
        output.stdout + &output.stderr
    }

    fn test_results(&self) -> String {
        self.read_text(file("app/build/test-results/test/TEST-com.acme.app.MainTest.xml"))
    }
}

impl Deref for Gradle {
    type Target = Checkout;

    fn deref(&self) -> &Checkout {
        &self.0
    }
}

impl Drop for Gradle {
    fn drop(&mut self) {
        let _ = self.launcher().arg("--stop").output();
    }
}
