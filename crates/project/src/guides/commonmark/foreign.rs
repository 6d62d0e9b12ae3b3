//! Names what looks like another generator's syntax, and will stay on the page as it was typed.

use crdbook_core::diagnostic::Diagnostic;
use regex::regex;

use super::arguments::{SHORTCODE, Shortcode};
use super::code_spans::matches_in_prose;
use super::inline;
use super::lines::Line;
use super::openers::{self, Opener};
use super::template_tags::TEMPLATE_TAG;
use crate::config::Generator;

pub struct ForeignSyntax {
    pub warning: Diagnostic,
    /// The name of the template that would render it, if one could.
    pub shortcode: Option<String>,
}

/// Says which syntax a file may hold beside that which is read anywhere.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub generator: Option<Generator>,
    pub is_mdx: bool,
}

pub fn in_prose(line: &Line, dialect: Dialect) -> Vec<ForeignSyntax> {
    let suspect_pattern =
        regex!(r"\{|<[A-Z]|^[\s>]*(?:!!!|\?\?\?|:::|///|-+8<|\*\[|\$\$|export )|\+\+|==");
    let text = &line.text;
    if !suspect_pattern.is_match(text) {
        return Vec::new();
    }

    let shortcodes = matches_in_prose(text, &SHORTCODE);
    let mut found_here =
        Vec::from_iter(shortcodes.filter_map(|found| shortcode(&Shortcode::of(&found))));
    found_here.extend(
        matches_in_prose(text, &TEMPLATE_TAG).filter_map(|found| template_tag(&found["name"])),
    );
    found_here.extend(directive(text));
    if dialect.is_mdx {
        found_here.extend(of_mdx(text));
    }
    if dialect.generator == Some(Generator::Mkdocs) {
        found_here.extend(of_mkdocs(text));
    }
    found_here.into_iter().map(|own| own.on(line)).collect()
}

/// Hugo and MkDocs' macros look into code too. For any other generator, this may be an example.
pub fn in_code(line: &Line, dialect: Dialect) -> Vec<ForeignSyntax> {
    let mut found_here = Vec::new();
    if !line.text.contains('{') {
        return found_here;
    }

    for found in SHORTCODE.captures_iter(&line.text) {
        let found = Shortcode::of(&found);
        if found.name == "param" || dialect.generator == Some(Generator::Hugo) {
            found_here.extend(shortcode(&found));
        }
    }
    if dialect.generator == Some(Generator::Mkdocs) {
        let tags = TEMPLATE_TAG.captures_iter(&line.text);
        found_here.extend(tags.filter_map(|found| template_tag(&found["name"])));
    }
    found_here.into_iter().map(|own| own.on(line)).collect()
}

impl ForeignSyntax {
    fn on(self, line: &Line) -> Self {
        Self {
            warning: line.place(self.warning),
            ..self
        }
    }
}

fn cannot_render(what: &str) -> ForeignSyntax {
    ForeignSyntax {
        warning: Diagnostic::warning(format!("crdbook cannot render {what}")),
        shortcode: None,
    }
}

fn needs_template(sort: &str, name: &str) -> ForeignSyntax {
    let warning = cannot_render(&format!("the {sort} `{name}`")).warning;
    ForeignSyntax {
        warning: warning.hint(format!(
            "write it as shortcodes/{name}.html in the folder of `site.theme`"
        )),
        shortcode: Some(name.to_owned()),
    }
}

fn needs_parameter(name: &str) -> ForeignSyntax {
    cannot_render(&format!(
        "the parameter `{name}`, which `site.params` does not set"
    ))
}

fn shortcode(shortcode: &Shortcode<'_>) -> Option<ForeignSyntax> {
    if shortcode.is_closing
        || openers::is_name_of_box(shortcode.name)
        || inline::built_in(shortcode).is_some()
    {
        return None;
    }
    Some(match shortcode.arguments.unnamed().next() {
        Some(name) if shortcode.name == "param" => needs_parameter(name),
        _ => needs_template("shortcode", shortcode.name),
    })
}

fn template_tag(name: &str) -> Option<ForeignSyntax> {
    let goes_with_another = name.starts_with("end") || ["else", "elif"].contains(&name);
    (!goes_with_another).then(|| cannot_render(&format!("the template tag `{name}`")))
}

/// Finds what looks like a box, an include or a formula, but is none that crdbook knows.
fn directive(text: &str) -> Option<ForeignSyntax> {
    let directive_pattern =
        regex!(r"^[\s>]*((?:!!!|\?\?\?|///) \w+|:::+ ?\w+|-+8<-+|\$\$)|(\{\{ *#\w+|\{::\w+)");

    if Opener::of(text).is_some() {
        return None;
    }
    let (_, [start]) = matches_in_prose(text, directive_pattern).next()?.extract();
    Some(cannot_render(&format!("this `{start}`")))
}

fn of_mdx(text: &str) -> Vec<ForeignSyntax> {
    let component_pattern = regex!(r"(?:^|[^\\])<([A-Z]\w*)(?:[\s/>]|$)");
    let export_pattern = regex!(r"^export (?:const|default|function) ");

    if export_pattern.is_match(text) {
        return vec![cannot_render("this `export`")];
    }
    matches_in_prose(text, component_pattern)
        .filter(|found| !openers::BOX_COMPONENTS.contains(&&found[1]))
        .map(|found| needs_template("component", &found[1]))
        .collect()
}

fn of_mkdocs(text: &str) -> Vec<ForeignSyntax> {
    let macro_pattern = regex!(r"\{\{ *(?<name>[a-zA-Z_][\w.]*)(?:(?<call>\()| *\}\})");
    let extension_pattern =
        regex!(r"^(\*\[)[^\]]+\]:|(?:^|\s)(?:(\+\+)\w[\w+-]*\+\+|(==)\w[^=]*==)");

    let macros = matches_in_prose(text, macro_pattern).map(|found| match found.name("call") {
        Some(_) => needs_template("macro", &found["name"]),
        None => needs_parameter(&found["name"]),
    });
    let extensions = matches_in_prose(text, extension_pattern).map(|found| {
        let (_, [start]) = found.extract();
        cannot_render(&format!("this `{start}`"))
    });
    macros.chain(extensions).collect()
}
