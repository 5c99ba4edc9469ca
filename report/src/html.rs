//! The report as static pages that open from disk: an overview, a page for each finding, and the marked sources.

mod coverage_page;
mod finding_page;
mod frame;
mod model;
mod overview;
mod remedies;
mod source_page;
mod suppression_page;
mod trail;

use self::model::Model;
use crate::Summary;

const ASSETS: [(&str, &str); 3] = [
    ("report.css", include_str!("html/report.css")),
    ("filter.js", include_str!("html/filter.js")),
    ("page.js", include_str!("html/page.js")),
];

impl Summary<'_> {
    /// Hands over each file with its path below the report's folder.
    pub fn html<T>(&self, take: impl FnOnce(&mut dyn Iterator<Item = (String, Vec<u8>)>) -> T) -> T {
        let model = Model::of(self);
        let fixed = [
            ("index.html".into(), overview::render(&model)),
            (coverage_page::PATH.into(), coverage_page::render(&model)),
            (suppression_page::PATH.into(), suppression_page::render(&model)),
        ];
        let findings = model.items.iter().map(|item| (item.page.clone(), finding_page::render(&model, item)));
        let crashes =
            model.crashes.iter().map(|(page, crash)| (page.clone(), finding_page::render_crash(&model, crash)));
        let sources = model.files.iter().map(|(&id, file)| (file.page.clone(), source_page::render(&model, id, file)));
        let pages = fixed.into_iter().chain(findings).chain(crashes).chain(sources);
        let pages = pages.map(|(path, page)| (path, page.into_string().into_bytes()));
        take(&mut ASSETS.into_iter().map(|(path, text)| (path.into(), text.into())).chain(pages))
    }
}
