//! The forms that a plan can be written in.

use indexmap::IndexMap;
use nullrtc_ir::{ClassPlan, Digest, Name, Plan, Recipes};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

use crate::{FORMAT_VERSION, binary, json, text};

pub(crate) const RON_EXTENSIONS: Extensions = Extensions::IMPLICIT_SOME.union(Extensions::UNWRAP_VARIANT_NEWTYPES);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ron,
    Json,
    /// For people only: it cannot be read back.
    Text,
    Binary,
}

/// RON and JSON have a line for each action, so that deleting the line removes the check.
pub fn write_plan(plan: &Plan, format: Format) -> Vec<u8> {
    let Plan { options, recipes, classes } = plan;
    let file = PlanFile { format: FORMAT_VERSION, options, recipes, classes };
    match format {
        Format::Ron => write_ron(&file, PrettyConfig::new().compact_structs(true).extensions(RON_EXTENSIONS)),
        Format::Json => json::write(&file),
        Format::Text => text::PlanText(plan).to_string().into_bytes(),
        Format::Binary => binary::write(plan),
    }
}

pub(crate) fn write_ron(value: &impl Serialize, layout: PrettyConfig) -> Vec<u8> {
    let text = ron::ser::to_string_pretty(value, layout.indentor("  ").new_line("\n")).expect("dumps are plain data");
    // `ron` puts a needless backslash before every single quote, and most messages have two.
    (text.replace("\\'", "'") + "\n").into_bytes()
}

#[derive(Serialize)]
struct PlanFile<'a> {
    format: u32,
    options: &'a Digest,
    recipes: &'a Recipes,
    classes: &'a IndexMap<Name, ClassPlan>,
}
