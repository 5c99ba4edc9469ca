//! Reads generic signatures (JVMS 4.7.9.1). The JVM does not check them, so a malformed one is `None` and no error.
//!
//! Eclipse's external annotations put a digit behind the first character of a type, as in `L1java/lang/String;`. No
//! compiler starts a name with one, so the same reader serves both.

use crate::{
    Annotation, AnnotationForm, ClassType, Leaf, Name, Owner, TypeAnnotation, TypeArgument, TypeParameter, TypeUse,
    Variance,
};

/// The annotations that the digits `0` and `1` stand for.
pub const EXTERNAL_MARKS: [&str; 2] = ["external/Nullable", "external/NonNull"];
/// Far above what sources need, and far below what would overflow the stack.
const DEEPEST: u8 = 64;

#[derive(Clone, Debug, Default)]
pub struct MethodSignature {
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<TypeUse>,
    pub result: TypeUse,
}

#[derive(Clone, Debug, Default)]
pub struct ClassSignature {
    pub type_parameters: Vec<TypeParameter>,
    pub supertypes: Vec<TypeUse>,
}

impl TypeUse {
    pub fn parse(signature: &str) -> Option<Self> {
        let mut reader = Reader(signature);
        reader.ty(0).filter(|_| reader.0.is_empty())
    }
}

impl MethodSignature {
    /// It ignores the exceptions at the end.
    pub fn parse(signature: &str) -> Option<Self> {
        let mut reader = Reader(signature);
        let (type_parameters, mut parameters) = (reader.type_parameters()?, Vec::new());
        reader.eat('(').then_some(())?;
        while !reader.eat(')') {
            parameters.push(reader.ty(0)?);
        }
        let result = reader.ty(0).filter(|_| reader.0.is_empty() || reader.0.starts_with('^'))?;
        Some(Self { type_parameters, parameters, result })
    }
}

impl ClassSignature {
    pub fn parse(signature: &str) -> Option<Self> {
        let mut reader = Reader(signature);
        let (type_parameters, mut supertypes) = (reader.type_parameters()?, Vec::new());
        while !reader.0.is_empty() {
            supertypes.push(reader.ty(0)?);
        }
        Some(Self { type_parameters, supertypes })
    }
}

struct Reader<'t>(&'t str);

impl<'t> Reader<'t> {
    fn type_parameters(&mut self) -> Option<Vec<TypeParameter>> {
        let mut parameters = Vec::new();
        let has_any = self.eat('<');
        while has_any && !self.eat('>') {
            let annotations = Vec::from_iter(self.mark());
            let mut parameter =
                TypeParameter { name: self.until(&[':'])?.into(), annotations, ..TypeParameter::default() };
            parameter.lacks_class_bound = self.0.starts_with("::") && self.eat(':');
            while self.eat(':') {
                parameter.bounds.push(self.ty(0)?);
            }
            parameters.push(parameter);
        }
        Some(parameters)
    }

    fn ty(&mut self, level: u8) -> Option<TypeUse> {
        let mut ty = TypeUse::default();
        loop {
            let tag = *self.0.as_bytes().first().filter(|tag| tag.is_ascii() && level < DEEPEST)?;
            self.0 = &self.0[1..];
            let form = AnnotationForm::Type { depth: ty.dimensions };
            ty.annotations.extend(self.mark().map(|annotation| TypeAnnotation { annotation, form }));
            ty.leaf = match tag {
                b'[' => {
                    ty.dimensions = ty.dimensions.checked_add(1)?;
                    continue;
                }
                b'L' => self.class(level)?,
                b'T' => Leaf::Variable(Box::new(self.until(&[';']).filter(|_| self.eat(';'))?.into())),
                b'Z' | b'B' | b'C' | b'S' | b'I' | b'J' | b'F' | b'D' | b'V' => Leaf::Primitive(tag),
                _ => return None,
            };
            return Some(ty);
        }
    }

    fn class(&mut self, level: u8) -> Option<Leaf> {
        let mut class = ClassType { name: Name::default(), arguments: Vec::new(), owners: Default::default() };
        loop {
            class.name.push_str(self.until(&['<', '.', ';'])?);
            let (has_arguments, mut own) = (self.eat('<'), Vec::new());
            while has_arguments && !self.eat('>') {
                own.push(self.argument(level + 1)?);
            }
            class.owners.iter_mut().for_each(|owner| owner.first_argument += own.len());
            own.append(&mut class.arguments);
            class.arguments = own;
            if self.eat(';') {
                return Some(if class.name == "java/lang/Void" {
                    Leaf::VoidClass
                } else {
                    Leaf::Named(Box::new(class))
                });
            }
            (self.eat('.') && class.owners.len() < DEEPEST.into()).then_some(())?;
            class.owners.insert(0, Owner { name_length: class.name.len(), first_argument: 0 });
            class.name.push('$');
        }
    }

    fn argument(&mut self, level: u8) -> Option<TypeArgument> {
        let variance = match self.0.as_bytes().first()? {
            b'*' => None,
            b'+' => Some(Variance::Extends),
            b'-' => Some(Variance::Super),
            _ => return Some(TypeArgument::Bounded(Variance::Exact, self.ty(level)?)),
        };
        self.0 = &self.0[1..];
        let on_wildcard =
            self.mark().map(|annotation| TypeAnnotation { annotation, form: AnnotationForm::Type { depth: 0 } });
        let Some(variance) = variance else { return Some(TypeArgument::Any) };
        let mut bound = self.ty(level)?;
        bound.annotations.extend(on_wildcard);
        Some(TypeArgument::Bounded(variance, bound))
    }

    fn mark(&mut self) -> Option<Annotation> {
        let index = ['0', '1'].into_iter().position(|digit| self.eat(digit))?;
        Some(Annotation { name: EXTERNAL_MARKS[index].into(), ..Annotation::default() })
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.0.strip_prefix(wanted).map(|rest| self.0 = rest).is_some()
    }

    /// A name, which is never empty.
    fn until(&mut self, ends: &[char]) -> Option<&'t str> {
        let name;
        (name, self.0) = self.0.split_at(self.0.find(ends).filter(|&end| end > 0)?);
        Some(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_bounds_arguments_and_wildcards() {
        let signature =
            MethodSignature::parse("<A::Lx/C<TA;>;B:TA;:Lx/D;>([TB;Lx/O<TA;>.I<*+[TA;-Lx/D;>;J)TA;^TE;").unwrap();
        let texts = |types: &[TypeUse]| Vec::from_iter(types.iter().map(ToString::to_string));
        assert_eq!(texts(&signature.type_parameters[0].bounds), ["C<A>"]);
        assert_eq!(texts(&signature.type_parameters[1].bounds), ["A", "D"]);
        assert_eq!(texts(&signature.parameters[..2]), ["B[]", "O<A>.I<?, ? extends A[], ? super D>"]);
    }

    #[test]
    fn a_digit_is_an_annotation_on_its_level() {
        let ty = TypeUse::parse("[1L0x/C<T1A;>;").unwrap();
        let marks = Vec::from_iter(ty.annotations.iter().map(|on| (on.annotation.simple_name(), on.form)));
        assert_eq!(
            marks,
            [("NonNull", AnnotationForm::Type { depth: 0 }), ("Nullable", AnnotationForm::Type { depth: 1 })]
        );
        assert_eq!(ty.arguments()[0].bound().unwrap().annotations.len(), 1);
    }

    #[test]
    fn a_malformed_signature_is_none() {
        let endless = "Lx<".repeat(100_000);
        for text in ["<A:Lx", "(é)V", "(L;)V", "()", "()VV", "(TA)V", &format!("({endless})V")] {
            assert!(MethodSignature::parse(text).is_none(), "{text}");
        }
    }
}
