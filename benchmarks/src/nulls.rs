//! What a lawful null and a repeated violation cost under the agent, measured by JMH.

use std::fs;
use std::path::Path;

use miette::{IntoDiagnostic, Result, ensure};

use crate::jmh;
use crate::lab::{Lab, class_path, run as execute, spread};

const FAKE: &str = "nulls/Nulls$Fake.class";

pub(crate) fn run(lab: &Lab, libraries: &Path) -> Result<()> {
    let classes = jmh::compile(lab, libraries, "nulls/Nulls")?;
    let (tests, log) = (lab.path("test-classes"), lab.path("log.jsonl"));
    fs::create_dir_all(tests.join("nulls"))
        .and_then(|()| fs::rename(classes.join(FAKE), tests.join(FAKE)))
        .into_diagnostic()?;
    let agent = execute(lab.nullrtc("agent").arg("--on-violation=report"))?;
    let options = [agent.trim().into(), format!("-Dnullrtc.log={}", log.display())];
    let path = class_path(&[&classes, &tests])?;
    for benchmark in ["lawfulNull", "lawfulNullHandedOn", "repeatedViolation"] {
        let time = |options| jmh::nanoseconds(lab, libraries, &path, options, &format!("{benchmark}$"));
        let added = (0..lab.rounds).map(|_| Ok(time(&options)? - time(&[])?));
        println!("{benchmark}: {} ns more than without the agent", spread(added.collect::<Result<_>>()?));
    }
    ensure!(fs::read_to_string(log).into_diagnostic()?.contains("Nulls.take"), "the violation was not logged");
    Ok(())
}
