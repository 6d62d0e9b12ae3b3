//! The page that compares the pinned release with the newest, past all that lie between.

use crdbook_analysis::diff::Change;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::KindNames;
use crdbook_project::loaded::Upgrade;
use serde::Serialize;

use super::list::{self, ChangeSection};
use super::newest_page_with;
use crate::site::book::Book;
use crate::site::frame::Frame;
use crate::view::urls;

/// The variables of `upgrade.html`.
#[derive(Serialize)]
struct UpgradePageVariables<'a> {
    entry: Entry<'a>,
    /// The same changes, release by release.
    steps_url: String,
}

#[derive(Serialize)]
struct Entry<'a> {
    sections: Vec<ChangeSection<'a>>,
}

pub fn render(book: &Book) -> Result<String, Diagnostic> {
    let upgrade = book.project().upgrade.as_ref();
    let Upgrade { from, to, changes } = upgrade.expect("only an upgrade that exists has a route");

    let page = list::Page {
        link: &|line, path| {
            Some(urls::root_from(urls::UPGRADE) + &newest_page_with(line, path, book)?)
        },
        is_link_target: &|_| false,
        names: &KindNames::among(changes.iter().map(Change::kind_key)),
    };
    let variables = UpgradePageVariables {
        entry: Entry {
            sections: list::sections(changes, &page),
        },
        steps_url: urls::changes_between(from, to),
    };
    Frame::new(book, urls::UPGRADE, &format!("From {from} to {to}"))
        .render("upgrade.html", variables)
}
