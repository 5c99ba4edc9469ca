//! Declarations in a few words.

use nullrtc_ir::{
    Access, Annotation, AnnotationForm, ClassDecl, Enclosure, FieldDecl, Leaf, MethodDecl, MethodKey, MethodRole,
    Parameter, TypeAnnotation, TypeUse,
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
    /// Its texts and parameters are filled in from the following when it joins a class.
    decl: MethodDecl,
    name: String,
    descriptor: String,
    pub(crate) parameters: Vec<Parameter>,
    bridge_target: Option<String>,
    body: Vec<Op>,
}

/// Public, top-level and unchecked.
pub(crate) fn class(name: &str) -> Class {
    let (access, superclass) = (Access(Access::PUBLIC), Some("java/lang/Object".into()));
    Class { decl: ClassDecl { name: name.into(), access, superclass, ..ClassDecl::default() }, bodies: Vec::new() }
}

pub(crate) fn marked(name: &str) -> Class {
    class(name).annotated(MARKED)
}

/// Public, and with an empty body.
pub(crate) fn method(name: &str, descriptor: &str) -> Method {
    let (parameters, result) = descriptor[1..].split_once(')').expect("a method descriptor");
    let decl =
        MethodDecl { access: Access(Access::PUBLIC), result: type_of(result), has_code: true, ..MethodDecl::default() };
    // A primitive parameter can only come last.
    let parameters = parameters.split_inclusive(';').map(|ty| Parameter { ty: type_of(ty), written: true, slots: 1 });
    let (name, descriptor) = (name.into(), descriptor.into());
    Method { decl, name, descriptor, parameters: parameters.collect(), bridge_target: None, body: Vec::new() }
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
        let [name, descriptor] = [name, STRING].map(|text| self.decl.texts.push(text));
        self.decl.fields.push(FieldDecl { name, descriptor, access: Access(access), ty: type_of(STRING) });
        self.decl.index();
        self
    }

    pub(crate) fn with(mut self, method: Method) -> Self {
        let ClassDecl { methods, parameters, texts, .. } = &mut self.decl;
        let [name, descriptor] = [&method.name, &method.descriptor].map(|text| texts.push(text));
        let bridge = method.bridge_target.map(|target| MethodRole::Bridge { target: Some(texts.push(&target)) });
        let first = parameters.next_id();
        for parameter in method.parameters {
            parameters.push(parameter);
        }
        let role = bridge.unwrap_or(method.decl.role);
        methods.push(MethodDecl { name, descriptor, role, parameters: parameters.since(first), ..method.decl });
        self.decl.index();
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
        self.parameters[0].ty.annotations.push(TypeAnnotation { annotation: annotation(name), form });
        self
    }

    pub(crate) fn bridge_to(self, descriptor: &str) -> Self {
        Self { bridge_target: Some(descriptor.into()), ..self }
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
        "I" => Leaf::Integer,
        "V" => Leaf::OtherPrimitive,
        _ => Leaf::Class,
    };
    TypeUse { dimensions: (descriptor.len() - element.len()) as u8, leaf, ..TypeUse::default() }
}
