//! What a class declares, with each compiler's habits already evened out.
//!
//! Declarations are most of a run's memory, so a class keeps its members' texts and parameters in one table each,
//! and what few members have lies behind a pointer.

use thin_vec::ThinVec;

use crate::names::package_end;
use crate::table::id;
use crate::{Id, IdRange, Mark, MethodId, Name, NameIndex, Table, TextId, Texts, ValueKind};

id!(ParameterId, "p");

#[derive(Clone, Debug, Default)]
pub struct ClassDecl {
    /// `com/acme/Outer$Inner`; also `com/acme/package-info` and `module-info`.
    pub name: Name,
    /// As the source had it, which for a nested class the class file's own flags do not tell.
    pub access: Access,
    pub language: Language,
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    pub enclosure: Enclosure,
    /// The name in the source of a nested class, unless it is anonymous.
    pub nested_name: Option<Name>,
    pub annotations: Vec<Annotation>,
    pub type_parameters: Vec<TypeParameter>,
    /// The components, if this is a record.
    pub components: Option<Vec<FieldDecl>>,
    pub fields: Vec<FieldDecl>,
    /// Without those that nullrtc added.
    pub methods: Table<MethodId, MethodDecl>,
    pub parameters: Table<ParameterId, Parameter>,
    pub texts: Texts,
    pub field_index: NameIndex,
    pub method_index: NameIndex,
    /// Where the name goes on after its package and the slash.
    pub package_end: usize,
    /// The digest of the options, if nullrtc has instrumented this class.
    pub mark: Option<Mark>,
    /// Only `module-info` has one.
    pub module: Option<Box<ModuleDecl>>,
}

impl ClassDecl {
    /// The name that a message uses: `Inner`, or `Outer$1` for an anonymous class.
    pub fn simple_name(&self) -> &str {
        self.nested_name.as_deref().unwrap_or_else(|| &self.name[self.package_end..])
    }

    pub fn shares_package_with(&self, other: &Self) -> bool {
        self.package_end == other.package_end
            && self.name.as_bytes().starts_with(&other.name.as_bytes()[..other.package_end])
    }

    /// Fills in `package_end` and the indices of the members, on which the look-ups rely.
    pub fn index(&mut self) {
        self.package_end = package_end(&self.name);
        self.field_index = NameIndex::of(self.fields.iter().map(|field| &self.texts[field.name]));
        self.method_index = NameIndex::of(self.methods.rows().iter().map(|method| &self.texts[method.name]));
    }

    /// The overloads of `name`.
    pub fn methods_named(&self, name: &str) -> impl Iterator<Item = MethodId> {
        self.method_index
            .candidates(name)
            .map(MethodId::new)
            .filter(move |&id| self.texts.is(self.methods[id].name, name))
    }

    pub fn method(&self, name: &str, descriptor: &str) -> Option<MethodId> {
        self.methods_named(name).find(|&id| self.texts.is(self.methods[id].descriptor, descriptor))
    }

    pub fn field(&self, name: &str, descriptor: &str) -> Option<&FieldDecl> {
        let mut candidates = self.field_index.candidates(name).map(|index| &self.fields[index]);
        candidates.find(|field| self.texts.is(field.name, name) && self.texts.is(field.descriptor, descriptor))
    }
}

#[derive(Clone, Debug)]
pub struct ModuleDecl {
    pub name: Name,
    /// The exported ones, unless a packaging tool has listed all.
    pub packages: Vec<Name>,
    pub lists_all_packages: bool,
}

impl ModuleDecl {
    /// Without a full list, a package counts if it shares the domain, such as `com/acme`, of an exported one.
    pub fn may_hold(&self, package: &str) -> bool {
        let shares_domain = |exported: &Name| {
            let domain = crate::package_of(exported).split_terminator('/').take(2);
            domain.zip(package.split('/')).all(|(a, b)| a == b)
        };
        match self.lists_all_packages {
            true => self.packages.iter().any(|listed| listed == package),
            false => self.packages.is_empty() || self.packages.iter().any(shares_domain),
        }
    }
}

/// The JVM's access flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access(pub u16);

impl Access {
    pub const PUBLIC: u16 = 0x0001;
    pub const PRIVATE: u16 = 0x0002;
    pub const PROTECTED: u16 = 0x0004;
    pub const STATIC: u16 = 0x0008;
    pub const FINAL: u16 = 0x0010;
    pub const BRIDGE: u16 = 0x0040;
    pub const VARARGS: u16 = 0x0080;
    pub const NATIVE: u16 = 0x0100;
    pub const INTERFACE: u16 = 0x0200;
    pub const ABSTRACT: u16 = 0x0400;
    pub const SYNTHETIC: u16 = 0x1000;
    pub const ENUM: u16 = 0x4000;

    /// Whether any of `flags` is set.
    pub fn any(self, flags: u16) -> bool {
        self.0 & flags != 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Java,
    Kotlin,
    Groovy,
    Scala,
}

/// What stands around a class in the source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Enclosure {
    #[default]
    TopLevel,
    Member {
        class: Name,
    },
    /// A local or anonymous class. One in an initializer has no method.
    Local {
        class: Name,
        method: Option<MethodKey>,
    },
    /// A local or anonymous class from before Java 5, which does not say where it stood.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodKey {
    pub name: Name,
    pub descriptor: Name,
}

#[derive(Clone, Debug, Default)]
pub struct FieldDecl {
    pub name: TextId,
    pub descriptor: TextId,
    pub access: Access,
    /// Declaration annotations included.
    pub ty: TypeUse,
}

#[derive(Clone, Debug, Default)]
pub struct MethodDecl {
    pub name: TextId,
    pub descriptor: TextId,
    pub access: Access,
    pub role: MethodRole,
    /// One for each in the descriptor.
    pub parameters: IdRange<ParameterId>,
    /// With the method's declaration annotations.
    pub result: TypeUse,
    pub extras: Option<Box<MethodExtras>>,
    pub has_code: bool,
    /// Whether a local or a cast in the code is annotated.
    pub has_annotated_code: bool,
}

/// What most methods lack.
#[derive(Clone, Debug, Default)]
pub struct MethodExtras {
    pub type_parameters: Vec<TypeParameter>,
    pub receiver: Vec<Annotation>,
    /// This and the exceptions are kept only if its flags let a subclass in any package override it and call it.
    pub signature: Option<TextId>,
    pub exceptions: Vec<TextId>,
}

impl MethodDecl {
    pub fn extras(&self) -> &MethodExtras {
        static NONE: MethodExtras =
            MethodExtras { type_parameters: Vec::new(), receiver: Vec::new(), signature: None, exceptions: Vec::new() };
        self.extras.as_deref().unwrap_or(&NONE)
    }

    pub fn extras_mut(&mut self) -> &mut MethodExtras {
        self.extras.get_or_insert_default()
    }

    pub fn annotations(&self) -> impl Iterator<Item = &Annotation> + Clone {
        self.result.declaration_annotations()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum MethodRole {
    #[default]
    Ordinary,
    /// The constructor of a record that takes its components.
    CanonicalConstructor,
    /// A compiler's bridge, and the descriptor of the method of the same name that it calls.
    Bridge {
        target: Option<TextId>,
    },
    Lambda(Box<Lambda>),
}

/// What is known of a lambda body. A compiler may share one body among several lambdas.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lambda {
    /// The methods that create it.
    pub hosts: Vec<MethodId>,
    /// The interface and its method, if all those lambdas agree.
    pub implements: Option<(Name, MethodKey)>,
    /// How many leading parameters are captured values.
    pub captures: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Parameter {
    pub ty: TypeUse,
    /// False for one that the compiler added, or may have added.
    pub written: bool,
    /// 2 for a `long` or a `double`, and otherwise 1.
    pub slots: u8,
}

/// As much of a type as a contract can concern: the value itself and, for arrays, the elements at each depth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypeUse {
    pub dimensions: u8,
    /// What remains below all dimensions.
    pub leaf: Leaf,
    pub annotations: ThinVec<TypeAnnotation>,
}

impl TypeUse {
    /// What sort of value lies `depth` array steps in, if it is one that can have a contract.
    pub fn value_kind(&self, depth: u8) -> Option<ValueKind> {
        match self.leaf {
            _ if depth < self.dimensions => Some(ValueKind::Reference),
            _ if depth > self.dimensions => None,
            Leaf::Class | Leaf::VoidClass | Leaf::OwnClass | Leaf::Variable(_) => Some(ValueKind::Reference),
            Leaf::Integer => Some(ValueKind::Integer),
            Leaf::OtherPrimitive => None,
        }
    }

    pub fn declaration_annotations(&self) -> impl Iterator<Item = &Annotation> + Clone {
        self.annotations.iter().filter(|on| on.form == AnnotationForm::Declaration).map(|on| &on.annotation)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Leaf {
    #[default]
    Class,
    /// `java.lang.Void`.
    VoidClass,
    /// The class that holds this declaration.
    OwnClass,
    Variable(Box<Name>),
    /// `int` or `long`.
    Integer,
    /// Any other primitive type, or `void`.
    OtherPrimitive,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeAnnotation {
    pub annotation: Annotation,
    pub form: AnnotationForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnnotationForm {
    /// On the field, method or parameter.
    Declaration,
    /// On the type that lies `depth` array steps in.
    Type { depth: u8 },
    /// On `Outer` in the type `Outer.Inner`: perhaps meant for the whole, but not said of it.
    Qualifier,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// `org/jspecify/annotations/Nullable`.
    pub name: Name,
    /// Whether reflection sees it.
    pub visible: bool,
    /// Each element that was given, with its enum constants, strings and booleans as text.
    pub elements: Vec<(Name, Vec<Name>)>,
}

impl Annotation {
    pub fn simple_name(&self) -> &str {
        self.name.rsplit(['/', '$']).next().unwrap_or_default()
    }

    pub fn element(&self, name: &str) -> Option<&[Name]> {
        self.elements.iter().find(|(key, _)| key == name).map(|(_, values)| values.as_slice())
    }
}

#[derive(Clone, Debug, Default)]
pub struct TypeParameter {
    pub name: Name,
    /// Those on the parameter itself, as in `<@Nullable T>`.
    pub annotations: Vec<Annotation>,
    pub bounds: Vec<TypeUse>,
}
