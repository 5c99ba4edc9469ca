//! Gathers the texts and the parameters of a class's members, whose sizes are known only at the end.

use std::cell::Cell;

use nullrtc_ir::{ClassDecl, Parameter, ParameterId, Table, TextId, Texts};

use crate::error::Result;
use crate::format::ClassFile;

thread_local! {
    static SPARE: Cell<Tables> = Cell::default();
}

/// Reused from class to class, for its buffers.
#[derive(Default)]
pub(super) struct Tables {
    pub(super) texts: Texts,
    pub(super) parameters: Table<ParameterId, Parameter>,
    /// By pool index, so that the texts never outgrow the file.
    kept: Vec<TextId>,
}

impl Tables {
    pub(super) fn start(class: &ClassFile) -> Self {
        let mut tables = SPARE.take();
        tables.kept.resize(class.constant_count().into(), TextId::default());
        tables
    }

    /// The text of constant `index`, and its place.
    #[inline(always)]
    pub(super) fn keep<'c>(&mut self, class: &'c ClassFile, index: u16) -> Result<(TextId, &'c str)> {
        let text = class.utf8(index)?;
        let kept = &mut self.kept[usize::from(index)];
        if *kept == TextId::default() {
            *kept = self.texts.push(text);
        }
        Ok((*kept, text))
    }

    pub(super) fn finish(mut self, decl: &mut ClassDecl) {
        decl.texts = self.texts.clone();
        decl.parameters = self.parameters.take_exact();
        self.texts.clear();
        self.kept.clear();
        SPARE.set(self);
    }
}
