//! The HTML page and both flavours of api.md, read back as a reader meets them.

use std::collections::{BTreeMap, BTreeSet};

use pulldown_cmark::{Options, Parser};
use scraper::{ElementRef, Html, Selector};

use super::{Sandbox, assert_has, assert_lacks};

pub fn select<'a>(scope: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    scope.select(&Selector::parse(selector).unwrap()).collect()
}

/// As a browser shows it, with a space between blocks.
pub fn text_of(html: &str) -> String {
    let breaks = [
        "<br>", "<li", "<p>", "<pre>", "<dl>", "<dt>", "<dd>", "<div", "<td>", "</ul>", "</ol>",
        "</pre>",
    ];
    let spaced = breaks.iter().fold(html.to_owned(), |html, tag| {
        html.replace(tag, &format!(" {tag}"))
    });
    Html::parse_fragment(&spaced)
        .root_element()
        .text()
        .collect::<String>()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// What an output says of one field, without the fields below it.
#[derive(Clone)]
pub struct Row {
    pub html: String,
    /// Labels read the same in every output: `default 3`, `Range 1 to 5`.
    pub text: String,
}

impl Row {
    fn new(html: String) -> Self {
        let text = text_of(
            &html
                .replace(":</em>", "</em>")
                .replace(":</strong>", "</strong>"),
        )
        .replace("Default ", "default ")
        .replace(" · ", " ");
        Self { html, text }
    }
}

/// One version of a kind in one output.
pub struct Page {
    /// What it says of the kind itself.
    pub about: String,
    pub rows: BTreeMap<String, Row>,
}

impl Page {
    pub fn from_html(html: &str) -> Self {
        let document = Html::parse_document(html);
        let ids: Vec<_> = select(document.root_element(), "[id]")
            .iter()
            .map(|element| element.attr("id").unwrap())
            .collect();
        assert_eq!(
            ids.len(),
            ids.iter().collect::<BTreeSet<_>>().len(),
            "an id is used twice"
        );
        let row = |field: ElementRef<'_>| {
            let (id, link) = (
                field.attr("id").unwrap(),
                select(field, "a.name")[0].attr("href").unwrap(),
            );
            assert_eq!(
                percent_encoding::percent_decode_str(&link[1..])
                    .decode_utf8()
                    .unwrap(),
                id
            );
            let own = field
                .child_elements()
                .filter(|part| part.value().name() != "details");
            (
                id.to_owned(),
                Row::new(own.map(|part| part.html()).collect()),
            )
        };
        let about: String = select(document.root_element(), ".intro, .side")
            .iter()
            .map(ElementRef::html)
            .collect();
        Self {
            about: text_of(&about),
            rows: select(document.root_element(), ".field")
                .into_iter()
                .map(row)
                .collect(),
        }
    }

    /// Follows the links down from the table whose first rows give this `apiVersion` and `kind`.
    pub fn from_markdown(markdown: &str, api_version: &str, kind: &str) -> Self {
        let mut html = String::new();
        pulldown_cmark::html::push_html(
            &mut html,
            Parser::new_ext(
                markdown,
                Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH,
            ),
        );
        let document = Html::parse_fragment(&html);
        let (mut tables, mut anchor, mut before) = (BTreeMap::new(), String::new(), String::new());
        for block in document.root_element().child_elements() {
            match block.value().name() {
                "table" => assert!(
                    tables
                        .insert(anchor.clone(), (before.clone(), block))
                        .is_none(),
                    "two tables under #{anchor}"
                ),
                name if name.len() == 2 && name.starts_with('h') => {
                    let words = text_of(&block.inner_html())
                        .to_lowercase()
                        .replace(' ', "-");
                    (anchor, before) = (
                        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""),
                        String::new(),
                    );
                }
                _ => before += &block.html(),
            }
        }
        let says = |table: ElementRef<'_>, row: usize, value: &str| {
            select(table, "tbody tr").get(row).is_some_and(|row| {
                select(*row, "code")
                    .iter()
                    .any(|code| code.inner_html() == value)
            })
        };
        let (before, own) = tables
            .values()
            .find(|(_, table)| says(*table, 0, api_version) && says(*table, 1, kind))
            .expect("the kind's table");
        let (mut rows, mut waiting) = (BTreeMap::new(), vec![(String::new(), *own)]);
        while let Some((prefix, table)) = waiting.pop() {
            for row in select(table, "tbody tr") {
                let cells: Vec<_> = row.child_elements().map(|cell| cell.inner_html()).collect();
                let path =
                    prefix.clone() + &text_of(&cells[0]).replace('\\', r"\\").replace('.', r"\.");
                if let Some(link) = select(row, "a[href^='#']").first() {
                    waiting.push((
                        format!("{path}."),
                        tables[&link.attr("href").unwrap()[1..]].1,
                    ));
                }
                rows.insert(
                    path,
                    Row::new(format!(
                        "{} {} {}",
                        cells[0],
                        cells[1].replace(',', ""),
                        cells[2]
                    )),
                );
            }
        }
        Self {
            about: text_of(before).replace(": ", " "),
            rows,
        }
    }

    #[track_caller]
    pub fn row(&self, path: &str) -> &Row {
        self.rows
            .get(path)
            .unwrap_or_else(|| panic!("no {path} among {:?}", self.rows.keys()))
    }
}

/// One version of a kind in all three outputs.
pub struct Docs {
    pub html: Page,
    pub github: Page,
    pub portable: Page,
}

impl Docs {
    /// Builds `crds/`. `folder` is `GROUP/Kind/VERSION`.
    #[track_caller]
    pub fn of(sandbox: &Sandbox, folder: &str) -> Self {
        let [group, kind, version] = folder.split('/').collect::<Vec<_>>()[..] else {
            panic!("{folder} names no version")
        };
        sandbox.ok("build crds");
        let markdown = |flavor| {
            Page::from_markdown(
                &sandbox
                    .ok(&format!("markdown crds -o - --flavor {flavor}"))
                    .stdout,
                &format!("{group}/{version}"),
                kind,
            )
        };
        Self {
            html: Page::from_html(&sandbox.read(&format!("site/{folder}/index.html"))),
            github: markdown("github"),
            portable: markdown("portable"),
        }
    }

    /// For a case with one kind in v1, whose group starts as the case's name does.
    #[track_caller]
    pub fn case(name: &str, kind: &str) -> Self {
        Self::of(
            &Sandbox::case(&format!("{name}.yaml")),
            &format!("{}.example.com/{kind}/v1", name.split('-').next().unwrap()),
        )
    }

    pub fn all(&self) -> [&Page; 3] {
        [&self.html, &self.github, &self.portable]
    }

    #[track_caller]
    pub fn shows(&self, path: &str, parts: &[&str]) -> &Self {
        for page in self.all() {
            assert_has(&page.row(path).text, parts);
        }
        self
    }

    #[track_caller]
    pub fn hides(&self, path: &str, parts: &[&str]) -> &Self {
        for page in self.all() {
            assert_lacks(&page.row(path).text, parts);
        }
        self
    }

    /// The whole row.
    #[track_caller]
    pub fn reads(&self, path: &str, text: &str) -> &Self {
        for page in self.all() {
            assert_eq!(page.row(path).text, text);
        }
        self
    }

    #[track_caller]
    pub fn about(&self, parts: &[&str]) -> &Self {
        for page in self.all() {
            assert_has(&page.about, parts);
        }
        self
    }

    /// The text of each element that the selector finds in the row. `portable` has no structure to look at.
    #[track_caller]
    pub fn marks(&self, path: &str, selector: &str, texts: &[&str]) -> &Self {
        for page in [&self.html, &self.github] {
            let row = Html::parse_fragment(&page.row(path).html.replace("<br>", "\n"));
            let found: Vec<String> = select(row.root_element(), selector)
                .iter()
                .map(|element| element.text().collect())
                .collect();
            assert_eq!(found, texts, "in {}", page.row(path).html);
        }
        self
    }

    /// Exactly these fields lie below `parent`.
    #[track_caller]
    pub fn lists(&self, parent: &str, paths: &[&str]) -> &Self {
        for page in self.all() {
            let found: BTreeSet<_> = page
                .rows
                .keys()
                .filter_map(|path| path.strip_prefix(parent))
                .collect();
            assert_eq!(found, paths.iter().copied().collect());
        }
        self
    }
}
