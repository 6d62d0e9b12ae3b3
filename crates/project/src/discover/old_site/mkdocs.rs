//! Reads the setup of MkDocs. Its navigation, exclusions and redirects stay in its own file.

use crdbook_core::util::paths::folder_and_file;

use super::site::{OldSite, RepositoryFiles};
use crate::config::Generator;
use crate::config::mkdocs::MkdocsConfig;
use crate::source::folder;
use crate::source::values::value_in;

pub fn read(name: &str, repository: &RepositoryFiles<'_>) -> Option<OldSite> {
    let (home, "mkdocs.yml" | "mkdocs.yaml") = folder_and_file(name) else {
        return None;
    };
    let file = repository.root.join(name);
    let config = value_in(&file).ok()?;
    let pages = repository.find(home, config["docs_dir"].as_str().unwrap_or("docs"))?;
    let theme = &config["theme"];
    let image = |key: &str| repository.find(&pages, theme[key].as_str()?);

    let include_paths = MkdocsConfig::read(&file).include_paths.into_iter();
    let mut site = OldSite {
        generator: Some(Generator::Mkdocs),
        config: Some(name.to_owned()),
        title: config["site_name"].as_str().map(str::to_owned),
        logo: image("logo"),
        favicon: image("favicon").filter(|_| theme["favicon"] != theme["logo"]),
        nav: Some(name.to_owned()),
        include_paths: include_paths
            .filter_map(|path| repository.find("", &folder::display_below(repository.root, &path)))
            .collect(),
        params: repository
            .used_parameters(&config["extra"], &pages, |name| format!("{{{{ {name} }}}}")),
        paths: vec!["/".to_owned()],
        pages,
        ..OldSite::default()
    };

    let overrides = theme["custom_dir"]
        .as_str()
        .and_then(|path| repository.find(home, path));
    if let Some(below) = overrides
        .as_ref()
        .and_then(|path| path.strip_prefix(&format!("{}/", site.pages)))
    {
        site.excluded.insert(format!("/{below}"));
    }
    // mike publishes each release in a folder, and the newest under an alias too.
    if config["extra"]["version"]["provider"] == "mike" {
        site.paths = ["/latest/", "/{release}/"].map(str::to_owned).into();
        site.has_releases = true;
        site.to_do.push(
            "Check `site.movedFrom.path` against the names and aliases that you give mike."
                .to_owned(),
        );
    }
    Some(site)
}
