//! What holds for generated input. The seeds are fixed, so a failure repeats.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use scraper::Html;
use serde_json::{Map, Value, json};

use crate::support::{Docs, Page, Sandbox, assert_has, changes, object, select, widget, with_go};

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

/// Descriptions are made of these pieces, most of which mean something in Markdown or HTML.
const PIECES: &[&str] = &[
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

const WORDS_IN_A_DESCRIPTION: usize = 8;

/// This selector finds each element that no description may bring into a row.
const LIVE_MARKUP: &str = concat!(
    ":not(html, p, br, ul, ol, li, pre, code, strong, .head, .head *, ",
    "a[href^='https://example.com/'])",
);

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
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

fn generated_crd(seed: u64) -> Value {
    widget(fields(&mut Random::seed_from_u64(seed), 4))
}

/// A place says where a schema is in a CRD, and which field it belongs to.
#[derive(Clone)]
struct Place {
    pointer: String,
    /// The schema of a list's items or of a map's values has the path of the list or map.
    path: String,
}

/// Returns the place of `spec` and of every schema below it.
fn places_in(crd: &Value) -> Vec<Place> {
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

fn docs(crd: &Value) -> Docs {
    let sandbox = Sandbox::with_file("crds/widget.json", crd.to_string());
    Docs::of(&sandbox, "example.com/Widget/v1")
}

#[test]
fn every_field_reaches_every_output() {
    for seed in 0..20 {
        let crd = generated_crd(seed);
        let places = places_in(&crd);
        let expected: BTreeSet<&str> = places
            .iter()
            .filter_map(|place| place.path.strip_prefix("spec."))
            .collect();

        for page in docs(&crd).all() {
            assert_eq!(page.paths_below("spec."), expected, "with the seed {seed}");
        }
    }
}

/// Returns the words `word0x`, `word1x` and so on, with random pieces around each.
fn description(random: &mut Random) -> String {
    let mut text = String::new();
    for number in 0..WORDS_IN_A_DESCRIPTION {
        text += pick(random, PIECES);
        text += pick(random, PIECES);
        text += &format!("word{number}x");
        text += pick(random, PIECES);
    }
    text
}

#[test]
fn any_description_keeps_its_words_and_stays_inert() {
    let mut random = Random::seed_from_u64(7);
    let mut fields = Map::new();
    for number in 0..600 {
        let field = json!({"type": "string", "description": description(&mut random)});
        fields.insert(format!("f{number}"), field);
    }

    let docs = docs(&widget(fields.clone().into()));

    for (name, field) in &fields {
        let path = format!("spec.{name}");
        let description = field["description"].as_str().unwrap();
        for page in docs.all() {
            assert_shown_as_text(page, &path, description);
        }
    }
}

/// Asserts that the field's row has every word and symbol of the description, and no live markup.
fn assert_shown_as_text(page: &Page, path: &str, description: &str) {
    let row = page.row(path);
    let case = format!("{description:?} became {}", row.html);

    for number in 0..WORDS_IN_A_DESCRIPTION {
        let word = format!("word{number}x");
        assert!(row.text.contains(&word), "{word} is lost: {case}");
    }

    for symbol in ["<", "|", "$", "~", "_", "\\", "&", "{"] {
        let shown = row.text.matches(symbol).count();
        let typed = description.matches(symbol).count();
        assert_eq!(shown, typed, "the count of {symbol} differs: {case}");
    }

    // The fold of a long description is the theme's own.
    let fold = r#"<div class="rest"><details><summary>Read on</summary>"#;
    let fragment = Html::parse_fragment(&row.html.replacen(fold, "", 1));
    let live = select(fragment.root_element(), LIVE_MARKUP);
    assert!(live.is_empty(), "{live:?} is live: {case}");
}

/// Returns a value for each keyword, which differs from that of any generated schema.
fn keywords() -> Map<String, Value> {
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
fn fully_furnished(seed: u64, description: &str) -> Value {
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

#[test]
fn the_layout_by_types_says_of_every_field_what_the_layout_by_paths_does() {
    for seed in 0..20 {
        let crd = fully_furnished(seed, "Two words.");
        let sandbox = Sandbox::with_file("crds/widget.json", crd.to_string());

        let by_paths = rows_of(&sandbox, "--layout paths");
        let by_types = rows_of(&sandbox, "--layout types");

        assert!(by_paths.len() > 4, "with the seed {seed}");
        assert_eq!(by_types, by_paths, "with the seed {seed}");
    }
}

/// Returns the text of each row that a reader of api.md can reach, by the path of its field.
fn rows_of(sandbox: &Sandbox, arguments: &str) -> BTreeMap<String, String> {
    let markdown = sandbox.ok(&format!("markdown -o - {arguments}")).stdout;
    let page = Page::from_markdown(&markdown, "example.com/v1", "Widget");
    let rows = page.rows.into_iter();
    rows.map(|(path, row)| (path, row.text)).collect()
}

/// The fields `f0` to `f2` of each struct. A struct holds only later ones, so the schema ends.
type GoStructs = Vec<[GoField; 3]>;

#[derive(Clone, Copy)]
struct GoField {
    /// The field holds the struct with this number, or else the string type `Name`.
    held: Option<usize>,
    is_list: bool,
}

const GO_STRUCTS: usize = 4;

fn go_structs(random: &mut Random) -> GoStructs {
    let mut structs = GoStructs::new();
    for number in 0..GO_STRUCTS {
        structs.push(std::array::from_fn(|_| GoField {
            held: Some(random.random_range(number + 1..=GO_STRUCTS)).filter(|n| *n < GO_STRUCTS),
            is_list: random.random_bool(0.3),
        }));
    }
    structs
}

fn declarations_of(structs: &GoStructs) -> String {
    let mut code = "type WidgetSpec Struct0\n// Name is shared.\ntype Name string\n".to_owned();
    for (number, fields) in structs.iter().enumerate() {
        code += &format!("type Struct{number} struct {{\n");
        for (index, field) in fields.iter().enumerate() {
            let list = if field.is_list { "[]" } else { "" };
            let held = field
                .held
                .map_or("Name".to_owned(), |n| format!("Struct{n}"));
            code += &format!("F{index} {list}{held} 'json:\"f{index}\"'\n");
        }
        code += "}\n";
    }
    code
}

/// Returns the schemas of a struct's fields, with words and bounds that differ between its uses.
fn fields_of_struct(number: usize, structs: &GoStructs, random: &mut Random) -> Value {
    let mut fields = Map::new();
    for (index, field) in structs[number].iter().enumerate() {
        let mut schema = match field.held {
            Some(held) => object(fields_of_struct(held, structs, random)),
            None => json!({"type": "string", "maxLength": pick(random, &[71, 71, 71, 72])}),
        };
        if field.is_list {
            schema = json!({"type": "array", "items": schema, "maxItems": pick(random, &[81, 82])});
        }
        schema["description"] = pick(random, &["Usual.", "Usual.", "Usual.", "Special."]).into();
        fields.insert(format!("f{index}"), schema);
    }
    fields.into()
}

#[test]
fn a_field_of_a_shared_go_type_keeps_its_own_words_and_bounds() {
    for seed in 0..20 {
        let mut random = Random::seed_from_u64(seed);
        let structs = go_structs(&mut random);
        let fields = fields_of_struct(0, &structs, &mut random);
        let crd = widget(fields.clone());

        let rows = rows_of(
            &with_go(fields, &declarations_of(&structs)),
            "--layout types",
        );

        assert_has(&rows["spec"], &["WidgetSpec"]);
        for place in places_in(&crd) {
            let schema = crd.pointer(&place.pointer).unwrap();
            let row = &rows[&place.path];
            for keyword in ["description", "maxLength", "maxItems"] {
                let value = schema.get(keyword).map_or(String::new(), Value::to_string);
                let is_shown = row.contains(value.trim_matches('"'));
                assert!(is_shown, "with the seed {seed}, {value} is not in: {row}");
            }
        }
    }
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
        let old = generated_crd(seed);
        let places = places_in(&old);
        let place = &places[Random::seed_from_u64(seed).random_range(0..places.len())];
        let mut new = old.clone();
        new.pointer_mut(&place.pointer).unwrap()[keyword] = value.clone();

        for found in [changes(&old, &new), changes(&new, &old)] {
            let case = format!("{keyword} at {}: {found:?}", place.pointer);
            assert_eq!(found.len(), 1, "{case}");

            // A change to `required` is reported at the field that it names.
            let reported = found[0].trim_end_matches(".zz");
            assert!(reported.ends_with(&format!(" {}", place.path)), "{case}");
        }
    }
}
