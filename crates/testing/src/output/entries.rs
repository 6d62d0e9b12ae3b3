//! A whole api.md, read back by its headings and anchors.

use std::collections::BTreeMap;

use scraper::{ElementRef, Html};

use super::page::{anchor_of, render};
use super::{select, text_of};

pub struct Entries {
    entries: Vec<Entry>,
    /// Each anchor leads to the position of an entry.
    anchors: BTreeMap<String, usize>,
}

/// An entry is a heading, with all that stands before the next one.
struct Entry {
    heading: String,
    html: String,
}

impl Entries {
    /// Asserts that no anchor is there twice, and that each link within the file has its anchor.
    #[track_caller]
    pub fn read(markdown: &str) -> Self {
        let document = render(markdown);
        let mut entries = Self {
            entries: Vec::new(),
            anchors: BTreeMap::new(),
        };
        for block in document.root_element().child_elements() {
            entries.add(block);
        }

        for link in select(document.root_element(), "a[href^='#']") {
            entries.heading_at(&link.attr("href").unwrap()[1..]);
        }
        entries
    }

    #[track_caller]
    fn add(&mut self, block: ElementRef<'_>) {
        let mut anchors: Vec<String> = select(block, "a[id]")
            .iter()
            .map(|anchor| anchor.attr("id").unwrap().to_owned())
            .collect();
        let is_heading = ["h1", "h2", "h3", "h4", "h5"].contains(&block.value().name());
        if is_heading {
            anchors.push(anchor_of(block));
        }

        // Both a heading and the further anchors before it lead to the entry that comes next.
        for anchor in anchors {
            let earlier = self.anchors.insert(anchor.clone(), self.entries.len());
            assert!(earlier.is_none(), "#{anchor} is there twice");
        }

        if is_heading {
            self.entries.push(Entry {
                heading: text_of(&block.inner_html()),
                html: String::new(),
            });
        } else if let Some(entry) = self.entries.last_mut() {
            entry.html += &block.html();
        }
    }

    pub fn headings(&self) -> Vec<&str> {
        self.entries.iter().map(|entry| &*entry.heading).collect()
    }

    #[track_caller]
    pub fn heading_at(&self, anchor: &str) -> &str {
        let Some(position) = self.anchors.get(anchor) else {
            panic!("no #{anchor} among {:?}", self.anchors.keys());
        };
        &self.entries[*position].heading
    }

    #[track_caller]
    pub fn text_under(&self, heading: &str) -> String {
        text_of(self.html_under(heading))
    }

    /// Returns the text of the row that starts with `name`, in the table under a heading.
    #[track_caller]
    pub fn row(&self, heading: &str, name: &str) -> String {
        text_of(&self.row_html(heading, name).replace("</td>", " </td>"))
    }

    /// Returns the heading to which the first link of that row leads.
    #[track_caller]
    pub fn follow(&self, heading: &str, name: &str) -> &str {
        let row = Html::parse_fragment(&self.row_html(heading, name));
        let links = select(row.root_element(), "a[href^='#']");
        self.heading_at(&links.first().expect("a link").attr("href").unwrap()[1..])
    }

    #[track_caller]
    fn row_html(&self, heading: &str, name: &str) -> String {
        let entry = Html::parse_fragment(self.html_under(heading));
        for row in select(entry.root_element(), "tbody tr") {
            if text_of(&select(row, "td")[0].inner_html()) == name {
                return row.inner_html();
            }
        }
        panic!("no row {name} in {}", self.text_under(heading));
    }

    #[track_caller]
    fn html_under(&self, heading: &str) -> &str {
        let Some(entry) = self.entries.iter().find(|entry| entry.heading == heading) else {
            panic!("no {heading} among {:?}", self.headings());
        };
        &entry.html
    }
}
