//! What all qualifiers of JSR-305 share.

use nullrtc_ir::Annotation;

/// They take a `when`, and promise nothing unless it is `ALWAYS`.
pub(super) fn holds_always(annotation: &Annotation) -> bool {
    annotation.element("when").is_none_or(|when| when == ["ALWAYS"])
}
