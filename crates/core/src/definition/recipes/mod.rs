//! Objects from which a tool makes a CRD once they are in a cluster.
//!
//! crdbook makes the same CRD, and reads it as any other. Its parts keep their places in the file.

mod gatekeeper;
mod kro;
mod simple_schema;
mod skeleton;

use regex::regex;

use super::access::Read;
use super::layout;
use crate::model::DefinedBy;
use crate::yaml::Node;

#[derive(Clone, Copy)]
pub enum Recipe {
    Kro,
    Gatekeeper,
}

impl Recipe {
    /// Returns `None` for any other object, and for one that only names a recipe.
    pub fn of(object: &Node<'_>) -> Option<Self> {
        let (recipe, body) = match (object.text_at(&["kind"])?, layout::api_group(object)?) {
            ("ResourceGraphDefinition", "kro.run") => (Self::Kro, "schema"),
            ("ConstraintTemplate", "templates.gatekeeper.sh") => (Self::Gatekeeper, "crd"),
            _ => return None,
        };
        object.at(&["spec", body]).map(|_| recipe)
    }

    pub fn defined_by(self) -> DefinedBy {
        match self {
            Self::Kro => DefinedBy::Kro,
            Self::Gatekeeper => DefinedBy::Gatekeeper,
        }
    }

    pub fn make_crd<'a>(self, object: &Node<'a>) -> Read<Node<'a>> {
        match self {
            Self::Kro => kro::make_crd(object),
            Self::Gatekeeper => gatekeeper::make_crd(object),
        }
    }
}

/// Whether the text has the header of a recipe. It need not parse.
pub fn is_in(text: &str) -> bool {
    let is_named = |word: &&str| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some();
    if !["kro.run/", "templates.gatekeeper.sh/"]
        .iter()
        .any(is_named)
    {
        return false;
    }

    let kind =
        regex!(r#"(?m)(^|[ {])"?kind"?: *["']?(ResourceGraphDefinition|ConstraintTemplate)"#);
    kind.is_match(text)
}
