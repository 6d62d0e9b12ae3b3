//! Reads the settings with which a page may open: YAML between `---`, or TOML between `+++`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Position};
use crate::yaml::{self, Data};

const CASCADED_DRAFT: &str = "cascade.draft";
const TRUE: [&str; 3] = ["true", "yes", "on"];
const FALSE: [&str; 3] = ["false", "no", "off"];

#[derive(Default)]
pub struct FrontMatter {
    /// The keys at its top level that have a single value.
    values: BTreeMap<String, String>,
    /// How many lines of the file it takes.
    pub lines: usize,
    /// It has a position, but no file yet.
    pub warning: Option<Diagnostic>,
}

/// A wrong value is an error only for crdbook's own keys. Others may be meant for another program.
#[derive(Deserialize)]
#[expect(dead_code, reason = "it is only read to check the types")]
struct OwnKeys {
    title: Option<String>,
    order: Option<f64>,
}

impl FrontMatter {
    /// A text without front matter gives an empty one.
    pub fn of(text: &str) -> Result<Self, Diagnostic> {
        let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
        let start = lines.iter().take_while(|line| line.is_empty()).count();
        let Some(mark @ ("---" | "+++")) = lines.get(start).copied() else {
            return Ok(Self::default());
        };

        let rest = &lines[start + 1..];
        let has_key = rest.first().is_some_and(|line| starts_with_key(line));
        let length = rest.iter().position(|line| *line == mark);
        // After an empty line, dashes may be a rule. Plus signs without a key may be anything.
        let states_known_key = |length: &usize| {
            rest[..*length]
                .iter()
                .any(|line| line.starts_with("title:") || line.starts_with("draft:"))
        };
        let is_meant = |length: &usize| match mark {
            "---" => start == 0 || states_known_key(length),
            _ => has_key,
        };
        let is_unclosed = has_key && length.is_none();
        let Some(length) = length.filter(is_meant) else {
            return Ok(Self {
                warning: is_unclosed.then(|| unclosed(mark, start + 1)),
                ..Self::default()
            });
        };

        let values = match mark {
            "---" => yaml_values(&("\n".repeat(start + 1) + &rest[..length].join("\n")))?,
            _ => toml_values(&rest[..length]),
        };
        Ok(Self {
            values,
            lines: start + length + 2,
            warning: None,
        })
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    pub fn title(&self) -> Option<&str> {
        self.value("title")
    }

    /// Returns a title for the navigation, which is often shorter.
    pub fn label(&self) -> Option<&str> {
        self.value("linkTitle").or(self.value("sidebar_label"))
    }

    pub fn order(&self) -> Option<f64> {
        ["order", "weight", "sidebar_position"]
            .into_iter()
            .find_map(|key| self.value(key)?.parse().ok())
    }

    pub fn is_listed(&self) -> bool {
        !self.is_among("unlisted", TRUE)
    }

    pub fn is_draft(&self) -> bool {
        // Hugo takes its keys in any case.
        let says_so = self.is_among("draft", TRUE) || self.is_among("Draft", TRUE);
        says_so || self.is_among("published", FALSE)
    }

    /// Whether it is that of a section for Hugo, all of whose pages are drafts.
    pub fn makes_drafts_below(&self) -> bool {
        self.is_among(CASCADED_DRAFT, TRUE)
    }

    fn is_among(&self, key: &str, words: [&str; 3]) -> bool {
        let value = self.value(key).unwrap_or_default();
        words.iter().any(|word| word.eq_ignore_ascii_case(value))
    }
}

fn starts_with_key(line: &str) -> bool {
    static KEY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[a-zA-Z0-9_-]+ *[:=]").expect("a valid pattern"));
    KEY.is_match(line)
}

fn unclosed(mark: &str, line: usize) -> Diagnostic {
    Diagnostic::warning("the front matter has no end, so it is shown as text")
        .at(Position::new(line, 1))
        .hint(format!("put a line `{mark}` after it"))
}

fn yaml_values(written: &str) -> Result<BTreeMap<String, String>, Diagnostic> {
    // Our own reader goes first, since serde_yaml has no limit on depth or aliases.
    for chunk in yaml::split(written) {
        chunk.parse().map_err(|mut error| {
            error.message.insert_str(0, "invalid front matter: ");
            error
        })?;
    }
    serde_yaml::from_str::<Option<OwnKeys>>(written).map_err(|error| {
        Diagnostic::error(format!("invalid front matter: {error}"))
            .at(yaml::position_of_error(&error))
    })?;

    let mut values = BTreeMap::new();
    for document in yaml::readable_documents(written) {
        if let Some(draft) = document.root.at(&["cascade", "draft"]) {
            values.insert(CASCADED_DRAFT.to_owned(), draft.to_json().to_string());
        }
        for entry in document.root.entries() {
            if let Data::Text(text) | Data::Literal(_, text) = &entry.value.data
                && !entry.value.is_null()
                && !text.is_empty()
            {
                values.insert(entry.key.to_string(), text.trim().to_owned());
            }
        }
    }
    Ok(values)
}

/// All that a page needs of TOML is a string, a number or a boolean before the first table.
fn toml_values(lines: &[&str]) -> BTreeMap<String, String> {
    static PAIR: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^\s*([\w-]+)\s*=\s*(?:"((?:\\.|[^"\\])+)"|'([^']+)'|([\w.+-]+))"#)
            .expect("a valid pattern")
    });

    let top_level = lines.iter().take_while(|line| !line.starts_with('['));
    let pairs = top_level.filter_map(|line| PAIR.captures(line));
    pairs
        .map(|pair| {
            let (_, [key, value]) = pair.extract();
            (key.to_owned(), value.replace("\\\"", "\""))
        })
        .collect()
}
