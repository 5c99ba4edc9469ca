//! Contracts that stand outside the classes which they are about: Eclipse's external annotations, in `.eea` files.

use std::collections::BTreeMap;

use nullrtc_ir::{
    Annotation, AnnotationForm, ClassDecl, ClassSignature, Id, Leaf, Members, MethodDecl, MethodSignature, Name,
    TypeAnnotation, TypeParameter, TypeUse,
};

/// On a member or a supertype whose types someone has reviewed, so that a bare type variable means what it says.
pub(crate) const REVIEWED: &str = "external/Reviewed";

#[derive(Clone, Debug, Default)]
pub struct ExternalContracts {
    /// Only the entries that hold a mark.
    pub(crate) classes: BTreeMap<Name, ExternalClass>,
    /// Of the text of those entries, in any order.
    pub(crate) digest: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ExternalClass {
    pub(crate) type_parameters: Vec<TypeParameter>,
    supertypes: Vec<TypeUse>,
    fields: Vec<(Name, TypeUse)>,
    pub(crate) methods: Vec<(Name, MethodSignature)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadEntry {
    pub line: usize,
    pub why: &'static str,
}

impl ExternalContracts {
    /// Adds one file, but for the entries that are returned. Each entry is a name, and then on indented lines its
    /// signature as it is and with marks.
    pub fn read(&mut self, text: &str) -> Vec<BadEntry> {
        let words = |line| str::split_whitespace(line).take_while(|word: &&str| !word.starts_with('#'));
        let lines = text.lines().flat_map(|line| line.split('\r')).zip(1..);
        let lines = Vec::from_iter(lines.filter(|(line, _)| words(line).next().is_some()));
        let mut entries = lines.chunk_by(|_, (next, _)| next.starts_with(char::is_whitespace)).map(|entry| {
            let signatures = Vec::from_iter(entry[1..].iter().filter_map(|(line, _)| words(line).next()));
            (Vec::from_iter(words(entry[0].0)), signatures, entry[entry.len() - 1].1)
        });
        let Some((header, signatures, line)) = entries.next() else { return Vec::new() };
        let ["class" | "interface", name, ..] = header[..] else {
            return vec![BadEntry { line, why: "the file does not start with `class NAME`" }];
        };
        let class = self.classes.entry(name.into()).or_default();
        class.type_parameters =
            signatures.first().and_then(|it| ClassSignature::parse(it)).unwrap_or_default().type_parameters;

        let mut bad = Vec::new();
        for (head, signatures, line) in entries {
            let [original, marked, ..] = signatures[..] else { continue };
            match class.add(&head, original, marked) {
                Ok(true) => {
                    self.digest = self
                        .digest
                        .wrapping_add(xxhash_rust::xxh3::xxh3_64([name, head[0], marked].join(" ").as_bytes()))
                }
                Ok(false) => {}
                Err(why) => bad.push(BadEntry { line, why }),
            }
        }
        bad
    }

    /// Puts the marks on the declarations of `class`, as annotations.
    pub fn apply(&self, class: &mut ClassDecl) {
        let Some(external) = self.classes.get(&class.name) else { return };
        let mut methods = class.methods.rows().to_vec();
        for (name, signature) in &external.methods {
            let descriptor = erased(signature, &class.type_parameters);
            let Some(id) = class.method(name, &descriptor) else { continue };
            let MethodDecl { parameters, result, .. } = &mut methods[id.index()];
            parameters.iter_mut().zip(&signature.parameters).for_each(|(own, marked)| add_marks(&mut own.ty, marked));
            add_marks(result, &signature.result);
            result.annotations.push(reviewed());
        }
        let mut fields = class.fields.rows().to_vec();
        for (name, marked) in &external.fields {
            for field in fields.iter_mut().filter(|field| field.name == name) {
                add_marks(&mut field.ty, marked);
                field.ty.annotations.push(reviewed());
            }
        }
        for marked in &external.supertypes {
            for own in class.generic_supertypes.iter_mut().filter(|own| class_name(own) == class_name(marked)) {
                add_marks(own, marked);
                own.annotations.push(reviewed());
            }
        }
        (class.fields, class.methods) = (Members::new(fields), Members::new(methods));
    }
}

impl ExternalClass {
    /// Tells whether the entry has a mark.
    fn add(&mut self, head: &[&str], original: &str, marked: &str) -> Result<bool, &'static str> {
        const MALFORMED: &str = "its signature is malformed";
        // Public sets often leave the `throws` part out of the marked signature. It has no contract anyway.
        let [original, marked] = [original, marked].map(|it| it.split('^').next().unwrap_or(it));
        let mut rest = original.chars().peekable();
        if !marked.chars().all(|c| rest.next_if_eq(&c).is_some() || matches!(c, '0' | '1')) || rest.next().is_some() {
            return Err("its two signatures differ in more than the marks 0 and 1");
        }
        match *head {
            _ if marked == original => return Ok(false),
            ["super", name, ..] => self.supertypes.push(TypeUse::parse(&format!("L{name}{marked};")).ok_or(MALFORMED)?),
            [name, ..] if marked.contains('(') => {
                self.methods.push((name.into(), MethodSignature::parse(marked).ok_or(MALFORMED)?))
            }
            [name, ..] => self.fields.push((name.into(), TypeUse::parse(marked).ok_or(MALFORMED)?)),
            [] => return Ok(false),
        }
        Ok(true)
    }
}

fn add_marks(own: &mut TypeUse, marked: &TypeUse) {
    own.annotations.extend(marked.annotations.iter().cloned());
    if marked.arguments().iter().filter_map(|it| it.bound()).any(|it| it.any(&|inner| !inner.annotations.is_empty())) {
        own.leaf = marked.leaf.clone();
    }
}

pub(crate) fn reviewed() -> TypeAnnotation {
    TypeAnnotation {
        annotation: Annotation { name: REVIEWED.into(), ..Annotation::default() },
        form: AnnotationForm::Declaration,
    }
}

pub(crate) fn class_name(ty: &TypeUse) -> Option<&str> {
    if let Leaf::Named(class) = &ty.leaf { Some(&class.name) } else { None }
}

/// The descriptor of a method of a class that has these type parameters.
pub(crate) fn erased(signature: &MethodSignature, of_class: &[TypeParameter]) -> String {
    /// An end to bounds that name each other.
    const MOST_BOUNDS: usize = 16;
    let bound = |ty: &TypeUse| {
        let Leaf::Variable(name) = &ty.leaf else { return None };
        signature.type_parameters.iter().chain(of_class).find(|it| it.name == **name)?.bounds.first()
    };
    let erase = |ty: &TypeUse| {
        let leaf = match std::iter::successors(Some(ty), |ty| bound(ty)).take(MOST_BOUNDS).last().map(|it| &it.leaf) {
            Some(Leaf::Named(class)) => format!("L{};", class.name),
            Some(Leaf::VoidClass) => "Ljava/lang/Void;".into(),
            Some(Leaf::Primitive(letter)) => char::from(*letter).into(),
            _ => "Ljava/lang/Object;".into(),
        };
        "[".repeat(ty.dimensions.into()) + &leaf
    };
    format!("({}){}", String::from_iter(signature.parameters.iter().map(erase)), erase(&signature.result))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_entry_is_named_and_the_rest_is_read() {
        let text = "class a/B\r\n\r\n# note\r\nf\r\n (I)La/B;\r\n (I)L1a/C;\r\ng\r\n (La\r\n (L1a\r\nh\r\n ()La/B;^TX;\r\n\t()L0a/B; # why\r\ni\r\n ()V";
        let mut contracts = ExternalContracts::default();
        assert_eq!(Vec::from_iter(contracts.read(text).iter().map(|bad| bad.line)), [6, 9]);
        assert_eq!(Vec::from_iter(contracts.classes["a/B"].methods.iter().map(|(name, _)| name)), ["h"]);
        assert_eq!(contracts.read("<html>")[0].line, 1);
    }
}
