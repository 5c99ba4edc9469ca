//! The patterns that name classes and members in options.

use std::fmt;
use std::str::FromStr;

use miette::Diagnostic;
use nullrtc_ir::{FlowKind, MemberRef, parameter_types};
use serde::{Deserialize, Serialize};
use thiserror::Error;

#[derive(Clone, Debug, Error, Diagnostic, PartialEq, Eq)]
#[diagnostic(code(nullrtc::options::pattern))]
pub enum PatternError {
    #[error("`{0}` is no class pattern; write one like `com.acme.**`, `com.acme.*` or `com.acme.Foo*`")]
    Class(String),
    #[error(
        "`{0}` names no member; write one like `com.acme.User#getId`, `com.acme.User#find(String,int)` for one overload, or `com.acme.User#*` for all"
    )]
    Member(String),
    #[error("`{0}` is no flow kind; the kinds are {kinds}", kinds = FlowKind::ALL.map(FlowKind::name).join(", "))]
    Kind(String),
    #[error("`{0}` is no index of a parameter; the first has 0, as in `com.acme.User#find:method-parameter:0`")]
    Index(String),
}

/// `com.acme.Foo*`: a `*` stays within a package, and `**` does not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ClassPattern(String);

impl ClassPattern {
    /// `class` is spelt `com/acme/Foo`.
    pub(crate) fn matches(&self, class: &str) -> bool {
        glob(self.0.as_bytes(), class.as_bytes(), false)
    }

    /// Goes by the name alone, for when the classes around `class` are not known.
    pub(crate) fn matches_or_encloses(&self, class: &str) -> bool {
        self.matches(class) || class.match_indices('$').any(|(end, _)| self.matches(&class[..end]))
    }

    /// False only if it matches no class of `package`, which is spelt `com/acme`.
    pub(crate) fn may_match_in(&self, package: &str) -> bool {
        let start = class_key(self.0.split('*').next().unwrap_or_default());
        let package = class_key(package);
        start.starts_with(&package) || package.starts_with(&start)
    }

    pub(crate) fn spells_out(&self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix.trim_end_matches('/')).is_some_and(|rest| rest.starts_with('.'))
    }
}

impl FromStr for ClassPattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        let dotted = text.trim().replace('/', ".");
        let is_foreign = |c: char| c.is_whitespace() || c.is_control() || "#:;,[]()\"'?\\".contains(c);
        match dotted.split('.').any(str::is_empty) || dotted.contains(is_foreign) {
            true => Err(PatternError::Class(text.into())),
            false => Ok(Self(dotted)),
        }
    }
}

impl fmt::Display for ClassPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// `com.acme.User#get*`, or with one kind, `com.acme.User#getId:method-return`. A `*` matches anything.
/// `com.acme.User#find(String,int)` is one overload.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberPattern {
    class: ClassPattern,
    member: String,
    /// As the source has them, without type arguments, and with as much of their packages as the user wrote.
    parameters: Option<Vec<String>>,
    kind: Option<FlowKind>,
    /// Of the one parameter that is meant, as in `:method-parameter:1`.
    index: Option<u8>,
}

impl MemberPattern {
    pub fn kind(&self) -> Option<FlowKind> {
        self.kind
    }

    pub fn matches_class(&self, class: &str) -> bool {
        glob(self.class.0.as_bytes(), class.as_bytes(), true)
    }

    pub fn matches(&self, member: MemberRef, kind: FlowKind) -> bool {
        self.kind.is_none_or(|own| own == kind) && self.matches_member(member)
    }

    /// `parameter` is the index of the one that is checked, if the check is of a parameter.
    pub(crate) fn admits(&self, parameter: Option<u8>) -> bool {
        self.index.is_none() || self.index == parameter
    }

    pub fn matches_member(&self, member: MemberRef) -> bool {
        let takes = |wanted: &Vec<String>| {
            let mut types = parameter_types(member.descriptor).map(|ty| class_key(&ty));
            let is_meant = |written: &str, ty: String| {
                ty.strip_suffix(written).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
            };
            member.descriptor.starts_with('(')
                && wanted.iter().all(|written| types.next().is_some_and(|ty| is_meant(&class_key(written), ty)))
                && types.next().is_none()
        };
        glob(self.member.as_bytes(), member.name.as_bytes(), true)
            && self.matches_class(member.class)
            && self.parameters.as_ref().is_none_or(takes)
    }

    /// Texts that the [`member_key`] of each member that it matches holds.
    pub(crate) fn literals(&self) -> Vec<String> {
        member_key(&self.class.0, &self.member).split('*').map(String::from).collect()
    }
}

pub(crate) fn member_key(class: &str, member: &str) -> String {
    class_key(&format!("#{class}#{member}#"))
}

/// One spelling for `a/B$C`, `a.B$C` and `a.B.C`.
pub(crate) fn class_key(class: &str) -> String {
    class.replace(['/', '$'], ".")
}

impl FromStr for MemberPattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        let no_member = || PatternError::Member(text.trim().into());
        let (class, rest) = text.split_once('#').ok_or_else(no_member)?;
        let (member, kind) = rest.split_once(':').map_or((rest, None), |(member, kind)| (member, Some(kind.trim())));
        let (kind, index) = match kind.and_then(|kind| kind.split_once(':')) {
            Some((kind, index)) => {
                (Some(kind.trim()), Some(index.trim().parse().map_err(|_| PatternError::Index(index.into()))?))
            }
            None => (kind, None),
        };
        let kind =
            kind.map(|kind| FlowKind::from_name(kind).ok_or_else(|| PatternError::Kind(kind.into()))).transpose()?;
        let (member, parameters) = match member.split_once('(') {
            Some((member, list)) => (member, Some(parameter_list(list).ok_or_else(no_member)?)),
            None => (member, None),
        };
        if member.trim().is_empty() || member.contains(['#', ')', ';', '.']) {
            return Err(no_member());
        }
        Ok(Self { class: class.parse()?, member: member.trim().into(), parameters, kind, index })
    }
}

/// `list` follows the opening bracket. It may be pasted from the source: `Map<K, V> map, String... rest)`.
fn parameter_list(list: &str) -> Option<Vec<String>> {
    let mut depth = 0;
    let mut erased = list.trim_end().strip_suffix(')')?.replace("...", "[] ");
    erased.retain(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0 && c != '>'
    });
    let ty = |parameter: &str| {
        let name =
            parameter.split([' ', '[']).find(|word| !word.is_empty() && *word != "final" && !word.starts_with('@'))?;
        let is_name = name.chars().all(|c| c.is_alphanumeric() || "._$".contains(c));
        is_name.then(|| format!("{name}{}", "[]".repeat(parameter.matches('[').count())))
    };
    (depth == 0).then(|| erased.trim().split_terminator(',').map(ty).collect())?
}

impl fmt::Display for MemberPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.class, self.member)?;
        self.parameters.as_ref().map_or(Ok(()), |all| write!(f, "({})", all.join(",")))?;
        self.kind.map_or(Ok(()), |kind| write!(f, ":{kind}"))?;
        self.index.map_or(Ok(()), |index| write!(f, ":{index}"))
    }
}

/// A dot in the pattern matches `/` and `$`, so that a nested class can be spelt as in the source.
fn glob(pattern: &[u8], name: &[u8], star_leaves_package: bool) -> bool {
    // Where to go on after a mismatch: behind the latest `*`, or failing that, the latest `**`.
    let (mut star, mut double_star) = (None, None);
    let (mut at, mut matched) = (0, 0);
    loop {
        match (pattern.get(at), name.get(matched)) {
            (Some(b'*'), _) => {
                let stars = pattern[at..].iter().take_while(|&&byte| byte == b'*').count();
                at += stars;
                star = Some((at, matched));
                if stars > 1 || star_leaves_package {
                    if at == pattern.len() {
                        return true;
                    }
                    double_star = star.take();
                }
            }
            (Some(wanted), Some(found)) if wanted == found || (*wanted == b'.' && matches!(found, b'/' | b'$')) => {
                (at, matched) = (at + 1, matched + 1);
            }
            (None, None) => return true,
            _ => {
                star.take_if(|(_, next)| name.get(*next).is_none_or(|&byte| byte == b'/'));
                match star.as_mut().or(double_star.as_mut()) {
                    Some((after, next)) if *next < name.len() => {
                        *next += 1;
                        (at, matched) = (*after, *next);
                    }
                    _ => return false,
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_ruled_out_only_in_packages_that_it_cannot_reach() {
        let cases = [
            ("a.**", "a/b", true),
            ("a.b.C*", "a/b", true),
            ("a.b.C.D", "a/b", true),
            ("**.Impl", "x", true),
            ("C", "", true),
            ("a.b.*", "a/c", false),
            ("a.**", "b", false),
        ];
        for (pattern, package, expected) in cases {
            assert_eq!(pattern.parse::<ClassPattern>().unwrap().may_match_in(package), expected, "{pattern}");
        }
    }

    #[test]
    fn class_patterns() {
        let cases = [
            ("a.**", "a/b/C", true),
            ("a.**", "ab/C", false),
            ("a.*", "a/C$D", true),
            ("a.*", "a/b/C", false),
            ("a.C*", "a/Cd", true),
            ("a.C", "a/Cd", false),
            ("a.C.D", "a/C$D", true),
            ("**.gen.*Impl", "x/gen/y/gen/AImpl", true),
            ("**.gen.*Impl", "x/gen/y/AImpl", false),
            ("*", "C", true),
        ];
        for (pattern, class, expected) in cases {
            assert_eq!(pattern.parse::<ClassPattern>().unwrap().matches(class), expected, "{pattern} on {class}");
        }
    }

    fn member(name: &'static str, descriptor: &'static str) -> MemberRef<'static> {
        MemberRef { class: "com/acme/User", name, descriptor }
    }

    #[test]
    fn a_signature_picks_one_overload() {
        let find = member("find", "(Ljava/util/Map$Entry;[Ljava/lang/String;I)V");
        for (list, expected) in [
            ("Map$Entry,String[],int", true),
            ("java.util.Map.Entry<K, List<V>> entry, final String... names, int limit", true),
            ("Entry,String,int", false),
            ("try,String[],int", false),
            ("Entry,String[]", false),
            ("", false),
        ] {
            let pattern: MemberPattern = format!("*User#find({list})").parse().unwrap();
            assert_eq!(pattern.matches_member(find), expected, "{list}");
            assert_eq!(pattern.to_string().parse(), Ok(pattern));
        }
        assert!("a.B#c(String".parse::<MemberPattern>().is_err());
        assert!("a.B#c(,)".parse::<MemberPattern>().is_err());
    }

    #[test]
    fn member_patterns() {
        let pattern: MemberPattern = " *.User # get* : method-return ".parse().unwrap();
        assert_eq!(pattern.to_string(), "*.User#get*:method-return");
        assert!(pattern.matches(member("getId", "()I"), FlowKind::MethodReturn));
        assert!(!pattern.matches(member("getId", "()I"), FlowKind::FieldRead));
        assert!(!pattern.matches(member("forget", "()I"), FlowKind::MethodReturn));
    }

    #[test]
    fn malformed_patterns_say_what_is_wrong() {
        assert_eq!("a.B".parse::<MemberPattern>(), Err(PatternError::Member("a.B".into())));
        assert_eq!("a.B#c:return".parse::<MemberPattern>(), Err(PatternError::Kind("return".into())));
        assert_eq!("a.,b".parse::<ClassPattern>(), Err(PatternError::Class("a.,b".into())));
    }
}
