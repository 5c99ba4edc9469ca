//! A site key and its property, without all that changes when unrelated code does.

use nullrtc_ir::{
    ClassPlan, FlowKind, Holder, InstrumentationAction, LifecycleHook, ProvedCheck, SiteKey, SiteValue, dotted,
    readable_method,
};

use crate::wording::class_name;

/// It leaves out who made the promise: a check whose annotation moves to a supertype guards the same value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Guarantee {
    pub class: String,
    pub member: String,
    /// The descriptor without its result, which does not tell overloads apart in the source. The method around a
    /// lambda has it only if it is known to be overloaded.
    pub parameters: Option<String>,
    pub in_lambda: bool,
    pub kind: FlowKind,
    pub value: String,
    /// The name of a local.
    pub variable: Option<String>,
    pub property: String,
}

/// What `class` guarantees, and how many times.
pub(super) fn guarantees(key: &str, class: &ClassPlan) -> Vec<(Guarantee, usize)> {
    let methods = class.methods.iter().map(|it| (Holder::of_method(key, it), &it.actions[..], &it.proved[..]));
    let bridges = class.bridges.iter().map(|it| (Holder::of_bridge(key, it), &it.actions[..], &[][..]));
    methods.chain(bridges).flat_map(|(holder, actions, proved)| of_member(class, holder, actions, proved)).collect()
}

fn of_member(
    class: &ClassPlan,
    holder: Holder,
    actions: &[InstrumentationAction],
    proved: &[ProvedCheck],
) -> Vec<(Guarantee, usize)> {
    let mut found =
        Vec::from_iter(proved.iter().map(|it| (Guarantee::new(SiteKey::of_proved(holder, it), &it.require), 1)));
    let mut commits = 0;
    for action in actions {
        match action {
            InstrumentationAction::Check(it) => {
                found.push((Guarantee::new(SiteKey::of_check(holder, it), &it.require), 1))
            }
            InstrumentationAction::Hook(LifecycleHook::Commit { verify: true, .. }) => commits += 1,
            InstrumentationAction::Hook(_) | InstrumentationAction::Observe(_) => {}
        }
    }
    if let Some(construction) = class.construction.as_ref().filter(|_| commits > 0) {
        // At run time all constructors share a site. Here each can gain or lose its own commit.
        let sites =
            construction.fields.iter().map(|field| SiteKey { holder, ..SiteKey::of_commit(holder.class, field) });
        found.extend(sites.map(|site| (Guarantee::new(site, "set"), commits)));
    }
    found
}

impl Guarantee {
    fn new(SiteKey { kind, holder, value, .. }: SiteKey, property: &str) -> Self {
        let parameters = holder.descriptor.rsplit_once(')').map_or(holder.descriptor, |(parameters, _)| parameters);
        let variable = if let SiteValue::Local(name) = value { name.map(String::from) } else { None };
        let value = match value {
            // Captured values come first, and shift the index.
            SiteValue::Parameter(_) if holder.in_lambda => "a parameter".into(),
            SiteValue::Parameter(index) => format!("parameter {index}"),
            SiteValue::Return => "the return value".into(),
            SiteValue::ResultOf { class, name } => format!("the result of {}.{name}", dotted(class)),
            SiteValue::Field { name, .. } if kind == FlowKind::ConstructorCommit => format!("field {name}"),
            SiteValue::Field { class, name } => format!("field {}.{name}", dotted(class)),
            SiteValue::Argument { class, name, index } => format!("argument {index} of {}.{name}", dotted(class)),
            SiteValue::Element => "an array element".into(),
            SiteValue::Local(_) => "a local".into(),
            SiteValue::Receiver => "the receiver".into(),
        };
        Self {
            class: holder.class.into(),
            member: holder.member.into(),
            parameters: (!holder.in_lambda || holder.is_overloaded).then(|| parameters.into()),
            in_lambda: holder.in_lambda,
            kind,
            value,
            variable,
            property: property.into(),
        }
    }

    /// `com.acme.Foo.greet(String)`.
    pub(super) fn member(&self) -> String {
        let member =
            self.parameters.as_ref().map_or_else(|| self.member.clone(), |it| readable_method(&self.member, it));
        format!("{}.{member}{}", class_name(&self.class), if self.in_lambda { ", in a lambda" } else { "" })
    }

    pub(super) fn value(&self) -> String {
        self.variable.as_ref().map_or_else(|| self.value.clone(), |name| format!("local '{name}'"))
    }

    /// The same for `Foo$1` and `Foo$2`, wherever they are named.
    pub(super) fn without_numbering(&self) -> Self {
        Self {
            class: unnumbered(&self.class),
            member: unnumbered(&self.member),
            parameters: self.parameters.as_deref().map(unnumbered),
            value: unnumbered(&self.value),
            variable: self.variable.as_deref().map(unnumbered),
            ..self.clone()
        }
    }

    /// Without the parts that a plan may lack.
    pub(super) fn vaguest(&self) -> Self {
        let exact = self.without_numbering();
        Self { parameters: exact.parameters.filter(|_| !self.in_lambda), variable: None, ..exact }
    }
}

fn unnumbered(name: &str) -> String {
    let mut parts = name.split('$');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |name, part| name + "$" + part.trim_start_matches(|c: char| c.is_ascii_digit()))
}
