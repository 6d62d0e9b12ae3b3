//! The texts that stand for a value which is known only when a manifest is deployed.

use regex::regex;
use serde_json::Value;

/// Whether the text is encrypted by SOPS, or has a variable of Flux such as `${SIZE:=3}`.
pub fn is_in_text(text: &str) -> bool {
    // `$${NAME}` is how Flux is told to leave the name alone.
    let variable = regex!(r"(?:^|[^$])\$\{#?[A-Za-z_][A-Za-z0-9_]*(?:[-:=+?#%/^,][^}]*)?\}");
    text.starts_with("ENC[AES256_GCM,") || (text.contains("${") && variable.is_match(text))
}

/// Counts the keys and strings that have one, at any depth.
pub fn count_in(value: &Value) -> usize {
    match value {
        Value::String(text) => is_in_text(text).into(),
        Value::Array(items) => items.iter().map(count_in).sum(),
        Value::Object(fields) => {
            let in_keys = fields.keys().filter(|key| is_in_text(key)).count();
            in_keys + fields.values().map(count_in).sum::<usize>()
        }
        _ => 0,
    }
}
