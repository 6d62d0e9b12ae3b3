//! The templates and assets of a theme, ready to use.

pub mod built_in;
mod load;
mod prepared;
mod review;
mod style_sheets;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::limits;
use crdbook_core::util::fingerprint::{Fingerprint, stable_digest};
use serde::Serialize;
use tera::{Context, Kwargs, State, Tera, Value};

use crate::markup::html;

pub use built_in::ThemeFiles;
pub use load::{
    ExtraAsset, FIELDS_SCRIPT, SEARCH_SCRIPT, images, load, load_for_markdown, style_sheets,
};
pub use prepared::Prepared;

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
    /// The texts of the templates, by name.
    templates: Vec<(String, String)>,
}

#[derive(Hash)]
pub struct Asset {
    pub url: String,
    pub bytes: Vec<u8>,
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
                if built_in::template(name) != Some(&bytes) {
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
        tera.add_raw_templates(templates.iter().map(|(name, text)| (name, text)))
            .map_err(template_error)?;
        Ok(Self {
            tera,
            changed_templates,
            assets,
            copied_files: Vec::new(),
            named_in_style_sheets: Vec::new(),
            warnings: Vec::new(),
            templates,
        })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&(&self.templates, &self.assets))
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
fn asset_url(path: &str, bytes: &[u8]) -> String {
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
