//! Tells a reference that a generator wrote, and that has no checksum, from a person's words in it.
//!
//! Every generator writes a section for each type: a heading, the type's comment, and then lines of
//! its own, such as a table. So words are a person's if no such line follows them in their section.

use std::sync::LazyLock;

use regex::Regex;

use crate::config::OldTool;
use crate::moving;

/// The built-in templates write one of these for every reference.
const OWN_SIGNS: [&str; 4] = [
    "\n**Resource**\n",
    "\n.Resource\n",
    "\n| Kind | Group | Versions | Description |\n",
    "\n| Kind | Group | Versions | Description\n",
];
const OWN_NOTICE: &str = "Written by `crdbook markdown`";

/// How one generator writes its sections.
struct Form {
    heading: Regex,
    /// Matches a line that follows the comment of a type, and that only the generator writes.
    landmark: Regex,
    /// Matches a line that holds nobody's words, wherever it stands.
    trimming: Regex,
}

/// A line that is not blank, and its number.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn all_of(text: &'a str) -> Vec<Self> {
        let lines = text.lines().map(str::trim).zip(1..);
        let filled = lines.filter(|(text, _)| !text.is_empty());
        filled.map(|(text, number)| Self { number, text }).collect()
    }
}

/// Lists the lines that the generator cannot have written. Returns `None` if none wrote the text.
pub fn lines_by_hand(text: &str) -> Option<Vec<Line<'_>>> {
    let is_own = OWN_SIGNS.iter().any(|sign| text.contains(sign));
    let lines = Line::all_of(text);
    let body = without_front_matter(&lines);

    let (form, mut by_hand) = if is_own {
        // Without the notice, the reference may once have been a part of someone's document.
        let opening = body.first().filter(|line| !line.text.contains(OWN_NOTICE));
        (Form::of_crdbook(), Vec::from_iter(opening.copied()))
    } else {
        (Form::of(moving::tool_that_wrote(text)?, text), Vec::new())
    };

    let body = if is_own {
        without_code(body)
    } else {
        without_comments(&without_code(body))
    };
    for section in body.chunk_by(|_, next| !form.heading.is_match(next.text)) {
        let rest = &section[form.generated_lines(section)..];
        by_hand.extend(rest.iter().filter(|line| !form.is_trimming(line.text)));
    }
    Some(by_hand)
}

impl Form {
    fn new(heading: &str, landmarks: &[&str], trimmings: &[&str]) -> Self {
        let compile = |pattern: &str| Regex::new(pattern).expect("a valid pattern");
        Self {
            heading: compile(heading),
            landmark: compile(&format!("^(?:{})", landmarks.join("|"))),
            trimming: compile(&format!("^(?:{})$", trimmings.join("|"))),
        }
    }

    fn of_crdbook() -> Self {
        let landmarks = [
            r"\| (?:Field \| Type \| Description|(?:Known v|V)alues \| Meaning)",
            r"(?:Appears in|Type|Values|Known values): ",
            r"Its fields are described there",
            r"A type from ",
            r"More than one kind or version uses",
            r"The Go packages of the API declare",
        ];
        let trimmings = [
            r"\| Kind \| Group \| Versions \| Description.*",
            r"\| \[.*\]\(.*",
            r#"(?:<a id=".*"></a>)+"#,
            r".*Written by `crdbook markdown`.*",
            // The portable flavour puts code under its table.
            r"Code [0-9]+ of .*:|```+",
        ];
        Self::new(r"^(?:#+|=+) ", &landmarks, &trimmings)
    }

    fn of(tool: OldTool, text: &str) -> Self {
        let trimmings = [
            r"\.?(?:Packages|Resource Types):?",
            r"(?:<[^<>]*>\s*|Packages:)+",
            r##"(?:<[^<>]*>)*<a href="#.*"##,
            r":[a-z_-]+:.*",
            r"(?i:.*\bgenerated (?:with|by|using)\b.*|.*on git commit.*)",
        ];
        let named_type = r"^(?:#+|=+) \S+$";
        match tool {
            OldTool::CrdRefDocs => {
                let landmarks = [
                    r"[_.]+(?:Appears [iI]n|Validation|Underlying type):",
                    r"\| (?:Field|`apiVersion`)",
                    r"- [A-Za-z]+: ",
                ];
                Self::new(named_type, &landmarks, &trimmings)
            }
            OldTool::Crdoc => Self::new(named_type, &["</table>", "<td>"], &trimmings),
            // genref grew out of that tool, and writes its headings and lists in Markdown.
            OldTool::GenCrdApiReferenceDocs if text.contains("\n**Appears in:**") => {
                let landmarks = [r"\*\*Appears in:", r".*</(?:table|p|ul|ol|pre)>$"];
                Self::new("^#+ ", &landmarks, &trimmings)
            }
            OldTool::GenCrdApiReferenceDocs => Self::new(
                "^<h[23] id=|^#+ ",
                &["</(?:table|div|p)>$", "<td>"],
                &trimmings,
            ),
        }
    }

    /// Counts the lines at the start of a section that are the generator's.
    fn generated_lines(&self, section: &[Line<'_>]) -> usize {
        static OF_PACKAGE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^(?:[#=]+ |<h2[^>]*>)[a-z0-9.-]+/[a-z0-9]+(?:</h2>)?$")
                .expect("a valid pattern")
        });

        // The comment on a package is followed by nothing that would tell.
        if OF_PACKAGE.is_match(section[0].text) {
            return section.len();
        }

        let mut count = 0;
        let mut is_in_asciidoc_table = false;
        for (index, line) in section.iter().enumerate() {
            let follows = count > 0 && section[count - 1].number + 1 == line.number;
            let is_next_row = follows && line.text.starts_with('|');
            let is_border = line.text == "|===";
            is_in_asciidoc_table ^= is_border;
            if is_next_row || is_border || is_in_asciidoc_table || self.landmark.is_match(line.text)
            {
                count = index + 1;
            }
        }
        count
    }

    fn is_trimming(&self, line: &str) -> bool {
        // These are headings, links within the page, and the markup of tables and AsciiDoc blocks.
        static COMMON: LazyLock<Regex> = LazyLock::new(|| {
            let heading = r"(?:#+|=+) .*|<h[1-3].*";
            let link = r"(?:[-*] )?(?:\[.*\]\(#.*\)|<<.*>>|xref:.*\]),?";
            let markup = r#"[|*: -]+|\[(?:#|id=|cols=).*\]"#;
            Regex::new(&format!("^(?:{heading}|{link}|{markup})$")).expect("a valid pattern")
        });
        COMMON.is_match(line) || self.trimming.is_match(line)
    }
}

/// The settings of each generator can give its output front matter.
fn without_front_matter<'l, 'a>(lines: &'l [Line<'a>]) -> &'l [Line<'a>] {
    let Some((first, rest)) = lines.split_first() else {
        return lines;
    };
    let end = rest.iter().position(|line| line.text == first.text);
    match end {
        Some(end) if ["---", "+++"].contains(&first.text) => &rest[end + 1..],
        _ => lines,
    }
}

/// Keeps only the opening fence of each code block, since a comment in it looks like a heading.
fn without_code<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut kept = Vec::new();
    let mut rest = lines;
    while let Some((line, after)) = rest.split_first() {
        kept.push(*line);
        let fence = line.text.trim_end_matches(char::is_alphanumeric);
        let end = match fence {
            "```" | "````" | "----" => after.iter().position(|line| line.text == fence),
            _ => None,
        };
        rest = &after[end.map_or(0, |end| end + 1)..];
    }
    kept
}

/// Scripts put a licence, or settings for a site, in a comment around a generator's output.
fn without_comments<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut kept = Vec::new();
    let mut is_in_comment = false;
    for line in lines {
        is_in_comment |= line.text.starts_with("<!--");
        if !is_in_comment && !line.text.starts_with("//") {
            kept.push(*line);
        }
        is_in_comment &= !line.text.contains("-->");
    }
    kept
}
