//! How Kubernetes spells a field's name so that a rule can use it: `a-b` becomes `a__dash__b`.

/// Underscores come first, so that those of the other escapes are not escaped again.
const ESCAPES: [(&str, &str); 4] = [
    ("__", "__underscores__"),
    (".", "__dot__"),
    ("-", "__dash__"),
    ("/", "__slash__"),
];

const RESERVED_WORDS: [&str; 21] = [
    "true",
    "false",
    "null",
    "in",
    "as",
    "break",
    "const",
    "continue",
    "else",
    "for",
    "function",
    "if",
    "import",
    "let",
    "loop",
    "package",
    "namespace",
    "return",
    "var",
    "void",
    "while",
];

pub fn is_reserved(name: &str) -> bool {
    RESERVED_WORDS.contains(&name)
}

pub fn escape(name: &str) -> String {
    if is_reserved(name) {
        return format!("__{name}__");
    }

    let mut identifier = name.to_owned();
    for (plain, escaped) in ESCAPES {
        if identifier.contains(plain) {
            identifier = identifier.replace(plain, escaped);
        }
    }
    identifier
}

pub fn unescape(identifier: &str) -> String {
    if !identifier.contains("__") {
        return identifier.to_owned();
    }
    if let Some(word) = identifier
        .strip_prefix("__")
        .and_then(|rest| rest.strip_suffix("__"))
        && is_reserved(word)
    {
        return word.to_owned();
    }

    let mut name = identifier.to_owned();
    for (plain, escaped) in ESCAPES.into_iter().rev() {
        name = name.replace(escaped, plain);
    }
    name
}
