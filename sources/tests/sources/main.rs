//! `sources` on its own: small files in a scratch folder, and what is read from them or done to them.

mod encodings;
mod generated;
mod placing;
mod reading;
mod spelling;

use nullrtc_golden::Project;
use nullrtc_sources::{Annotator, Declared, Encoding, Root, Sources, Spot};

const IMPORT: &str = "import org.jspecify.annotations.Nullable;";

fn open(project: &Project, encoding: Encoding) -> Sources {
    Sources::open([Root { folder: project.path("src"), encoding }]).unwrap()
}

/// Each file with its path below the root.
fn sources(files: &[(&str, &str)]) -> Sources {
    let project = Project::new("");
    files.iter().for_each(|(path, text)| project.write(format!("src/{path}"), text));
    open(&project, Encoding::default())
}

/// `place` is a class, a member, its descriptor, a path and perhaps a line: `p.A find ()Ljava/lang/String; type 3`.
fn locate(sources: &Sources, place: &str) -> Option<Spot> {
    let words = Vec::from_iter(place.split(' '));
    let line = words.get(4).map(|line| line.parse().unwrap());
    sources
        .locate(Declared { class: words[0], member: words[1], descriptor: words[2], line }, &words[3].parse().unwrap())
}

#[track_caller]
fn spot(sources: &Sources, place: &str) -> Spot {
    locate(sources, place).unwrap_or_else(|| panic!("{place} is not found"))
}

/// The file that holds the places, once they are annotated.
#[track_caller]
fn annotated_bytes(sources: &Sources, places: &[&str]) -> Vec<u8> {
    let spots = Vec::from_iter(places.iter().map(|place| spot(sources, place)));
    let (file, edits) = Annotator::new(sources).edits(&spots).pop_first().expect("an edit");
    sources.files[file].edited(&edits)
}

#[track_caller]
fn annotated(sources: &Sources, places: &[&str]) -> String {
    String::from_utf8(annotated_bytes(sources, places)).unwrap()
}

/// The same for one `A.java`, without the import.
#[track_caller]
fn annotated_alone(text: &str, places: &[&str]) -> String {
    let result = annotated(&sources(&[("A.java", text)]), places);
    result.strip_prefix(IMPORT).unwrap_or(&result).trim_start().into()
}
