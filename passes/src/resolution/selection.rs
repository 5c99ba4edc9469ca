//! The classes that the options pick out by name.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use nullrtc_ir::ClassDecl;

use super::platform::Platform;
use crate::options::PlanningOptions;
use crate::pattern::ClassPattern;

const PLATFORM: [&str; 4] = ["java/", "javax/", "jdk/", "sun/"];
/// The JDK's other packages. Libraries have classes in some of them too, so they are looked for.
#[rustfmt::skip]
const ALSO_IN_JDK: [&str; 15] = [
    "org/w3c/dom/", "org/xml/sax/", "org/ietf/jgss/", "netscape/javascript/", "com/sun/net/httpserver/",
    "com/sun/source/", "com/sun/tools/", "com/sun/management/", "com/sun/jdi/", "com/sun/nio/", "com/sun/security/",
    "com/sun/jarsigner/", "com/sun/java/", "com/sun/org/apache/", "com/sun/jndi/",
];

pub(crate) struct Selection {
    pub(crate) checked: Patterns,
    pub(crate) excluded: Patterns,
    pub(super) platform: Platform,
    own: Patterns,
    generated_sources: BTreeSet<String>,
}

/// Each with whether it has matched a class.
pub(crate) struct Patterns(Vec<(ClassPattern, AtomicBool)>);

impl Selection {
    pub(crate) fn new(options: &PlanningOptions) -> Self {
        let watched =
            |all: &[ClassPattern]| Patterns(all.iter().map(|it| (it.clone(), AtomicBool::new(false))).collect());
        Self {
            checked: watched(&options.checked),
            excluded: watched(&options.excluded),
            platform: Platform::new(&options.contracts, |name| {
                PLATFORM.iter().any(|it| name.starts_with(it)) || is_shipped_with_jdk(name)
            }),
            own: watched(&options.own),
            generated_sources: options.generated_sources.clone(),
        }
    }

    pub(crate) fn is_own(&self, class: &str) -> bool {
        self.own.0.iter().chain(&self.checked.0).any(|(pattern, _)| pattern.matches_or_encloses(class))
    }

    pub(super) fn has_generated_source(&self, class: &ClassDecl) -> bool {
        !self.generated_sources.is_empty() && self.generated_sources.contains(&class.source_path())
    }

    /// Platform classes are never read, so that no plan depends on the machine's JDK.
    pub(crate) fn is_platform(&self, class: &str) -> bool {
        let claimed =
            |prefix| self.checked.0.iter().any(|(it, _)| it.spells_out(prefix) && it.matches_or_encloses(class));
        PLATFORM.into_iter().any(|prefix| class.starts_with(prefix) && !claimed(prefix))
    }
}

impl Patterns {
    /// All that match count as used.
    pub(super) fn any(&self, matches: impl Fn(&ClassPattern) -> bool) -> bool {
        self.0.iter().filter(|(pattern, _)| matches(pattern)).map(|(_, used)| used.store(true, Relaxed)).count() > 0
    }

    pub(crate) fn unused(&self) -> impl Iterator<Item = &ClassPattern> {
        self.0.iter().filter(|(_, used)| !used.load(Relaxed)).map(|(pattern, _)| pattern)
    }
}

pub(super) fn is_shipped_with_jdk(class: &str) -> bool {
    ALSO_IN_JDK.iter().any(|package| class.starts_with(package))
}
