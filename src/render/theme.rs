//! The templates and assets of a theme, ready to use.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::Serialize;
use tera::{Context, Kwargs, State, Tera, Value};

use super::{html, style_sheet};
use crate::decode::decode;
use crate::diagnostic::Diagnostic;
use crate::fingerprint::stable_digest;
use crate::limits;

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");
static DEFAULT_THEME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/default");
static PLAIN_THEME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/plain");

/// Under names such as `default/base.html`, a template can extend the one that it replaces.
pub const ORIGINALS: &str = "default/";

/// The files of a theme by their paths, which start with `templates/` or `assets/`.
pub type ThemeFiles = BTreeMap<String, Vec<u8>>;

pub struct Theme {
    tera: Tera,
    /// The text of each template that differs from the built-in one, by its name.
    changed_templates: BTreeMap<String, String>,
    /// Every name and word in the templates that the user wrote.
    own_words: BTreeSet<String>,
    /// The keys are the names that templates use.
    pub assets: BTreeMap<String, Asset>,
}

pub struct Asset {
    pub url: String,
    pub bytes: Vec<u8>,
}

/// Returns the files of a built-in theme. What it lacks comes from the default theme.
pub fn built_in(name: &str) -> ThemeFiles {
    let mut files = ThemeFiles::new();
    add_folder(&TEMPLATES, "templates/", &mut files);
    add_folder(&DEFAULT_THEME, "", &mut files);
    files.insert("assets/style.css".into(), style_sheet::joined().into());

    if name == "plain" {
        add_folder(&PLAIN_THEME, "", &mut files);
    }
    files
}

fn add_folder(folder: &Dir<'_>, prefix: &str, files: &mut ThemeFiles) {
    for file in folder.files() {
        files.insert(
            format!("{prefix}{}", name_of(file.path())),
            file.contents().to_vec(),
        );
    }
    for inner in folder.dirs() {
        add_folder(inner, &format!("{prefix}{}/", name_of(inner.path())), files);
    }
}

fn name_of(path: &Path) -> impl std::fmt::Display {
    path.file_name().unwrap_or_default().display()
}

impl Theme {
    pub fn new(files: ThemeFiles) -> Result<Self, Diagnostic> {
        let mut templates = Vec::new();
        let mut changed_templates = BTreeMap::new();
        let mut assets = BTreeMap::new();
        for (path, bytes) in files {
            if let Some(name) = path.strip_prefix("templates/") {
                let text = decode(&bytes)
                    .into_text()
                    .map_err(|error| error.in_file(&*path))?;
                if TEMPLATES
                    .get_file(name)
                    .is_none_or(|original| original.contents() != bytes)
                {
                    if text.matches("elif").count() > limits::TEMPLATE_BRANCHES {
                        return Err(limits::too_many_branches().in_file(&*path));
                    }
                    changed_templates.insert(name.to_owned(), text.clone());
                }
                templates.push((name.to_owned(), text));
            } else if let Some(name) = path.strip_prefix("assets/") {
                // An empty file is how a theme removes a built-in asset.
                if !bytes.is_empty() {
                    assets.insert(
                        name.to_owned(),
                        Asset {
                            url: asset_url(&path, &bytes),
                            bytes,
                        },
                    );
                }
            }
        }

        let mut tera = Tera::new();
        tera.autoescape_on([".html", ".xml", ".svg"]);
        tera.register_filter("breakable", breakable);
        tera.add_raw_templates(templates).map_err(template_error)?;
        Ok(Self {
            tera,
            own_words: own_words(&changed_templates),
            changed_templates,
            assets,
        })
    }

    pub fn is_built_in(&self, template: &str) -> bool {
        !self.changed_templates.contains_key(template)
    }

    /// Whether a template shows a variable. A theme's own may have been written before it existed.
    pub fn shows(&self, template: &str, variable: &str) -> bool {
        let own_text = self.changed_templates.get(template);
        own_text.is_none_or(|text| text.contains(variable))
    }

    /// Whether any template that the user wrote may use a variable.
    pub fn own_templates_mention(&self, variable: &str) -> bool {
        self.own_words.contains(variable) || self.own_words.contains("__tera_context")
    }

    /// Renders a template. Each member of `variables` becomes a variable.
    pub fn render(&self, template: &str, variables: &impl Serialize) -> Result<String, Diagnostic> {
        thread_local! {
            /// A new buffer for each page would be copied again and again as it grows.
            static BUFFER: RefCell<Vec<u8>> = RefCell::default();
        }

        let context = Context::from_serialize(variables).expect("the variables are a struct");
        BUFFER.with_borrow_mut(|buffer| {
            buffer.clear();
            self.tera
                .render_to(template, &context, &mut *buffer)
                .map_err(template_error)?;
            Ok(str::from_utf8(buffer)
                .expect("templates and their values are text")
                .to_owned())
        })
    }
}

fn own_words(changed_templates: &BTreeMap<String, String>) -> BTreeSet<String> {
    let own = changed_templates
        .iter()
        .filter(|(name, _)| !name.starts_with(ORIGINALS));
    own.flat_map(|(_, text)| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .map(str::to_owned)
        .collect()
}

fn breakable(name: &str, _: Kwargs, _: &State<'_>) -> Value {
    Value::safe_string(&html::with_breaks(name))
}

/// A digest makes browsers fetch a changed file. Fonts and images keep the names that CSS knows.
pub fn asset_url(path: &str, bytes: &[u8]) -> String {
    match path.rsplit_once('.') {
        Some((stem, extension @ ("css" | "js"))) => {
            format!("{stem}.{}.{extension}", stable_digest(bytes))
        }
        _ => path.to_owned(),
    }
}

fn template_error(error: tera::Error) -> Diagnostic {
    let report = error.to_string();
    Diagnostic::error("a template of the theme failed:")
        .quoting(report.trim_start_matches("error: ").trim_end())
}
