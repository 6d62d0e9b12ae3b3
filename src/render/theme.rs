//! Templates and assets, layered: the user's folder, then the chosen theme, then the built-in ones.

use std::cell::RefCell;
use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use serde::ser::{Serialize, SerializeStruct, Serializer};
use tera::{Context, Tera};

use crate::decode::decode;
use crate::diagnostic::Diagnostic;
use crate::memo::stable_digest;

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");
static THEMES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes");

/// Files by their path in a theme, which starts with `templates/` or `assets/`. An empty asset counts as none.
pub type Layer = BTreeMap<String, Vec<u8>>;

/// The built-in templates, with the files of a built-in theme over those of `default`.
pub fn built_in(name: &str) -> Layer {
    fn add(folder: &Dir<'_>, prefix: &str, layer: &mut Layer) {
        let name = |path: &std::path::Path| {
            format!("{prefix}{}", path.file_name().unwrap_or_default().display())
        };
        layer.extend(
            folder
                .files()
                .map(|file| (name(file.path()), file.contents().to_vec())),
        );
        folder
            .dirs()
            .for_each(|inner| add(inner, &format!("{}/", name(inner.path())), layer));
    }
    let mut layer = Layer::new();
    add(&TEMPLATES, "templates/", &mut layer);
    ["default", name]
        .into_iter()
        .filter_map(|name| THEMES.get_dir(name))
        .for_each(|theme| add(theme, "", &mut layer));
    layer
}

pub struct Theme {
    tera: Tera,
    /// By the name that templates use.
    pub assets: BTreeMap<String, Asset>,
}

pub struct Asset {
    pub url: String,
    pub bytes: Vec<u8>,
}

impl Theme {
    pub fn new(files: Layer) -> Result<Self, Diagnostic> {
        let (mut templates, mut assets) = (Vec::new(), BTreeMap::new());
        for (path, bytes) in files {
            if let Some(name) = path.strip_prefix("templates/") {
                templates.push((
                    name.to_owned(),
                    decode(&bytes)
                        .into_text()
                        .map_err(|error| error.in_file(&*path))?,
                ));
            } else if let Some(name) = path.strip_prefix("assets/").filter(|_| !bytes.is_empty()) {
                // A new digest makes browsers fetch a new file. Fonts and images keep the names that CSS knows.
                let url = match path.rsplit_once('.') {
                    Some((stem, extension @ ("css" | "js"))) => {
                        format!("{stem}.{}.{extension}", stable_digest(&bytes))
                    }
                    _ => path.clone(),
                };
                assets.insert(name.to_owned(), Asset { url, bytes });
            }
        }
        let mut tera = Tera::new();
        tera.autoescape_on([".html", ".xml", ".svg"]);
        tera.add_raw_templates(templates).map_err(template_error)?;
        Ok(Self { tera, assets })
    }

    pub fn render(&self, template: &str, context: &Context) -> Result<String, Diagnostic> {
        thread_local! {
            /// A new buffer for each page would be copied again and again as it grows.
            static BUFFER: RefCell<Vec<u8>> = RefCell::default();
        }
        BUFFER.with_borrow_mut(|buffer| {
            buffer.clear();
            self.tera
                .render_to(template, context, &mut *buffer)
                .map_err(template_error)?;
            Ok(str::from_utf8(buffer)
                .expect("templates and their values are text")
                .to_owned())
        })
    }
}

fn template_error(error: tera::Error) -> Diagnostic {
    let report = error.to_string();
    Diagnostic::error("a template of the theme failed:")
        .quoting(report.trim_start_matches("error: ").trim_end())
}

/// A context from names and values of any serializable type.
macro_rules! context {
    ($($name:ident $(: $value:expr)?),* $(,)?) => {{
        let mut context = tera::Context::new();
        $(context.insert(stringify!($name), &$crate::render::theme::context!(@value $name $($value)?));)*
        context
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// A template value with named members. Members that are template values already are shared, not copied.
macro_rules! record {
    ($($name:ident: $value:expr),* $(,)?) => {
        tera::Value::from_serializable(&$crate::render::theme::Record(&[$((stringify!($name), $value.into()),)*]))
    };
}

/// Poses as a struct, from which tera builds its map once. From a map it would build a second.
pub struct Record<'a>(pub &'a [(&'static str, tera::Value)]);

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut members = serializer.serialize_struct("Record", self.0.len())?;
        self.0
            .iter()
            .try_for_each(|(name, value)| members.serialize_field(name, value))?;
        members.end()
    }
}

pub(crate) use {context, record};
