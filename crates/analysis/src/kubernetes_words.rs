//! Gives the types that a kind has taken from Kubernetes the descriptions of an OpenAPI document.
//!
//! Those descriptions were Go comments once, and they count as such: they show where the CRD has no
//! words or only their start, and `fill` copies them.

use std::sync::Arc;

use crdbook_core::known_types;
use crdbook_core::model::{BeyondCrd, Catalog, DefinedBy, GoFacts, Kind, Schema, Shared, Version};
use crdbook_core::util::fingerprint::Fingerprint;
use foldhash::HashMap;

use crate::shortfall;

/// Kubernetes' small types, which crdbook knows by their names alone, are in one of these.
const USUAL_PACKAGES: [&str; 2] = ["io.k8s.api.core.v1", "io.k8s.apimachinery.pkg.apis.meta.v1"];

/// The types of a document, by names such as `io.k8s.api.core.v1.Toleration`.
#[derive(Default)]
pub struct DocumentedTypes(HashMap<String, Shared>);

struct Describer<'t> {
    types: &'t DocumentedTypes,
    done: HashMap<Fingerprint, Shared>,
}

/// A schema of the kind, and what is known of its place.
#[derive(Clone, Copy, Hash)]
struct Place<'p> {
    schema: &'p Shared,
    /// The name of the field, also for its items or values.
    name: &'p str,
    /// The document's schema for the same place, if the type above is one of its own.
    documented: Option<&'p Shared>,
    /// Whether the schema comes from Go alone, so that the document may know more fields.
    is_from_go: bool,
}

impl DocumentedTypes {
    pub fn of(catalog: &Catalog) -> Self {
        let mut types = Self::default();
        for version in catalog.kinds().iter().flat_map(|kind| &kind.versions) {
            types.add(&version.schema);
        }
        types
    }

    fn add(&mut self, schema: &Shared) {
        if let Some(named_type) = schema.named_type() {
            let name = named_type.name_in_openapi();
            if self.0.contains_key(&name) {
                return;
            }
            let alone = Schema {
                description: named_type.comment.clone(),
                ..Schema::clone(schema)
            };
            self.0.insert(name, alone.share());
        }

        for inner in schema.inner_schemas() {
            self.add(inner);
        }
    }

    pub fn describe(&self, catalog: &Catalog) -> Catalog {
        let mut describer = Describer {
            types: self,
            done: HashMap::default(),
        };
        catalog.with_schemas(|kind, version| describer.root(kind, version))
    }

    /// Finds a type by its Go name, or else by its fields.
    fn find(&self, schema: &Shared, field_name: &str) -> Option<&Shared> {
        if let Some(named_type) = schema.named_type() {
            let by_name = self.0.get(&named_type.name_in_openapi());
            if by_name.is_some() || schema.go.as_ref().is_some_and(|go| go.has_own_fields) {
                return by_name;
            }
        }
        if schema.properties.is_empty() {
            return None;
        }

        let recognised = known_types::recognise(schema);
        let name = recognised
            .map(|known| known.name)
            .or_else(|| known_types::name_of_small_type(field_name, schema))?;
        let own_package = recognised.and_then(|known| known.package());
        let mut packages = own_package.as_deref().into_iter().chain(USUAL_PACKAGES);
        packages.find_map(|package| self.0.get(&format!("{package}.{name}")))
    }

    /// Finds a field of one of the types that a Go struct has taken in.
    fn embedded_field(&self, object: &Schema, name: &str) -> Option<&Shared> {
        let mut embedded = object.embedded_types().iter();
        embedded.find_map(|own| {
            self.0
                .get(&own.named_type.name_in_openapi())?
                .property(name)
        })
    }
}

impl Describer<'_> {
    fn root(&mut self, kind: &Kind, version: &Version) -> Shared {
        if kind.origin.defined_by.is_openapi() {
            return version.schema.clone();
        }

        let mut root = Schema::clone(&version.schema);
        for (name, field) in &mut root.properties {
            if !version.header.contains(&name.as_str()) {
                *field = self.described(Place {
                    schema: field,
                    name,
                    documented: None,
                    is_from_go: kind.origin.defined_by == DefinedBy::GoStruct,
                });
            }
        }
        root.share()
    }

    fn described(&mut self, place: Place<'_>) -> Shared {
        let key = Fingerprint::of(&place);
        if let Some(known) = self.done.get(&key) {
            return known.clone();
        }

        let documented = place
            .documented
            .or_else(|| self.types.find(place.schema, place.name));
        let mut schema = Schema::clone(place.schema);
        if let Some(documented) = documented {
            borrow_words(&mut schema, place.name, documented);
        }
        self.describe_inside(
            &mut schema,
            Place {
                documented,
                ..place
            },
        );

        let described = schema.share();
        self.done.insert(key, described.clone());
        described
    }

    fn describe_inside(&mut self, schema: &mut Schema, place: Place<'_>) {
        let is_unknown =
            place.is_from_go && schema.takes_any_key() && place.schema.field_count() == 0;
        if let Some(documented) = place
            .documented
            .filter(|own| is_unknown && own.field_count() > 0)
            && schema.expectation().is_none()
        {
            return take_fields(schema, documented);
        }

        for (name, field) in &mut schema.properties {
            let of_own_type = place.documented.and_then(|own| own.property(name));
            *field = self.described(Place {
                schema: field,
                name,
                documented: of_own_type.or_else(|| self.types.embedded_field(place.schema, name)),
                ..place
            });
        }
        if let Some(element) = schema.element_mut() {
            *element = self.described(Place {
                schema: element,
                documented: place.documented.and_then(|own| own.element()),
                ..place
            });
        }

        if let Some(mut expectation) = schema.expectation().cloned() {
            for expected in expectation.schemas_mut() {
                *expected = self.described(Place {
                    schema: expected,
                    is_from_go: true,
                    ..place
                });
            }
            schema.beyond_crd = Some(Arc::new(BeyondCrd::Open(expectation)));
        }
    }
}

/// The project's own comment, and a description that says something else, both stay.
fn borrow_words(schema: &mut Schema, field_name: &str, documented: &Schema) {
    if !schema.comment().is_empty() || documented.description.is_empty() {
        return;
    }

    let mut facts = GoFacts {
        field_comment: documented.description.clone(),
        ..schema.go.as_deref().cloned().unwrap_or_default()
    };
    let before = schema.go.replace(Arc::new(facts.clone()));
    facts.shortfall = shortfall::of(schema, &[field_name]);

    let is_lacking = schema.description.trim().is_empty() || facts.shortfall.is_some();
    schema.go = if is_lacking {
        Some(Arc::new(facts))
    } else {
        before
    };
}

fn take_fields(schema: &mut Schema, documented: &Schema) {
    let documented = without_type_names(documented);
    *schema = Schema {
        description: std::mem::take(&mut schema.description),
        named_type: schema.named_type.take(),
        go: schema.go.take(),
        ..documented
    };
}

/// The types of another project get no pages in this one.
fn without_type_names(schema: &Schema) -> Schema {
    let mut unnamed = Schema {
        named_type: None,
        ..schema.clone()
    };
    for inner in unnamed.inner_schemas_mut() {
        *inner = without_type_names(inner).share();
    }
    unnamed
}
