//! Follows `docs/adoption.md` in a shell, so the guide's commands and output are what is tested.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::{env, fs};

use nullrtc_golden::{Output, Project, java_tool, repository};

const BINARY: &str = env!("CARGO_BIN_EXE_nullrtc");

/// A class that is written after the findings were set aside.
const NEWCOMER: &str = "package com.acme;

@org.jspecify.annotations.NullMarked
public class Newcomer {
  static String nickname() {
    return System.getProperty(\"nickname\");
  }

  public static void main(String[] arguments) {
    System.out.println(Greeter.greet(null));
    System.out.println(nickname());
  }
}";

#[test]
fn the_guide_leads_from_a_log_to_throwing_on_what_is_new() {
    let project = Project::new(BINARY);
    for folder in ["examples/hello", "golden/stubs"] {
        project.copy_in(repository().join(folder), folder);
    }
    let guide = fs::read_to_string(repository().join("docs/adoption.md")).unwrap();
    blocks(&guide, "sh").for_each(|script| drop(shell(&project, script).succeeded()));
    for step in blocks(&guide, "console").flat_map(|block| block.split("$ ").skip(1)) {
        let (command, printed) = step.split_once('\n').unwrap();
        let output = shell(&project, command)
            .exited_with((command.starts_with("nullrtc report") && !command.contains("--baseline")).into());
        assert_eq!((&*output.stdout, &*output.stderr), (printed, ""), "{command}");
    }
    assert_eq!(project.read_text("known.txt"), "com.acme.Greeter#greet:method-parameter\n");

    project.write("new/com/acme/Newcomer.java", NEWCOMER);
    project.compile("new", "classes", &["-cp", "classes"]);
    for command in [
        "java $(nullrtc agent --suppressions known.txt) -cp classes com.acme.Newcomer",
        "nullrtc instrument classes --suppressions known.txt -o checked && java -cp checked com.acme.Newcomer",
    ] {
        let output = shell(&project, command).exited_with(1);
        assert_eq!(output.stdout, "Hello, null!\n");
        assert!(output.stderr.contains("nullrtc[method-return]: Newcomer.nickname returned null"), "{output:?}");
    }

    let output =
        shell(&project, ": > known.txt; java $(nullrtc agent --suppressions known.txt) -cp classes legacy.Main");
    assert!(output.exited_with(1).stderr.contains("nullrtc[method-parameter]: caller passed null for 'name'"));
}

/// The fenced blocks in this language.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// With the project for its home, so that the agent is not unpacked into the real one.
fn shell(project: &Project, script: &str) -> Output {
    let tools = [PathBuf::from(BINARY), java_tool("java")];
    let own = tools.iter().filter_map(|tool| tool.parent()).map(Path::to_path_buf);
    let path = env::join_paths(own.chain(env::split_paths(&env::var_os("PATH").unwrap_or_default()))).unwrap();
    let mut shell = project.command("sh");
    shell.env("PATH", path).env("HOME", project.path("")).env_remove("XDG_CACHE_HOME");
    Output::of(shell.args(["-c", script]))
}
