//! Warns of settings and files of a theme that will not do what their author expects.

use std::path::Path;

use color::Srgb;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::config::Config;
use crdbook_project::source::folder;

use super::ThemeFiles;

/// WCAG asks this of text.
const LEAST_CONTRAST: f32 = 4.5;

pub fn accent(config: &Config) -> Option<Diagnostic> {
    let accent = config.site.accent.as_deref()?;
    let warning = match color::parse_color(accent) {
        Ok(colour) => {
            let on_white = contrast_on_white(colour.to_alpha_color::<Srgb>());
            (on_white < LEAST_CONTRAST).then(|| too_light(accent, on_white))?
        }
        Err(_) if is_left_to_the_browser(accent) => return None,
        Err(_) => Diagnostic::warning(format!(
            "the accent `{accent}` is no CSS colour, so links will have none"
        ))
        .hint("write a name such as teal, or a value in quotes such as \"#0a7c66\""),
    };

    Some(Diagnostic {
        file: config
            .file
            .as_ref()
            .map(|file| folder::display(file).into()),
        position: config.site.accent_position,
        ..warning
    })
}

fn contrast_on_white(colour: color::AlphaColor<Srgb>) -> f32 {
    let [red, green, blue, alpha] = colour.components;
    let seen = [red, green, blue].map(|part| part * alpha + (1.0 - alpha));
    1.05 / (color::OpaqueColor::<Srgb>::new(seen).relative_luminance() + 0.05)
}

fn too_light(accent: &str, contrast: f32) -> Diagnostic {
    let rounded_down = (contrast * 10.0).floor() / 10.0;
    Diagnostic::warning(format!(
        "links in the accent `{accent}` are hard to read on white: their contrast is {rounded_down:.1}"
    ))
    .hint(format!("choose a darker colour, with a contrast of {LEAST_CONTRAST} or more"))
}

fn is_left_to_the_browser(accent: &str) -> bool {
    ["var(", "light-dark(", "color-mix(", "calc(", "(from "]
        .iter()
        .any(|function| accent.contains(function))
}

/// Finds the user's templates that replace no built-in one, and that no other one uses.
pub fn idle_templates(root: &Path, own: &ThemeFiles, built_in: &ThemeFiles) -> Vec<Diagnostic> {
    let own_texts =
        Vec::from_iter(templates_in(own).map(|(_, bytes)| String::from_utf8_lossy(bytes)));
    let is_used = |name: &str| own_texts.iter().any(|text| text.contains(name));

    let mut warnings = Vec::new();
    for ((name, _), text) in templates_in(own).zip(&own_texts) {
        let path = format!("templates/{name}");
        // Every template can call a component, without naming its file.
        if !built_in.contains_key(&path) && !is_used(name) && !text.contains("endcomponent") {
            let warning = Diagnostic::warning(
                "this replaces no built-in template, and no other template uses it",
            )
            .in_file(folder::display(&root.join(path)))
            .suggest(name, templates_in(built_in).map(|(name, _)| name));
            warnings.push(warning.hint("`crdbook theme` lists the built-in ones"));
        }
    }
    warnings
}

fn templates_in(files: &ThemeFiles) -> impl Iterator<Item = (&str, &Vec<u8>)> {
    files
        .iter()
        .filter_map(|(path, bytes)| Some((path.strip_prefix("templates/")?, bytes)))
}
