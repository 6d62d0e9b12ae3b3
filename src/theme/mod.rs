//! The templates and assets of a theme, ready to use.

pub mod joined_assets;
mod load;
pub mod prepared;
mod review;
mod style_sheets;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::Serialize;
use tera::{Context, Kwargs, State, Tera, Value};

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::limits;
use crdbook_core::util::fingerprint::stable_digest;

use crate::markup::html;

use joined_assets::THEMES;

pub use load::{SEARCH_SCRIPT, images, load, load_for_markdown, style_sheets};

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The files of a theme by their paths, which start with `templates/` or `assets/`.
pub type ThemeFiles = BTreeMap<String, Vec<u8>>;

pub struct Theme {
    tera: Tera,
    /// The names of the templates that differ from the built-in ones.
    changed_templates: BTreeSet<String>,
    /// The keys are the names that templates use.
    pub assets: BTreeMap<String, Asset>,
    /// The user's files that became assets unchanged.
    pub copied_files: Vec<PathBuf>,
    /// The files that the user's style sheets name in `url()`.
    pub named_in_style_sheets: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Asset {
    pub url: String,
    pub bytes: Vec<u8>,
}

/// Returns the files of a built-in theme. What it lacks comes from the default theme.
pub fn built_in(name: &str) -> ThemeFiles {
    let mut files = ThemeFiles::new();
    add_folder(&TEMPLATES, "templates/", &mut files);
    for (path, text) in [
        ("assets/style.css", joined_assets::style_sheet()),
        ("assets/fields.js", joined_assets::fields_script()),
        ("assets/guide.js", joined_assets::guide_script()),
        ("assets/search.js", joined_assets::search_script()),
    ] {
        files.insert(path.to_owned(), text.into_bytes());
    }

    for theme in ["default", name]
        .into_iter()
        .filter_map(|name| THEMES.get_dir(name))
    {
        add_folder(theme, "", &mut files);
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
        let mut changed_templates = BTreeSet::new();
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
                    changed_templates.insert(name.to_owned());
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
            changed_templates,
            assets,
            copied_files: Vec::new(),
            named_in_style_sheets: Vec::new(),
            warnings: Vec::new(),
        })
    }

    pub fn is_built_in(&self, template: &str) -> bool {
        !self.changed_templates.contains(template)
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
