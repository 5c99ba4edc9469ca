//! The report as static pages that open from disk: an overview, a page for each finding, and the marked sources.

mod finding_page;
mod frame;
mod model;
mod overview;
mod source_page;

use self::model::Model;
use crate::Summary;

impl Summary<'_> {
    /// Hands over each file with its path below the report's folder.
    pub fn html<T>(&self, take: impl FnOnce(&mut dyn Iterator<Item = (String, Vec<u8>)>) -> T) -> T {
        let model = Model::of(self);
        let assets = [("report.css", include_str!("html/report.css")), ("filter.js", include_str!("html/filter.js"))];
        let findings = model.entries.iter().map(|entry| (entry.page.clone(), finding_page::render(&model, entry)));
        let sources = model.files.iter().map(|(&id, file)| (file.page.clone(), source_page::render(&model, id, file)));
        let pages = [("index.html".into(), overview::render(&model))].into_iter().chain(findings).chain(sources);
        let pages = pages.map(|(path, page)| (path, page.into_string().into_bytes()));
        take(&mut assets.into_iter().map(|(path, text)| (path.into(), text.into())).chain(pages))
    }
}
