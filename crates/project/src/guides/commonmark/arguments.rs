//! Reads arguments such as `yaml title="a.yaml"`, of a shortcode, a JSX tag or a code fence.

use std::sync::LazyLock;

use regex::{Captures, Regex};

pub static SHORTCODE: LazyLock<Regex> = LazyLock::new(|| {
    let inside = r"(?<closing>/)?\s*(?<name>\w[\w./-]*)(?<arguments>.*?)(?<alone>/)?";
    Regex::new(&format!(r"\{{\{{[<%]\s*{inside}\s*[>%]\}}\}}")).expect("a valid pattern")
});

/// Hugo's `{{< name arguments >}}`.
pub struct Shortcode<'a> {
    pub name: &'a str,
    pub arguments: Arguments<'a>,
    /// It is the `{{< /name >}}` at the end of a pair.
    pub is_closing: bool,
    /// It is written `{{< name />}}`, and so has no end.
    pub is_alone: bool,
}

impl<'a> Shortcode<'a> {
    /// `found` is a match of [`SHORTCODE`].
    pub fn of(found: &Captures<'a>) -> Self {
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        Self {
            name: part("name"),
            arguments: Arguments::parse(part("arguments")),
            is_closing: !part("closing").is_empty(),
            is_alone: !part("alone").is_empty(),
        }
    }

    /// Returns the shortcode that is all of a line.
    pub fn filling(line: &'a str) -> Option<Self> {
        let text = line.trim();
        let found = SHORTCODE.captures(text)?;
        (found[0].len() == text.len()).then(|| Self::of(&found))
    }
}

/// Each has a name, or the empty one if only its place tells what it is.
pub struct Arguments<'a>(Vec<(&'a str, String)>);

impl<'a> Arguments<'a> {
    pub fn parse(text: &'a str) -> Self {
        static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| {
            let value = r#""((?:\\.|[^"\\])*)"|'([^']*)'|`([^`]*)`|(\[[^\]]*\]|[^\s"]*[^\s",]|,)"#;
            Regex::new(&format!(r"([\w-]+=|)(?:{value})")).expect("a valid pattern")
        });

        let arguments = ARGUMENT.captures_iter(text).map(|found| {
            let (_, [name, value]) = found.extract();
            (name.trim_end_matches('='), value.replace("\\\"", "\""))
        });
        Self(arguments.collect())
    }

    /// Returns the value of the first of these names that is there.
    pub fn named(&self, names: &[&str]) -> Option<&str> {
        names.iter().find_map(|wanted| {
            let (_, value) = self.0.iter().find(|(name, _)| name == wanted)?;
            Some(value.as_str())
        })
    }

    /// Drops the commas that part the arguments of a macro.
    pub fn without_commas(mut self) -> Self {
        self.0.retain(|(_, value)| value != ",");
        self
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.named(&[name]) == Some("true")
    }

    /// Lists each name with its value.
    pub fn all_named(&self) -> impl Iterator<Item = (&str, &str)> {
        let named = self.0.iter().filter(|(name, _)| !name.is_empty());
        named.map(|(name, value)| (*name, value.as_str()))
    }

    pub fn unnamed(&self) -> impl Iterator<Item = &str> {
        let unnamed = self.0.iter().filter(|(name, _)| name.is_empty());
        unnamed.map(|(_, value)| value.as_str())
    }

    pub fn named_or_first(&self, names: &[&str]) -> Option<&str> {
        self.named(names).or_else(|| self.unnamed().next())
    }
}

/// Returns the language that follows an opening fence, as in `yaml title="a"` or `{.yaml .copy}`.
pub fn language_of(info: &str) -> &str {
    // MyST has the name of a directive before it.
    let info = info.trim_start_matches("{code-block}");
    let mut words = info
        .trim_start_matches(['{', ' ', '.'])
        .split([' ', ',', '{', '}']);
    words
        .next()
        .filter(|word| !word.contains('='))
        .unwrap_or("")
}
