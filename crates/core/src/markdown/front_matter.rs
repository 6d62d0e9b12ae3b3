//! Reads the settings with which a page may open: YAML between `---`, TOML between `+++`, or JSON.
//!
//! Some projects put an HTML comment around them, so that GitHub does not show them.

use std::collections::BTreeMap;

use regex::regex;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::diagnostic::{Diagnostic, Position};
use crate::yaml::{self, Data};

const TRUE: [&str; 3] = ["true", "yes", "on"];
const FALSE: [&str; 3] = ["false", "no", "off"];

#[derive(Default)]
pub struct FrontMatter {
    pub values: Map<String, Value>,
    /// The keys at its top level that have a single value. `1.10` and `yes` stay as they were typed.
    ///
    /// The keys are in lower case, since Hugo takes them in any.
    texts: BTreeMap<String, String>,
    /// How many lines of the file it takes.
    pub lines: usize,
    pub is_in_comment: bool,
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

/// The lines between two marks at the start of a text.
struct Enclosed<'a> {
    mark: &'a str,
    /// The number of the line that has the first mark.
    first_line: usize,
    /// There are none if the second mark is missing.
    inside: Option<Vec<&'a str>>,
    is_in_comment: bool,
}

impl FrontMatter {
    /// A text without front matter gives an empty one.
    pub fn of(text: &str) -> Result<Self, Diagnostic> {
        let Some(enclosed) = Enclosed::in_text(text) else {
            return Ok(Self::default());
        };
        let Some(inside) = &enclosed.inside else {
            return Ok(Self {
                warning: Some(unclosed(enclosed.mark, enclosed.first_line)),
                ..Self::default()
            });
        };

        let read = match enclosed.read(&enclosed.written(inside)) {
            Ok(read) => read,
            // Nobody sees a comment, so it may have been wrong for years.
            Err(error) if enclosed.is_in_comment => Self {
                warning: Some(error.into_warning()),
                ..enclosed.line_by_line()
            },
            Err(error) => return Err(error),
        };
        Ok(Self {
            lines: enclosed.length(),
            is_in_comment: enclosed.is_in_comment,
            ..read
        })
    }

    /// Of front matter that has a fault, this takes each line that can be read alone.
    ///
    /// So a slip in one line does not publish a page that another line calls a draft.
    pub fn despite_faults(text: &str) -> Self {
        Self::of(text).unwrap_or_else(|_| {
            let enclosed = Enclosed::in_text(text);
            enclosed
                .map(|enclosed| enclosed.line_by_line())
                .unwrap_or_default()
        })
    }

    /// Counts the lines that front matter takes in a text, even if it is not valid.
    pub fn length_in(text: &str) -> usize {
        Enclosed::in_text(text).map_or(0, |enclosed| enclosed.length())
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.texts.get(&key.to_lowercase()).map(String::as_str)
    }

    /// Returns the texts of a key that has one, or a list of them.
    pub fn list(&self, key: &str) -> Vec<&str> {
        let mut entries = self.values.iter();
        match entries.find(|(own, _)| own.eq_ignore_ascii_case(key)) {
            Some((_, Value::Array(items))) => items.iter().filter_map(Value::as_str).collect(),
            _ => Vec::from_iter(self.value(key)),
        }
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
        // Hugo makes no page of these either.
        let mut settings = ["build", "_build"]
            .into_iter()
            .filter_map(|key| self.values.get(key));
        let is_never_built = self.is_among("headless", TRUE)
            || settings.any(|own| own["render"] == "never" || own["render"] == false);
        is_never_built || self.is_among("draft", TRUE) || self.is_among("published", FALSE)
    }

    /// Whether it is that of a section for Hugo, all of whose pages are drafts.
    pub fn makes_drafts_below(&self) -> bool {
        let says_so = |settings: &Value| settings["draft"] == true;
        match self.values.get("cascade") {
            Some(Value::Array(list)) => list.iter().any(says_so),
            single => single.is_some_and(says_so),
        }
    }

    fn is_among(&self, key: &str, words: [&str; 3]) -> bool {
        let value = self.value(key).unwrap_or_default();
        words.iter().any(|word| word.eq_ignore_ascii_case(value))
    }
}

impl<'a> Enclosed<'a> {
    /// Returns `None` if the text opens otherwise, or if its marks are not meant as front matter.
    fn in_text(text: &'a str) -> Option<Self> {
        let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
        let start = lines.iter().take_while(|line| line.is_empty()).count();
        match lines[start..] {
            ["<!--", ..] => Self::in_comment(&lines, start + 1),
            _ => Self::at(&lines, start),
        }
    }

    /// The comment must hold nothing else.
    fn in_comment(lines: &[&'a str], start: usize) -> Option<Self> {
        let bare = Self::at(lines, start).filter(|bare| bare.inside.is_some())?;
        (lines.get(bare.length()) == Some(&"-->")).then_some(Self {
            is_in_comment: true,
            ..bare
        })
    }

    /// `start` is the index of the line that would have the first mark.
    fn at(lines: &[&'a str], start: usize) -> Option<Self> {
        let (&mark, rest) = lines[start..].split_first()?;
        let end = if mark == "{" { "}" } else { mark };

        let has_key = rest.first().is_some_and(|line| starts_with_key(line));
        let length = rest.iter().position(|line| *line == end);
        let inside = length.map(|length| rest[..length].to_vec());
        let is_meant = match (mark, &inside) {
            // After an empty line, dashes may be a rule.
            ("---", Some(inside)) => start == 0 || states_known_key(inside),
            // Plus signs around plain words may be anything.
            ("+++", Some(inside)) => {
                inside.is_empty() || inside.iter().any(|line| line.contains('='))
            }
            // A page may also open with a sample of JSON.
            ("{", Some(inside)) => start == 0 && states_known_key(inside),
            ("---" | "+++", None) => has_key,
            _ => false,
        };
        is_meant.then_some(Self {
            mark,
            first_line: start + 1,
            inside,
            is_in_comment: false,
        })
    }

    /// Counts the lines up to the second mark, or to the end of its comment.
    fn length(&self) -> usize {
        let inside = self.inside.as_ref();
        let closing_lines = if self.is_in_comment { 2 } else { 1 };
        inside.map_or(0, |inside| self.first_line + inside.len() + closing_lines)
    }

    /// Returns the text to parse. Its empty lines keep the positions in messages right.
    fn written(&self, inside: &[&str]) -> String {
        let above = "\n".repeat(self.first_line - 1);
        match self.mark {
            "{" => format!("{above}{{\n{}\n}}", inside.join("\n")),
            _ => format!("{above}\n{}", inside.join("\n")),
        }
    }

    fn line_by_line(&self) -> FrontMatter {
        let mut all = FrontMatter::default();
        for line in self.inside.iter().flatten() {
            all.texts.extend(
                self.read(line.trim_end_matches(','))
                    .unwrap_or_default()
                    .texts,
            );
        }
        all
    }

    fn read(&self, written: &str) -> Result<FrontMatter, Diagnostic> {
        let result = match self.mark {
            "+++" => read_toml(written),
            _ => read_yaml(written),
        };
        result.map_err(|error| Diagnostic {
            message: format!("invalid front matter: {}", error.message),
            ..error
        })
    }
}

fn states_known_key(lines: &[&str]) -> bool {
    let key_pattern = regex!(r#"(?i)^(?:\s*")?(?:title|linktitle|weight|draft)"? *:"#);
    lines.iter().any(|line| key_pattern.is_match(line))
}

fn starts_with_key(line: &str) -> bool {
    regex!(r"^[a-zA-Z0-9_-]+ *[:=]").is_match(line)
}

fn unclosed(mark: &str, line: usize) -> Diagnostic {
    Diagnostic::warning("the front matter has no end, so it is shown as text")
        .at(Position::new(line, 1))
        .hint(format!("put a line `{mark}` after it"))
}

fn read_yaml(written: &str) -> Result<FrontMatter, Diagnostic> {
    // Our own reader goes first, since serde_yaml has no limit on depth or aliases.
    let mut documents = Vec::new();
    for chunk in yaml::split(written) {
        documents.extend(chunk.parse()?);
    }
    serde_yaml::from_str::<Option<OwnKeys>>(written).map_err(|error| {
        Diagnostic::error(error.to_string()).at(yaml::position_of_error(&error))
    })?;

    let mut read = FrontMatter::default();
    for document in documents {
        for entry in document.root.entries() {
            read.values
                .insert(entry.key.to_string(), entry.value.to_json());
            if let Data::Text(text) | Data::Literal(_, text) = &entry.value.data
                && !entry.value.is_null()
                && !text.is_empty()
            {
                read.texts
                    .insert(entry.key.to_lowercase(), text.trim().to_owned());
            }
        }
    }
    Ok(read)
}

fn read_toml(written: &str) -> Result<FrontMatter, Diagnostic> {
    let mut read = FrontMatter::default();
    for (key, value) in crate::toml::read(written)? {
        let text = match &value {
            Value::String(text) => text.trim().to_owned(),
            Value::Bool(_) | Value::Number(_) => value.to_string(),
            _ => String::new(),
        };
        if !text.is_empty() {
            read.texts.insert(key.to_lowercase(), text);
        }
        read.values.insert(key, value);
    }
    Ok(read)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn yaml_and_toml_give_the_same_values() {
        let yaml = "---\ntitle: 'A \"b\"'\ndate: 2024-05-01\ntags: [x]\ncascade:\n  draft: true\n---\nText";
        let toml = "+++\ntitle = \"\"\"\nA \\\"b\\u0022\"\"\"\ndate = 2024-05-01\ntags = ['x']\n[cascade]\ndraft = true\n+++\nText";

        for text in [yaml, toml] {
            let read = FrontMatter::of(text).unwrap();

            assert_eq!(read.title(), Some("A \"b\""));
            assert!(read.makes_drafts_below() && !read.is_draft());
            assert_eq!(text.lines().nth(read.lines), Some("Text"));
            assert_eq!(FrontMatter::length_in(text), read.lines);
            assert_eq!(
                Value::from(read.values),
                json!({"title": "A \"b\"", "date": "2024-05-01", "tags": ["x"], "cascade": {"draft": true}})
            );
        }
    }

    #[test]
    fn toml_may_open_with_anything_that_it_allows() {
        for opening in ["# A note", "", "  a = 1", "\"a b\" = 1", "params.a\t= 1"] {
            let text = format!("+++\n{opening}\ndraft = true\n+++\n");

            assert!(FrontMatter::of(&text).unwrap().is_draft(), "{opening}");
        }
        assert_eq!(FrontMatter::length_in("+++\n+++\n"), 2);
        assert_eq!(FrontMatter::length_in("+++\nPlain words.\n+++\n"), 0);
    }

    #[test]
    fn a_cascade_may_be_a_list() {
        for text in [
            "+++\n[[cascade]]\ndraft = true\n+++",
            "---\ncascade: [{a: 1}, {draft: true}]\n---",
        ] {
            assert!(FrontMatter::of(text).unwrap().makes_drafts_below());
        }
    }

    #[test]
    fn a_fault_in_toml_has_its_line() {
        let text = "\n+++\ntitle = 'A'\ntitle = 'B'\n+++\n";

        let error = FrontMatter::of(text).err().unwrap();

        assert_eq!(error.message, "invalid front matter: duplicate key");
        assert_eq!(error.position, Some(Position::new(4, 1)));
        assert_eq!(FrontMatter::length_in(text), 5);
    }

    #[test]
    fn a_draft_with_a_slip_in_another_line_is_still_a_draft() {
        for text in [
            "+++\n# A plan\nauthor = Jane\ndraft = true\n+++",
            "---\nauthor: [Jane\ndraft: true\n---",
        ] {
            assert!(FrontMatter::of(text).is_err());
            assert!(FrontMatter::despite_faults(text).is_draft());
            assert!(!FrontMatter::despite_faults(&text.replace("true", "false")).is_draft());
        }
    }

    #[test]
    fn toml_that_is_nested_without_end_is_refused() {
        let text = format!("+++\na = {}\n+++\n", "[".repeat(100_000));

        assert!(FrontMatter::of(&text).is_err());
    }
}
