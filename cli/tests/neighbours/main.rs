//! Programs that use libraries that generate, inject or instrument code. With checks, each must
//! print what it prints without them, and its real mistakes must still be caught.
#![cfg(target_os = "linux")]

mod program;

use nullrtc_golden::{Output, class_path, java_tool, library};

use crate::program::{CHECKED, OPTION_SETS, PLAIN, Program};

#[test]
fn lombok() {
    let program = Program::compiled("lombok");
    assert!(program.unchanged_output().contains("SALES null Sales"));
    program.assert_catches(&[
        ("field-write", "id"),
        ("field-write", "city"),
        ("field-write", "name"),
        ("method-return", "salutation"),
    ]);

    // What the manual warns of: without the setting, generated code looks like the user's own.
    program.write("src/main/lombok.config", "lombok.addLombokGeneratedAnnotation = false");
    program.javac("src/main", PLAIN);
    program.instrument(&[]);
    assert!(program.run(CHECKED, &["app.Main"]).exited_with(1).stderr.contains("getName returned null"));
}

#[test]
fn jackson() {
    let program = Program::compiled("jackson");
    assert!(program.unchanged_output().contains(r#"{"name":"Ada","note":null,"tags":[]}"#));
    program.assert_catches(&[
        ("method-parameter", "setName"),
        ("method-return", "getName"),
        ("method-parameter", "'name'"),
        ("method-parameter", "'name'"),
    ]);

    // What the manual warns of, and its remedy.
    program.instrument(&["--lifecycle"]);
    assert!(program.run(CHECKED, &["app.BareBean"]).exited_with(1).stderr.contains("nullrtc[constructor-commit]"));
    program.instrument(&["--lifecycle", "--suppress=app.Bare#*:constructor-commit"]);
    program.run(CHECKED, &["app.BareBean"]).succeeded();
}

#[test]
fn mockito() {
    let program = Program::compiled("mockito");
    let mistakes = [("boundary-call-return", "ownerOf"), ("method-parameter", "sign")];
    let inline = program.unchanged_output();
    assert!(inline.contains("unsigned to Ada"));
    program.assert_catches(&mistakes);

    program.write("target/test-classes/mockito-extensions/org.mockito.plugins.MockMaker", "mock-maker-subclass");
    assert_eq!(program.unchanged_output(), inline);
    program.assert_catches(&mistakes);
}

#[test]
fn spring() {
    let program = Program::compiled("spring");
    assert!(program.unchanged_output().ends_with("doorbell rings\nJDK proxy: true\nCGLIB proxy: true\n"));
    program.assert_catches(&[
        ("method-parameter", "offer"),
        ("method-parameter", "of"),
        ("boundary-call-return", "of"),
    ]);
}

#[test]
fn hibernate() {
    let program = Program::compiled("hibernate");
    assert_eq!(program.unchanged_output(), "not saved: null\nproxy: true, null Ada, 1 book, version 0\n");
    program.assert_catches(&[("method-return", "getAuthor")]);
}

#[test]
fn mapstruct() {
    let program = Program::compiled("mapstruct");
    assert!(program.unchanged_output().starts_with("CarView[plate=B 1, driver=null, guests=null]"));
    program.assert_catches(&[("method-parameter", "'plate'")]);
}

#[test]
fn dagger() {
    let program = Program::compiled("dagger");
    assert_eq!(program.unchanged_output(), "boiling null Optional.empty\n");
    program.assert_catches(&[("method-return", "owner")]);
}

#[test]
fn immutables() {
    let program = Program::compiled("immutables");
    assert!(program.unchanged_output().starts_with("Book{title=Tea, authors=[Ada], language=en} A false"));
    program.assert_catches(&[("method-return", "shelf")]);
}

#[test]
fn aspectj() {
    let program = Program::compiled("aspectj");
    std::fs::rename(program.path(PLAIN), program.path("unwoven")).unwrap();
    let weave = ["org.aspectj.tools.ajc.Main", "-17", "-cp", &program.jars(), "-inpath", "unwoven", "-d", PLAIN];
    program.run(PLAIN, &weave).succeeded();
    assert_eq!(program.unchanged_output(), "open\ncoupon\nprice\nnull 3 EUR\n");
    program.assert_catches(&[("method-return", "price")]);
}

#[test]
fn kotlin() {
    let program = Program::copied("kotlin", &library("kotlin"));
    let libraries = format!("{}/kotlin-stdlib.jar:jspecify", library("kotlin"));
    let kotlinc = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler";
    program.run(PLAIN, &[kotlinc, "-no-stdlib", "-cp", &libraries, "-d", PLAIN, "src/main/People.kt"]).succeeded();
    program.compile_all();
    assert_eq!(program.unchanged_output(), "Dear Ada false\nPerson(name=Bob, nickname=null) null\n");
    program.assert_catches(&[("method-return", "nickname")]);

    // Kotlin's own guard throws, and the null is Java's all the same.
    let agent = program.agent_option(&["--on-violation=report"]);
    assert!(!program.run(PLAIN, &[&agent, "app.Main"]).succeeded().stderr.contains("nullrtc"));
    assert_eq!(program.run(PLAIN, &[&agent, "-Dnullrtc.log=log", "app.Refused"]).succeeded().stdout, "refused\n");
    let report = program.nullrtc(&["report", "log"]).exited_with(1).stdout;
    assert!(report.contains("of new Person") && report.contains("1 finding (1 crashed)"), "{report}");
}

#[test]
fn serialization() {
    let program = Program::copied("serialization", "src");
    program.compile_all();
    assert!(program.unchanged_output().contains("STRIKER restored in a team of 1"));
    program.assert_catches(&[("method-return", "lock"), ("bridge-parameter", "name")]);

    program.instrument(&["--lifecycle"]);
    assert!(program.run(CHECKED, &["app.Forgetful"]).stdout.contains("nullrtc[constructor-commit]"));
}

#[test]
fn jacoco_counts_the_same_branches_and_lines() {
    let program = Program::compiled("jacoco");
    let unpack = ["xf", &format!("{}/org.jacoco.agent.jar", library("jacoco")), "jacocoagent.jar"];
    Output::of(program.command(java_tool("jar")).args(unpack)).succeeded();
    let coverage = |classes| {
        program.run(classes, &["-javaagent:jacocoagent.jar=includes=app.*,append=false", "app.Main"]).succeeded();
        program.run(classes, &["app.Coverage", "jacoco.exec", classes]).succeeded().stdout
    };

    let plain = coverage(PLAIN);
    assert!(plain.contains("app/Main.locked(Z)Ljava/lang/String; branches 1/2"), "{plain}");
    for options in OPTION_SETS.into_iter().chain([&["--defaults=strict"][..], &["--no-elide"]]) {
        program.instrument(options);
        assert_ne!(program.read("target/checked/app/Main.class"), program.read("target/classes/app/Main.class"));
        let checked = coverage(CHECKED);
        assert!(checked == plain, "{options:?}\n--- without checks\n{plain}--- with them\n{checked}");
    }

    program.run(CHECKED, &["app.Offline", CHECKED, "probed"]).succeeded();
    program.run(&class_path(&["probed", "jacocoagent.jar"]), &["-Djacoco-agent.append=false", "app.Main"]).succeeded();
    assert_eq!(program.run(CHECKED, &["app.Coverage", "jacoco.exec", CHECKED]).succeeded().stdout, plain);
}
