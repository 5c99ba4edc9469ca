//! What the checks of type arguments cost a warm loop, measured by JMH.

use std::fs;
use std::path::Path;

use miette::{IntoDiagnostic, Result, ensure};

use crate::jmh;
use crate::lab::{Lab, class_path, run as execute, spread};

const LOOPS: &str = "loops/Loops.class";

pub(crate) fn run(lab: &Lab, libraries: &Path) -> Result<()> {
    let plain = jmh::compile(lab, libraries, "loops/Loops")?;
    fs::create_dir_all(lab.path("checked/loops")).into_diagnostic()?;
    execute(&mut lab.instrument(&plain.join(LOOPS), &format!("checked/{LOOPS}"), &[]))?;
    let checked = lab.path("checked");
    let bytes = fs::read(checked.join(LOOPS)).into_diagnostic()?;
    ensure!(String::from_utf8_lossy(&bytes).contains("type-argument-read"), "the loops got no checks");

    let time = |first: &Path| jmh::nanoseconds(lab, libraries, &class_path(&[first, &plain])?, &[], "Loops");
    // In the order A B B A, so that a drift in the machine's speed cancels out.
    let ratio = |_| {
        let (before, with_checks) = (time(&plain)?, time(&checked)? + time(&checked)?);
        Ok(with_checks / (before + time(&plain)?))
    };
    println!("instrumented over original: {}", spread((0..lab.rounds).map(ratio).collect::<Result<_>>()?));
    Ok(())
}
