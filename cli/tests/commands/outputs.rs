//! An output folder is whole, holds nothing stale, and never changes the input.

use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use rustix::process::{Pid, Signal, kill_process};

use crate::shop::{GREETER, Shop, assert_has, entries_below, original};

/// Enough files for two runs to meet.
fn large_shop() -> Shop {
    let shop = Shop::new();
    for entry in (0..150).flat_map(|copy| entries_below(&format!("{copy}/"))) {
        let name = String::from_utf8(entry.name).unwrap();
        shop.write(format!("many/{name}"), original(name.split_once('/').unwrap().1));
    }
    shop
}

#[test]
fn two_runs_on_one_folder_leave_the_output_of_one() {
    let shop = large_shop();
    let options = ["", "--lifecycle"];
    let wholes = options.map(|option| {
        shop.run(&format!("instrument many -o whole {option}"));
        shop.contents("whole")
    });
    std::thread::scope(|scope| {
        for line in options.map(|option| format!("instrument many -o out {option}")) {
            let shop = &shop;
            scope.spawn(move || shop.run(&line));
        }
    });
    assert!(wholes.contains(&shop.contents("out")));
}

#[test]
fn a_link_in_the_output_never_leads_to_a_changed_input() {
    let shop = Shop::new();
    std::fs::create_dir_all(shop.path("out/com/acme")).unwrap();
    symlink(shop.path(format!("classes/{GREETER}")), shop.path(format!("out/{GREETER}"))).unwrap();
    shop.run("instrument classes -o out");
    assert!(shop.read(format!("classes/{GREETER}")) == original(GREETER));
    assert!(shop.stops_the_null(&["-cp", "out", "Main"]));

    std::fs::create_dir(shop.path("linked")).unwrap();
    symlink(shop.path("classes/com"), shop.path("linked/com")).unwrap();
    shop.refuses("instrument classes -o linked", &["would change the input"]);
}

#[test]
fn what_an_earlier_run_wrote_goes_and_nothing_else() {
    let shop = Shop::new();
    for resource in ["gone/a.txt", "replaced.txt"] {
        shop.write(format!("classes/{resource}"), "a resource");
    }
    shop.run("instrument classes -o out");
    shop.write("out/replaced.txt", "by someone else");
    shop.write("out/Theirs.class", original("Main.class"));
    for file in ["Main.class", "replaced.txt"] {
        std::fs::remove_file(shop.path("classes").join(file)).unwrap();
    }
    std::fs::remove_dir_all(shop.path("classes/gone")).unwrap();

    assert_has(&shop.run("instrument classes -o out").stderr, &["removed 2 files", "1 class was left", "Theirs.class"]);
    let extra = Vec::from_iter(shop.contents("out").into_keys().filter(|it| !shop.path("classes").join(it).exists()));
    assert_eq!(extra, ["Theirs.class", "replaced.txt"]);
    assert!(!shop.path("out/gone").exists());
}

#[test]
fn a_second_run_touches_no_file() {
    let shop = Shop::new();
    shop.run("instrument classes app.jar -o out");
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    let files = Vec::from_iter(shop.files("out").into_iter().map(|file| shop.path("out").join(file)));
    files.iter().for_each(|file| std::fs::File::open(file).unwrap().set_modified(long_ago).unwrap());
    shop.run("instrument classes app.jar -o out");
    assert!(files.iter().all(|file| file.metadata().unwrap().modified().unwrap() == long_ago));
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    let shop = large_shop();
    for signal in [Signal::INT, Signal::TERM] {
        let mut command = shop.nullrtc_command();
        let mut run = command.args(["instrument", "many", "-o", "out"]).stderr(Stdio::null()).spawn().unwrap();
        while !shop.path("out/0/com/acme").exists() {
            std::thread::yield_now();
        }
        kill_process(Pid::from_child(&run), signal).unwrap();
        let status = run.wait().unwrap();
        // If the signal came after the last draft, the output is whole.
        let is_whole = || shop.contents("out").keys().eq(shop.contents("many").keys());
        assert!(!shop.path("out").exists() && status.signal().is_some() || is_whole());
        _ = std::fs::remove_dir_all(shop.path("out"));
    }
}
