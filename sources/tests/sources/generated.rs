//! Annotates random declarations of random sources. The result must compile, and differ only there.
//!
//! The generator writes `‹7›` wherever Java wants the annotation of spot 7, so it knows the right text by itself.

use std::collections::BTreeSet;

use fastrand::Rng;
use nullrtc_golden::Project;
use nullrtc_sources::Encoding;

use crate::{IMPORT, annotated, open};

const FILES: u64 = 150;

#[test]
fn any_declaration_can_be_annotated() {
    let (project, mut classes) = (Project::new(""), Vec::new());
    for seed in 0..FILES {
        let class = Class::random(seed);
        project.write(format!("src/C{seed}.java"), class.text(&BTreeSet::new()));
        classes.push(class);
    }
    let sources = open(&project, Encoding::default());
    for (seed, class) in classes.iter().enumerate() {
        let mut rng = Rng::with_seed(seed as u64);
        let most = if seed % 2 == 0 { 1 } else { class.places.len() };
        let chosen = BTreeSet::from_iter((0..most).map(|_| rng.usize(..class.places.len())));
        let found = annotated(&sources, &Vec::from_iter(chosen.iter().map(|&it| class.places[it].as_str())));
        assert_eq!(found.replace(&format!("\n{IMPORT}"), ""), class.text(&chosen), "seed {seed}");
        project.write(format!("src/C{seed}.java"), found);
    }
    project.compile("src", "classes", &[]);
}

struct Class {
    rng: Rng,
    /// How its annotation must be spelt.
    annotation: &'static str,
    /// Each is one piece of text, or the head and then the name of each field of a declaration.
    parts: Vec<Vec<String>>,
    places: Vec<String>,
}

impl Class {
    fn random(seed: u64) -> Self {
        let mut class =
            Self { rng: Rng::with_seed(seed), annotation: "@Nullable", parts: Vec::new(), places: Vec::new() };
        let name = format!("C{seed}");
        class.push(format!("import java.util.List;\nclass {name}<T extends Number> {{ /* «{{ */ class In<U> {{}}"));
        if class.rng.u8(..4) == 0 {
            class.push("enum Nullable {}".into());
            class.annotation = "@org.jspecify.annotations.Nullable";
        }
        class.members(&name, &name, 0);
        class.push("}".into());
        class
    }

    fn push(&mut self, text: String) {
        self.parts.push(vec![text]);
    }

    fn members(&mut self, top: &str, class: &str, depth: usize) {
        let (mut locals, mut anonymous) = (0, 0);
        for index in 0..self.rng.usize(1..5) {
            let (start, inner, end) = match self.rng.usize(..if depth < 2 { 7 } else { 4 }) {
                0 | 1 => {
                    self.fields(top, class, index);
                    continue;
                }
                2 | 3 => {
                    self.method(top, class, index);
                    continue;
                }
                4 => (format!("class N{depth}{index} {{"), format!("{class}$N{depth}{index}"), "}"),
                5 => {
                    locals += 1;
                    (format!("{{ class L{depth} {{"), format!("{class}${locals}L{depth}"), "} }")
                }
                _ => {
                    anonymous += 1;
                    (format!("Object o{index} = new Object() {{"), format!("{class}${anonymous}"), "};")
                }
            };
            self.push(start);
            self.members(top, &inner, depth + 1);
            self.push(end.into());
        }
    }

    fn fields(&mut self, top: &str, class: &str, index: usize) {
        let (modifiers, rng) = (self.pick(&["", "private ", "@Deprecated volatile "]), self.rng.fork());
        let mut declaration = Vec::new();
        for field in 0..self.rng.usize(1..4) {
            // Each field gets the same type, with spots of its own.
            let own = std::mem::replace(&mut self.rng, rng.clone());
            let (ty, _) = self.ty(top, &format!("{class} f{index}{field} L type"), 0);
            self.rng = own;
            declaration.extend([format!("{modifiers}{ty}"), format!("f{index}{field}{}", self.pick(&["", " = null"]))]);
        }
        self.parts.push(declaration);
    }

    fn method(&mut self, top: &str, class: &str, index: usize) {
        let (member, first) = (format!("{class} m{index} (?)L"), self.places.len());
        let (result, _) = self.ty(top, &format!("{member} type"), 0);
        let (mut parameters, mut descriptors, count) = (Vec::new(), String::new(), self.rng.usize(..3));
        for place in 0..count {
            let (mut ty, descriptor) = self.ty(top, &format!("{member} parameter{place}"), 0);
            match (ty.find('⟦'), self.rng.u8(..3)) {
                (Some(_), 0) if place + 1 == count => ty = format!("{}... p{place}", &ty[..ty.len() - 2]),
                (Some(at), 1) => ty.insert_str(at, &format!(" p{place}")),
                _ => ty += &format!(" p{place}"),
            }
            parameters.push(format!("{}{ty}", self.pick(&["", "final "])));
            descriptors += &descriptor;
        }
        self.places[first..].iter_mut().for_each(|place| *place = place.replace('?', &descriptors));
        let modifiers = self.pick(&["", "public ", "<V> ", "@SuppressWarnings(\"a, b\")\n"]);
        self.push(format!("{modifiers}{result} m{index}({}) {{ return null; }}", parameters.join(", ")));
    }

    /// Its text and its descriptor. `⟦` stands before the brackets of a whole type.
    fn ty(&mut self, top: &str, place: &str, depth: usize) -> (String, String) {
        let dimensions = self.rng.usize(..5).saturating_sub(2);
        let brackets =
            String::from_iter((0..dimensions).map(|it| self.mark(&format!("{place}{}", "/[]".repeat(it))) + "[]"));
        let brackets = if depth == 0 && dimensions > 0 { format!("⟦{brackets}") } else { brackets };
        let place = format!("{place}{}", "/[]".repeat(dimensions));
        let argument = |class: &mut Self, index| class.ty(top, &format!("{place}/{index}"), depth + 1).0;
        let (text, erased) = match self.rng.usize(..if depth < 2 { 8 } else { 4 }) {
            0 if dimensions > 0 => return (format!("int{brackets}"), "[".repeat(dimensions) + "I"),
            0 | 1 => (self.mark(&place) + "String", "String"),
            2 => (self.mark(&place) + "T", "Number"),
            3 => (format!("java.lang.{}Object", self.mark(&place)), "Object"),
            4 | 5 => (
                format!(
                    "{}List<{}{}>",
                    self.mark(&place),
                    self.pick(&["", "? extends ", "? super "]),
                    argument(self, 0)
                ),
                "List",
            ),
            6 => (format!("java.util.Map.{}Entry<?, {}>", self.mark(&place), argument(self, 1)), "Map$Entry"),
            _ => {
                let (outer, own) = (self.mark(&format!("{place}/1")), self.mark(&place));
                (format!("{top}<{outer}Long>.{own}In<{}>", argument(self, 0)), "In")
            }
        };
        (text + &brackets, format!("{}Lp/{erased};", "[".repeat(dimensions)))
    }

    fn mark(&mut self, place: &str) -> String {
        self.places.push(place.into());
        format!("‹{}›", self.places.len() - 1)
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn text(&self, chosen: &BTreeSet<usize>) -> String {
        let declaration = |part: &Vec<String>| {
            let [_, _, ..] = part[..] else { return self.filled(&part[0], chosen) };
            let fields = Vec::from_iter(part.chunks(2).map(|it| (self.filled(&it[0], chosen), it[1].as_str())));
            let alike = fields.chunk_by(|a, b| a.0 == b.0);
            Vec::from_iter(
                alike.map(|it| format!("{} {};", it[0].0, Vec::from_iter(it.iter().map(|it| it.1)).join(", "))),
            )
            .join("\n")
        };
        Vec::from_iter(self.parts.iter().map(declaration)).join("\n")
    }

    fn filled(&self, text: &str, chosen: &BTreeSet<usize>) -> String {
        let text = text.replace('⟦', "");
        let pieces = text.split('‹').map(|piece| match piece.split_once('›') {
            Some((spot, rest)) if chosen.contains(&spot.parse().unwrap()) => {
                format!("{}{} {rest}", if rest.starts_with(['[', '.']) { " " } else { "" }, self.annotation)
            }
            Some((_, rest)) => rest.into(),
            None => piece.into(),
        });
        pieces.collect()
    }
}
