//! Reads the JSON Schemas that the config has for open fields, and gives them to their fields.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crdbook_analysis::open_fields::OpenFields;
use crdbook_core::definition::JsonSchemas;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::limits;
use crdbook_core::model::{Case, Cases, Catalog, Expectation, Shared, open_fields};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::grouping::group_by;

use crate::config::{Config, OpenField};
use crate::source::{folder, read_text};

pub fn add_to(catalog: &Catalog, config: &Config) -> Result<Catalog, Diagnostic> {
    let mut catalog = catalog.clone();
    for entry in &config.open_fields {
        let expectation = expectation_of(entry).map_err(|error| match error.position {
            Some(_) => error,
            None => config.place(error.at(entry.position)),
        })?;
        catalog = catalog.with_schemas(|kind, version| {
            if !entry.field.applies_to(kind) {
                return version.schema.clone();
            }
            named_by(entry).given(&expectation, &version.schema)
        });
    }

    check_size(&catalog)?;
    Ok(catalog)
}

/// Warns of each entry that names nothing. An older release may well lack the field.
pub fn idle_entries(catalog: &Catalog, config: &Config) -> Vec<Diagnostic> {
    let idle = config
        .open_fields
        .iter()
        .filter(|entry| !is_used(entry, catalog));
    let warnings = idle.map(|entry| {
        let mut message = format!("`{}` under `openFields` matches no open field", entry.field);
        let mut hint =
            "name a field for which the CRD declares no fields, as in `Widget:spec.config`"
                .to_owned();
        if let Some(sibling) = &entry.by {
            message += &format!(" that has a `{sibling}` beside it");
            hint += ", and check the name after `by`";
        }
        config.place(Diagnostic::warning(message).at(entry.position).hint(hint))
    });
    warnings.collect()
}

/// Sums up the entries, and what their files hold now.
pub fn fingerprint(config: &Config) -> Fingerprint {
    let mut entries = Vec::new();
    let mut paths = BTreeSet::new();
    for entry in &config.open_fields {
        entries.push((
            entry.field.to_string(),
            &entry.schema,
            &entry.by,
            &entry.schemas,
        ));
        paths.extend(entry.files());
    }

    let texts = Vec::from_iter(paths.into_iter().map(|path| read_text(path).ok()));
    Fingerprint::of(&(entries, texts))
}

fn named_by(entry: &OpenField) -> OpenFields<'_> {
    OpenFields {
        pattern: &entry.field,
        sibling: entry.by.as_deref(),
    }
}

fn is_used(entry: &OpenField, catalog: &Catalog) -> bool {
    let kinds = catalog.sets().flat_map(Catalog::kinds);
    let kinds = kinds.filter(|kind| entry.field.applies_to(kind));
    let mut schemas = kinds
        .flat_map(|kind| &kind.versions)
        .map(|version| &version.schema);
    schemas.any(|schema| named_by(entry).are_in(schema))
}

fn expectation_of(entry: &OpenField) -> Result<Expectation, Diagnostic> {
    if let Some(file) = &entry.schema {
        let mut schemas = read(&file.path, [&file.pointer])?;
        return Ok(Expectation::Always(schemas.remove(0)));
    }

    // Many cases often share one large file.
    let mut all = Vec::new();
    for cases in group_by(&entry.schemas, |&(_, file)| &file.path) {
        let (_, first) = cases[0];
        let schemas = read(&first.path, cases.iter().map(|(_, file)| &file.pointer))?;
        for ((value, _), schema) in cases.into_iter().zip(schemas) {
            all.push(Case {
                value: value.clone(),
                schema,
                is_required: false,
            });
        }
    }
    all.sort_by(|a, b| a.value.cmp(&b.value));

    let sibling = entry.by.clone().unwrap_or_default();
    Ok(Expectation::BySibling(Cases { sibling, all }))
}

/// Returns the schema at each of the pointers into one file.
fn read<'p>(
    path: &Path,
    pointers: impl IntoIterator<Item = &'p String>,
) -> Result<Vec<Shared>, Diagnostic> {
    let text = read_text(path)?;
    let schemas = JsonSchemas::parse(&text).and_then(|file| {
        pointers
            .into_iter()
            .map(|pointer| file.at(pointer))
            .collect()
    });
    schemas.map_err(|error| {
        let name = folder::display(path);
        match error.position {
            Some(_) => error.in_file(name),
            None => Diagnostic {
                message: format!("in {name}, {}", error.message),
                ..error
            },
        }
    })
}

/// One schema can stand in many fields, be it from the config or from Go.
fn check_size(catalog: &Catalog) -> Result<(), Diagnostic> {
    for kind in catalog.kinds() {
        for version in &kind.versions {
            if open_fields::shown_in(&version.schema).field_count() > limits::FIELDS {
                let subject = format!("with its open fields, {} {}", kind.name, version.name);
                let error = limits::too_many_fields(&subject);
                return Err(error
                    .in_file(Arc::clone(&kind.origin.file))
                    .at(version.position));
            }
        }
    }
    Ok(())
}
