//! What an `invokedynamic` stands for, by its bootstrap method.

use nullrtc_classfile::{ClassError, ClassFile, Result, standard};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bootstrap {
    /// A lambda or method reference, with the pool indices of its interface method's type and of its body's handle.
    Lambda {
        erased_type: u16,
        body: u16,
        /// Whether it is neither serializable nor has bridges.
        is_plain: bool,
        /// Whether it implements several interfaces, as after a cast to `(A & B)`.
        has_markers: bool,
    },
    /// `+` on strings, or a record's generated methods, of which only `toString` yields a reference.
    Concatenation,
    /// A `switch` on patterns, or one with `case null`.
    Switch,
    Other,
}

pub(crate) struct Bootstraps(Vec<Bootstrap>);

impl Bootstraps {
    pub(crate) fn read(class: &ClassFile) -> Result<Self> {
        let table = class.attributes().read::<standard::BootstrapMethods>()?;
        let bootstraps = table.iter().flat_map(standard::BootstrapMethods::methods).map(|bootstrap| {
            let bootstrap = bootstrap?;
            let method = class.handled_member(bootstrap.method_ref())?;
            let mut arguments = bootstrap.arguments().into_iter().flatten().map(|index| index.as_u16());
            Ok(match (method.class, arguments.next(), arguments.next()) {
                ("java/lang/invoke/LambdaMetafactory", Some(erased_type), Some(body)) => {
                    const FLAG_MARKERS: i32 = 2;
                    let flags = arguments.nth(1).map(|flags| class.integer(flags)).transpose()?;
                    let has_markers = flags.is_some_and(|flags| flags & FLAG_MARKERS != 0);
                    Bootstrap::Lambda { erased_type, body, is_plain: flags.is_none(), has_markers }
                }
                ("java/lang/invoke/StringConcatFactory" | "java/lang/runtime/ObjectMethods", ..) => {
                    Bootstrap::Concatenation
                }
                ("java/lang/runtime/SwitchBootstraps", ..) => Bootstrap::Switch,
                _ => Bootstrap::Other,
            })
        });
        bootstraps.collect::<Result<_>>().map(Self)
    }

    pub(crate) fn makes_lambdas(&self) -> bool {
        self.0.iter().any(|bootstrap| matches!(bootstrap, Bootstrap::Lambda { .. }))
    }

    /// The bootstrap, name and descriptor of the call site in constant `index`.
    pub(crate) fn call_site<'c>(&self, class: &'c ClassFile, index: u16) -> Result<(Bootstrap, &'c str, &'c str)> {
        let (bootstrap, (name, descriptor)) = class.call_site(index)?;
        let bootstrap = self.0.get(usize::from(bootstrap));
        let bootstrap =
            bootstrap.ok_or_else(|| ClassError::damaged(format_args!("constant {index} has no bootstrap method")))?;
        Ok((*bootstrap, name, descriptor))
    }
}
