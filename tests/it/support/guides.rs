//! A project with the maintainer's own pages, and readers of the guides that it builds.

use scraper::Html;

use super::{Sandbox, plain_widget, select};

/// Returns a Widget with these files. `settings` are further keys of `site`, as `key: value, …`.
pub fn with_pages(settings: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    let config = format!("sources: crds\nsite: {{pages: docs, {settings}}}\n");
    sandbox.write("crdbook.yaml", config);
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox
}

/// Builds as [`with_pages`] has it, and asserts that there was no warning.
#[track_caller]
pub fn built_pages(settings: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = with_pages(settings, files);
    sandbox.ok("build").never_mentions(&["warning"]);
    sandbox
}

/// Returns the page of a site's only guide.
#[track_caller]
pub fn guide_from(markdown: &str) -> String {
    built_pages("", &[("docs/a.md", markdown)]).read("site/guides/a.html")
}

/// Returns one attribute of each element of a page that the selector finds.
pub fn attributes_at(html: &str, selector: &str, name: &str) -> Vec<String> {
    let document = Html::parse_document(html);
    let elements = select(document.root_element(), selector).into_iter();
    let values = elements.filter_map(|element| element.attr(name));
    values.map(str::to_owned).collect()
}

/// Returns the path in the site, and any anchor, to which the redirect at this path leads.
#[track_caller]
pub fn redirect_at(sandbox: &Sandbox, path: &str) -> String {
    let page = sandbox.read(&format!("site/{path}"));
    assert!(page.contains("location.replace"), "{path} is no redirect");
    let target = attributes_at(&page, "a", "href").remove(0);
    let root = "../".repeat(path.matches('/').count());
    target.strip_prefix(&root).unwrap_or(&target).to_owned()
}

/// Lists the targets of the links in the text of a guide.
pub fn links_in(sandbox: &Sandbox, guide: &str) -> Vec<String> {
    let page = sandbox.read(&format!("site/guides/{guide}"));
    attributes_at(&page, ".prose a:not(.anchor)", "href")
}
