//! Declarations in a few words.

use nullrtc_ir::{
    Access, Annotation, AnnotationForm, ClassDecl, Enclosure, FieldDecl, Leaf, Members, MethodDecl, MethodKey,
    MethodRole, Parameter, TypeAnnotation, TypeUse,
};

use crate::events::Op;

pub(crate) const MARKED: &str = "org/jspecify/annotations/NullMarked";
pub(crate) const UNMARKED: &str = "org/jspecify/annotations/NullUnmarked";
pub(crate) const NULLABLE: &str = "org/jspecify/annotations/Nullable";
pub(crate) const NON_NULL: &str = "org/jspecify/annotations/NonNull";

/// The type of every field.
pub(crate) const STRING: &str = "Ljava/lang/String;";
pub(crate) const RUN: &str = "()V";
pub(crate) const GIVE: &str = "()Ljava/lang/String;";
pub(crate) const TAKE: &str = "(Ljava/lang/String;)V";
pub(crate) const MAP: &str = "(Ljava/lang/String;)Ljava/lang/String;";

#[derive(Clone)]
pub(crate) struct Class {
    pub(crate) decl: ClassDecl,
    /// One for each method.
    pub(crate) bodies: Vec<Vec<Op>>,
}

#[derive(Clone)]
pub(crate) struct Method {
    pub(crate) decl: MethodDecl,
    body: Vec<Op>,
}

/// Public, top-level and unchecked.
pub(crate) fn class(name: &str) -> Class {
    let decl = ClassDecl::new(name.into(), Access(Access::PUBLIC));
    Class { decl: ClassDecl { superclass: Some("java/lang/Object".into()), ..decl }, bodies: Vec::new() }
}

pub(crate) fn marked(name: &str) -> Class {
    class(name).annotated(MARKED)
}

/// Public, and with an empty body.
pub(crate) fn method(name: &str, descriptor: &str) -> Method {
    let (parameters, result) = descriptor[1..].split_once(')').expect("a method descriptor");
    // A primitive parameter can only come last.
    let parameters = parameters.split_inclusive(';').map(|ty| Parameter { ty: type_of(ty), written: true, slots: 1 });
    let decl = MethodDecl {
        name: name.into(),
        descriptor: descriptor.into(),
        access: Access(Access::PUBLIC),
        parameters: parameters.collect(),
        result: type_of(result),
        has_code: true,
        ..MethodDecl::default()
    };
    Method { decl, body: Vec::new() }
}

impl Class {
    pub(crate) fn annotated(mut self, name: &str) -> Self {
        self.decl.annotations.push(annotation(name));
        self
    }

    pub(crate) fn interface(mut self) -> Self {
        self.decl.access.0 |= Access::INTERFACE;
        self
    }

    pub(crate) fn extends(mut self, name: &str) -> Self {
        self.decl.superclass = Some(name.into());
        self
    }

    pub(crate) fn implements(mut self, name: &str) -> Self {
        self.decl.interfaces.push(name.into());
        self
    }

    pub(crate) fn member_of(mut self, outer: &str) -> Self {
        self.decl.enclosure = Enclosure::Member { class: outer.into() };
        self
    }

    pub(crate) fn local_in(mut self, outer: &str, name: &str, descriptor: &str) -> Self {
        let method = Some(MethodKey { name: name.into(), descriptor: descriptor.into() });
        self.decl.enclosure = Enclosure::Local { class: outer.into(), method };
        self
    }

    pub(crate) fn field(mut self, name: &str, access: u16) -> Self {
        let field =
            FieldDecl { name: name.into(), descriptor: STRING.into(), access: Access(access), ty: type_of(STRING) };
        self.decl.fields = Members::new([self.decl.fields.rows(), &[field]].concat());
        self
    }

    pub(crate) fn with(mut self, method: Method) -> Self {
        self.decl.methods = Members::new([self.decl.methods.rows(), &[method.decl]].concat());
        self.bodies.push(method.body);
        self
    }
}

impl Method {
    pub(crate) fn does(self, body: &[Op]) -> Self {
        Self { body: body.into(), ..self }
    }

    pub(crate) fn access(mut self, access: u16) -> Self {
        self.decl.access = Access(access);
        self.decl.has_code = access & (Access::ABSTRACT | Access::NATIVE) == 0;
        self
    }

    pub(crate) fn without_body(self) -> Self {
        self.access(Access::PUBLIC | Access::ABSTRACT)
    }

    pub(crate) fn annotated(mut self, name: &str) -> Self {
        let form = AnnotationForm::Declaration;
        self.decl.result.annotations.push(TypeAnnotation { annotation: annotation(name), form });
        self
    }

    /// Annotates the first parameter's type, `depth` array steps in.
    pub(crate) fn taking(mut self, name: &str, depth: u8) -> Self {
        let form = AnnotationForm::Type { depth };
        self.decl.parameters[0].ty.annotations.push(TypeAnnotation { annotation: annotation(name), form });
        self
    }

    pub(crate) fn bridge_to(self, descriptor: &str) -> Self {
        self.role(MethodRole::Bridge { target: Some(descriptor.into()) })
    }

    pub(crate) fn role(mut self, role: MethodRole) -> Self {
        self.decl.role = role;
        self
    }
}

fn annotation(name: &str) -> Annotation {
    Annotation { name: name.into(), visible: true, elements: Vec::new() }
}

fn type_of(descriptor: &str) -> TypeUse {
    let element = descriptor.trim_start_matches('[');
    let leaf = match element {
        "I" | "V" => Leaf::Primitive(element.as_bytes()[0]),
        _ => Leaf::Class,
    };
    TypeUse { dimensions: (descriptor.len() - element.len()) as u8, leaf, ..TypeUse::default() }
}
