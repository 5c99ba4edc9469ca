//! Which language a class was written in, by the traces that its compiler leaves.

use nullrtc_classfile::{AttributeName, ClassFile, Result};
use nullrtc_ir::{Access, Annotation, Language};

pub(crate) fn language_of(class: &ClassFile, annotations: &[Annotation]) -> Result<Language> {
    let source = class.source_file()?;
    let source_ends_with = |suffix: &str| source.is_some_and(|name| name.ends_with(suffix));
    // A shaded copy of Kotlin keeps the end of the name.
    let is_metadata =
        |name: &str| name.strip_suffix("kotlin/Metadata").is_some_and(|head| head.is_empty() || head.ends_with('/'));
    let has_meta_class = || {
        let mut names = class.methods().iter().filter(|method| method.access.any(Access::SYNTHETIC));
        names.any(|method| class.utf8(method.name).is_ok_and(|name| name == "$getStaticMetaClass"))
    };
    let is_groovy_object = || class.interfaces().any(|name| name.is_ok_and(|name| name == "groovy/lang/GroovyObject"));
    Ok(if annotations.iter().any(|annotation| is_metadata(&annotation.name)) || source_ends_with(".kt") {
        Language::Kotlin
    } else if class.attributes().has(AttributeName::Scala) || source_ends_with(".scala") {
        Language::Scala
    } else if source_ends_with(".groovy") || is_groovy_object() || has_meta_class() {
        Language::Groovy
    } else {
        Language::Java
    })
}
