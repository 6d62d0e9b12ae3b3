//! What holds for generated input. The seeds are fixed, so a failure repeats.

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use scraper::Html;
use serde_json::{Map, Value, json};

use crate::diff::changes;
use crate::support::{Docs, Sandbox, object, select, widget};

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

fn schema(random: &mut Random, depth: usize) -> Value {
    match random.random_range(0..if depth == 0 { 2 } else { 7 }) {
        0 => json!({"type": pick(random, &["string", "integer", "boolean"])}),
        1 => json!({"x-kubernetes-int-or-string": true}),
        2 => json!({"type": "array", "items": schema(random, depth - 1)}),
        3 => json!({"type": "object", "additionalProperties": schema(random, depth - 1)}),
        _ => object(fields(random, depth - 1)),
    }
}

fn fields(random: &mut Random, depth: usize) -> Value {
    let names = [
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
    (0..random.random_range(1..5))
        .map(|_| (pick(random, &names).to_owned(), schema(random, depth)))
        .collect()
}

/// The path of each field, and the JSON pointer of each schema with the path that it belongs to.
fn walk(schema: &Value, pointer: &str, path: &str, found: &mut Vec<(String, String)>) {
    found.push((pointer.to_owned(), path.to_owned()));
    for key in ["items", "additionalProperties"]
        .into_iter()
        .filter(|key| schema[key].is_object())
    {
        walk(&schema[key], &format!("{pointer}/{key}"), path, found);
    }
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        walk(
            field,
            &format!("{pointer}/properties/{name}"),
            &format!("{path}.{}", name.replace('\\', r"\\").replace('.', r"\.")),
            found,
        );
    }
}

fn generated(seed: u64) -> (Value, Vec<(String, String)>) {
    const SPEC: &str = "/spec/versions/0/schema/openAPIV3Schema/properties/spec";
    let (crd, mut places) = (
        widget(fields(&mut Random::seed_from_u64(seed), 4)),
        Vec::new(),
    );
    walk(crd.pointer(SPEC).unwrap(), SPEC, "spec", &mut places);
    (crd, places)
}

fn docs(crd: &Value) -> Docs {
    let sandbox = Sandbox::new();
    sandbox.write("crds/widget.json", crd.to_string());
    Docs::of(&sandbox, "example.com/Widget/v1")
}

#[test]
fn every_field_reaches_every_output() {
    for seed in 0..20 {
        let (crd, places) = generated(seed);
        docs(&crd).lists(
            "spec.",
            &places
                .iter()
                .filter_map(|(_, path)| path.strip_prefix("spec."))
                .collect::<Vec<_>>(),
        );
    }
}

#[test]
fn any_description_keeps_its_words_and_stays_inert() {
    let pieces = [
        " ",
        " ",
        "\n",
        "\n\n",
        "\n- ",
        "\n1. ",
        "\n    ",
        "\n```\n",
        "\n# ",
        "\n> ",
        "\n---\n",
        "`",
        "``",
        "*",
        "**",
        "_",
        "~~",
        "|",
        "\\",
        "$",
        "&",
        "&amp;",
        "<",
        ">",
        "<script>",
        "</td>",
        "<!--",
        "<img src=x>",
        "[",
        "]",
        "](",
        ")",
        "![",
        "](javascript:x)",
        " https://example.com/a ",
        "{{",
        "\t",
        ":",
        "\"",
        "é",
    ];
    let mut random = Random::seed_from_u64(7);
    let mut description = || {
        let mut piece = || pick(&mut random, &pieces);
        (0..8)
            .map(|number| format!("{}{}word{number}x{}", piece(), piece(), piece()))
            .collect::<String>()
    };
    let descriptions: Vec<String> = (0..600).map(|_| description()).collect();
    let docs = docs(&widget(
        descriptions
            .iter()
            .enumerate()
            .map(|(number, text)| {
                (
                    format!("f{number}"),
                    json!({"type": "string", "description": text}),
                )
            })
            .collect(),
    ));
    for (number, description) in descriptions.iter().enumerate() {
        for page in docs.all() {
            let row = page.row(&format!("spec.f{number}"));
            assert!(
                (0..8).all(|word| row.text.contains(&format!("word{word}x"))),
                "{description:?} became {}",
                row.html
            );
            for symbol in ["<", "|", "$", "~", "_", "\\", "&", "{"] {
                assert_eq!(
                    row.text.matches(symbol).count(),
                    description.matches(symbol).count(),
                    "{symbol} in {description:?} became {}",
                    row.html
                );
            }
            let live = ":not(html, p, br, ul, ol, li, pre, code, strong, .head, .head *, a[href^='https://example.com/'])";
            assert!(
                select(Html::parse_fragment(&row.html).root_element(), live).is_empty(),
                "{description:?} became {}",
                row.html
            );
        }
    }
}

/// A value for each keyword, which differs from that of any generated schema.
fn keywords() -> Map<String, Value> {
    let text = r#"{
        "description": "New.", "title": "New", "example": 1, "externalDocs": {"url": "https://example.com"},
        "default": 1, "enum": [1], "format": "uri", "pattern": "a", "nullable": true, "required": ["zz"],
        "minimum": 1, "maximum": 1, "exclusiveMinimum": true, "exclusiveMaximum": true, "multipleOf": 2,
        "minLength": 1, "maxLength": 1, "minProperties": 1, "maxProperties": 1,
        "minItems": 1, "maxItems": 1, "uniqueItems": true,
        "allOf": [{"minLength": 1}], "anyOf": [{"minLength": 1}], "oneOf": [{"minLength": 1}],
        "not": {"minLength": 1},
        "x-kubernetes-list-type": "set", "x-kubernetes-list-map-keys": ["a"],
        "x-kubernetes-map-type": "atomic", "x-kubernetes-validations": [{"rule": "false"}],
        "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true,
        "x-unheard-of": 1
    }"#;
    serde_json::from_str(text).unwrap()
}

/// A few names, often with repeats.
fn some_names(random: &mut Random) -> Vec<&'static str> {
    (0..random.random_range(0..4))
        .map(|_| pick(random, &["a", "b"]))
        .collect()
}

/// A generated CRD with keywords and `description` in every schema, and with all that a version can list.
fn fully_furnished(seed: u64, description: &str) -> Value {
    let mut random = Random::seed_from_u64(seed);
    let (mut crd, places) = generated(seed);

    for (pointer, _) in &places {
        let schema = crd.pointer_mut(pointer).unwrap();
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

/// Equal schemas are never compared, so the two sides wrap every description differently.
#[test]
fn a_catalog_never_differs_from_its_rewrapped_self() {
    for seed in 0..40 {
        let found = changes(
            &fully_furnished(seed, "Two words."),
            &fully_furnished(seed, "Two\nwords."),
        );

        assert_eq!(found, [""; 0], "with the seed {seed}");
    }
}

#[test]
fn any_one_keyword_is_reported_at_its_field() {
    let keywords = keywords();
    let twice_each = keywords.iter().chain(&keywords);
    for (seed, (keyword, value)) in (0..).zip(twice_each) {
        let (old, places) = generated(seed);
        let (pointer, path) = &places[Random::seed_from_u64(seed).random_range(0..places.len())];
        let mut new = old.clone();
        new.pointer_mut(pointer).unwrap()[keyword] = value.clone();

        for found in [changes(&old, &new), changes(&new, &old)] {
            assert_eq!(found.len(), 1, "{keyword} at {pointer}: {found:?}");
            let reported = found[0].trim_end_matches(".zz");
            assert!(
                reported.ends_with(&format!(" {path}")),
                "{keyword} at {pointer}: {found:?}"
            );
        }
    }
}
