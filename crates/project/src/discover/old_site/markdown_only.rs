//! Finds the guides of a repository that has no generator's config. Another repository may publish them.

use crdbook_core::markdown::FrontMatter;

use super::site::{OldSite, RepositoryFiles};
use crate::config::Generator;

const USUAL_FOLDERS: [&str; 4] = ["docs", "doc", "Documentation", "documentation"];

/// A folder that holds only references has no guides.
pub fn read(repository: &RepositoryFiles<'_>, references: &[String]) -> Option<OldSite> {
    let is_guide = |name: &&str| !references.iter().any(|own| own == name);
    let pages = USUAL_FOLDERS
        .into_iter()
        .find(|folder| repository.pages_in(folder).any(|name| is_guide(&name)))?;

    let mut guides = repository.pages_in(pages).filter(is_guide);
    let generator = guides
        .find_map(|name| generator_of(&FrontMatter::despite_faults(&repository.text_of(name))));
    let to_do = match generator {
        Some(generator) => format!(
            "The pages are written for {}. Set `site.movedFrom.path` to where its site has them, such as /docs/.",
            generator.name()
        ),
        None => format!(
            "The site will have every page in {pages}/. Name what is not for readers under `site.excludePages`."
        ),
    };
    Some(OldSite {
        generator,
        pages: pages.to_owned(),
        to_do: vec![to_do],
        ..OldSite::default()
    })
}

fn generator_of(front_matter: &FrontMatter) -> Option<Generator> {
    if front_matter.value("linkTitle").is_some() {
        Some(Generator::Hugo)
    } else {
        front_matter
            .value("sidebar_position")
            .map(|_| Generator::Docusaurus)
    }
}
