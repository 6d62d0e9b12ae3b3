//! The page and the badge that say how many fields have a description.

use crdbook_analysis::lint::Coverage;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::thousands;
use serde::Serialize;

use crate::site::book::Book;
use crate::site::frame::Frame;
use crate::view::urls;

/// The variables of `coverage.html` and `badge.svg`.
#[derive(Serialize)]
struct CoverageVariables<'a> {
    total: Figures,
    /// The worst described comes first.
    kinds: Vec<KindFigures<'a>>,
}

#[derive(Serialize)]
struct KindFigures<'a> {
    name: &'a str,
    group: &'a str,
    url: String,
    coverage: Figures,
}

#[derive(Serialize)]
struct Figures {
    percent: f64,
    fields: String,
    described: String,
}

impl From<Coverage> for Figures {
    fn from(coverage: Coverage) -> Self {
        Self {
            percent: coverage.percent(),
            fields: thousands(coverage.fields),
            described: thousands(coverage.described),
        }
    }
}

pub fn render(book: &Book, template: &str) -> Result<String, Diagnostic> {
    let mut coverages = Vec::new();
    let mut kinds = Vec::new();
    let all_sets = book.content().selected.with_channels_shown();
    for kind in all_sets.kinds() {
        let coverage = Coverage::of(kind, &book.config().lint.ignore);
        coverages.push(coverage);
        kinds.push(KindFigures {
            name: &kind.name,
            group: &kind.group,
            url: urls::default_page(kind),
            coverage: coverage.into(),
        });
    }
    kinds.sort_by(|a, b| a.coverage.percent.total_cmp(&b.coverage.percent));

    let total: Coverage = coverages.into_iter().sum();
    let variables = CoverageVariables {
        total: total.into(),
        kinds,
    };
    Frame::new(book, urls::COVERAGE, "Description coverage").render(template, variables)
}
