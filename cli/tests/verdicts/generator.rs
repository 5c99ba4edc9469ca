//! Makes a program whose causes are known by construction.
//!
//! A program has one *route*: a chain of roads, spread over methods of a marked and an unmarked class. Its test sends
//! several *trips* along it, so their nulls share every method, field and thread. A trip has two nulls, each of a random
//! origin. One takes the route and then breaks a promise. The other is a decoy, which each road handles beside it.
//! Most trips end with an exception: the first null is dereferenced, after the decoy has been and was caught.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::parts::{CRASHES, ENDS, ORIGINS, Part, ROADS};

/// What parts call a class, its package, its name before the seed, and whether it is `@NullMarked`.
const CLASSES: [(&str, &str, &str, bool); 6] = [
    ("marked", "app", "Marked", true),
    ("unmarked", "app", "Unmarked", false),
    ("test", "app", "Test", false),
    ("checked", "lib.checked", "Checked", true),
    ("unchecked", "lib", "Unchecked", true),
    ("unannotated", "lib", "Unannotated", false),
];
const IMPORTS: &str = "import java.util.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.function.*; import java.util.stream.*; import org.jspecify.annotations.*;";

pub(crate) struct Program {
    /// By file name.
    pub(crate) sources: BTreeMap<String, String>,
    pub(crate) roads: Vec<&'static str>,
    pub(crate) causes: Vec<Expected>,
    /// By the line that throws.
    pub(crate) crashes: BTreeMap<String, Expected>,
}

pub(crate) struct Expected {
    pub(crate) owner: &'static str,
    /// `Test7.java:12`, or the name of a field that nobody wrote.
    pub(crate) born: String,
    /// The names of its origin and its end.
    pub(crate) story: String,
}

struct Null {
    number: usize,
    origin: &'static Part,
    /// `None` for a decoy that breaks no promise.
    end: Option<&'static Part>,
    /// The number of the part that dereferences it, if one does.
    crash: Option<usize>,
}

struct Generator {
    random: Rng,
    /// The lines for each place that parts name.
    places: BTreeMap<&'static str, Vec<String>>,
    uses: usize,
    roads: Vec<&'static str>,
    nulls: Vec<Null>,
}

pub(crate) fn program(seed: u64) -> Program {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        places: BTreeMap::new(),
        uses: 0,
        roads: Vec::new(),
        nulls: Vec::new(),
    };
    let length = generator.random.usize(1..=4);
    let route = generator.leg(length);
    let trips = Vec::from_iter((0..generator.random.usize(2..=3)).map(|_| generator.trip(&route)));
    generator.run(&route, trips);
    generator.finish(seed)
}

impl Generator {
    /// Writes a method with some of the `length` roads, which calls another for the rest. Returns its name.
    fn leg(&mut self, length: usize) -> String {
        let (class, name) = if self.random.bool() { ("marked", "$Marked") } else { ("unmarked", "$Unmarked") };
        let own = self.random.usize(1..=length);
        let mut value = "value".to_string();
        for _ in 0..own {
            let road = self.pick(&ROADS);
            self.roads.push(road.name);
            value = format!("v{}", self.insert(road, class, name, &value));
        }
        let code = self.take("code").join("\n");
        if own < length {
            value = format!("{}({value}, other)", self.leg(length - own));
        }
        let head = format!("static String? leg{length}(String? value, String? other) throws Exception");
        self.add(class, format!("{head} {{\n{code}\nreturn {value};\n}}"));
        format!("{name}.leg{length}")
    }

    /// Writes a method of main code and the test that calls it. Returns the name of both.
    fn trip(&mut self, route: &str) -> String {
        let origins = [self.pick(&ORIGINS), self.pick(&ORIGINS)];
        let decoy = self.insert(origins[1], "marked", "$Marked", "");
        // A class file has one line for all arguments of a call, so the decoy's needs a statement of its own.
        if let Some(argument) = self.take("argument").pop() {
            let variable = self.places["parameter"][0].replace('?', "");
            self.add("setup", format!("{variable} = {argument};"));
            self.add("argument", format!("p{decoy}"));
        }
        let traveller = self.insert(origins[0], "marked", "$Marked", "");
        self.add("code", format!("String arrived = {route}(v{traveller}, v{decoy});"));

        // Whether an unlawful null is noticed before it reaches an end depends on where there are checks.
        let is_lawful = origins[1].name.starts_with("main");
        let decoys_end = (!is_lawful || self.random.bool()).then(|| &ENDS[0]);
        let end = self.pick(&ENDS);
        self.insert(end, "marked", "$Marked", "arrived");
        if let Some(end) = decoys_end {
            self.insert(end, "marked", "$Marked", &format!("v{decoy}"));
        }
        let crash = (self.random.u8(..4) > 0).then(|| {
            let part = self.pick(&CRASHES);
            self.add("code", format!("String decoy = v{decoy};"));
            self.insert(part, "marked", "$Marked", "arrived")
        });
        self.nulls.push(Null { number: traveller, origin: origins[0], end: Some(end), crash });
        self.nulls.push(Null { number: decoy, origin: origins[1], end: decoys_end, crash: None });

        let name = format!("trip{traveller}");
        let (parameters, code) = (self.take("parameter").join(", "), self.take("code").join("\n"));
        self.add("marked", format!("static void {name}({parameters}) throws Exception {{\n{code}\n}}"));
        let (setup, arguments) = (self.take("setup").join("\n"), self.take("argument").join(", "));
        self.add(
            "test",
            format!("static void {name}() throws Exception {{\n{setup}\n$Marked.{name}({arguments});\n}}"),
        );
        name
    }

    /// Some trips are made twice, and some on a thread that all programs share.
    fn run(&mut self, route: &str, mut trips: Vec<String>) {
        trips.push(trips[self.random.usize(..trips.len())].clone());
        let mut calls = Vec::from_iter(trips.iter().map(|trip| match self.random.u8(..4) {
            0 => format!("TestDriver.SECOND_THREAD.submit(() -> TestDriver.attempt($Test::{trip})).get();"),
            _ => format!("TestDriver.attempt($Test::{trip});"),
        }));
        // This shows that the roads do carry their first value.
        calls.push(format!(r#"if (!"it".equals({route}("it", null))) throw new AssertionError();"#));
        calls.push(format!("System.out.println({route}(null, null));"));
        self.random.shuffle(&mut calls);
        self.add("test", format!("static void run() throws Exception {{\n{}\n}}", calls.join("\n")));
    }

    /// Returns the number of this use of the part. The variable that it leaves is `v` and that number.
    fn insert(&mut self, part: &Part, class: &'static str, here: &str, value: &str) -> usize {
        self.uses += 1;
        for &(place, line) in &part.lines {
            let line = line.replace("$in", value).replace("$other", "other").replace("$Here", here);
            let line = line.replace("$out", "v#").replace("*/", " #*/");
            self.add(if place == "member" { class } else { place }, line.replace('#', &self.uses.to_string()));
        }
        self.uses
    }

    fn pick(&mut self, parts: &'static [Part]) -> &'static Part {
        &parts[self.random.usize(..parts.len())]
    }

    fn add(&mut self, place: &'static str, text: String) {
        self.places.entry(place).or_default().push(text);
    }

    fn take(&mut self, place: &str) -> Vec<String> {
        self.places.remove(place).unwrap_or_default()
    }

    fn finish(mut self, seed: u64) -> Program {
        let mut sources = BTreeMap::new();
        for (place, package, name, is_marked) in CLASSES {
            let Some(members) = self.places.remove(place) else { continue };
            let (mark, nullable) = if is_marked { ("@NullMarked ", "@Nullable ") } else { ("", "") };
            let mut body = members.join("\n");
            for ty in ["String", "Object"] {
                body = body.replace(&format!("{ty}?"), &format!("{nullable}{ty}"));
            }
            for (_, package, name, _) in CLASSES {
                body = body.replace(&format!("${name}"), &format!("{package}.{name}{seed}"));
            }
            let source = format!("package {package};\n{IMPORTS}\n{mark}public class {name}{seed} {{\n{body}\n}}\n");
            sources.insert(format!("{name}{seed}.java"), source);
        }
        assert!(self.places.is_empty(), "no such places: {:?}", self.places.keys());
        let causes = self.nulls.iter().filter_map(|null| null.cause(&sources)).collect();
        let crash = |null: &Null| {
            let cause = null.cause(&sources)?;
            let born = marked(&sources, "arrives", null.number).unwrap_or(cause.born);
            Some((marked(&sources, "dies", null.crash?)?, Expected { born, ..cause }))
        };
        let crashes = self.nulls.iter().filter_map(crash).collect();
        Program { sources, roads: self.roads, causes, crashes }
    }
}

/// The file and line of a comment such as `/*born 7*/`.
fn marked(sources: &BTreeMap<String, String>, word: &str, number: usize) -> Option<String> {
    let mark = format!("/*{word} {number}*/");
    sources.iter().find_map(|(file, source)| {
        Some(format!("{file}:{}", 1 + source.lines().position(|line| line.contains(&mark))?))
    })
}

impl Null {
    fn cause(&self, sources: &BTreeMap<String, String>) -> Option<Expected> {
        let (owner, origin) = self.origin.name.split_once(' ').expect("an owner and a name");
        let born = marked(sources, "born", self.number).unwrap_or_else(|| format!("unwritten{}", self.number));
        Some(Expected { owner, born, story: format!("{origin} -> {}", self.end?.name) })
    }
}
