//! Where the sources lie and how they may be written. The log is written by hand, so no JVM starts.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

use nullrtc_golden::{Output, Project};

const SOURCE: &str = "class A { String find() { return null; } }\n";
const LOG: &str = r#"{"kind":"method-return","message":"m","site":AT,"blame":AT,"key":
{"class":"A","member":"find","descriptor":"()Ljava/lang/String;","value":"return","path":"type"}}"#;

fn project(file: &str, source: impl AsRef<[u8]>) -> Project {
    let project = Project::new(env!("CARGO_BIN_EXE_nullrtc"));
    project.write(file, source);
    project.write("app/log", LOG.replace('\n', "").replace("AT", r#"{"class":"A","method":"find","line":1}"#) + "\n");
    project
}

/// Runs in `app`, applies the patch in `folder`, and returns the messages.
#[track_caller]
fn patch(project: &Project, options: &[&str], folder: &str) -> String {
    let mut command = project.nullrtc_command();
    let output = command.current_dir(project.path("app")).args(["annotate", "log"]).args(options).output().unwrap();
    project.write("patch", output.stdout);
    Output::of(project.command("git").args(["-C", folder, "apply"]).arg(project.path("patch"))).succeeded();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_patch_names_the_file_behind_a_link() {
    for (target, link) in [("shared/A.java", "app/src/A.java"), ("shared", "app/src/linked")] {
        let project = project("shared/A.java", SOURCE);
        fs::create_dir(project.path("app/src")).unwrap();
        symlink(project.path(target), project.path(link)).unwrap();
        Output::of(project.command("git").arg("init")).succeeded();
        assert_eq!(patch(&project, &["--sources", "src"], "."), "nullrtc: 1 annotation proposed\n");
        assert!(project.read_text("shared/A.java").contains("@Nullable String find"));
        assert!(project.path(link).is_symlink());
    }
}

#[test]
fn outside_a_repository_the_folder_to_apply_in_is_named() {
    for (sources, folder) in [("src", "app"), ("../lib/src", "")] {
        let file = format!("{}/A.java", if folder.is_empty() { "lib/src" } else { "app/src" });
        let project = project(&file, SOURCE);
        let real = project.path(folder).canonicalize().unwrap();
        let messages = patch(&project, &["--sources", sources], folder);
        assert!(messages.contains(&format!("apply the patch in {}\n", real.display())), "{messages}");
        assert!(project.read_text(file).contains("@Nullable String find"));
    }
}

#[test]
fn a_patch_is_in_the_encoding_of_the_sources() {
    let project = project("app/src/A.java", b"class A { String a = \"\x95\x5c\"; String find() { return null; } }\n");
    patch(&project, &["--sources", "src", "--encoding", "MS932"], "app");
    assert!(project.read("app/src/A.java").ends_with(b"\"\x95\x5c\"; @Nullable String find() { return null; } }\n"));
    project.nullrtc(&["annotate", "app/log", "--sources", "app/src", "--encoding", "MS0"]).exited_with(2);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let project = project("app/src/A.java", SOURCE);
    for (path, mode) in [("", 0o777), ("app", 0o777), ("app/src", 0o777), ("app/log", 0o444), ("app/src/A.java", 0o444)]
    {
        fs::set_permissions(project.path(path), Permissions::from_mode(mode)).unwrap();
    }
    // Root may write any file, so another user runs a copy that is in reach. A child makes it: if this process held
    // it open while another test forks, it could not be run.
    Output::of(project.command("install").args([env!("CARGO_BIN_EXE_nullrtc"), "nullrtc"])).succeeded();
    let mut command = project.command(project.path("nullrtc"));
    if rustix::process::geteuid().is_root() {
        command.uid(65534);
    }
    let output = Output::of(command.args(["annotate", "app/log", "--sources", "app/src", "--write"])).exited_with(2);
    assert!(output.stderr.contains("cannot write app/src/A.java"), "{output:?}");
    assert_eq!(project.read_text("app/src/A.java"), SOURCE);
}
