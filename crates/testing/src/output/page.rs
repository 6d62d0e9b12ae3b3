//! The HTML page and both flavours of api.md, read back as a reader meets them.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Options, Parser};
use scraper::{ElementRef, Html, Selector};

/// A browser sets the text after each of these apart from the text before it.
const BREAKS: [&str; 12] = [
    "<br>", "<li", "<p>", "<pre>", "<dl>", "<dt>", "<dd>", "<div", "<td>", "</ul>", "</ol>",
    "</pre>",
];

pub fn select<'a>(scope: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    scope.select(&Selector::parse(selector).unwrap()).collect()
}

/// Returns the text as a browser shows it, with a space between blocks.
pub fn text_of(html: &str) -> String {
    let mut spaced = html.to_owned();
    for tag in BREAKS {
        spaced = spaced.replace(tag, &format!(" {tag}"));
    }

    let fragment = Html::parse_fragment(&spaced);
    let text: String = fragment.root_element().text().collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Returns the text of each element of a page that the selector finds.
pub fn texts_at(html: &str, selector: &str) -> Vec<String> {
    let document = Html::parse_document(html);
    let elements = select(document.root_element(), selector).into_iter();
    elements.map(|element| text_of(&element.html())).collect()
}

/// A row is what an output says of one field, without the fields below it.
#[derive(Clone)]
pub struct Row {
    pub html: String,
    /// Labels read the same in every output: `default 3`, `Range 1 to 5`.
    pub text: String,
}

impl Row {
    fn new(html: String) -> Self {
        let without_colons = html
            .replace(":</em>", "</em>")
            .replace(":</strong>", "</strong>");
        let text = text_of(&without_colons)
            .replace("Default ", "default ")
            .replace(" · ", " ");
        Self { html, text }
    }
}

/// A page is one version of a kind in one output.
pub struct Page {
    /// This is what the page says of the kind itself.
    pub about: String,
    /// Each row is found by its field's path, such as `spec.size`.
    pub rows: BTreeMap<String, Row>,
}

impl Page {
    /// Reads a kind's page, and asserts that each field's anchor leads to that field alone.
    pub fn from_html(html: &str) -> Self {
        let document = Html::parse_document(html);
        let root = document.root_element();
        assert_ids_are_unique(root);

        let mut rows = BTreeMap::new();
        for field in select(root, ".field") {
            let path = field.attr("id").unwrap();
            assert_name_links_to(field, path);
            rows.insert(path.to_owned(), Row::new(html_without_subfields(field)));
        }

        let about: String = select(root, ".intro, .side")
            .iter()
            .map(ElementRef::html)
            .collect();
        Self {
            about: text_of(&about),
            rows,
        }
    }

    /// Follows the links down from the table whose first rows give this `apiVersion` and `kind`.
    pub fn from_markdown(markdown: &str, api_version: &str, kind: &str) -> Self {
        let document = render(markdown);
        let sections = sections_by_anchor(&document);

        let top = sections
            .values()
            .find(|section| is_table_of_kind(section.table, api_version, kind))
            .expect("the kind's table");

        Self {
            about: text_of(&top.introduction).replace(": ", " "),
            rows: rows_below(top.table, "", &sections),
        }
    }

    #[track_caller]
    pub fn row(&self, path: &str) -> &Row {
        let Some(row) = self.rows.get(path) else {
            panic!("no {path} among {:?}", self.rows.keys());
        };
        row
    }

    pub fn has_row(&self, path: &str) -> bool {
        self.rows.contains_key(path)
    }

    /// Returns the rest of each path that starts with `parent`, such as `size` for `spec.`.
    pub fn paths_below(&self, parent: &str) -> BTreeSet<&str> {
        self.rows
            .keys()
            .filter_map(|path| path.strip_prefix(parent))
            .collect()
    }
}

fn assert_ids_are_unique(root: ElementRef<'_>) {
    let mut seen = BTreeSet::new();
    for element in select(root, "[id]") {
        let id = element.attr("id").unwrap();
        assert!(seen.insert(id), "the id {id} is used twice");
    }
}

fn assert_name_links_to(field: ElementRef<'_>, id: &str) {
    let link = select(field, "a.name")[0].attr("href").unwrap();
    let decoded = percent_decode_str(link).decode_utf8().unwrap();
    assert_eq!(decoded, format!("#{id}"));
}

fn html_without_subfields(field: ElementRef<'_>) -> String {
    field
        .child_elements()
        .filter(|part| part.value().name() != "details")
        .map(|part| part.html())
        .collect()
}

/// A section is a table of api.md, with the HTML between its heading and itself.
struct Section<'a> {
    introduction: String,
    table: ElementRef<'a>,
}

type Sections<'a> = BTreeMap<String, Section<'a>>;

pub(super) fn render(markdown: &str) -> Html {
    let extensions = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown, extensions));
    Html::parse_fragment(&html)
}

fn sections_by_anchor(document: &Html) -> Sections<'_> {
    let mut sections = Sections::new();
    let mut anchor = String::new();
    let mut introduction = String::new();

    for block in document.root_element().child_elements() {
        match block.value().name() {
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                anchor = anchor_of(block);
                introduction.clear();
            }
            "table" => {
                let section = Section {
                    introduction: introduction.clone(),
                    table: block,
                };
                let earlier = sections.insert(anchor.clone(), section);
                assert!(earlier.is_none(), "two tables under #{anchor}");
            }
            _ => introduction += &block.html(),
        }
    }
    sections
}

/// Returns the anchor that GitHub gives a heading: `widget-v1-spec` for "Widget v1: spec".
pub(super) fn anchor_of(heading: ElementRef<'_>) -> String {
    text_of(&heading.inner_html())
        .to_lowercase()
        .replace(' ', "-")
        .replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

fn is_table_of_kind(table: ElementRef<'_>, api_version: &str, kind: &str) -> bool {
    match select(table, "tbody tr")[..] {
        [first, second, ..] => has_code(first, api_version) && has_code(second, kind),
        _ => false,
    }
}

fn has_code(row: ElementRef<'_>, text: &str) -> bool {
    select(row, "code")
        .iter()
        .any(|code| code.inner_html() == text)
}

/// Returns the rows of this table, and of every table that its links lead down to.
fn rows_below(table: ElementRef<'_>, prefix: &str, sections: &Sections) -> BTreeMap<String, Row> {
    let mut rows = BTreeMap::new();
    for row in select(table, "tbody tr") {
        let cells: Vec<String> = row.child_elements().map(|cell| cell.inner_html()).collect();
        let [name, type_and_flags, description] = &cells[..] else {
            panic!("{cells:?} are not three cells");
        };
        let escaped_name = text_of(name).replace('\\', r"\\").replace('.', r"\.");
        let path = format!("{prefix}{escaped_name}");

        if let Some(subtable) = linked_table(row, sections) {
            rows.extend(rows_below(subtable, &format!("{path}."), sections));
        }

        let flags = type_and_flags.replace(',', "");
        let html = format!("{name} {flags} {description}{}", code_under(table, name));
        rows.insert(path, Row::new(html));
    }
    rows
}

/// Follows the first link of a row, unless that leads to a type without fields.
fn linked_table<'a>(row: ElementRef<'_>, sections: &Sections<'a>) -> Option<ElementRef<'a>> {
    let link = *select(row, "a[href^='#']").first()?;
    let table = sections.get(&link.attr("href").unwrap()[1..])?.table;
    (select(table, "th").len() == 3).then_some(table)
}

/// Returns the blocks of code that the portable flavour moved out of a field's row.
fn code_under(table: ElementRef<'_>, name: &str) -> String {
    let name = text_of(name);
    let mut blocks = table.next_siblings().filter_map(ElementRef::wrap);

    let mut code = String::new();
    while let (Some(caption), Some(block)) = (blocks.next(), blocks.next()) {
        let caption = text_of(&caption.inner_html());
        if !caption.starts_with("Code ") {
            break;
        }
        if caption.ends_with(&format!(" of {name}:")) {
            code += &block.html();
        }
    }
    code
}
