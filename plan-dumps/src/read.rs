//! Reads a stored plan, and points into it when it does not fit a class.

use std::ops::Range;

use encoding_rs::UTF_8;
use nullrtc_ir::{ClassPlan, Digest, Plan, PlanPlace, Recipe, readable_method};
use serde::Deserialize;

use crate::binary;
use crate::error::{PlanError, require_known_format};
use crate::outline::{self, Step};
use crate::unique_map::UniqueMap;
use crate::wording::class_name;
use crate::write::RON_EXTENSIONS;

#[derive(Debug)]
pub struct StoredPlan {
    pub plan: Plan,
    /// For messages.
    pub name: String,
    /// Empty for the binary form.
    text: String,
}

/// Reads the binary form, RON or JSON, whichever `bytes` hold. `name` is for errors.
///
/// Text is UTF-8, unless a byte-order mark says otherwise.
pub fn read_plan(name: &str, bytes: Vec<u8>) -> Result<StoredPlan, PlanError> {
    let mut stored = read_as_written(name, bytes)?;
    stored.plan.recipes.values_mut().for_each(add_site_key);
    Ok(stored)
}

/// The first plans name entry points of the run-time library that took no site key.
fn add_site_key(recipe: &mut Recipe) {
    const TEXT: &str = "Ljava/lang/String;";
    let takes_site_key = recipe.takes_site_key();
    if let Recipe::Call(method) | Recipe::Helper { report_to: Some(method), .. } = recipe
        && method.class == "nullrtc/runtime/Checks"
        && !takes_site_key
    {
        method.descriptor = method.descriptor.replacen(TEXT, &TEXT.repeat(2), 1).into();
    }
}

fn read_as_written(name: &str, bytes: Vec<u8>) -> Result<StoredPlan, PlanError> {
    if let Some(rest) = bytes.strip_prefix(binary::MAGIC) {
        return Ok(StoredPlan { plan: binary::read(name, rest)?, name: name.into(), text: String::new() });
    }
    let (text, _, is_malformed) = UTF_8.decode(&bytes);
    let notation = notation_of(&text).ok_or_else(|| PlanError::not_a_plan(name))?;
    if is_malformed && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        return Err(PlanError::malformed(name, &text, at..at, "this is not UTF-8"));
    }
    // A newer format may be nothing but errors to this reader, so its number is looked at first.
    if let Ok(format) = outline::find(&text, &[Step::Field("format")])
        && let Ok(format) = text[format].parse()
    {
        require_known_format(name, format)?;
    }
    let parsed = match notation {
        Notation::Ron => parse_ron(&text),
        Notation::Json => parse_json(&text),
    };
    let PlanFile { format, options, recipes: UniqueMap(recipes), classes: UniqueMap(classes) } =
        parsed.map_err(|(reason, span)| PlanError::malformed(name, &text, span, &reason))?;
    require_known_format(name, format)?;
    Ok(StoredPlan { plan: Plan { options, recipes, classes }, name: name.into(), text: text.into_owned() })
}

/// Whether a file that starts so is meant as a plan, and not as a class or a jar. Sixty-four bytes are plenty.
pub fn looks_like_plan(first_bytes: &[u8]) -> bool {
    first_bytes.starts_with(binary::MAGIC) || notation_of(&UTF_8.decode(first_bytes).0).is_some()
}

impl StoredPlan {
    /// The error for a part of the plan of class `class_key` that cannot be applied.
    pub fn misfit(&self, class_key: &str, place: &PlanPlace, reason: &str) -> PlanError {
        let class = self.plan.classes.get_full(class_key);
        let part = describe(class.map(|(.., class)| class), place);
        let message = format!("cannot apply the plan to {}{part}: {reason}", class_name(class_key));
        let path = self.path(class.map(|(index, ..)| index), place).filter(|_| !self.text.is_empty());
        let span = path.map(|path| outline::find(&self.text, &path).unwrap_or_else(|nearest| nearest));
        PlanError::misfit(&self.name, &self.text, span, &message)
    }

    /// Keys are unique, so an entry's index in a map is its place in the text.
    fn path(&self, class: Option<usize>, place: &PlanPlace) -> Option<Vec<Step>> {
        let in_class = |steps: &[Step]| Some([&[Step::Field("classes"), Step::Entry(class?)], steps].concat());
        let in_member = |list, member: usize, action: Option<usize>| match action {
            Some(action) => {
                in_class(&[Step::Field(list), Step::Entry(member), Step::Field("actions"), Step::Entry(action)])
            }
            None => in_class(&[Step::Field(list), Step::Entry(member)]),
        };
        match *place {
            PlanPlace::Recipe(ref name) => {
                Some(vec![Step::Field("recipes"), Step::Entry(self.plan.recipes.get_index_of(name)?)])
            }
            PlanPlace::Class => in_class(&[]),
            PlanPlace::Construction => in_class(&[Step::Field("construction")]),
            PlanPlace::Method { method, action } => in_member("methods", method, action),
            PlanPlace::Bridge { bridge, action } => in_member("bridges", bridge, action),
        }
    }
}

fn describe(class: Option<&ClassPlan>, place: &PlanPlace) -> String {
    let (member, action) = match *place {
        PlanPlace::Recipe(ref name) => return format!(", recipe {name}"),
        PlanPlace::Class => return String::new(),
        PlanPlace::Construction => return ", construction".into(),
        PlanPlace::Method { method, action } => {
            let method = class.and_then(|class| class.methods.get(method));
            (method.map(|method| format!(", method {}", readable_method(&method.name, &method.descriptor))), action)
        }
        PlanPlace::Bridge { bridge, action } => {
            let bridge = class.and_then(|class| class.bridges.get(bridge));
            (bridge.map(|bridge| format!(", bridge {}", readable_method(&bridge.name, &bridge.descriptor))), action)
        }
    };
    member.into_iter().chain(action.map(|index| format!(", action {}", index.saturating_add(1)))).collect()
}

#[derive(Deserialize)]
#[serde(rename = "Plan", deny_unknown_fields)]
struct PlanFile {
    format: u64,
    options: Digest,
    recipes: UniqueMap<Recipe>,
    classes: UniqueMap<ClassPlan>,
}

enum Notation {
    Ron,
    Json,
}

fn notation_of(text: &str) -> Option<Notation> {
    let text = text.trim_start();
    let is_ron = ["#![", "//", "/*", "(", "Plan("].iter().any(|start| text.starts_with(start));
    is_ron.then_some(Notation::Ron).or(text.starts_with('{').then_some(Notation::Json))
}

type Parsed = Result<PlanFile, (String, Range<usize>)>;

fn parse_ron(text: &str) -> Parsed {
    ron::Options::default().with_default_extension(RON_EXTENSIONS).from_str(text).map_err(|error| {
        let offset = |position: ron::error::Position| {
            let line = line_start(text, position.line);
            line + text[line..].chars().take(position.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
        };
        let span = offset(error.span.start)..offset(error.span.end);
        // The span is the last thing read, which is only white space if the next is what was not expected.
        let is_blank = text.get(span.clone()).is_none_or(|read| read.trim().is_empty());
        (error.code.to_string(), if is_blank { span.end..span.end } else { span })
    })
}

fn parse_json(text: &str) -> Parsed {
    serde_json::from_str(text).map_err(|error| {
        let offset = text.floor_char_boundary(line_start(text, error.line()) + error.column().saturating_sub(1));
        let message = error.to_string();
        let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
        (reason.to_owned(), offset..offset)
    })
}

/// Lines count from 1.
fn line_start(text: &str, line: usize) -> usize {
    text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
}
