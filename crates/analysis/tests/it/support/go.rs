//! Go code in memory, and the kinds that are annotated with it or made from it.

use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use crdbook_analysis::go::{self, Annotator, BadMarkers, Package, Packages};
use crdbook_analysis::rewrite::fill;
use crdbook_core::model::{Catalog, Kind, KindKey, Schema};
use crdbook_testing::{GO_FILE, go_file, yaml};

use super::findings::{CRD_FILE, inspected, lint_all, report};

/// The packages of the module example.com/operator. Each has one file, and none is vendored.
#[derive(Default)]
pub struct Module(Vec<Package>);

/// A kind without a CRD.
pub struct Generated {
    pub kind: Kind,
    /// The warnings about its markers, as they are printed.
    pub warnings: String,
}

impl Module {
    /// Returns a module with the struct of Widget, followed by these declarations.
    #[track_caller]
    pub fn of_widget(declarations: &str) -> Self {
        Self::default().with_file(GO_FILE, &go_file(declarations))
    }

    #[track_caller]
    pub fn with_file(mut self, path: &str, code: &str) -> Self {
        let (folder, _) = path.rsplit_once('/').unwrap();
        let file = go::parse(code, &path.into()).unwrap();
        let import_path = format!("example.com/operator/{folder}");
        self.0
            .push(Package::new(&import_path, vec![Arc::new(file)]));
        self
    }

    #[track_caller]
    pub fn annotate(&self, crd: &Value) -> Catalog {
        self.annotate_text(&yaml(crd))
    }

    /// Adds the Go types to a CRD with one version, which exactly one struct must fit.
    #[track_caller]
    pub fn annotate_text(&self, crd: &str) -> Catalog {
        let mut kind = Kind::clone(&inspected(crd).kinds()[0]);
        let version = &kind.versions[0];
        let [root] = go::structs_of_version(&kind, version, self)[..] else {
            panic!("no struct fits, or several do");
        };

        let schema = self.annotator().annotate(version, root);
        assert_eq!(
            schema.to_json(),
            version.schema.to_json(),
            "Go has changed the schema"
        );
        kind.versions[0].schema = schema;
        Catalog::new(vec![Arc::new(kind)])
    }

    /// Makes a kind from its struct alone.
    #[track_caller]
    pub fn generate(&self, group: &str, name: &str) -> Generated {
        let key = KindKey { group, name };
        let structs = go::structs_without_crd(key, self);

        let mut bad_markers = BadMarkers::default();
        let kind = go::kind_from(key, &structs, &self.annotator(), &mut bad_markers).unwrap();
        let warnings = bad_markers.into_warnings().into_iter();
        Generated {
            kind,
            warnings: warnings.map(|warning| format!("{warning}\n")).collect(),
        }
    }

    fn annotator(&self) -> Annotator<'_> {
        Annotator {
            annotated_fields: Default::default(),
            packages: self,
            keeps_order: true,
            keeps_positions: true,
        }
    }

    fn packages_where(&self, is_wanted: impl Fn(&Package) -> bool) -> Vec<&Package> {
        self.0.iter().filter(|package| is_wanted(package)).collect()
    }
}

impl Packages for Module {
    fn import(&self, path: &str) -> Option<&Package> {
        self.0.iter().find(|package| package.import_path == path)
    }

    fn vendored(&self, path: &str) -> Rc<Package> {
        Rc::new(Package::new(path, Vec::new()))
    }

    fn in_folders_named(&self, name: &str) -> Vec<&Package> {
        self.packages_where(|package| package.import_path.ends_with(&format!("/{name}")))
    }

    fn declaring(&self, type_name: &str) -> Vec<&Package> {
        self.packages_where(|package| package.type_named(type_name).is_some())
    }
}

/// Lints a Widget that has these Go types, and returns a [`report`].
#[track_caller]
pub fn findings_with_go(crd: &Value, declarations: &str) -> String {
    let findings = lint_all(&Module::of_widget(declarations).annotate(crd), "{}");
    report(
        &findings,
        &[(CRD_FILE, &yaml(crd)), (GO_FILE, &go_file(declarations))],
    )
}

/// Returns what `fill` writes for a CRD that has these Go types.
#[track_caller]
pub fn fill(crd: &str, module: &Module) -> String {
    let filled = fill::file(crd, &module.annotate_text(crd), &[]).unwrap();
    filled.bundle()
}

/// Makes the kind Widget from these declarations.
#[track_caller]
pub fn without_crd(declarations: &str) -> Generated {
    Module::of_widget(declarations).generate("example.com", "Widget")
}

impl Generated {
    /// Returns the schema of `spec`. All markers must have been used.
    #[track_caller]
    pub fn spec(&self) -> Value {
        assert_eq!(self.warnings, "");
        spec_of(&self.kind).to_json()
    }
}

pub fn spec_of(kind: &Kind) -> &Schema {
    kind.versions[0].schema.property("spec").unwrap()
}

/// Returns a line for `spec` and each schema inside it, with its Go type, words and known values.
pub fn go_outline(kind: &Kind) -> String {
    outline_at("spec", spec_of(kind))
}

fn outline_at(path: &str, schema: &Schema) -> String {
    let mut text = path.to_owned();
    if let Some(named) = schema.named_type() {
        text += &format!(" <{}>", named.full_name());
    }
    if !schema.words().is_empty() {
        text += &format!(" {:?}", schema.words());
    }
    for known in schema.go.iter().flat_map(|facts| &facts.values) {
        text += &format!(" | {}", known.value);
    }
    text += "\n";

    for (name, field) in &schema.properties {
        text += &outline_at(&format!("{path}.{name}"), field);
    }
    if let Some(items) = &schema.items {
        text += &outline_at(&format!("{path}[]"), items);
    }
    if let Some(values) = &schema.values {
        text += &outline_at(&format!("{path}.*"), values);
    }
    text
}
