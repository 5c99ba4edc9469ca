//! Class files, end to end, so that they can extend and enclose each other. Each is planned and instrumented.

#![no_main]

use nullrtc_backend_bytecode::instrument;
use nullrtc_classfile::ClassFile;
use nullrtc_frontend_classfile::{declare, lower};
use nullrtc_fuzz::read_whole;
use nullrtc_ir::{ClassDecl, Stage};
use nullrtc_passes::{DeclarationSource, Defaults, Detail, Mode, OnViolation, Pipeline, PlanningOptions};

const MAGIC: [u8; 4] = [0xCA, 0xFE, 0xBA, 0xBE];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = split(input).into_iter().filter_map(|bytes| ClassFile::parse(bytes).ok());
    let (files, decls): (Vec<_>, _) = files.filter_map(|file| declare(&file).ok().map(|decl| (file, decl))).unzip();
    let (loader, planner) = (Loader(decls), Pipeline::new(options(input.len())));
    let worker = planner.class_planner(&loader);
    for (file, decl) in files.iter().zip(&loader.0) {
        let Ok(flow) = lower(file, decl, &worker.demand(decl, Detail::Reasons)) else { continue };
        let analysis = worker.analyze(decl, &flow);
        analysis.trace(Stage::ALL[input.len() % Stage::ALL.len()]);
        analysis.shortfalls();
        let plan = analysis.plan(file.digest(), Detail::Reasons);
        if let (None, Ok(Some(changed))) =
            (file.mark(), instrument(file, &plan, &planner.recipes(), planner.options().digest()))
            && read_whole(file.bytes()).is_ok()
        {
            read_whole(&changed).expect("a class that we wrote can be read");
        }
    }
});

fn split(input: &[u8]) -> Vec<&[u8]> {
    let starts = (0..input.len()).filter(|&at| input[at..].starts_with(&MAGIC));
    let bounds: Vec<_> = starts.chain([input.len()]).collect();
    bounds.windows(2).map(|pair| &input[pair[0]..pair[1]]).collect()
}

/// The options that plan the most. `variety` picks the way to fail.
fn options(variety: usize) -> PlanningOptions {
    PlanningOptions {
        checked: vec!["**".parse().unwrap()],
        mode: Mode::Global,
        defaults: Defaults::STRICT,
        lifecycle: true,
        scan: true,
        on_violation: if variety % 3 == 1 { OnViolation::Report } else { OnViolation::Throw },
        exception: (variety % 3 == 2).then(|| "java/lang/IllegalArgumentException".into()),
        ..PlanningOptions::default()
    }
}

struct Loader(Vec<ClassDecl>);

impl DeclarationSource for Loader {
    fn class(&self, name: &str) -> Option<&ClassDecl> {
        self.0.iter().find(|decl| decl.name == name)
    }

    fn package_of(&self, _: &ClassDecl) -> Option<&ClassDecl> {
        self.0.iter().find(|decl| decl.name.ends_with("package-info"))
    }

    fn module_of(&self, _: &ClassDecl) -> Option<&ClassDecl> {
        self.class("module-info")
    }
}
