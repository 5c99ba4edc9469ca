//! The options that tell a report about the project, beside its logs and sources.

use std::path::{Path, PathBuf};

use miette::{Result, ensure};
use nullrtc_report::Context;
use nullrtc_sources::Sources;

use crate::{git, settings};

#[derive(clap::Args)]
pub(super) struct ReportContext {
    /// List only the findings whose trail touches a line that changed since this Git revision; the verdict stays
    #[arg(long, value_name = "REVISION")]
    since: Option<String>,
    /// Where Markdown links to the sources, such as https://example.org/acme/shop/blob/main [default: from the CI server]
    #[arg(long, value_name = "URL")]
    link_to: Option<String>,
    /// The file that has the key suppression-keys [default: nullrtc.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ReportContext {
    pub(super) fn suppression_keys(&self) -> Result<Vec<String>> {
        settings::suppression_keys(self.config.as_deref())
    }

    /// Without a `project`, the working folder gives its name.
    pub(super) fn resolve<'p>(
        &self,
        project: Option<&str>,
        logs: impl Iterator<Item = &'p PathBuf>,
        sources: &Sources,
    ) -> Result<Context> {
        ensure!(
            self.since.is_none() || !sources.files.is_empty(),
            "--since needs the sources; name them with --sources"
        );
        let here = std::env::current_dir().unwrap_or_default();
        let ran = logs.filter_map(|log| log.metadata().and_then(|it| it.modified()).ok()).max();
        Ok(Context {
            project: project.map_or_else(|| name_of(&here), String::from),
            date: ran
                .and_then(|time| jiff::Timestamp::try_from(time).ok())
                .map(|it| it.strftime("%F %R UTC").to_string()),
            suppression_keys: self.suppression_keys()?,
            changes: self.since.as_ref().map(|revision| git::changes_since(revision, sources)).transpose()?,
            link_base: self.link_to.clone().or_else(link_of_ci_server).unwrap_or_default(),
        })
    }
}

pub(super) fn name_of(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().into()
}

/// GitHub Actions and GitLab.
fn link_of_ci_server() -> Option<String> {
    let var = |name| std::env::var(name).ok();
    let github =
        || Some(format!("{}/{}/blob/{}", var("GITHUB_SERVER_URL")?, var("GITHUB_REPOSITORY")?, var("GITHUB_SHA")?));
    github().or_else(|| Some(format!("{}/-/blob/{}", var("CI_PROJECT_URL")?, var("CI_COMMIT_SHA")?)))
}
