//! Writes RON and JSON for review: a line per action, and no field that holds only its default.
//!
//! The derived serializers can do neither, since the binary form needs every field. Each type is taken apart in full
//! here, so that a new field does not compile until it is written.

use std::fmt::Write;

use nullrtc_ir::{
    BridgePlan, ClassPlan, ConstructionPlan, InstrumentationAction, MethodPlan, Plan, ProvedCheck, Recipe,
    RequiredField, StaticMethod, ValueCheck,
};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

use crate::FORMAT_VERSION;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Notation {
    Ron,
    Json,
}

pub(crate) fn write(plan: &Plan, notation: Notation) -> String {
    let mut writer = Writer { notation, out: String::new(), depth: 0, is_first: true, has_lines: false };
    if notation == Notation::Ron {
        writer.out += "#![enable(implicit_some, unwrap_variant_newtypes)]\n";
    }
    writer.plan(plan);
    writer.out + "\n"
}

pub(crate) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

struct Writer {
    notation: Notation,
    out: String,
    depth: usize,
    /// Whether the innermost brackets are still empty.
    is_first: bool,
    /// Whether each entry in the innermost brackets gets a line.
    has_lines: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Inline,
    Lines,
}
use Layout::{Inline, Lines};

/// The parts of a plan.
impl Writer {
    fn plan(&mut self, Plan { options, recipes, classes }: &Plan) {
        self.record(Lines, |w| {
            w.field("format").value(&FORMAT_VERSION);
            w.field("options").value(options);
            w.field("recipes").map(recipes, Self::recipe);
            w.field("classes").map(classes, Self::class);
        });
    }

    fn recipe(&mut self, recipe: &Recipe) {
        match recipe {
            Recipe::Call(method) => self.variant("Call", |w| w.static_method(method)),
            Recipe::Helper { test, exception, report_to } => self.variant("Helper", |w| {
                w.record(Inline, |w| {
                    w.field("test").value(test);
                    w.field("exception").string(exception);
                    report_to.iter().for_each(|method| w.field("report_to").static_method(method));
                });
            }),
        }
    }

    fn static_method(&mut self, StaticMethod { class, name, descriptor }: &StaticMethod) {
        self.record(Inline, |w| {
            w.field("class").string(class);
            w.field("name").string(name);
            w.field("descriptor").string(descriptor);
        });
    }

    fn class(&mut self, ClassPlan { digest, construction, methods, bridges }: &ClassPlan) {
        let is_bare = construction.is_none() && methods.is_empty() && bridges.is_empty();
        self.record(if is_bare { Inline } else { Lines }, |w| {
            w.field("digest").value(digest);
            construction.iter().for_each(|construction| w.field("construction").construction(construction));
            w.list_if_any("methods", Lines, methods, Self::method);
            w.list_if_any("bridges", Lines, bridges, Self::bridge);
        });
    }

    fn construction(&mut self, ConstructionPlan { require, fields }: &ConstructionPlan) {
        self.record(Inline, |w| {
            w.field("require").string(require);
            w.field("fields").list(Lines, fields, |w, RequiredField { name, descriptor, message }| {
                w.record(Inline, |w| {
                    w.field("name").string(name);
                    w.field("descriptor").string(descriptor);
                    w.field("message").string(message);
                });
            });
        });
    }

    fn method(&mut self, MethodPlan { name, descriptor, lambda_in, actions, proved, .. }: &MethodPlan) {
        self.record(Inline, |w| {
            w.field("name").string(name);
            w.field("descriptor").string(descriptor);
            lambda_in.iter().for_each(|method| w.field("lambda_in").string(method));
            w.list_if_any("actions", Lines, actions, Self::action);
            w.list_if_any("proved", Lines, proved, Self::proved);
        });
    }

    fn bridge(&mut self, bridge: &BridgePlan) {
        let BridgePlan { name, descriptor, visibility, varargs, signature, exceptions, actions, .. } = bridge;
        self.record(Inline, |w| {
            w.field("name").string(name);
            w.field("descriptor").string(descriptor);
            w.field("visibility").value(visibility);
            if *varargs {
                w.field("varargs").value(varargs);
            }
            signature.iter().for_each(|signature| w.field("signature").string(signature));
            w.list_if_any("exceptions", Inline, exceptions, |w, exception| w.string(exception));
            w.field("actions").list(Lines, actions, Self::action);
        });
    }

    fn action(&mut self, action: &InstrumentationAction) {
        match action {
            InstrumentationAction::Check(check) => self.variant("Check", |w| w.check(check)),
            InstrumentationAction::Hook(_) => self.value(action),
        }
    }

    fn check(&mut self, ValueCheck { kind, target, require, at, line, blame, message, .. }: &ValueCheck) {
        self.record(Inline, |w| {
            w.field("kind").value(kind);
            w.field("target").value(target);
            w.field("require").string(require);
            w.field("at").value(at);
            line.iter().for_each(|line| w.field("line").value(line));
            w.field("blame").value(blame);
            w.field("message").string(message);
        });
    }

    fn proved(&mut self, ProvedCheck { kind, target, require, line, message, proof, .. }: &ProvedCheck) {
        self.record(Inline, |w| {
            w.field("kind").value(kind);
            w.field("target").value(target);
            w.field("require").string(require);
            line.iter().for_each(|line| w.field("line").value(line));
            w.field("proof").string(proof);
            w.field("message").string(message);
        });
    }
}

/// The punctuation.
impl Writer {
    fn record(&mut self, layout: Layout, fields: impl FnOnce(&mut Self)) {
        self.enclose(if self.notation == Notation::Ron { ['(', ')'] } else { ['{', '}'] }, layout, fields);
    }

    fn variant(&mut self, name: &str, record: impl FnOnce(&mut Self)) {
        match self.notation {
            Notation::Ron => {
                self.out += name;
                record(self);
            }
            Notation::Json => self.record(Inline, |w| record(w.field(name))),
        }
    }

    fn map<'a, K: AsRef<str> + 'a, V: 'a>(
        &mut self,
        entries: impl IntoIterator<Item = (&'a K, &'a V)>,
        write: impl Fn(&mut Self, &V),
    ) {
        self.enclose(['{', '}'], Lines, |w| {
            for (key, value) in entries {
                w.entry().string(key.as_ref());
                w.out += ": ";
                write(w, value);
            }
        });
    }

    fn list_if_any<T>(&mut self, name: &str, layout: Layout, items: &[T], write: impl Fn(&mut Self, &T)) {
        if !items.is_empty() {
            self.field(name).list(layout, items, write);
        }
    }

    fn list<T>(&mut self, layout: Layout, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.enclose(['[', ']'], layout, |w| items.iter().for_each(|item| write(w.entry(), item)));
    }

    fn enclose(&mut self, [open, close]: [char; 2], layout: Layout, entries: impl FnOnce(&mut Self)) {
        let outer = (self.depth, self.has_lines);
        self.out.push(open);
        (self.is_first, self.has_lines) = (true, layout == Lines);
        self.depth += usize::from(self.has_lines);
        entries(self);
        (self.depth, self.has_lines) = outer;
        if layout == Lines && !self.is_first {
            // With a comma after the last line too, any line can be deleted.
            self.out.extend((self.notation == Notation::Ron).then_some(','));
            self.new_line();
        }
        self.out.push(close);
        self.is_first = false;
    }

    fn field(&mut self, name: &str) -> &mut Self {
        let quote = if self.notation == Notation::Ron { "" } else { "\"" };
        self.entry().out.extend([quote, name, quote, ": "]);
        self
    }

    fn entry(&mut self) -> &mut Self {
        if !std::mem::take(&mut self.is_first) {
            self.out += if self.has_lines { "," } else { ", " };
        }
        if self.has_lines {
            self.new_line();
        }
        self
    }

    fn new_line(&mut self) {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n("  ", self.depth));
    }

    /// `ron` would also escape the single quotes that most messages have.
    fn string(&mut self, text: &str) {
        if self.notation == Notation::Json {
            return self.value(&text);
        }
        self.out.push('"');
        for c in text.chars() {
            match c {
                ' '..='~' if c != '"' && c != '\\' => self.out.push(c),
                _ => self.out.extend(c.escape_debug()),
            }
        }
        self.out.push('"');
    }

    fn value(&mut self, value: &impl Serialize) {
        let written = match self.notation {
            Notation::Ron => {
                let one_line = PrettyConfig::new().depth_limit(0);
                ron_options().to_writer_pretty(&mut self.out, value, one_line).is_ok()
            }
            Notation::Json => serde_json::to_string(value).is_ok_and(|json| self.out.write_str(&json).is_ok()),
        };
        debug_assert!(written, "every part of a plan can be serialized");
    }
}
