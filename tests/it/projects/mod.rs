//! One site for many projects, and the releases that they can have.

mod commands;
mod config;
mod folders;
mod rebuilds;
mod remote;
mod serve;
mod site;

use serde_json::{Map, Value, json};

use crate::support::{Sandbox, platform, widget, yaml};

const CERTIFICATE: &str = "certs.example.com/Certificate/v1/index.html";
const WIDGET: &str = "example.com/Widget/v1/index.html";

/// Returns the definition of a Widget whose `spec` has these fields, which are strings.
fn widget_with(fields: &[&str]) -> String {
    let string = json!({"type": "string", "description": "A setting."});
    let properties = fields
        .iter()
        .map(|name| ((*name).to_owned(), string.clone()));
    yaml(&widget(Value::Object(Map::from_iter(properties))))
}

#[track_caller]
fn replace_in(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(old), "{file} lacks {old:?}");
    sandbox.write(file, text.replace(old, new));
}

/// Returns the words of each element of a page that the selector finds, with single spaces.
fn words_at(sandbox: &Sandbox, page: &str, selector: &str) -> Vec<String> {
    let html = scraper::Html::parse_document(&sandbox.read(page));
    let selector = scraper::Selector::parse(selector).unwrap();
    let texts = html
        .select(&selector)
        .map(|found| String::from_iter(found.text()));
    texts
        .map(|text| Vec::from_iter(text.split_whitespace()).join(" "))
        .collect()
}
