//! The life of the helper process.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use nullrtc_golden::{Output, java_tool};
use rustix::process::{Pid, Signal, kill_process_group};

use crate::site::{BRIDGED, CHECKED, Site, UNCHECKED, assert_one_warning};

#[track_caller]
fn assert_goes_on_after(signal: &str, warning: &str) {
    let site = Site::new();
    let output = site.run(&[&site.agent(&[])], &["app"], &["driver.Life$Signal", signal]);
    assert_eq!(Vec::from_iter(output.stdout.lines()), [CHECKED, CHECKED, BRIDGED, CHECKED]);
    assert_one_warning(&output.stderr, warning);
}

#[test]
fn a_helper_that_dies_is_started_again() {
    assert_goes_on_after("KILL", "helper process has ended");
}

#[test]
fn a_helper_that_hangs_is_started_again() {
    assert_goes_on_after("STOP", "has not answered for 10 seconds");
}

#[test]
fn the_program_goes_on_when_the_binary_is_gone_or_of_another_version() {
    let site = Site::new();
    let agent = site.agent(&[]);
    let folder = site.path(agent.split_once('=').unwrap().1);
    let greet = || {
        let mut jvm =
            site.jvm(&java_tool("java"), &[&agent, "-Dnullrtc.log=log"], &["app"], &["driver.Greet", "shop.Greeter"]);
        let output = Output::of(&mut jvm).succeeded();
        assert_eq!(output.stdout.trim_end(), UNCHECKED);
        output.stderr
    };
    site.write(folder.join("options.json"), "{}");
    assert!(greet().contains("run `nullrtc agent` again"));

    assert!(site.nullrtc(&["report", "log", "--fail-on=main"]).exited_with(1).stdout.contains("the agent missed"));

    site.write(folder.join("launch.txt"), "throw\n\n/no/such/nullrtc");
    let mut jvm = site.jvm(&java_tool("java"), &[&agent], &["app"], &["shop.Greeter"]);
    assert_one_warning(&Output::of(&mut jvm).succeeded().stderr, "/no/such/nullrtc");
}

/// A JVM that leads a process group, as at a terminal, with the process id of its helper.
fn start(site: &Site) -> (Child, String) {
    let mut jvm = site.jvm(&java_tool("java"), &[&site.agent(&[])], &["app"], &["driver.Life$Wait"]);
    let mut jvm =
        jvm.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut helper = String::new();
    BufReader::new(jvm.stdout.as_mut().unwrap().by_ref()).read_line(&mut helper).unwrap();
    assert!(is_running(helper.trim_end()));
    (jvm, helper.trim_end().into())
}

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[track_caller]
fn assert_ends_with(mut jvm: Child, helper: &str) {
    jvm.kill().unwrap();
    jvm.wait().unwrap();
    let has_ended = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        !is_running(helper)
    });
    assert!(has_ended);
}

#[test]
fn the_helper_ends_with_a_jvm_that_is_killed() {
    let site = Site::new();
    let (jvm, helper) = start(&site);
    assert_ends_with(jvm, &helper);
}

#[test]
fn a_helper_that_reads_no_end_of_input_ends_with_the_jvm_too() {
    let site = Site::new();
    let (jvm, helper) = start(&site);
    let _second_writer = fs::File::options().write(true).open(format!("/proc/{helper}/fd/0")).unwrap();
    assert_ends_with(jvm, &helper);
}

#[test]
fn shutdown_hooks_get_checks_even_after_a_signal_to_the_whole_group() {
    let site = Site::new();
    let (mut jvm, helper) = start(&site);
    let _open_input = jvm.stdin.take();
    kill_process_group(Pid::from_child(&jvm), Signal::TERM).unwrap();
    // Every helper holds standard error open, so this also waits for the last one to end.
    let output = jvm.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim_end(), CHECKED);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(!is_running(&helper));
}

#[test]
fn a_stack_overflow_in_a_load_does_not_end_the_checking() {
    let site = Site::new();
    // Interpreted frames have one size, so each level leaves a little more room than the last.
    let options = [&site.agent(&[]), "-Xss512k", "-Xint"];
    let output = Output::of(&mut site.jvm(&java_tool("java"), &options, &[], &["driver.Life$Overflow"])).succeeded();
    assert_eq!(Vec::from_iter(output.stdout.lines()), [CHECKED, "a message was cut: true"]);
}

#[test]
fn loaders_are_collected_and_the_helper_forgets_them() {
    let site = Site::new();
    // The names alone take 100 MB over the 100 loaders that are measured.
    let fields = String::from_iter((0..50).map(|index| format!("int {}{index};", "f".repeat(20_000))));
    site.write("src/wide/Wide.java", format!("class Wide {{ {fields} }}"));
    site.compile("src/wide", "wide", &[]);
    let mut jvm = site.jvm(&java_tool("java"), &[&site.agent(&[])], &[], &["driver.Life$Churn"]);
    let megabytes: i64 = Output::of(&mut jvm).succeeded().stdout.trim_end().parse().unwrap();
    assert!(megabytes < 50, "the helper grew by {megabytes} MB");
}

#[test]
fn a_security_manager_does_not_stop_the_jvm() {
    let site = Site::new();
    let mut jvm =
        site.jvm(&java_tool("java"), &[&site.agent(&[]), "-Djava.security.manager"], &["app"], &["shop.Greeter"]);
    let output = Output::of(&mut jvm).succeeded();
    assert!(output.stdout.starts_with(UNCHECKED) && output.stderr.contains("no class gets checks"), "{output:?}");
}

#[test]
fn class_data_sharing_stays_on() {
    let site = Site::new();
    let options = [&site.agent(&["--on-violation=report"]), "-Xshare:on", "-Xlog:class+load"];
    for java in [java_tool("java"), nullrtc_golden::second_java()] {
        let output = Output::of(&mut site.jvm(&java, &options, &["app.jar"], &["shop.Greeter"])).succeeded();
        assert!(output.stdout.contains("java.lang.Object source: shared objects file"), "{output:?}");
        assert!(output.stderr.starts_with(CHECKED) && !output.stdout.contains("[warning]"), "{output:?}");
    }
}

#[test]
fn classes_that_an_aot_cache_loads_before_the_agent_are_named() {
    let site = Site::new();
    site.jar(&["cf", "all.jar", "-C", "app", ".", "-C", "driver", "driver"]);
    let java = |options: &[&str]| {
        let program = ["--add-modules=java.instrument", "-cp", "all.jar", "driver.Greet", "shop.Greeter"];
        Output::of(site.command(nullrtc_golden::second_java()).args(options).args(program)).succeeded()
    };
    java(&["-XX:AOTCacheOutput=app.aot"]);
    let output = java(&["-XX:AOTCache=app.aot", &site.agent(&[]), "-Dnullrtc.log=log"]);
    assert_one_warning(&output.stderr, "loaded before the agent");
    let report = site.nullrtc(&["report", "log"]).stdout;
    assert!(report.contains("it was loaded before the agent"), "{report}");
}
