//! The text of api.md, rendered in the process.

mod escaping;
mod old_anchors;
mod path_layout;
mod split;
mod type_layout;

use crdbook_project::load::Loader;
use crdbook_project::loaded::Content;

use super::{Reference, Setting, TableCache};
use crate::test_project::TestProject;
use crate::theme;

/// Renders one file. `settings` are the keys of the config's `markdown`, as `key: value, …`.
pub fn markdown_of(project: &TestProject, settings: &str) -> String {
    render(project, settings, |reference, content| {
        let setting = Setting::Alone {
            title: "API reference",
        };
        let document = reference.single_file(setting, &content.shown, &|kind, version| {
            content.extras(kind, version)
        });
        document.unwrap().text
    })
}

fn render<T>(
    project: &TestProject,
    settings: &str,
    write: impl Fn(Reference<'_>, &Content) -> T,
) -> T {
    let mut project = project.open();
    project.config.markdown = serde_yaml::from_str(&format!("{{{settings}}}")).unwrap();
    let content = Content::load(&project, &Loader::default()).unwrap();

    let reference = Reference {
        settings: &project.config.markdown,
        links: &project.config.links,
        theme: &theme::load_for_markdown(&project.config).unwrap(),
        cache: &TableCache::default(),
    };
    write(reference, &content)
}

/// Returns the Markdown between this heading and the next.
#[track_caller]
fn under<'a>(markdown: &'a str, heading: &str) -> &'a str {
    let (_, rest) = markdown
        .split_once(&format!("# {heading}\n"))
        .expect(heading);
    rest.split("\n#").next().unwrap().trim()
}
