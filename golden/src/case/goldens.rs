//! Compares what the stages print with a case's golden files, or with `BLESS=1` rewrites those.

use std::fs;
use std::path::Path;

use nullrtc_plan_dumps::text_diff;

use super::probes::Outcome;
use super::{CompiledCase, Variant, verdict};

/// A plan's keys whose values depend on the compiler, or on nullrtc's version.
const DIGESTS: [&str; 2] = ["digest: ", "options: "];

impl CompiledCase {
    pub fn check_goldens(&self) -> Result<(), String> {
        let (variant, blesses) = (&self.case.variants()[0], std::env::var_os("BLESS").is_some_and(|it| it == "1"));
        let fault = |file: &Path| {
            let actual = self.print(file, variant);
            let golden = fs::read_to_string(file).expect("a readable golden file").replace("\r\n", "\n");
            let diff = text_diff(&golden, &actual)?;
            if blesses {
                fs::write(file, actual).expect("a writable golden file");
                return None;
            }
            let bless = format!("BLESS=1 cargo test -p nullrtc --test golden {}", self.case.name);
            Some(format!("{} differs:\n{diff}If the change is right, run: {bless}", file.display()))
        };
        verdict(self.case.golden_files().iter().filter_map(|file| fault(file)).collect())
    }

    /// What belongs in `file`, going by its name.
    fn print(&self, file: &Path, variant: &Variant) -> String {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        match name.trim_end_matches(".txt") {
            "plan.ron" => without_digests(&self.nullrtc("plan", variant, &["--dump", "ron"]).stdout),
            "explain" => self.nullrtc("explain", variant, &["--member", "*#*"]).stdout,
            "run" => {
                self.nullrtc("instrument", variant, &["-o", "for-golden"]);
                let printed = self.run(&["for-golden".into()]).concat();
                printed.lines().map(|line| format!("{}\n", Outcome::parse(line))).collect()
            }
            stage => self.nullrtc("plan", variant, &["--stage", stage, "--dump", "text"]).stdout,
        }
    }
}

fn without_digests(plan: &str) -> String {
    let mut parts = Vec::from_iter(plan.split('"'));
    for index in 1..parts.len() {
        if DIGESTS.iter().any(|key| parts[index - 1].ends_with(key)) {
            parts[index] = "...";
        }
    }
    parts.join("\"")
}
