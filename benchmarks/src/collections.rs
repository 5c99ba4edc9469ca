//! What the checks of type arguments cost a warm loop, measured by JMH.

use std::fs;
use std::path::Path;
use std::process::Command;

use miette::{IntoDiagnostic, Result, ensure, miette};

use crate::lab::{Lab, class_path, run as execute, spread};

const LOOPS: &str = "loops/Loops.class";

pub(crate) fn run(lab: &Lab, libraries: &Path) -> Result<()> {
    // JSpecify comes with Guava.
    let jars = class_path(&[&libraries.join("jmh/*"), &libraries.join("benchmarks/*")])?;
    let plain = lab.compile("loops/Loops", &jars)?;
    fs::create_dir_all(lab.path("checked/loops")).into_diagnostic()?;
    execute(&mut lab.instrument(&plain.join(LOOPS), &format!("checked/{LOOPS}"), &[]))?;
    let checked = lab.path("checked");
    let bytes = fs::read(checked.join(LOOPS)).into_diagnostic()?;
    ensure!(String::from_utf8_lossy(&bytes).contains("type-argument-read"), "the loops got no checks");

    let time = |first: &Path| {
        let mut java = Command::new("java");
        java.arg("-cp").arg(class_path(&[first, &plain, &libraries.join("jmh/*")])?).arg("org.openjdk.jmh.Main");
        java.args("-bm avgt -tu us -f 1 -wi 4 -w 300ms -i 5 -r 300ms -v silent -rf csv -rff".split(' '));
        execute(java.arg(lab.path("score.csv")))?;
        let table = fs::read_to_string(lab.path("score.csv")).into_diagnostic()?;
        let score = table.lines().nth(1).and_then(|row| row.split(',').nth(4)?.parse::<f64>().ok());
        score.ok_or_else(|| miette!("JMH wrote no score:\n{table}"))
    };
    // In the order A B B A, so that a drift in the machine's speed cancels out.
    let ratio = |_| {
        let (before, with_checks) = (time(&plain)?, time(&checked)? + time(&checked)?);
        Ok(with_checks / (before + time(&plain)?))
    };
    println!("instrumented over original: {}", spread((0..lab.rounds).map(ratio).collect::<Result<_>>()?));
    Ok(())
}
