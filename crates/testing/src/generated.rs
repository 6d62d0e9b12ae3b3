//! CRDs that are generated from a seed. The same seed always gives the same CRD.

use rand::{RngExt, SeedableRng};
use serde_json::{Map, Value, json};

use crate::{object, widget};

pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// These names for fields collide with each other, with keywords, or with markup.
const NAMES: &[&str] = &[
    "a",
    "A",
    "b",
    "a.b",
    "a-b",
    "ab",
    "a_b",
    "items",
    "properties",
    "type",
    "é",
    "x|y",
    "<b>",
    "`",
    "[z]",
    "a\\b",
    "*",
    "1",
];

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// Returns a schema with at most `depth` levels below it.
fn schema(random: &mut Random, depth: usize) -> Value {
    // Only the first two choices have nothing below them.
    let choices = if depth == 0 { 2 } else { 7 };
    match random.random_range(0..choices) {
        0 => json!({"type": pick(random, &["string", "integer", "boolean"])}),
        1 => json!({"x-kubernetes-int-or-string": true}),
        2 => json!({"type": "array", "items": schema(random, depth - 1)}),
        3 => json!({"type": "object", "additionalProperties": schema(random, depth - 1)}),
        _ => object(fields(random, depth - 1)),
    }
}

fn fields(random: &mut Random, depth: usize) -> Value {
    (0..random.random_range(1..5))
        .map(|_| (pick(random, NAMES), schema(random, depth)))
        .collect()
}

pub fn generated_crd(seed: u64) -> Value {
    widget(fields(&mut Random::seed_from_u64(seed), 4))
}

/// A place says where a schema is in a CRD, and which field it belongs to.
#[derive(Clone)]
pub struct Place {
    pub pointer: String,
    /// The schema of a list's items or of a map's values has the path of the list or map.
    pub path: String,
}

/// Returns the place of `spec` and of every schema below it.
pub fn places_in(crd: &Value) -> Vec<Place> {
    let spec = Place {
        pointer: "/spec/versions/0/schema/openAPIV3Schema/properties/spec".to_owned(),
        path: "spec".to_owned(),
    };
    places_from(&spec, crd)
}

fn places_from(start: &Place, crd: &Value) -> Vec<Place> {
    let schema = crd.pointer(&start.pointer).unwrap();
    let mut places = vec![start.clone()];

    for key in ["items", "additionalProperties"] {
        if schema[key].is_object() {
            let element = Place {
                pointer: format!("{}/{key}", start.pointer),
                path: start.path.clone(),
            };
            places.extend(places_from(&element, crd));
        }
    }

    if let Some(fields) = schema["properties"].as_object() {
        for name in fields.keys() {
            let escaped_name = name.replace('\\', r"\\").replace('.', r"\.");
            let field = Place {
                pointer: format!("{}/properties/{name}", start.pointer),
                path: format!("{}.{escaped_name}", start.path),
            };
            places.extend(places_from(&field, crd));
        }
    }
    places
}

/// Returns a value for each keyword, which differs from that of any generated schema.
pub fn keywords() -> Map<String, Value> {
    let table = r#"
        description: New.
        title: New
        example: 1
        externalDocs: {url: "https://example.com"}
        default: 1
        enum: [1]
        format: uri
        pattern: a
        nullable: true
        required: [zz]
        minimum: 1
        maximum: 1
        exclusiveMinimum: true
        exclusiveMaximum: true
        multipleOf: 2
        minLength: 1
        maxLength: 1
        minProperties: 1
        maxProperties: 1
        minItems: 1
        maxItems: 1
        uniqueItems: true
        allOf: [{minLength: 1}]
        anyOf: [{minLength: 1}]
        oneOf: [{minLength: 1}]
        not: {minLength: 1}
        x-kubernetes-list-type: set
        x-kubernetes-list-map-keys: [a]
        x-kubernetes-map-type: atomic
        x-kubernetes-validations: [{rule: "false"}]
        x-kubernetes-embedded-resource: true
        x-kubernetes-preserve-unknown-fields: true
        x-unheard-of: 1
    "#;
    serde_yaml::from_str(table).unwrap()
}

/// Returns a few names, often with repeats.
fn some_names(random: &mut Random) -> Vec<&'static str> {
    (0..random.random_range(0..4))
        .map(|_| pick(random, &["a", "b"]))
        .collect()
}

/// Returns a generated CRD with keywords and `description` in every schema, and all of its lists.
pub fn fully_furnished(seed: u64, description: &str) -> Value {
    let mut random = Random::seed_from_u64(seed);
    let mut crd = generated_crd(seed);

    for place in places_in(&crd) {
        let schema = crd.pointer_mut(&place.pointer).unwrap();
        for (keyword, value) in keywords() {
            if random.random_bool(0.3) {
                schema[keyword] = value;
            }
        }
        schema["description"] = description.into();
    }

    crd["spec"]["names"]["shortNames"] = some_names(&mut random).into();
    crd["spec"]["names"]["categories"] = some_names(&mut random).into();
    let version = &mut crd["spec"]["versions"][0];
    version["selectableFields"] = some_names(&mut random)
        .iter()
        .map(|name| json!({"jsonPath": name}))
        .collect();
    version["additionalPrinterColumns"] = some_names(&mut random)
        .iter()
        .enumerate()
        .map(|(index, name)| json!({"name": name, "jsonPath": format!(".column{index}")}))
        .collect();
    crd
}
