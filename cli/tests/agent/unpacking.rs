//! Where the agent's files go, and the word that names them.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use nullrtc_golden::{Output, java_tool};

use crate::site::{BINARY, CHECKED, Site};

fn private_site() -> Site {
    let site = Site::new();
    set_mode(&site.path(""), 0o700);
    site
}

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn folder_of(agent: &str) -> PathBuf {
    agent.split_once('=').unwrap().1.into()
}

#[test]
fn the_word_survives_a_shell_when_paths_have_spaces() {
    let site = private_site();
    let binary = site.path("my tools/nullrtc");
    fs::create_dir(site.path("my tools")).unwrap();
    // Another process copies it: a file that this one had open for writing could still be busy in a forked child.
    Output::of(site.command("cp").arg(BINARY).arg(&binary)).succeeded();
    let script = r#""$1" $("$2" agent --suppress 'a.B#*') -cp driver:app driver.Greet shop.Greeter"#;
    for home in ["John Doe", "a*[b]", "a=b", "Zoë"] {
        let mut shell = site.at_home("sh");
        shell.env("HOME", site.path(home)).args(["-c", script, "sh"]).arg(java_tool("java")).arg(&binary);
        let output = Output::of(&mut shell).succeeded();
        assert_eq!((output.stdout.trim_end(), &*output.stderr), (CHECKED, ""), "{home}");
    }
}

#[test]
fn only_the_user_can_write_there_whatever_the_umask() {
    let site = private_site();
    let script = r#"umask 0; "$1" agent --on-violation report"#;
    let agent = Output::of(site.at_home("sh").args(["-c", script, "sh", BINARY])).succeeded().stdout;
    assert!(folder_of(&agent).starts_with(site.path(".cache/nullrtc")));
    for entry in walkdir::WalkDir::new(site.path(".cache")) {
        assert_eq!(entry.unwrap().metadata().unwrap().mode() & 0o077, 0);
    }
}

#[test]
fn a_folder_that_others_could_change_is_passed_over() {
    let spoilers: [fn(&Site); 3] = [
        |site| set_mode(&site.path(".cache/nullrtc"), 0o777),
        |site| set_mode(&site.path(".cache"), 0o777),
        |site| {
            fs::rename(site.path(".cache/nullrtc"), site.path("moved")).unwrap();
            symlink(site.path("moved"), site.path(".cache/nullrtc")).unwrap();
        },
    ];
    for spoil in spoilers {
        let site = private_site();
        assert!(folder_of(&site.agent(&[])).starts_with(site.path(".cache")));
        spoil(&site);
        assert!(!folder_of(&site.agent(&[])).starts_with(site.path(".cache")));
    }
}

#[test]
fn concurrent_runs_agree_and_a_damaged_file_is_replaced() {
    let site = private_site();
    let run = || {
        let agent = site.agent(&[]);
        let jar = site.read(folder_of(&agent).join(nullrtc_runtime::AGENT_JAR));
        assert!(jar == nullrtc_runtime::AGENT_FILES[0].1);
        agent
    };
    let words = std::thread::scope(|scope| [(); 12].map(|()| scope.spawn(run)).map(|it| it.join().unwrap()));
    assert!(words.iter().all(|word| *word == words[0]));

    site.write(folder_of(&words[0]).join(nullrtc_runtime::AGENT_JAR), "cut");
    assert_eq!(run(), words[0]);
    assert_eq!(site.files(folder_of(&words[0])).len(), 5);
}
