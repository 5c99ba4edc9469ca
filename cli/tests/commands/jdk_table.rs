//! The table that stands in for the JDK, held against the JDKs at hand.

use nullrtc_golden::{Output, java_tool, repository, second_java};

use crate::shop::{Shop, beside_tests};

fn faults(java: std::path::PathBuf, table: &std::path::Path) -> String {
    Output::of(Shop::empty().command(java).arg(beside_tests("CompareTable.java")).arg(table)).succeeded().stdout
}

#[test]
fn each_entry_is_as_the_jdk_declares_it() {
    let table = repository().join("passes/src/resolution/jdk.txt");
    assert_eq!(faults(second_java(), &table), "");
    // An older JDK lacks what came with the sequenced collections.
    let on_default = faults(java_tool("java"), &table);
    assert!(on_default.lines().all(|line| line.contains("Sequenced") || line.contains("reversed")), "{on_default}");
}

#[test]
fn a_wrong_entry_is_found() {
    let shop = Shop::empty();
    let wrong = "java/util/Map <K:Ljava/lang/Object;V:Ljava/lang/Object;>Ljava/lang/Iterable<TK;>;\n  values ()Ljava/util/Collection<TK;>;";
    shop.write("table", wrong);
    assert_eq!(faults(java_tool("java"), &shop.path("table")).lines().count(), 2);
}
