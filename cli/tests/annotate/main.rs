//! `nullrtc annotate`: the sources in `annotated` lose their annotations, and must get them back from a test run.

mod evidence;
mod files;

use std::fs::File;
use std::time::{Duration, SystemTime};

use nullrtc_golden::{Output, Project, class_path, library, repository};

const CART: &str = "src/shop/Cart.java";
const SOURCES: [&str; 2] = [CART, "src/shop/Priced.java"];
const IMPORT: &str = "import org.jspecify.annotations.Nullable;\n";

struct Shop {
    project: Project,
    /// As they should end up.
    annotated: [String; 2],
}

impl Shop {
    /// `saved` is how an editor wrote the files.
    fn learnt(saved: fn(String) -> String) -> Self {
        let project = Project::new(env!("CARGO_BIN_EXE_nullrtc"));
        project.copy_in(repository().join("cli/tests/annotate/annotated"), "src");
        project.copy_in(repository().join("cli/tests/annotate/tests"), "tests");
        let annotated = SOURCES.map(|file| project.read_text(file));
        for (file, text) in SOURCES.iter().zip(&annotated) {
            let bare = text.replace(&format!("\n\n{IMPORT}"), "\n").replace(IMPORT, "");
            project.write(file, saved(bare.replace(" @Nullable []", "[]").replace("@Nullable ", "")));
        }
        let shop = Self { project, annotated: annotated.map(saved) };
        shop.run_tests(&["--learn", "--checked", "shop.**"]);
        shop
    }

    fn run_tests(&self, options: &[&str]) {
        let project = &self.project;
        let entries = class_path(&["target/test-classes", "target/classes", &format!("{}/*", library("mockito"))]);
        project.compile("src", "target/classes", &["-g"]);
        project.compile("tests", "target/test-classes", &["-cp", &entries]);
        project.write("run.jsonl", "");
        let agent = project.agent_option(options);
        let jvm = [&*agent, "-XX:TieredStopAtLevel=1", "-Dnullrtc.log=run.jsonl", "-cp", &entries];
        project.java(&[&jvm[..], &["shop.CartTest"]].concat()).succeeded();
    }

    fn annotate(&self, options: &[&str]) -> Output {
        self.project.nullrtc(&[&["annotate", "run.jsonl", "--sources", "src"], options].concat()).succeeded()
    }

    fn apply(&self, patch: &str) {
        self.project.write("nullable.patch", patch);
        Output::of(self.project.command("git").args(["apply", "nullable.patch"])).succeeded();
    }

    #[track_caller]
    fn assert_annotated(&self) {
        for (file, expected) in SOURCES.iter().zip(&self.annotated) {
            let found = self.project.read_text(file);
            assert!(found == *expected, "{file} is:\n{found}");
        }
    }
}

#[test]
fn the_patch_brings_back_what_the_tests_saw_and_what_must_follow() {
    let shop = Shop::learnt(|text| text);
    let patch = shop.annotate(&["--mark"]).stdout;
    assert!(
        patch.contains("Cart.slot returned null, at shop.Cart.slot(Cart.java:31), under shop.CartTest.main"),
        "{patch}"
    );
    shop.apply(&patch);
    shop.assert_annotated();
    assert!(shop.project.read_text("src/shop/package-info.java").starts_with("@NullMarked\npackage shop;\n"));
    assert_eq!(shop.annotate(&["--mark"]).stdout, "");

    shop.run_tests(&["--on-violation", "report"]);
    let report = shop.project.nullrtc(&["report", "run.jsonl", "--fail-on", "main", "--require-checks"]).succeeded();
    assert!(report.stdout.contains("Owned by test"), "{report:?}");
    shop.run_tests(&["--learn"]);
    assert_eq!(shop.annotate(&[]).stderr, "nullrtc: nothing to add\n");
}

#[test]
fn line_ends_are_kept() {
    let shop = Shop::learnt(|text| text.trim_end().replace('\n', "\r\n"));
    shop.annotate(&["--write"]);
    shop.assert_annotated();
}

#[test]
fn a_source_that_changed_after_the_run_is_left_alone_and_named() {
    let shop = Shop::learnt(|text| text);
    let before = shop.project.read(CART);
    let later = SystemTime::now() + Duration::from_secs(60);
    File::options().write(true).open(shop.project.path(CART)).unwrap().set_modified(later).unwrap();
    let output = shop.annotate(&["--write"]);
    assert!(output.stderr.contains("Cart.java is left alone, since it changed after the run"), "{output:?}");
    assert_eq!(shop.project.read(CART), before);
}

#[test]
fn a_generated_source_is_left_alone_and_named() {
    let shop = Shop::learnt(|text| {
        text.replace("public class Cart", "@javax.annotation.processing.Generated(\"x\") public class Cart")
    });
    let output = shop.annotate(&[]);
    assert!(output.stderr.contains("Cart.java is left alone, since it is generated"), "{output:?}");
    assert!(!output.stdout.contains("+++ b/src/shop/Cart.java"), "{output:?}");
}

#[test]
fn the_annotation_that_the_project_uses_is_taken() {
    let shop = Shop::learnt(|text| {
        text.replace(
            "public class Cart implements Priced {",
            "import javax.annotation.Nullable;\nclass Cart implements Priced { @Nullable Object spare;",
        )
    });
    let patch = shop.annotate(&[]).stdout;
    assert!(patch.contains("+import javax.annotation.Nullable;") && !patch.contains("jspecify"), "{patch}");
    // It is a declaration annotation, so it goes before an array's type.
    assert!(patch.contains("count(@Nullable String[] items, @Nullable Map.Entry<String, String> extra)"), "{patch}");
}
