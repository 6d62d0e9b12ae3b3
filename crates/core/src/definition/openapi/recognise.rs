//! Tells a Kubernetes OpenAPI document by its text, which need not parse.

use regex::regex;

use crate::definition::references::KIND_TAGS;
use crate::util::text::has_words;

/// Whose API a document describes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OpenApiOf {
    Kubernetes,
    Another,
}

impl OpenApiOf {
    /// Returns `None` for any other text.
    pub fn text(text: &str) -> Option<Self> {
        // Most files are CRDs, which say so in their first lines.
        if has_words(text, "\nkind: CustomResourceDefinition") || !mentions_tags(text) {
            return None;
        }
        let has_tag = regex!(r#"group-version-kind["']?\s*:"#);
        let has_outer_key = regex!(r#"(?m)(^|")(swagger|openapi|definitions|components)"?\s*:"#);
        if !has_tag.is_match(text) || !has_outer_key.is_match(text) {
            return None;
        }

        Some(if is_of_kubernetes(text) {
            Self::Kubernetes
        } else {
            Self::Another
        })
    }
}

pub fn mentions_tags(text: &str) -> bool {
    has_words(text, KIND_TAGS)
}

/// An aggregated API may embed Kubernetes' types. So those count only where the file is cut short.
fn is_of_kubernetes(text: &str) -> bool {
    let own_title = regex!(r#"(?m)title"?\s*:\s*"?Kubernetes("|$)"#);
    let own_path = regex!(r#"(?m)["' ]/(api/v1|apis/(apps|batch)/v1)/[a-z/{}]+["']?\s*:"#);
    let any_path = regex!(r#"["' ]/apis/[a-z0-9./{}-]+["']?\s*:"#);

    own_title.is_match(text)
        || own_path.is_match(text)
        || (has_words(text, "io.k8s.api.") && !any_path.is_match(text))
}
