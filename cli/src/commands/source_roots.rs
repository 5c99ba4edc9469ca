//! The options by which `report` and `annotate` find a program's sources.

use std::path::PathBuf;

use nullrtc_sources::{Encoding, Root, Sources, SourcesError};

#[derive(clap::Args)]
pub(super) struct SourceRoots {
    /// A folder of the program's sources, such as src/main/java
    #[arg(long, value_name = "DIR")]
    sources: Vec<PathBuf>,
    /// The encoding of the sources, as for javac
    #[arg(long, value_name = "NAME", default_value_t)]
    encoding: Encoding,
}

impl SourceRoots {
    pub(super) fn roots(&self) -> impl Iterator<Item = Root> {
        self.sources.iter().map(|folder| Root { folder: folder.clone(), encoding: self.encoding })
    }

    pub(super) fn open(&self) -> Result<Sources, SourcesError> {
        Sources::open(self.roots())
    }
}
