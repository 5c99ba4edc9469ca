//! What counts as a difference, and how it is shown.

use nullrtc_ir::Plan;
use nullrtc_plan_dumps::diff;

use crate::{FULL, parse};

fn edited(edits: &[(&str, &str)]) -> Plan {
    parse(&edits.iter().fold(FULL.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    }))
}

#[test]
fn numbers_places_and_wording_are_no_difference() {
    let moved = edited(&[
        ("Full$1", "Full$12"),
        ("lambda$run$0\", descriptor: \"(", "lambda$run$3\", descriptor: \"(J"),
        ("Parameter(0)", "Parameter(1)"),
        ("slot: 1, offset: 5", "slot: 3, offset: 9"),
        ("Before(4), line: 8", "Before(8), line: 80"),
        ("stored null in 'copy'", "'copy' got a null"),
        ("0123456789abcdef", "0000000000000000"),
    ]);
    assert_eq!(diff(&parse(FULL), &moved).text(), "no checks gained or lost\n");
}

#[test]
fn another_local_or_required_field_is_one() {
    assert_eq!(
        diff(&parse(FULL), &edited(&[("\"copy\"", "\"other\""), ("name: \"id\"", "name: \"key\"")])).text(),
        "a.Full$1.<init>()
  - constructor-commit: field id is set
  + constructor-commit: field key is set
a.Full$1.run, in a lambda
  - local-store: local 'copy' is NON_NULL
  + local-store: local 'other' is NON_NULL
2 checks gained, 2 lost, in 2 members
"
    );
}

#[test]
fn names_stay_text_in_markdown() {
    let odd = edited(&[("lambda_in: \"run", "lambda_in: \"a|`b`\\n"), ("Full$1.id", "Full$1.<b>[x](y)|*")]);
    let page = diff(&Plan::default(), &odd).markdown();
    let row = r"| gained | ``a.Full$1.a\|`b` , in a lambda`` | field-write | field a.Full\$1.&lt;b&gt;\[x\](y)\|\* | `NON_NULL` |";
    assert!(page.lines().any(|line| line == row), "{page}");
}

#[test]
fn a_long_comment_is_cut_and_keeps_the_losses() {
    let (old, mut new) = (parse(FULL), Plan::default());
    new.classes.extend((0..1000).map(|index| (format!("A{index}").into(), old.classes["a/Full$1"].clone())));
    let page = diff(&old, &new).markdown();
    assert!(page.len() < 65_536 && page.ends_with("more rows left out; `nullrtc diff` prints them all.\n"));
    assert_eq!(page.matches("**lost**").count(), 5);
}
