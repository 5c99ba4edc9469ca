//! How much longer a project's own tests take under the Maven plugin.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use miette::{Result, ensure};

use crate::lab::{Lab, Times, run};

#[derive(clap::Args)]
pub(crate) struct Suite {
    /// A project whose POM does not name the plugin. Run scripts/install-plugins first
    project: PathBuf,
    /// More arguments for Maven, such as -Dtest='Parser*'
    #[arg(last = true)]
    arguments: Vec<String>,
}

impl Suite {
    /// The plugin's reports are part of the time. The first round compiles, and does not count.
    pub(crate) fn run(self, lab: &Lab) -> Result<()> {
        let maven = |goals: &[&str]| {
            let mut maven = Command::new("mvn");
            maven.current_dir(&self.project).arg("--batch-mode").args(goals).args(&self.arguments);
            maven.arg(format!("-Dnullrtc.executable={}", lab.nullrtc.display()));
            maven
        };
        ensure!(self.project.join("pom.xml").is_file(), "there is no pom.xml in {}", self.project.display());
        let mut pair = [maven(&["test"]), maven(&["nullrtc:nullrtc-maven-plugin:prepare-agent", "test"])];
        let mut times = [(); 2].map(|()| [Times(Vec::new()), Times(Vec::new())]);
        for round in 0..=lab.rounds {
            for (command, [clock, processor]) in pair.iter_mut().zip(&mut times) {
                let (start, used) = (Instant::now(), processor_seconds_of_children()?);
                ensure!(run(command)?.contains("Tests run:"), "Maven ran no test in {}", self.project.display());
                if round > 0 {
                    clock.0.push(start.elapsed().as_secs_f64());
                    processor.0.push(processor_seconds_of_children()? - used);
                }
            }
        }
        let [without, with] = &times;
        for ((name, without), with) in ["clock", "CPU"].into_iter().zip(without).zip(with) {
            println!(
                "{name}: from {} to {}, {} times as long",
                without.milliseconds(),
                with.milliseconds(),
                with.over(without)
            );
        }
        Ok(())
    }
}

/// The agent's helper outlives its JVM by a moment. This process adopts it, or its time would not be counted.
#[cfg(target_os = "linux")]
fn processor_seconds_of_children() -> Result<f64> {
    use miette::IntoDiagnostic;
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};

    nix::sys::prctl::set_child_subreaper(true).into_diagnostic()?;
    while waitpid(None, Some(WaitPidFlag::WNOHANG)).is_ok_and(|status| status != WaitStatus::StillAlive) {}
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).into_diagnostic()?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

#[cfg(not(target_os = "linux"))]
fn processor_seconds_of_children() -> Result<f64> {
    miette::bail!("CPU time is measured on Linux only")
}
