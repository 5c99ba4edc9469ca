//! What the fuzz targets share. A finding is a panic, a hang or a large allocation.

use std::fs;
use std::sync::LazyLock;

use miette::{Diagnostic, GraphicalReportHandler};
use nullrtc_backend_bytecode::{ApplyError, instrument};
use nullrtc_classfile::{ClassError, ClassFile};
use nullrtc_frontend_classfile::{declare, lower};
use nullrtc_ir::Demand;
use nullrtc_plan_dumps::{Format, diff, read_plan, write_plan};

/// The classes that the seed plans were made for.
static SAMPLE: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/sample/classes/app")).expect("run fuzz/seed first");
    files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect()
});

/// Reads a plan, stores it again, and applies it to the sample, whatever digests it names.
pub fn try_plan(bytes: Vec<u8>) {
    let stored = match read_plan("plan", bytes) {
        Ok(stored) => stored,
        Err(error) => return show(&error),
    };
    let plan = &stored.plan;
    write_plan(plan, Format::Text);
    for format in [Format::Ron, Format::Json, Format::Binary] {
        let copy = read_plan("copy", write_plan(plan, format)).expect("a plan that we wrote can be read");
        assert!(copy.plan == *plan && diff(plan, &copy.plan).is_empty(), "{format:?} changes the plan");
    }
    for class in SAMPLE.iter().map(|bytes| ClassFile::parse(bytes).unwrap()) {
        let name = class.name().unwrap();
        let Some(class_plan) = plan.classes.get(name) else { continue };
        match instrument(&class, class_plan, &plan.recipes, plan.options) {
            Ok(Some(changed)) => read_whole(&changed).expect("a class that we wrote can be read"),
            Ok(None) => {}
            Err(ApplyError::Misfit { place, reason }) => show(&stored.misfit(name, &place, &reason)),
            Err(ApplyError::Class(error)) => panic!("a sound class is blamed for a plan's fault: {error}"),
        }
    }
}

/// Reads the declarations and all the code of a class.
pub fn read_whole(bytes: &[u8]) -> Result<(), ClassError> {
    let class = ClassFile::parse(bytes)?;
    let decl = declare(&class)?;
    let methods = decl.methods.iter().map(|(id, _)| id).collect();
    lower(
        &class,
        &decl,
        &Demand { methods, integers: true, receivers: true, bare_locals: true, all_lines: true, trails: true },
    )
    .map(drop)
}

/// An error's labels point into damaged text, so showing it can go wrong too.
fn show(error: &dyn Diagnostic) {
    GraphicalReportHandler::new().render_report(&mut String::new(), error).expect("an error can be shown");
}
