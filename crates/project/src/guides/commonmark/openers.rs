//! Recognizes the lines that open and close a note or a tab in each dialect.

use std::sync::LazyLock;

use crdbook_core::util::text::capitalized;
use regex::{Regex, regex};

use super::arguments::{Arguments, Shortcode};

/// Hugo has no notes of its own, and each theme has named them anew.
const NOTE_SHORTCODES: [&str; 11] = [
    "admonition",
    "alert",
    "callout",
    "caution",
    "details",
    "hint",
    "note",
    "notice",
    "pageinfo",
    "tip",
    "warning",
];
const TAB_SET_SHORTCODES: [&str; 2] = ["tabs", "tabpane"];
pub const BOX_COMPONENTS: [&str; 3] = ["Admonition", "TabItem", "Tabs"];
/// This is the name of what closes a block of MkDocs' extension `blocks`.
pub const SLASHES: &str = "///";

pub struct Opener {
    pub form: Form,
    pub title: String,
    /// The word that says what sort of note it is, such as `warning`.
    pub sort: String,

    pub body: BoxContent,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Note,
    Folded,
    Unfolded,
    Tab,
    /// What it holds stands for itself.
    Bare,
}

/// Where the content of a box is.
pub enum BoxContent {
    Indented,
    Given(String),
    /// It runs up to the line for which [`closes`] gives this.
    UpTo(String),
}

impl Opener {
    pub fn of(line: &str) -> Option<Self> {
        let text = line.trim();
        match text.chars().next()? {
            '!' | '?' => Self::of_mkdocs_note(text),
            '=' => Self::of_mkdocs_tab(text),
            ':' => Self::of_directive(text),
            '/' => Self::of_mkdocs_block(text),
            '<' => Self::of_jsx(text),
            '{' => Self::of_shortcode(&Shortcode::filling(text)?),
            _ => None,
        }
    }

    fn new(form: Form, title: &str, body: BoxContent) -> Self {
        Self {
            form,
            title: title.to_owned(),
            sort: String::new(),

            body,
        }
    }

    /// Without a title, a note is labelled by its sort.
    fn note(form: Form, sort: &str, title: Option<&str>, body: BoxContent) -> Self {
        let sort = sort.to_lowercase();
        let label = capitalized(&sort);
        Self {
            sort,
            ..Self::new(form, title.unwrap_or(&label), body)
        }
    }

    fn of_mkdocs_note(text: &str) -> Option<Self> {
        static NOTE: LazyLock<Regex> = LazyLock::new(|| {
            let title = r#"(?: +inline(?: +end)?)?:?(?: *"(?<quoted>.*)"| +(?<bare>.+))?"#;
            Regex::new(&format!(
                r"^(?<mark>!!!|\?\?\?\+?) *(?<sort>\w[\w-]*)?{title}$"
            ))
            .expect("a valid pattern")
        });

        let found = NOTE.captures(text)?;
        let form = match &found["mark"] {
            "!!!" => Form::Note,
            "???" => Form::Folded,
            _ => Form::Unfolded,
        };
        let sort = match found.name("sort") {
            Some(sort) => sort.as_str(),
            None => found.name("quoted").and(Some("note"))?,
        };
        // In `??? What is this`, the first word is no sort of note.
        let title = match found.name("bare") {
            Some(_) if sort.starts_with(char::is_uppercase) => {
                Some(text[found["mark"].len()..].trim())
            }
            bare => found.name("quoted").or(bare).map(|title| title.as_str()),
        };
        Some(Self::note(form, sort, title, BoxContent::Indented))
    }

    /// Reads `/// note | Title`.
    fn of_mkdocs_block(text: &str) -> Option<Self> {
        let found =
            regex!(r"^///+ *(?<sort>[a-z][\w-]*) *(?:\| *(?<title>.*))?$").captures(text)?;
        let title = found.name("title").map(|title| title.as_str());
        let body = BoxContent::UpTo(SLASHES.to_owned());
        Some(match &found["sort"] {
            "tab" => Self::new(Form::Tab, title.unwrap_or("Tab"), body),
            "caption" | "figure-caption" | "table-caption" | "define" | "html" => {
                Self::new(Form::Bare, "", body)
            }
            sort => Self::note(form_of(sort), sort, title, body),
        })
    }

    /// Takes one of the options that stand below the first line of such a block.
    pub fn set_option(&mut self, key: &str, value: &str) {
        match key {
            "type" => self.sort = value.to_lowercase(),
            "open" if self.form == Form::Folded && value.eq_ignore_ascii_case("true") => {
                self.form = Form::Unfolded
            }
            _ => {}
        }
    }

    fn of_mkdocs_tab(text: &str) -> Option<Self> {
        let quoted = text
            .strip_prefix("===")?
            .trim_start_matches(['!', '+', ' ']);
        let title = quoted.strip_prefix('"')?.strip_suffix('"')?;
        Some(Self::new(Form::Tab, title, BoxContent::Indented))
    }

    /// Reads `:::tip`, `:::tip Title` and `:::tip[Title]`.
    fn of_directive(text: &str) -> Option<Self> {
        static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
            let title = r#"\[(?<inside>.*)\]|\{title="(?<stated>.*)"\}| +(?<after>.+)"#;
            Regex::new(&format!(r"^:::+ *\{{?(?<sort>[a-zA-Z]+)\}}?(?:{title})?$"))
                .expect("a valid pattern")
        });

        let found = DIRECTIVE.captures(text)?;
        let title = ["inside", "stated", "after"]
            .iter()
            .find_map(|name| found.name(name));
        let title = title.map(|title| title.as_str());
        let sort = &found["sort"];
        let body = BoxContent::UpTo(":::".to_owned());
        Some(Self::note(form_of(sort), sort, title, body))
    }

    fn of_jsx(text: &str) -> Option<Self> {
        let inside = text.strip_prefix('<')?.strip_suffix('>')?;
        let (name, attributes) = inside.split_once(' ').unwrap_or((inside, ""));
        let attributes = Arguments::parse(attributes);
        let body = BoxContent::UpTo(name.to_owned());
        match name {
            "Tabs" => Some(Self::new(Form::Bare, "", body)),
            "Admonition" => {
                let sort = attributes.named(&["type"]).unwrap_or("note");
                Some(Self::note(
                    Form::Note,
                    sort,
                    attributes.named(&["title"]),
                    body,
                ))
            }
            "TabItem" => {
                let title = attributes.named(&["label", "value"]).unwrap_or("Tab");
                Some(Self::new(Form::Tab, title, body))
            }
            _ => None,
        }
    }

    fn of_shortcode(shortcode: &Shortcode<'_>) -> Option<Self> {
        if shortcode.is_closing || !is_name_of_box(shortcode.name) {
            return None;
        }

        let Shortcode {
            name, arguments, ..
        } = shortcode;
        let body = match arguments.named(&["text"]) {
            Some(text) if NOTE_SHORTCODES.contains(name) => BoxContent::Given(text.to_owned()),
            _ if shortcode.is_alone => BoxContent::Given(String::new()),
            _ => BoxContent::UpTo((*name).to_owned()),
        };

        Some(match *name {
            "tab" => {
                let title = arguments.named_or_first(&["header", "name", "title", "tabName"]);
                Self::new(Form::Tab, title.unwrap_or("Tab"), body)
            }
            _ if TAB_SET_SHORTCODES.contains(name) => Self::new(Form::Bare, "", body),
            _ => Self::of_note_shortcode(name, arguments, body),
        })
    }

    fn of_note_shortcode(name: &str, arguments: &Arguments<'_>, body: BoxContent) -> Self {
        let title = arguments.named(&["title", "summary"]);
        if name == "details" {
            let title = title.or(arguments.unnamed().next()).unwrap_or("Details");
            let sort = arguments.named(&["type", "color"]).unwrap_or(name);
            return Self::note(Form::Folded, sort, Some(title), body);
        }

        let stated_sort = arguments.named_or_first(&["type", "color", "context"]);
        let (sort, title) = match (name, stated_sort) {
            ("caution" | "note" | "tip" | "warning", _) => (name, title),
            // A colour, such as `primary`, would be no label.
            (_, sort) => (sort.unwrap_or("note"), title.or(Some(""))),
        };
        Self::note(Form::Note, sort, title, body)
    }
}

fn form_of(sort: &str) -> Form {
    if sort == "details" {
        Form::Folded
    } else {
        Form::Note
    }
}

pub fn is_name_of_box(name: &str) -> bool {
    NOTE_SHORTCODES.contains(&name) || TAB_SET_SHORTCODES.contains(&name) || name == "tab"
}

/// Returns the name of what this line could close.
pub fn closes(line: &str) -> Option<&str> {
    let text = line.trim();
    if text.len() >= 3 && text.chars().all(|c| c == ':') {
        return Some(":::");
    }
    if text.len() >= 3 && text.chars().all(|c| c == '/') {
        return Some(SLASHES);
    }
    if let Some(tag) = text.strip_prefix("</") {
        return tag.strip_suffix('>');
    }
    let shortcode = Shortcode::filling(text)?;
    shortcode.is_closing.then_some(shortcode.name)
}
