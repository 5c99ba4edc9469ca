//! `diff` compares what is guaranteed.

use crate::shop::{GREETER, Shop, assert_has};

const NO_CHANGE: &str = "no checks gained or lost\n";

#[test]
fn any_side_may_be_a_plan_a_folder_or_a_jar() {
    let shop = Shop::new();
    let sides = ["plan.ron", "plan.json", "plan.bin", "PLAN", "classes", "app.jar"];
    sides[..4].iter().for_each(|plan| drop(shop.run(&format!("plan classes -o {plan}"))));
    let greeter = format!("classes/{GREETER}");
    for old in sides {
        for new in sides {
            assert_eq!(shop.run(&format!("diff {old} {new}")).stdout, NO_CHANGE);
        }
        let lost = shop.try_run(&format!("diff {old} {greeter}")).exited_with(1).stdout;
        assert!(lost.contains("\n0 checks gained, ") && !lost.contains("Greeter"), "{lost}");
        assert_has(&shop.try_run(&format!("diff {greeter} {old}")).exited_with(1).stdout, &[" gained, 0 lost, "]);
    }
}

#[test]
fn a_proved_check_is_no_loss() {
    let shop = Shop::new();
    shop.run("plan classes --no-elide -o all.ron");
    assert_ne!(
        shop.run("plan classes").stdout.matches("Check(").count(),
        shop.read_text("all.ron").matches("Check(").count()
    );
    assert_eq!(shop.run("diff all.ron classes").stdout, NO_CHANGE);
}

#[test]
fn moved_and_renumbered_code_is_no_difference_and_a_new_nullable_is() {
    let shop = Shop::empty();
    let source = |first_member: &str, first_statement: &str, annotation: &str| {
        format!(
            "import java.util.function.*; import org.jspecify.annotations.*;
            @NullMarked public class A {{
                public interface Step {{ String next(String word); }}
                public String field = \"\";
                {first_member}
                String work({annotation} String given, int count) {{
                    {first_statement}
                    String copy = field;
                    Step lambda = word -> {{ String inner = field; return inner; }};
                    Step anonymous = new Step() {{ public String next(String word) {{ return field; }} }};
                    return copy;
                }}
            }}"
        )
    };
    let earlier = "@NullUnmarked void earlier() {\n Runnable r = () -> {};\n new Object() {};\n }";
    let versions = [
        ("old", source("", "", "")),
        ("moved", source(earlier, "long shift = count * 2L;\n", "")),
        ("freed", source(earlier, "", "@Nullable")),
    ];
    for (version, source) in versions {
        shop.write(format!("src/{version}/A.java"), source);
        shop.compile(&format!("src/{version}"), version, &["-g"]);
    }
    assert_has(&shop.run("plan moved").stdout, &["\"A$2\"", "lambda$work$"]);
    assert_eq!(shop.run("diff old moved --defaults strict").stdout, NO_CHANGE);
    assert_eq!(
        shop.try_run("diff old freed").exited_with(1).stdout,
        "A.work(String, int)\n  - method-parameter: parameter 0 is NON_NULL\n0 checks gained, 1 lost, in 1 member\n"
    );
}

#[test]
fn markdown_is_a_table_with_the_losses_first() {
    let shop = Shop::new();
    shop.run(&format!("plan classes/{GREETER} --suppress *#greet:method-parameter -o old.ron"));
    let line = format!("diff old.ron classes/{GREETER} --suppress *#setting:method-return --format markdown");
    assert_eq!(
        shop.try_run(&line).exited_with(1).stdout,
        "## nullrtc: 1 check gained, 1 lost, in 2 members

| change | member | kind | value | property |
| --- | --- | --- | --- | --- |
| **lost** | `com.acme.Greeter.setting(String)` | method-return | the return value | `NON_NULL` |
| gained | `com.acme.Greeter.greet(String, String)` | method-parameter | parameter 0 | `NON_NULL` |
"
    );
}

#[test]
fn a_stage_is_compared_line_by_line() {
    let shop = Shop::new();
    assert_has(&shop.run("diff classes app.jar --stage contracts").stdout, &["no difference"]);
    std::fs::remove_file(shop.path("classes/com/acme/package-info.class")).unwrap();
    let changes = shop.try_run("diff app.jar classes --stage contracts").exited_with(1).stdout;
    assert_has(&changes, &["\n-    e0 method-parameter: 'name', at entry, line 7: NON_NULL\n", "\n+", "no contract"]);
}
