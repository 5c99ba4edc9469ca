//! Measures nullrtc. `docs/performance.md` has the commands and the figures.

mod collections;
mod footprint;
mod jmh;
mod lab;
mod nulls;
mod overhead;
mod scaling;
mod speed;
mod suite;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, Subcommand};
use lab::Lab;
use miette::Result;

/// Measures nullrtc. Times are those of whole processes that take turns, and are compared within one run.
#[derive(Parser)]
struct Arguments {
    /// The binary to measure
    #[arg(long, default_value = "target/release/nullrtc")]
    nullrtc: PathBuf,

    /// Where scripts/setup put the jars of scripts/libraries.txt
    #[arg(long, default_value = "target/tools/libraries")]
    libraries: PathBuf,

    /// Timed runs of each command, after one that is not timed
    #[arg(long, global = true, default_value = "11")]
    rounds: NonZeroUsize,

    #[command(subcommand)]
    benchmark: Benchmark,
}

#[derive(Subcommand)]
enum Benchmark {
    /// Instrument a jar, against reading and writing it with ASM
    Speed(speed::Speed),
    /// Class bytes added to a jar
    Size { jar: PathBuf },
    /// Peak memory with --checked '**'
    Memory { inputs: Vec<PathBuf> },
    /// Time on generated inputs, against inputs a tenth as large
    Scaling,
    /// Warm run time of instrumented Guava, against the original
    Steady {
        guava: PathBuf,
        /// The jar of Guava's `failureaccess`
        failure_access: PathBuf,
    },
    /// Warm time of loops over lists and maps with checks, against without, in JMH
    Collections,
    /// Warm time of a lawful null and of a repeated violation under the agent, in JMH
    Nulls,
    /// The tests of a Maven project under the plugin, against without it, by the clock and by CPU time
    Suite(suite::Suite),
    /// Run time of Maven under the agent, against none
    Agent {
        /// The `lib` folder of a Maven distribution, with the jar of `boot`
        maven_jars: PathBuf,
    },
}

fn main() -> Result<()> {
    let Arguments { nullrtc, libraries, rounds, benchmark } = Arguments::parse();
    let lab = Lab::new(nullrtc, rounds.get())?;
    match benchmark {
        Benchmark::Speed(speed) => speed.run(&lab),
        Benchmark::Size { jar } => footprint::size(&lab, &jar),
        Benchmark::Memory { inputs } => footprint::memory(&lab, &inputs),
        Benchmark::Scaling => scaling::run(&lab),
        Benchmark::Steady { guava, failure_access } => overhead::steady(&lab, &guava, &failure_access),
        Benchmark::Collections => collections::run(&lab, &libraries),
        Benchmark::Nulls => nulls::run(&lab, &libraries),
        Benchmark::Suite(suite) => suite.run(&lab),
        Benchmark::Agent { maven_jars } => overhead::agent(&lab, &maven_jars),
    }
}
