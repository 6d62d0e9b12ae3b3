//! A link of the maintainer's, and what can become of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Kind;

use super::anchors::PageAnchors;
use super::files::{FilePurpose, PageFile};
use super::moved::ReferenceAnchors;
use crate::view::urls;

pub const REPOSITORY_HINT: &str = "set `site.repository`, and it will lead there";

#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub target: &'a str,
    pub form: LinkForm,
    pub is_html: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LinkForm {
    /// The reader follows it.
    Reference,
    /// The browser loads it into the page, as it does an image.
    Embedded,
}

#[derive(Clone, Hash, PartialEq)]
pub enum LinkAddress {
    /// It starts at the site's root.
    InSite(String),
    /// It works as it is from any page, or only from the one that it stands on.
    Complete(String),
}

/// Where a page that only leads on leads.
#[derive(Clone, Hash)]
pub struct Redirect {
    pub title: String,
    pub to: LinkAddress,
    /// For an old reference, the address in the site for each of its anchors in lower case.
    pub anchors: Option<Arc<BTreeMap<String, String>>>,
}

/// What became of a link. It may work in part, and so have both an address and a fault.
#[derive(Default)]
pub struct Resolution<'a> {
    /// Without one, the link stays as it was written.
    pub address: Option<LinkAddress>,
    pub fault: Option<LinkFault<'a>>,
    /// The kind that it leads to.
    pub kind: Option<&'a Kind>,
    /// The path in the repository of an image that the site needs a copy of.
    pub media: Option<String>,
    /// The old reference that it leads into, if it names none of its anchors.
    pub old_reference: Option<&'a ReferenceAnchors<'a>>,
}

pub enum LinkFault<'a> {
    Stated(Diagnostic),
    /// Finding a similar id takes long on a long page, so it waits until the message is wanted.
    NoAnchor {
        id: String,
        page: &'a str,
        anchors: &'a PageAnchors,
    },
}

impl LinkAddress {
    /// `root` is the way from a page up to the site's root.
    pub fn href(&self, root: &str) -> String {
        match self {
            Self::InSite(path) => format!("{root}{path}"),
            Self::Complete(address) => address.clone(),
        }
    }
}

impl Redirect {
    /// Returns `None` if the target of a rule leads nowhere. One that only lacks its anchor still helps.
    pub fn of(resolution: &Resolution<'_>, target: &str) -> Option<Self> {
        let to = match (&resolution.address, &resolution.fault) {
            (Some(address @ LinkAddress::InSite(_)), _) | (Some(address), None) => address.clone(),
            (None, None) => LinkAddress::Complete(target.to_owned()),
            (_, Some(_)) => return None,
        };
        Some(Self {
            title: "This page has moved".to_owned(),
            to,
            anchors: resolution.old_reference.map(|reference| reference.table()),
        })
    }
    pub fn to(page: &PageFile<'_>, title: &str) -> Self {
        let (address, anchors) = match page.purpose {
            FilePurpose::OldReference(reference) => {
                (urls::KINDS.to_owned(), Some(reference.table()))
            }
            _ => (urls::encode(&page.path_in_site()).into_owned(), None),
        };
        Self {
            title: title.to_owned(),
            to: LinkAddress::InSite(address),
            anchors,
        }
    }
}

impl LinkFault<'_> {
    pub fn is_error(&self) -> bool {
        matches!(self, Self::Stated(diagnostic) if diagnostic.is_error())
    }

    pub fn leaves_the_pages(&self) -> bool {
        matches!(self, Self::Stated(diagnostic) if needs_repository(diagnostic))
    }

    pub fn into_diagnostic(self) -> Diagnostic {
        match self {
            Self::Stated(diagnostic) => diagnostic,
            Self::NoAnchor { id, page, anchors } => {
                Diagnostic::warning(format!("{page} has no heading `#{id}`"))
                    .suggest(&id, anchors.all())
            }
        }
    }
}

impl Resolution<'_> {
    pub fn leading_to(address: LinkAddress) -> Self {
        Self {
            address: Some(address),
            ..Self::default()
        }
    }

    pub fn failing(diagnostic: Diagnostic) -> Self {
        Self {
            fault: Some(LinkFault::Stated(diagnostic)),
            ..Self::default()
        }
    }
}

pub fn needs_repository(problem: &Diagnostic) -> bool {
    problem.hints.iter().any(|hint| hint == REPOSITORY_HINT)
}
