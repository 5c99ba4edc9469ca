//! Every suppression of a static checker's nullness warnings, by what the tests have shown of it.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::frame::{file_link, name, page};
use super::model::Model;
use crate::audit::Standing;

pub(super) const PATH: &str = "suppressions.html";

pub(super) fn render(model: &Model) -> Markup {
    let mut items = BTreeMap::<_, Vec<_>>::new();
    for item in &model.items {
        item.entry.claim.into_iter().for_each(|claim| items.entry(claim.suppression).or_default().push(item));
    }
    let body = html! {
        h1 { (model.summary.suppression_counts().unwrap_or("The sources that were given have no nullness suppression".into())) }
        @for alike in model.summary.standings.chunk_by(|a, b| a.0 == b.0) {
            h2.standing { (alike[0].0.name()) }
            p.note { (meaning(alike[0].0)) }
            ul {
                @for &(_, id) in alike {
                    @let suppression = model.summary.audit.get(id);
                    li {
                        (file_link(model, id.0, Some(suppression.line))) " " code { (suppression.names.join(", ")) }
                        @for item in items.get(&id).into_iter().flatten() {
                            p.note { a href=(item.page) { (name(item.entry.cause.finding.check.sentence())) } }
                        }
                    }
                }
            }
        }
    };
    page(model, "Suppressions", "", body)
}

fn meaning(standing: Standing) -> &'static str {
    match standing {
        Standing::False => {
            "A null from elsewhere broke a promise under it. The author thought that there could be none."
        }
        Standing::Deliberate => {
            "The null is written under it, or is that of its field before the first write. It fails no build."
        }
        Standing::Held => "Its code ran, and broke no promise.",
        Standing::NeverRun => "No test has reached its code.",
        Standing::Unknown => "It broke no promise, but nothing tells whether its code ran.",
    }
}
