//! Stands in for the classes of the JDK, which are never read: the table in `jdk.txt`, and outside contracts for them.

use nullrtc_ir::{
    Access, ClassDecl, ClassSignature, Members, MethodDecl, MethodSignature, Name, Parameter, TypeParameter,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::external::{ExternalContracts, erased, reviewed};

const JDK_TABLE: &str = include_str!("jdk.txt");

pub(crate) struct Platform {
    classes: FxHashMap<Name, ClassDecl>,
    method_names: FxHashSet<Name>,
}

impl Platform {
    pub(crate) fn new(external: &ExternalContracts, is_platform: impl Fn(&str) -> bool) -> Self {
        let lines = Vec::from_iter(JDK_TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#')));
        let listed = lines.chunk_by(|_, next| next.starts_with(' ')).map(|lines| read_class(lines[0], &lines[1..]));
        let mut classes = FxHashMap::from_iter(listed.map(|class| (class.name.clone(), class)));
        for (name, external) in external.classes.iter().filter(|(name, _)| is_platform(name)) {
            let class = classes.entry(name.clone()).or_insert_with(|| ClassDecl {
                type_parameters: external.type_parameters.clone(),
                ..ClassDecl::new(name.clone(), Access(Access::PUBLIC))
            });
            let mut methods = class.methods.rows().to_vec();
            for (name, signature) in &external.methods {
                let mut method = declare(name, signature.clone(), &class.type_parameters);
                // Only what the table lists passes its arguments on.
                if methods.extract_if(.., |it| it.name == name && it.descriptor == method.descriptor).count() > 0 {
                    method.result.annotations.push(reviewed());
                }
                methods.push(method);
            }
            class.methods = Members::new(methods);
        }
        let method_names = classes.values().flat_map(|class| class.methods.rows()).map(|it| it.name.clone()).collect();
        Self { classes, method_names }
    }

    pub(super) fn class(&self, name: &str) -> Option<&ClassDecl> {
        self.classes.get(name)
    }

    pub(super) fn has_method(&self, name: &str) -> bool {
        self.method_names.contains(name)
    }
}

fn read_class(header: &str, methods: &[&str]) -> ClassDecl {
    const TESTED: &str = "a test reads the whole table";
    let (name, signature) = header.split_once(' ').unwrap_or((header, ""));
    let ClassSignature { type_parameters, mut supertypes } = ClassSignature::parse(signature).expect(TESTED);
    supertypes.iter_mut().for_each(|supertype| supertype.annotations.push(reviewed()));
    let methods = methods.iter().map(|line| {
        let (name, signature) = line.trim_start().split_once(' ').expect(TESTED);
        let mut method = declare(name, MethodSignature::parse(signature).expect(TESTED), &type_parameters);
        method.result.annotations.push(reviewed());
        method
    });
    let methods = Members::new(methods.collect());
    ClassDecl {
        type_parameters,
        generic_supertypes: supertypes,
        methods,
        ..ClassDecl::new(name.into(), Access(Access::PUBLIC))
    }
}

fn declare(name: &str, signature: MethodSignature, of_class: &[TypeParameter]) -> MethodDecl {
    let mut method = MethodDecl {
        name: name.into(),
        descriptor: erased(&signature, of_class).into(),
        access: Access(Access::PUBLIC),
        parameters: signature.parameters.into_iter().map(|ty| Parameter { ty, written: true, slots: 1 }).collect(),
        result: signature.result,
        ..MethodDecl::default()
    };
    method.extras_mut().type_parameters = signature.type_parameters;
    method
}
