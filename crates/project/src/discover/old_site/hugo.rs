//! Reads the setup of Hugo.

use crdbook_core::markdown::FrontMatter;
use crdbook_core::util::paths::folder_and_file;
use crdbook_core::util::text::first_few;
use regex::Regex;
use serde_json::Value;

use super::site::{OldSite, RepositoryFiles};
use crate::config::{Generator, OldTool};
use crate::guides::commonmark;
use crate::guides::names::without_extension;
use crate::source::values::value_in;

/// Docsy looks for these.
const LOGO: &str = "assets/icons/logo.svg";
const FAVICONS: [&str; 3] = [
    "static/favicons/favicon.ico",
    "static/favicon.ico",
    "static/favicon.png",
];

const MOST_NAMED: usize = 3;

pub fn read(name: &str, repository: &RepositoryFiles<'_>) -> Option<OldSite> {
    let (folder, file) = folder_and_file(name);
    let ("hugo" | "config", "toml" | "yaml" | "yml" | "json") = file.split_once('.')? else {
        return None;
    };
    let config = value_in(&repository.root.join(name)).ok()?;
    if without_extension(file) == "config" && setting(&config, "baseURL").is_null() {
        return None;
    }

    let home = folder.strip_suffix("config/_default").unwrap_or(folder);
    let pages = repository.find(home, content_folder(&config))?;
    let static_folder = repository.find(home, "static");
    let mut site = OldSite {
        generator: Some(Generator::Hugo),
        config: Some(name.to_owned()),
        title: config["title"].as_str().map(str::to_owned),
        logo: repository.find(home, LOGO),
        favicon: FAVICONS.iter().find_map(|path| repository.find(home, path)),
        include_paths: Vec::from_iter(static_folder.clone()),
        params: repository.used_parameters(&config["params"], &pages, |name| {
            format!("param \"{name}\"")
        }),
        data: repository.find(home, "data"),
        redirects: repository.find(home, "static/_redirects"),
        static_folder,
        paths: vec!["/".to_owned()],
        pages,
        ..OldSite::default()
    };

    for (source, target) in mounts(&config) {
        if let Some((below, path)) = target
            .strip_prefix("content/")
            .zip(repository.find(home, source))
        {
            site.mounts.insert(below.to_owned(), path);
        }
    }
    let ignored = setting(&config, "ignoreFiles")
        .as_array()
        .into_iter()
        .flatten();
    let ignored = Vec::from_iter(ignored.filter_map(|pattern| Regex::new(pattern.as_str()?).ok()));
    let pages = site.pages.clone();
    site.leave_out(repository, |name| {
        ignored
            .iter()
            .any(|own| own.is_match(&format!("/{pages}/{name}")))
    });
    leave_out_templates(&mut site, repository);
    site.to_do.extend(replaced_shortcodes(home, repository));
    if config["languages"]
        .as_object()
        .is_some_and(|all| all.len() > 1)
    {
        site.to_do.push(format!(
            "Only the language in {} is moved. Give each other one a config of its own.",
            site.pages
        ));
    }
    Some(site)
}

/// Hugo takes its keys in any case.
fn setting<'a>(section: &'a Value, key: &str) -> &'a Value {
    let mut entries = section.as_object().into_iter().flatten();
    let found = entries.find(|(own, _)| own.eq_ignore_ascii_case(key));
    found.map_or(&Value::Null, |(_, value)| value)
}

fn content_folder(config: &Value) -> &str {
    let language = setting(config, "defaultContentLanguage")
        .as_str()
        .unwrap_or("en");
    let of_language = setting(&config["languages"][language], "contentDir").as_str();
    let mounted = mounts(config)
        .find(|(_, target)| *target == "content")
        .map(|(source, _)| source);
    of_language
        .or(mounted)
        .or(setting(config, "contentDir").as_str())
        .unwrap_or("content")
}

/// Lists the source and the target of each.
fn mounts(config: &Value) -> impl Iterator<Item = (&str, &str)> {
    let all = config["module"]["mounts"].as_array().into_iter().flatten();
    all.filter_map(|mount| mount["source"].as_str().zip(mount["target"].as_str()))
}

/// A page in HTML needs the old theme, and so does the page for search.
fn leave_out_templates(site: &mut OldSite, repository: &RepositoryFiles<'_>) {
    let mut in_html = Vec::new();
    for name in repository
        .files_in(&site.pages)
        .filter(|name| name.ends_with(".html") || name.ends_with("/search.md"))
    {
        let text = repository.text_of(name);
        let front_matter = FrontMatter::despite_faults(&text);
        let is_in_html = name.ends_with(".html")
            && front_matter.lines > 0
            && OldTool::that_wrote(&text).is_none();
        if is_in_html || front_matter.value("layout") == Some("search") {
            site.excluded.insert(name[site.pages.len()..].to_owned());
        }
        if is_in_html {
            in_html.push(name);
        }
    }
    if !in_html.is_empty() {
        site.to_do.push(format!(
            "Write {} as Markdown. A page in HTML is left out.",
            first_few(&in_html, MOST_NAMED)
        ));
    }
}

/// No warning would tell that such a shortcode now does something else.
fn replaced_shortcodes(home: &str, repository: &RepositoryFiles<'_>) -> Option<String> {
    let folders = ["layouts/shortcodes", "layouts/_shortcodes"];
    let folder = folders.iter().find_map(|own| repository.find(home, own))?;
    let files = repository.files_in(&folder);
    let mut names = Vec::from_iter(files.map(|name| without_extension(&name[folder.len() + 1..])));
    names.retain(|name| commonmark::is_built_in_shortcode(name));

    (!names.is_empty()).then(|| {
        format!(
            "Look at the pages that call {}: crdbook uses its built-in shortcodes, and not those in {folder}.",
            names.join(", ")
        )
    })
}
