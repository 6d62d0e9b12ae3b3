//! What `init` has learnt about a site, and the keys of the config that follow from it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crdbook_core::util::paths;
use regex::regex;
use serde_json::{Value, json};

use crate::config::Generator;
use crate::discover::old_tool::is_of_a_release;
use crate::source::{folder, read_text};

/// All paths start at the root of the repository, apart from those that the config takes among the pages.
#[derive(Default)]
pub struct OldSite {
    pub generator: Option<Generator>,
    /// The generator's config, if the repository has it.
    pub config: Option<String>,
    pub pages: String,
    pub title: Option<String>,
    pub logo: Option<String>,
    pub favicon: Option<String>,
    pub nav: Option<String>,
    pub mounts: BTreeMap<String, String>,
    pub excluded: BTreeSet<String>,
    pub include_paths: Vec<String>,
    pub params: BTreeMap<String, String>,
    pub data: Option<String>,
    pub static_folder: Option<String>,
    pub also_publish: Option<String>,
    pub redirects: Option<String>,
    /// Where the old site had the pages.
    pub paths: Vec<String>,
    pub reference: BTreeSet<String>,
    /// Whether the old site has the guides of earlier releases too.
    pub has_releases: bool,
    /// Each of these sentences names something that only a person can do.
    pub to_do: Vec<String>,
}

pub struct RepositoryFiles<'a> {
    pub root: &'a Path,
    /// The paths of its files, with the nearest to the root first.
    pub names: Vec<String>,
}

impl OldSite {
    /// Returns the keys for the section `site`, each group as a mapping of its own, in the order for a reader.
    pub fn settings(&self) -> Vec<Value> {
        let generator = self.generator.map(|own| own.name().to_lowercase());
        let moved_from =
            json!({"generator": generator, "path": self.paths, "reference": self.reference});
        let groups = [
            json!({"pages": self.pages}),
            json!({"nav": self.nav, "mounts": self.mounts, "excludePages": self.excluded}),
            json!({"includePaths": self.include_paths, "params": self.params, "data": self.data}),
            json!({"logo": self.logo, "favicon": self.favicon, "static": self.static_folder}),
            json!({"alsoPublish": self.also_publish}),
            json!({"movedFrom": without_empty(moved_from), "redirects": self.redirects}),
        ];
        groups
            .into_iter()
            .map(without_empty)
            .filter(|group| !is_empty(group))
            .collect()
    }

    /// Leaves out the pages that the generator did not build. `is_left_out` gets a name among the pages.
    pub fn leave_out(
        &mut self,
        repository: &RepositoryFiles<'_>,
        is_left_out: impl Fn(&str) -> bool,
    ) {
        for path in repository.pages_in(&self.pages) {
            let name = &path[self.pages.len() + 1..];
            if is_left_out(name) {
                self.excluded.insert(format!("/{name}"));
            }
        }
    }

    /// Adds what follows from the files that were found, whichever generator named them.
    pub fn review_files(&mut self, repository: &RepositoryFiles<'_>) {
        self.also_publish = self
            .static_folder
            .as_ref()
            .and_then(|folder| repository.find(folder, ".well-known"));

        // Shown as an image, a drawing cannot load another file.
        let needs_other_file = |name: &mut String| {
            regex!(r#"<image[^>]*href="[/.\w-]+""#).is_match(&repository.text_of(name))
        };
        if let Some(name) = self.logo.take_if(needs_other_file) {
            self.to_do.push(format!(
                "Name an image under `site.logo`. {name} only wraps another."
            ));
        }
    }

    /// Some keep a copy of the pages for each release, in a folder such as `v0.18`.
    pub fn leave_out_copies_of_releases(&mut self, repository: &RepositoryFiles<'_>) {
        let prefix = format!("{}/", self.pages);
        let below = repository
            .pages_in(&self.pages)
            .filter_map(|name| name.strip_prefix(&prefix));
        let mut folders =
            BTreeSet::from_iter(below.filter_map(|name| Some(name.split_once('/')?.0)));
        folders.retain(|name| name.starts_with('v') && is_of_a_release(&format!("{name}/")));

        let in_copies = |name: &&str| {
            folders
                .iter()
                .any(|own| name.starts_with(&format!("{prefix}{own}/")))
        };
        let others = repository
            .pages_in(&self.pages)
            .filter(|name| !in_copies(name))
            .count();
        let copies = repository.pages_in(&self.pages).filter(in_copies).count();
        // If the other pages are less than half of an average copy, one of the copies is the manual.
        if folders.is_empty() || others * 2 * folders.len() < copies {
            return;
        }

        self.excluded
            .extend(folders.iter().map(|name| format!("/{name}")));
        if let Some(path) = self.paths.first() {
            self.paths.push(format!("{path}v{{line}}/"));
        }
        self.has_releases = true;
    }
}

impl RepositoryFiles<'_> {
    /// Lists the Markdown files in a folder, at any depth.
    pub fn pages_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.files_in(folder)
            .filter(|name| folder::is_markdown(Path::new(name)))
    }

    pub fn files_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = format!("{folder}/");
        self.names
            .iter()
            .map(String::as_str)
            .filter(move |name| name.starts_with(&prefix))
    }

    /// A file that cannot be read says nothing.
    pub fn text_of(&self, name: &str) -> String {
        read_text(&self.root.join(name)).unwrap_or_default()
    }

    /// Returns the path from the root of something that exists, given its path from `folder`.
    pub fn find(&self, folder: &str, path: &str) -> Option<String> {
        let name = paths::normalized(&format!("{folder}/{path}"))?;
        self.root.join(&name).exists().then_some(name)
    }

    /// Picks the parameters that some page mentions. The others only steer the old theme.
    pub fn used_parameters(
        &self,
        all: &Value,
        pages: &str,
        mention_of: fn(&str) -> String,
    ) -> BTreeMap<String, String> {
        let texts = Vec::from_iter(self.pages_in(pages).map(|name| self.text_of(name)));
        let mut used = BTreeMap::new();
        for (name, value) in all.as_object().into_iter().flatten() {
            let mention = mention_of(name);
            if !value.is_object()
                && !value.is_array()
                && texts.iter().any(|text| text.contains(&mention))
            {
                used.insert(
                    name.clone(),
                    value.as_str().map_or(value.to_string(), str::to_owned),
                );
            }
        }
        used
    }
}

fn without_empty(mut mapping: Value) -> Value {
    if let Some(entries) = mapping.as_object_mut() {
        entries.retain(|_, value| !is_empty(value));
    }
    mapping
}

fn is_empty(value: &Value) -> bool {
    [Value::Null, json!([]), json!({})].contains(value)
}
