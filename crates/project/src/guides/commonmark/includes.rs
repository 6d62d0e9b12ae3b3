//! Recognizes a line that stands for another file, and cuts out the part that it asks for.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crdbook_core::diagnostic::Diagnostic;
use regex::{Regex, regex};

use super::arguments::Shortcode;
use super::lines::Line;

const BLOCK_MARK: &str = "--8<--";

pub struct Include {
    pub file: String,
    /// `FIRST:LAST`, or the name of a marked part. It is empty for the whole file.
    part: String,
    /// The language, if the file is to be shown as code.
    pub language: Option<String>,
    /// For mdBook, a single number is one line. For MkDocs, it is the first of all the rest.
    is_mdbook: bool,
    pub is_of_jinja: bool,
}

impl Include {
    pub fn of(line: &str) -> Option<Self> {
        static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
            let mkdocs = r#"-+8<-+ +["']([^"']+)["']"#;
            let mdbook = r"\{\{ *#(?:rustdoc_)?include +([^}]+?) *\}\}";
            let jinja = r#"\{%-? *include(?:-markdown|_relative)? +["']?([^"'\s]+)["']? *-?%\}"#;
            Regex::new(&format!("^(?:{mkdocs}|{mdbook}|{jinja})$")).expect("a valid pattern")
        });

        let line = line.trim();
        if !line.starts_with(['-', '{']) {
            return None;
        }
        let Some(found) = DIRECTIVE.captures(line) else {
            return Self::of_shortcode(&Shortcode::filling(line)?);
        };
        let (_, [target]) = found.extract();
        let (file, part) = match target.split_once(':') {
            Some(halves) if !target.contains("://") => halves,
            _ => (target, ""),
        };
        Some(Self {
            file: file.to_owned(),
            part: part.to_owned(),
            language: None,
            is_mdbook: line.starts_with("{{"),
            is_of_jinja: line.starts_with("{%"),
        })
    }

    fn of_shortcode(shortcode: &Shortcode<'_>) -> Option<Self> {
        if !["readfile", "include"].contains(&shortcode.name) {
            return None;
        }

        let arguments = &shortcode.arguments;
        let file = arguments.named_or_first(&["file"])?;
        let extension = file.rsplit('.').next().unwrap_or_default();
        let language = arguments
            .named(&["lang", "language"])
            .or(arguments.unnamed().nth(1));
        let is_code = language.is_some() || arguments.is_true("code");
        Some(Self {
            file: file.to_owned(),
            part: String::new(),
            language: is_code.then(|| language.unwrap_or(extension).to_owned()),
            is_mdbook: false,
            is_of_jinja: false,
        })
    }

    /// In a code block, such an include is an example of a template.
    pub fn is_of_a_template(&self) -> bool {
        !self.is_mdbook
            && [".html", ".j2", ".jinja"]
                .iter()
                .any(|end| self.file.ends_with(end))
    }

    /// Keeps the lines that were asked for, without those that only mark a part.
    pub fn select(&self, lines: Vec<Line>) -> Result<Vec<Line>, Diagnostic> {
        let is_range = self.part.chars().all(|c| c.is_ascii_digit() || c == ':');
        let mut selected = if is_range {
            self.in_range(lines)
        } else {
            self.in_marked_part(lines)?
        };
        if selected.is_empty() && !self.part.is_empty() {
            return Err(self.no_such_part());
        }
        selected.retain(|line| mark_on(line).is_none());
        Ok(selected)
    }

    fn in_range(&self, mut lines: Vec<Line>) -> Vec<Line> {
        let only_last = if self.is_mdbook { &self.part } else { "" };
        let (first, last) = self.part.split_once(':').unwrap_or((&self.part, only_last));
        let wanted = first.parse().unwrap_or(1)..=last.parse().unwrap_or(usize::MAX);
        lines.retain(|line| wanted.contains(&line.origin.number));
        lines
    }

    fn in_marked_part(&self, lines: Vec<Line>) -> Result<Vec<Line>, Diagnostic> {
        let is_own_mark = |line: &Line| mark_on(line) == Some(&self.part);
        let start = lines
            .iter()
            .position(is_own_mark)
            .ok_or_else(|| self.no_such_part())?;

        let after_start = lines.into_iter().skip(start + 1);
        Ok(after_start.take_while(|line| !is_own_mark(line)).collect())
    }

    fn no_such_part(&self) -> Diagnostic {
        Diagnostic::warning(format!("{} has no part `{}`", self.file, self.part))
    }
}

/// Rewrites the includes that do not fill one line each, so that they do.
pub fn on_lines_of_their_own(line: &Line, rest: &mut VecDeque<Line>) -> Option<Vec<Line>> {
    let with_text_pattern = regex!(r#"^(\s*\{%-? *include +["'][^"']+["'] *-?%\})(.*\S.*)$"#);

    if line.text.trim() == BLOCK_MARK {
        return of_block(line, rest);
    }
    if !line.text.contains("include") {
        return None;
    }
    let (_, [tag, after]) = with_text_pattern.captures(&line.text)?.extract();
    Some(vec![
        line.with_text(tag),
        line.with_text(format!("{}{}", line.leading_space(), after.trim_start())),
    ])
}

/// Reads the form of MkDocs that has a file on each line between two marks.
fn of_block(line: &Line, rest: &mut VecDeque<Line>) -> Option<Vec<Line>> {
    const MOST_LINES: usize = 200;
    let is_comment = |name: &Line| name.text.trim_start().starts_with(';');

    let length = rest
        .iter()
        .take(MOST_LINES)
        .position(|other| other.text.trim() == BLOCK_MARK)?;
    // Between scissors, there may as well be a piece of a log.
    if rest
        .range(..length)
        .any(|name| !is_comment(name) && name.text.trim().contains(' '))
    {
        return None;
    }

    let mut names = Vec::from_iter(rest.drain(..=length));
    names.pop();
    names.retain(|name| !is_comment(name));
    for name in names.iter_mut().filter(|name| !name.is_blank()) {
        name.text = format!(
            "{}{BLOCK_MARK} \"{}\"",
            line.leading_space(),
            name.text.trim()
        );
    }
    Some(names)
}

/// Returns the name of the part that this line starts or ends.
fn mark_on(line: &Line) -> Option<&str> {
    let mark_pattern = regex!(r"(?:[#/;*-] *ANCHOR(?:_END)?: *|8<-+ +\[(?:start|end):)([\w-]+)");
    Some(mark_pattern.captures(&line.text)?.get(1)?.as_str())
}
