//! Objects from which a tool makes a CRD once they are in a cluster.
//!
//! crdbook makes the same CRD, and reads it as any other. Its parts keep their places in the file.

mod gatekeeper;
mod kro;
mod simple_schema;
mod skeleton;

use regex::regex;

use super::access::Read;
use super::incomplete::{Incomplete, Intent};
use super::layout;
use crate::diagnostic::Diagnostic;
use crate::model::DefinedBy;
use crate::util::text::has_words;
use crate::yaml::Node;

#[derive(Clone, Copy)]
pub enum Recipe {
    Kro,
    Gatekeeper,
}

impl Recipe {
    /// Returns `None` for any other object, and for one that does not name its kind, as a patch.
    pub fn of(object: &Node<'_>) -> Option<Self> {
        let recipe = Self::by_header(object)?;
        object.at(recipe.keys_to_kind()).map(|_| recipe)
    }

    fn by_header(object: &Node<'_>) -> Option<Self> {
        match (object.text_at(&["kind"])?, layout::api_group(object)?) {
            ("ResourceGraphDefinition", "kro.run") => Some(Self::Kro),
            ("ConstraintTemplate", "templates.gatekeeper.sh") => Some(Self::Gatekeeper),
            _ => None,
        }
    }

    fn keys_to_kind(self) -> &'static [&'static str] {
        match self {
            Self::Kro => &["spec", "schema", "kind"],
            Self::Gatekeeper => &["spec", "crd", "spec", "names", "kind"],
        }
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

/// Judges a recipe that has a schema but no kind. It is a patch, or it has a slip.
pub fn incomplete(object: &Node<'_>) -> Option<Incomplete> {
    let keys = Recipe::by_header(object)?.keys_to_kind();
    let body = object.at(&keys[..2])?;
    if object.at(keys).is_some() {
        return None;
    }

    let error = Diagnostic::error(format!("this definition has no `{}`", keys.join(".")));
    Some(Incomplete {
        name: None,
        intent: Intent::Unlikely,
        error: error.at(body.position),
    })
}

/// A quick test that rules out most other files.
pub fn is_mentioned_in(text: &str) -> bool {
    has_words(text, "ResourceGraphDefinition") || has_words(text, "ConstraintTemplate")
}

/// Whether text that does not parse was meant as a recipe, and not as a patch or a mention.
pub fn is_meant_by(text: &str) -> bool {
    let kind =
        regex!(r#"(?m)^(kind|\{?\s*"kind"):\s*["']?(ResourceGraphDefinition|ConstraintTemplate)"#);
    let body = regex!(r#"(?m)^\s+"?(names|resources)"?:"#);
    is_mentioned_in(text) && kind.is_match(text) && body.is_match(text)
}
