//! Runs a project under the agent, and reads the text of its report.

use nullrtc_golden::{Output, Project};

/// Lists the packages of libraries that get checks.
pub(crate) const LIBRARIES: &str = "libraries.txt";

/// Stands for the owner of a `NullPointerException`, which has none.
pub(crate) const DEREFERENCE: &str = "dereference";

/// What the report says of one cause or exception.
pub(crate) struct Entry {
    pub(crate) owner: String,
    pub(crate) text: String,
}

impl Entry {
    /// The rest of each line that starts with `label`, such as `born`.
    pub(crate) fn all(&self, label: &str) -> Vec<&str> {
        let rests = self.text.lines().filter_map(|line| line.strip_prefix("  ")?.strip_prefix(label));
        rests.map(str::trim_start).collect()
    }
}

/// `arguments` are options for the JVM, then a class and its arguments.
pub(crate) fn run(project: &Project, arguments: &[&str]) -> Output {
    project.java(&[&["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g"], arguments].concat()).succeeded()
}

/// `agent` is the option that starts it.
pub(crate) fn run_and_report(project: &Project, agent: &str, log: &str, arguments: &[&str]) -> (Output, Vec<Entry>) {
    let options = [agent, &format!("-Dnullrtc.log={log}"), &format!("-Dnullrtc.libraries={LIBRARIES}")];
    let output = run(project, &[&options, arguments].concat());
    (output, entries(project, log, 1))
}

/// `status` is the one with which the report must end.
pub(crate) fn entries(project: &Project, log: &str, status: i32) -> Vec<Entry> {
    let report = project.nullrtc(&["report", log, "--show=test", "--show=library"]).exited_with(status).stdout;
    assert!(!report.contains("Findings may be missing"), "{report}");

    let (mut owner, mut entries) = ("main", Vec::new());
    for paragraph in report.split("\n\n") {
        if paragraph.starts_with("nullrtc[null-dereference]") {
            entries.push(Entry { owner: DEREFERENCE.into(), text: paragraph.into() });
        } else if paragraph.starts_with("nullrtc[") {
            entries.push(Entry { owner: owner.into(), text: paragraph.into() });
        } else if let Some(heading) = paragraph.strip_prefix("Owned by ") {
            owner = heading.trim_end_matches(':');
        }
    }
    entries
}

pub(crate) fn is_lost(born: &str) -> bool {
    born.starts_with("unknown")
}

/// `Cart.java:12` for `app.Cart.add(Cart.java:12), the result of Map.get`. A field has no line, so it is its name.
pub(crate) fn place(frame: &str) -> &str {
    if is_lost(frame) {
        return frame;
    }
    let frame = frame.split(", ").next().unwrap_or(frame);
    let (member, file) = frame.trim_end_matches(')').rsplit_once('(').unwrap_or((frame, ""));
    if file.contains(':') { file } else { member.rsplit('.').next().unwrap_or(member) }
}
