//! The options by which `report` and `annotate` find a program's sources.

use std::path::PathBuf;

use nullrtc_sources::{Encoding, Root, Sources, SourcesError};

#[derive(clap::Args)]
pub(super) struct SourceRoots {
    /// A folder of the program's sources, such as src/main/java
    #[arg(long, value_name = "DIR")]
    sources: Vec<PathBuf>,
    /// The encoding of the sources, as for javac. Give one for all folders, or one for each
    #[arg(long, value_name = "NAME", default_values_t = [Encoding::default()])]
    encoding: Vec<Encoding>,
}

impl SourceRoots {
    pub(super) fn roots(&self) -> impl Iterator<Item = Root> {
        let encodings = self.encoding.iter().chain(self.encoding.last().into_iter().cycle());
        self.sources.iter().zip(encodings).map(|(folder, &encoding)| Root { folder: folder.clone(), encoding })
    }

    pub(super) fn open(&self) -> Result<Sources, SourcesError> {
        Sources::open(self.roots())
    }
}
