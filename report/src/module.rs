//! A part of a build that has tests of its own.

use crate::baseline::Baseline;

pub struct Module<'a> {
    /// Empty for logs that no build plugin has gathered.
    pub name: &'a str,
    /// It covers only what this module's tests have met. Modules that share a file share the reference.
    pub baseline: &'a Baseline,
    /// Why some of its tests, or all, are missing from the logs.
    pub gaps: &'a [String],
    /// Whether every test that the baseline speaks for has run, in whatever module.
    pub is_conclusive: bool,
}

impl<'a> Module<'a> {
    /// For logs that are taken to be all there is.
    pub fn lone(baseline: &'a Baseline) -> Self {
        Self { name: "", baseline, gaps: &[], is_conclusive: true }
    }

    pub(crate) fn uses(&self, baseline: &Baseline) -> bool {
        std::ptr::eq(self.baseline, baseline)
    }
}
