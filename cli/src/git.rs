//! Asks Git which lines of the sources have changed.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::Command;

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use nullrtc_report::Changes;
use nullrtc_sources::Sources;

/// From where the current branch has left `revision`, up to the files as they are now.
pub(crate) fn changes_since(revision: &str, sources: &Sources) -> Result<Changes> {
    let mut changes = Changes { revision: revision.into(), ..Changes::default() };
    let Some(folder) = sources.files.first().and_then(|file| file.path.parent()) else { return Ok(changes) };
    let top = git(folder, &["rev-parse", "--show-toplevel"])?;
    let top = Path::new(top.trim_end());
    let base = git(top, &["merge-base", "--end-of-options", revision, "HEAD"])
        .wrap_err_with(|| format!("cannot find where this branch has left {revision}; a shallow clone may lack it"))?;
    let diff = |more: &[&str]| {
        git(
            top,
            &[&["diff", "--no-ext-diff", "--no-textconv", "--no-color", "--no-renames", base.trim()], more].concat(),
        )
    };
    let (changed, untracked) =
        (diff(&["--name-only", "-z"])?, git(top, &["ls-files", "--others", "--exclude-standard", "-z"])?);
    let [changed, untracked] = [&changed, &untracked].map(|names| BTreeSet::from_iter(names.split('\0')));
    for (id, file) in sources.files.iter().enumerate() {
        if untracked.contains(&*file.shown) {
            changes.lines.insert(id, vec![1..=usize::MAX]);
        } else if changed.contains(&*file.shown) {
            let hunks = diff(&["--unified=0", "--inter-hunk-context=0", "--text", "--", &file.shown])?;
            changes.lines.insert(id, hunks.lines().filter_map(new_lines).collect());
        }
    }
    Ok(changes)
}

/// Of a header such as `@@ -7,2 +7,3 @@`. Where lines were only removed, their neighbours count.
fn new_lines(line: &str) -> Option<RangeInclusive<usize>> {
    let range = line.strip_prefix("@@ ")?.split(' ').nth(1)?.strip_prefix('+')?;
    let (first, count) = range.split_once(',').unwrap_or((range, "1"));
    let (first, count): (usize, usize) = (first.parse().ok()?, count.parse().ok()?);
    Some(first..=if count == 0 { first + 1 } else { first + count - 1 })
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").arg("--literal-pathspecs").args(arguments).current_dir(folder).output();
    let output = output.into_diagnostic().wrap_err("--since needs git")?;
    ensure!(output.status.success(), "git {}: {}", arguments[0], String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
