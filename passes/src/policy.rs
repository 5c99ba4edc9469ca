//! Whether a flow is enforced. The policy classifies classes and gates flows, and knows of no property.

mod gate;
mod pattern;
mod standing;
mod suppressions;

use std::sync::atomic::{AtomicBool, Ordering};

use nullrtc_ir::{Annotation, TypeUse};

pub(crate) use gate::{Code, Rule};
pub use pattern::{ClassPattern, MemberPattern, PatternError};
pub(crate) use standing::Standing;

use crate::options::PlanningOptions;

const PLATFORM: [&str; 4] = ["java/", "javax/", "jdk/", "sun/"];
const GENERATED_NAMES: [&str; 3] = ["$$", "$HibernateProxy", "$MockitoMock"];

pub(crate) struct RuntimePolicy {
    pub(crate) options: PlanningOptions,
    pub(crate) suppressions: suppressions::Suppressions,
    /// For each of the `--checked` patterns, whether it has matched a class.
    checked_matches: Vec<AtomicBool>,
}

impl RuntimePolicy {
    pub(crate) fn new(options: PlanningOptions) -> Self {
        let checked_matches = options.checked.iter().map(|_| AtomicBool::new(false)).collect();
        Self { suppressions: suppressions::Suppressions::new(&options.suppressions), checked_matches, options }
    }

    /// Platform classes are never read, so that no plan depends on the machine's JDK.
    pub(crate) fn is_platform(&self, class: &str) -> bool {
        let claimed = |prefix| {
            self.options.checked.iter().any(|pattern| pattern.spells_out(prefix) && pattern.matches_or_encloses(class))
        };
        // Most names are told apart by their first letter.
        PLATFORM.iter().any(|prefix| prefix.bytes().next() == class.bytes().next())
            && PLATFORM.into_iter().any(|prefix| class.starts_with(prefix) && !claimed(prefix))
    }

    pub(crate) fn is_generated_member(&self, name: &str, ty: &TypeUse) -> bool {
        is_generated(name, ty.declaration_annotations())
    }

    pub(crate) fn unused_checked_patterns(&self) -> impl Iterator<Item = &ClassPattern> {
        let patterns = self.options.checked.iter().zip(&self.checked_matches);
        patterns.filter(|(_, matched)| !matched.load(Ordering::Relaxed)).map(|(pattern, _)| pattern)
    }

    fn is_in_checked_pattern(&self, class: &str) -> bool {
        let mut is_in_any = false;
        for (pattern, has_matched) in self.options.checked.iter().zip(&self.checked_matches) {
            if pattern.matches(class) {
                has_matched.store(true, Ordering::Relaxed);
                is_in_any = true;
            }
        }
        is_in_any
    }
}

fn is_generated<'a>(name: &str, mut annotations: impl Iterator<Item = &'a Annotation>) -> bool {
    let has_generated_name =
        name.bytes().any(|byte| byte == b'$') && GENERATED_NAMES.iter().any(|part| name.contains(part));
    has_generated_name
        || annotations
            .any(|annotation| annotation.name.ends_with("Generated") && annotation.simple_name() == "Generated")
}
