//! A validation rule in CEL, as a schema states it.

use std::hash::{Hash, Hasher};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::util::fingerprint::hash_entries;

/// One entry of `x-kubernetes-validations`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct CelRule {
    pub rule: String,
    /// All other keys, such as `message`, `messageExpression`, `fieldPath` and `reason`.
    #[serde(flatten)]
    pub options: Map<String, Value>,
}

impl CelRule {
    pub fn message(&self) -> Option<&str> {
        self.option("message")
    }

    /// Returns the text under a key such as `fieldPath`. To Kubernetes, an empty one is none.
    pub fn option(&self, key: &str) -> Option<&str> {
        let text = self.options.get(key)?.as_str();
        text.filter(|text| !text.is_empty())
    }

    /// Whether the rule also runs when there is no old value.
    pub fn has_optional_old_self(&self) -> bool {
        self.options.get("optionalOldSelf") == Some(&Value::Bool(true))
    }

    /// Returns the rule without the white space between its tokens. Space inside a string stays.
    pub fn without_layout(&self) -> String {
        let mut compact = String::with_capacity(self.rule.len());
        let mut open_quote = None;
        let mut letters = self.rule.chars();
        while let Some(letter) = letters.next() {
            if open_quote.is_none() && letter.is_whitespace() {
                continue;
            }
            compact.push(letter);
            match (open_quote, letter) {
                (None, '"' | '\'') => open_quote = Some(letter),
                (Some(_), '\\') => compact.extend(letters.next()),
                (Some(quote), _) if letter == quote => open_quote = None,
                _ => {}
            }
        }
        compact
    }

    /// Whether the rule is `self == oldSelf`, which makes a value immutable.
    pub fn freezes_value(&self) -> bool {
        if !self.rule.contains("oldSelf") {
            return false;
        }
        let compact = self.without_layout();
        let bare = compact.trim_start_matches('(').trim_end_matches(')');
        bare == "self==oldSelf" || bare == "oldSelf==self"
    }
}

impl Hash for CelRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rule.hash(state);
        hash_entries(self.options.iter(), state);
    }
}
