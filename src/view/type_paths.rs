//! Gives each named type a page of its own, also on a file system that ignores case.

use crdbook_core::model::NamedType;
use foldhash::HashMap;

/// The names that are taken, so that `Url.html` does not overwrite `URL.html` on macOS or Windows.
#[derive(Default)]
pub struct TypePaths {
    /// The key is a path in lower case. The value lists the names that wanted it, in that order.
    wanted_by: HashMap<String, Vec<String>>,
}

impl TypePaths {
    /// Places the page of a type under the import path of its package.
    ///
    /// A file or folder that differs from an earlier one only in case gets a number: `Url~2.html`.
    pub fn claim(&mut self, named_type: &NamedType) -> String {
        let mut path = String::from("types/");
        for name in named_type
            .package
            .split('/')
            .filter(|name| !name.is_empty())
        {
            let folder = folder_name(name);
            let mark = self.mark_for(name, &format!("{path}{folder}"));
            path += &format!("{folder}{mark}/");
        }

        path += &named_type.name;
        let mark = self.mark_for(&named_type.name, &format!("{path}.html"));
        format!("{path}{mark}.html")
    }

    /// Whether any path got a number.
    pub fn has_clash(&self) -> bool {
        self.wanted_by.values().any(|rivals| rivals.len() > 1)
    }

    /// No name of a type or a folder has a `~`, so the mark cannot lead to another clash.
    fn mark_for(&mut self, name: &str, wanted_path: &str) -> String {
        let rivals = self
            .wanted_by
            .entry(wanted_path.to_lowercase())
            .or_default();
        let earlier = rivals.iter().take_while(|rival| *rival != name).count();
        if earlier == rivals.len() {
            rivals.push(name.to_owned());
        }

        if earlier == 0 {
            return String::new();
        }
        format!("~{}", earlier + 1)
    }
}

/// An import path is any text, so only its plain letters may name a folder.
fn folder_name(name: &str) -> String {
    let plain = name.replace(
        |c: char| !c.is_ascii_alphanumeric() && !".-_".contains(c),
        "_",
    );
    if plain.starts_with('.') {
        format!("_{plain}")
    } else {
        plain
    }
}
