//! Whether time grows faster than the input, in each direction in which an input can grow.

use std::path::PathBuf;
use std::process::Command;

use miette::Result;

use crate::lab::{Lab, run as execute};

/// These give every stage work to do.
const OPTIONS: [&str; 7] = ["--checked", "checked.**", "--mode", "global", "--defaults", "strict", "--lifecycle"];

/// Makes the classes of a compilation unit, at a scale of 1 or 10.
type Generator = fn(usize) -> String;

pub(crate) fn run(lab: &Lab) -> Result<()> {
    let shapes: [(&str, Generator); 3] = [("classes", classes), ("method", long_methods), ("hierarchy", hierarchies)];
    for (name, generate) in shapes {
        let instrument = |scale| {
            let jar = build(lab, &format!("{name}-{scale}"), &generate(scale))?;
            Ok::<_, miette::Report>(lab.instrument(&jar, "checked.jar", &OPTIONS))
        };
        compare(lab, name, instrument)?;
    }
    compare(lab, "jars", |scale| many_jars(lab, 300 * scale))?;
    let classes = build(lab, "suppressed", &classes(5))?;
    compare(lab, "suppressions", |scale| {
        let entries = String::from_iter((0..1000 * scale).map(|n| format!("*.C{n}#join:field-write\n")));
        let mut command = lab.instrument(&classes, "checked.jar", &OPTIONS);
        command.arg("--suppressions").arg(lab.write(format!("suppressions-{scale}.txt"), &entries)?);
        Ok(command)
    })
}

fn compare(lab: &Lab, name: &str, at_scale: impl Fn(usize) -> Result<Command>) -> Result<()> {
    let [small, large] = lab.race([at_scale(1)?, at_scale(10)?])?;
    let (before, after) = (small.milliseconds(), large.milliseconds());
    println!("{name} x 10: from {before} to {after}, {} times as long", large.over(&small));
    Ok(())
}

fn many_jars(lab: &Lab, count: usize) -> Result<Command> {
    let folder = lab.path(format!("jars-{count}"));
    let program = lab.compile("ManyJars", "".as_ref())?;
    execute(Command::new("java").arg("-cp").arg(program).arg("ManyJars").arg(&folder).arg(count.to_string()))?;
    let mut command = lab.nullrtc("instrument");
    command
        .current_dir(&folder)
        .args((0..count).map(|jar| format!("{jar}.jar")))
        .args(OPTIONS)
        .args(["-o", "checked/"]);
    Ok(command)
}

fn build(lab: &Lab, name: &str, classes: &str) -> Result<PathBuf> {
    let source = lab.write(format!("{name}.java"), &format!("package checked;\n{classes}"))?;
    let (folder, jar) = (lab.path(name), lab.path(format!("{name}.jar")));
    execute(Command::new("javac").args(["-g", "-J-Xss64m", "-d"]).arg(&folder).arg(source))?;
    execute(Command::new("jar").arg("cf").arg(&jar).arg("-C").arg(folder).arg("."))?;
    Ok(jar)
}

fn classes(scale: usize) -> String {
    let class = |n: usize| {
        let other = n / 2;
        format!("class C{n} {{ String text = \"\"; String join(C{other} c, String s) {{ return c.text = s; }} }}\n")
    };
    (0..2000 * scale).map(class).collect()
}

fn long_methods(scale: usize) -> String {
    let step = "for (String s : all) { try { last = text = next(s); } catch (Error e) { last = text; } }\n";
    let body = step.repeat(80 * scale);
    let members = "String text = \"\"; abstract String next(String s);";
    let class = |n| {
        format!("abstract class C{n} {{ {members} String run(String[] all, String last) {{ {body} return last; }} }}")
    };
    (0..100).map(class).collect()
}

/// javac's own time grows with the cube of the depth, which keeps that low.
fn hierarchies(scale: usize) -> String {
    let class = |chain: usize, depth: usize| {
        let parent = if depth == 0 { "Root".into() } else { format!("C{chain}_{}", depth - 1) };
        let members = "public String name(String s) { return text = far(s); }";
        format!("class C{chain}_{depth} extends {parent} {{ {members} }}\n")
    };
    let top = "interface Named { String name(String s); }
        abstract class Root implements Named { String text = \"\"; String far(String s) { return s; } }";
    let chains = (0..50).flat_map(|chain| (0..15 * scale).map(move |depth| class(chain, depth)));
    chains.chain([top.into()]).collect()
}
