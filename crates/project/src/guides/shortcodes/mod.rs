//! The project's own shortcodes: Tera templates in the folder `shortcodes` of its theme.

mod data;
mod output;

use std::collections::BTreeMap;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::limits;
use crdbook_core::markdown::FrontMatter;
use crdbook_core::util::fingerprint::Fingerprint;
use serde_json::Value;
use tera::{Context, Tera};

use crate::config::Config;
use crate::source::{WorkTree, folder, read_text};

pub use output::{Output, Piece};

/// The name of their folder in a theme.
pub const FOLDER: &str = "shortcodes";

#[derive(Default)]
pub struct Shortcodes {
    /// There is none while there are no templates, since making one takes time.
    tera: Option<Tera>,
    /// The name of the template for the [key](key_of) of each shortcode.
    templates: BTreeMap<String, String>,
    /// This sums up the templates and the data.
    pub fingerprint: Option<Fingerprint>,
}

/// What a page asks of a shortcode.
pub struct Invocation {
    pub name: String,
    pub named: Vec<(String, String)>,
    pub unnamed: Vec<String>,
    pub body: Option<String>,
}

impl Shortcodes {
    pub fn read(config: &Config, work_tree: &WorkTree) -> Result<Self, Diagnostic> {
        let texts = template_texts(config, work_tree)?;
        if texts.is_empty() {
            return Ok(Self::default());
        }
        let data = data::read(config, work_tree)?;

        let mut tera = Tera::new();
        tera.autoescape_on([".html"]);
        tera.register_filter("markdown", output::mark_as_markdown);
        tera.global_context().insert("params", &config.site.params);
        tera.global_context().insert("data", &data);
        tera.add_raw_templates(texts.iter())
            .map_err(|error| failure(&error))?;

        let templates = texts.keys().map(|template| {
            let below = template
                .strip_prefix(&format!("{FOLDER}/"))
                .unwrap_or(template);
            (
                key_of(super::names::without_extension(below)),
                template.clone(),
            )
        });
        Ok(Self {
            tera: Some(tera),
            templates: templates.collect(),
            fingerprint: Some(Fingerprint::of(&(&texts, data.to_string()))),
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.tera.is_some() && self.templates.contains_key(&key_of(name))
    }

    /// The shortcode must be one that it [has](Self::has).
    pub fn run(&self, invocation: &Invocation, page: &FrontMatter) -> Result<Output, Diagnostic> {
        let template = &self.templates[&key_of(&invocation.name)];
        let tera = self.tera.as_ref().expect("there is a template");

        let mut context = Context::new();
        context.insert("page", &page.values);
        context.insert("args", &invocation.unnamed);
        context.insert("body", invocation.body.as_deref().unwrap_or_default());
        for (name, value) in &invocation.named {
            // A number stays text, since `1.10` is more often a version.
            let value = value.parse().map_or(Value::from(&**value), Value::Bool);
            context.insert(name.replace('-', "_"), &value);
        }

        let text = tera
            .render(template, &context)
            .map_err(|error| failure(&error))?;
        Ok(if template.ends_with(".html") {
            Output::of_html(&text)
        } else {
            Output::of_markdown(&text)
        })
    }
}

/// `feature-state`, `FeatureState` and `feature_state` are one shortcode.
fn key_of(name: &str) -> String {
    name.replace(['-', '_'], "").to_lowercase()
}

/// The keys are paths in the theme.
fn template_texts(
    config: &Config,
    work_tree: &WorkTree,
) -> Result<BTreeMap<String, String>, Diagnostic> {
    let mut texts = BTreeMap::new();
    let Some(theme) = config.site.theme_folder() else {
        return Ok(texts);
    };

    for file in folder::list(&theme.join(FOLDER)).files {
        if file
            .extension()
            .is_none_or(|own| own != "html" && own != "md")
        {
            continue;
        }
        work_tree.public.demand(&file)?;

        let text = read_text(&file)?;
        if text.matches("elif").count() > limits::TEMPLATE_BRANCHES {
            return Err(limits::too_many_branches().in_file(folder::display(&file)));
        }
        texts.insert(folder::display_below(theme, &file), text);
    }
    Ok(texts)
}

fn failure(error: &tera::Error) -> Diagnostic {
    let report = error.to_string();
    Diagnostic::error("a shortcode of the theme failed:")
        .quoting(report.trim_start_matches("error: ").trim_end())
}
