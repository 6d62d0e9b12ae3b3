//! What holds for generated input. The seeds are fixed, so a failure repeats.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng};
use scraper::Html;
use serde_json::{Map, Value, json};

use crdbook_testing::generated::{Random, fully_furnished, generated_crd, pick, places_in};

use crate::support::{Docs, Page, Sandbox, assert_has, object, select, widget, with_go};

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
