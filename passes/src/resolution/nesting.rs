//! What stands around a class or a lambda body in the source.

use nullrtc_ir::{Enclosure, MethodRole, Name};

use super::environment::Environment;
use super::handles::{Class, Method, Unreadable};

/// No source nests classes or lambdas so deep; damaged files can without end.
const DEEPEST: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Enclosing<'s> {
    Package,
    Class(Class<'s>),
    Method(Method<'s>),
    Unreadable(Unreadable<'s>),
}

impl<'s> Enclosing<'s> {
    pub(crate) fn class(self) -> Option<Class<'s>> {
        match self {
            Self::Class(class) | Self::Method(Method { class, .. }) => Some(class),
            Self::Package | Self::Unreadable(_) => None,
        }
    }
}

impl<'s> Environment<'s> {
    /// Following this from any class comes to an end.
    pub(crate) fn enclosing(&self, class: Class<'s>) -> Enclosing<'s> {
        let nearest = self.declared_enclosure(class);
        let mut outwards = std::iter::successors(nearest.class(), |&outer| self.declared_enclosure(outer).class());
        outwards.nth(DEEPEST).map_or(nearest, |_| Enclosing::Unreadable(Unreadable::Endless(&class.decl.name)))
    }

    fn declared_enclosure(&self, class: Class<'s>) -> Enclosing<'s> {
        let (outer, key) = match &class.decl.enclosure {
            Enclosure::TopLevel | Enclosure::Unknown => return Enclosing::Package,
            Enclosure::Member { class } => (class, None),
            Enclosure::Local { class, method } => (class, method.as_ref()),
        };
        match self.class(outer).map(|outer| (outer, key.and_then(|key| outer.decl.method(&key.name, &key.descriptor))))
        {
            // ecj names the lambda of a field's initializer, which every constructor creates.
            Ok((outer, Some(method))) if outer.method(method).shared_by().is_none() => {
                Enclosing::Method(outer.method(method).host())
            }
            Ok((outer, _)) => Enclosing::Class(outer),
            Err(why) => Enclosing::Unreadable(why),
        }
    }
}

impl Method<'_> {
    /// For a lambda body, the method in whose source it stands; otherwise this method.
    pub(crate) fn host(self) -> Self {
        let outer = |method: &Self| match &method.role {
            MethodRole::Lambda(lambda) => lambda.hosts.first().map(|&host| self.class.method(host)),
            _ => None,
        };
        std::iter::successors(Some(self), outer).take(DEEPEST).last().unwrap_or(self)
    }

    /// All the methods in whose code a lambda body is created, if there are several. Every constructor runs the
    /// field initializers, and javac may share one body among equal lambdas.
    pub(crate) fn shared_by(self) -> Option<impl Iterator<Item = Self>> {
        let hosts = |method: Self| match &method.decl().role {
            MethodRole::Lambda(lambda) => lambda.hosts.as_slice(),
            _ => &[],
        };
        let outwards = std::iter::successors(Some(self), |&inner| Some(self.class.method(*hosts(inner).first()?)));
        let several = outwards.take(DEEPEST).map(hosts).find(|hosts| hosts.len() > 1)?;
        Some(several.iter().map(move |&host| self.class.method(host).host()))
    }

    /// For a lambda body, the name of its host.
    pub(crate) fn lambda_in(self) -> Option<Name> {
        self.is_lambda().then(|| self.host().name().into())
    }

    pub(crate) fn is_lambda(self) -> bool {
        matches!(self.role, MethodRole::Lambda(_))
    }
}
