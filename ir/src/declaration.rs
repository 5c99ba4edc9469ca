//! What a class declares, with each compiler's habits already evened out.

use crate::members::Member;
use crate::table::id;
use crate::{Annotation, Mark, Members, MethodId, Name, TypeParameter, TypeUse, package_of};

id!(FieldId, "f");

#[derive(Clone, Debug)]
pub struct ClassDecl {
    /// `com/acme/Outer$Inner`; also `com/acme/package-info` and `module-info`.
    pub name: Name,
    /// As the source had it, which for a nested class the class file's own flags do not tell.
    pub access: Access,
    pub language: Language,
    /// `Foo.java`.
    pub source_file: Option<Name>,
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    /// The superclass and the interfaces with their type arguments, if the class has a signature.
    pub generic_supertypes: Vec<TypeUse>,
    pub enclosure: Enclosure,
    /// The name in the source of a nested class, unless it is anonymous.
    pub nested_name: Option<Name>,
    pub annotations: Vec<Annotation>,
    pub type_parameters: Vec<TypeParameter>,
    /// The components, if this is a record.
    pub components: Option<Vec<FieldDecl>>,
    pub fields: Members<FieldId, FieldDecl>,
    /// Without those that nullrtc added.
    pub methods: Members<MethodId, MethodDecl>,
    /// The digest of the options, if nullrtc has instrumented this class.
    pub mark: Option<Mark>,
    /// Only `module-info` has one.
    pub module: Option<Box<ModuleDecl>>,
}

impl ClassDecl {
    /// A top-level Java class that declares nothing.
    pub fn new(name: Name, access: Access) -> Self {
        Self {
            name,
            access,
            language: Language::Java,
            source_file: None,
            superclass: None,
            interfaces: Vec::new(),
            generic_supertypes: Vec::new(),
            enclosure: Enclosure::TopLevel,
            nested_name: None,
            annotations: Vec::new(),
            type_parameters: Vec::new(),
            components: None,
            fields: Members::default(),
            methods: Members::default(),
            mark: None,
            module: None,
        }
    }

    /// The name that a message uses: `Inner`, or `Outer$1` for an anonymous class.
    pub fn simple_name(&self) -> &str {
        self.nested_name.as_deref().unwrap_or_else(|| self.name.rsplit('/').next().unwrap_or_default())
    }

    /// Below a source root: `com/acme/Foo.java`. A class that does not name its file is taken to lie in the usual one.
    pub fn source_path(&self) -> String {
        let outermost = self.name.split('$').next().unwrap_or_default();
        match (&self.source_file, package_of(&self.name)) {
            (None, _) => format!("{outermost}.java"),
            (Some(file), "") => file.to_string(),
            (Some(file), package) => format!("{package}/{file}"),
        }
    }

    pub fn shares_package_with(&self, other: &Self) -> bool {
        package_of(&self.name) == package_of(&other.name)
    }

    /// The overloads of `name`.
    pub fn methods_named(&self, name: &str) -> impl Iterator<Item = MethodId> + use<'_> {
        self.methods.named(name).iter().copied()
    }

    pub fn method(&self, name: &str, descriptor: &str) -> Option<MethodId> {
        self.methods.find(name, descriptor)
    }

    pub fn field(&self, name: &str, descriptor: &str) -> Option<&FieldDecl> {
        self.fields.find(name, descriptor).map(|id| &self.fields[id])
    }
}

#[derive(Clone, Debug)]
pub struct ModuleDecl {
    pub name: Name,
    pub requires: Vec<Name>,
    /// The exported ones, unless a packaging tool has listed all.
    pub packages: Vec<Name>,
    pub lists_all_packages: bool,
}

impl ModuleDecl {
    /// Without a full list, a package counts if it shares the domain, such as `com/acme`, of an exported one.
    pub fn may_hold(&self, package: &str) -> bool {
        let shares_domain = |exported: &Name| {
            let domain = package_of(exported).split_terminator('/').take(2);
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
    pub name: Name,
    pub descriptor: Name,
    pub access: Access,
    /// Declaration annotations included.
    pub ty: TypeUse,
}

#[derive(Clone, Debug, Default)]
pub struct MethodDecl {
    pub name: Name,
    pub descriptor: Name,
    pub access: Access,
    pub role: MethodRole,
    /// One for each in the descriptor.
    pub parameters: Box<[Parameter]>,
    /// With the method's declaration annotations.
    pub result: TypeUse,
    pub extras: Option<Box<MethodExtras>>,
    pub has_code: bool,
    /// Whether a local or a cast in the code is annotated.
    pub has_annotated_code: bool,
}

impl Member for FieldDecl {
    fn name(&self) -> &Name {
        &self.name
    }

    fn descriptor(&self) -> &Name {
        &self.descriptor
    }
}

impl Member for MethodDecl {
    fn name(&self) -> &Name {
        &self.name
    }

    fn descriptor(&self) -> &Name {
        &self.descriptor
    }
}

/// What most methods lack. Declarations are most of a run's memory, so it lies behind a pointer.
#[derive(Clone, Debug, Default)]
pub struct MethodExtras {
    pub type_parameters: Vec<TypeParameter>,
    pub receiver: Vec<Annotation>,
    /// This and the exceptions are kept only if its flags let a subclass in any package override it and call it.
    pub signature: Option<Name>,
    pub exceptions: Vec<Name>,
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
        target: Option<Box<str>>,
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
