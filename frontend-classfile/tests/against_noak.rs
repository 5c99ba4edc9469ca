//! `noak` is a second opinion on how real classes divide into constants, members and attributes.

use noak::reader::cpool::Item;
use noak::reader::{Attribute, Class, DecodeMany};
use nullrtc_frontend_classfile::ClassFile;
use nullrtc_frontend_classfile::format::{Attributes, Constant, Member};
use nullrtc_jar::Jar;

#[test]
fn real_classes_read_alike() {
    let (mut classes, mut unusual_texts) = (0, 0);
    for library in ["guava", "eclipse-jdt-core"] {
        let jar = Jar::open(nullrtc_golden::debian_jar(library).as_ref()).unwrap();
        for entry in (0..jar.len()).filter(|&entry| jar.name(entry).ends_with(".class")) {
            let bytes = jar.read(entry).unwrap();
            let (ours, theirs) = (ClassFile::parse(&bytes).unwrap(), Class::new(&bytes).unwrap());
            unusual_texts += compare_constants(&ours, &theirs);
            compare_members(&ours, &theirs);
            assert_eq!(ours.layout().end, bytes.len());
            classes += 1;
        }
    }
    assert!(classes > 3000 && unusual_texts > 10, "{classes} classes, {unusual_texts} texts that are not ASCII");
}

/// Returns how many texts are not ASCII.
fn compare_constants(ours: &ClassFile, theirs: &Class) -> usize {
    let mut unusual = 0;
    let longs = Vec::from_iter(ours.reusable_constants().filter(|(_, it)| matches!(it, Constant::Long(_))));
    for (index, item) in theirs.pool().iter_indices().map(|(index, item)| (index.as_u16(), item)) {
        match item {
            Item::Utf8(text) => {
                assert_eq!(ours.utf8(index).unwrap(), String::from_iter(text.content.chars_lossy()));
                assert_eq!(ours.raw_utf8(index).unwrap(), text.content.as_bytes());
                unusual += usize::from(!text.content.as_bytes().is_ascii());
            }
            Item::Class(class) => assert_eq!(ours.class_name(index).unwrap(), ours.utf8(class.name.as_u16()).unwrap()),
            Item::MethodRef(method) => {
                let member = ours.member(index).unwrap();
                assert_eq!(member.class, ours.class_name(method.class.as_u16()).unwrap());
                assert_eq!(
                    (member.name, member.descriptor),
                    ours.name_and_type(method.name_and_type.as_u16()).unwrap()
                );
            }
            Item::Long(long) => assert!(longs.contains(&(index, Constant::Long(long.value)))),
            _ => assert!(ours.utf8(index).is_err() && ours.class_name(index).is_err()),
        }
    }
    unusual
}

fn compare_members<'a>(ours: &'a ClassFile, theirs: &Class<'a>) {
    let our_table = |table: Attributes<'a>| Vec::from_iter(table.all.iter().map(|it| it.contents.rest()));
    let their_table = |table: DecodeMany<'a, Attribute<'a>, u16>| {
        Vec::from_iter(table.into_iter().map(|attribute| attribute.unwrap().content()))
    };
    let our_members = |members: &[Member]| {
        Vec::from_iter(members.iter().map(|it| (it.name, it.descriptor, our_table(ours.attributes_of(it)))))
    };
    let fields = theirs.fields().into_iter().map(Result::unwrap);
    let fields = fields.map(|it| (it.name().as_u16(), it.descriptor().as_u16(), their_table(it.attributes())));
    let methods = theirs.methods().into_iter().map(Result::unwrap);
    let methods = methods.map(|it| (it.name().as_u16(), it.descriptor().as_u16(), their_table(it.attributes())));
    assert_eq!(our_members(ours.fields()), Vec::from_iter(fields));
    assert_eq!(our_members(ours.methods()), Vec::from_iter(methods));
    assert_eq!(our_table(ours.attributes()), their_table(theirs.attributes()));
}
