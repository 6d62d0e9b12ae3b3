//! The files of a site, rendered in the process.

mod changes_page;
mod go_addresses;
mod json_schemas;
mod reading;
mod text;
mod usage;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crdbook_project::load::Loader;
use crdbook_project::load::releases::{ReleaseList, Wanted};
use crdbook_project::loaded::LoadedProject;

use super::{Parts, Role, Site};
use crate::test_project::TestProject;
use crate::{guides, theme};

/// A site has the Widget's page at this path.
pub const PAGE: &str = "example.com/Widget/v1/index.html";

pub fn site_of(project: &TestProject) -> Site {
    let project = project.open();
    let loader = Loader::default();
    let list = ReleaseList::of(&project, Wanted::All).unwrap();
    let loaded = LoadedProject::load(&project, &loader, &list).unwrap();
    let releases = list.read_all(&project, &loader).unwrap().all;
    let past = loaded.past(&project, &list, releases);

    let theme = Arc::new(theme::load(&loaded.config).unwrap());
    let guides = guides::render(&loaded).unwrap();
    Site::new(
        Parts::new(loaded, guides),
        &past,
        &Default::default(),
        theme,
        Role::Alone,
    )
    .unwrap()
}

/// Renders one file.
#[track_caller]
pub fn text_at(site: &Site, path: &str) -> String {
    String::from_utf8(site.file(path).expect(path).unwrap()).unwrap()
}

fn files_of(site: &Site) -> BTreeMap<String, Vec<u8>> {
    let files = Mutex::new(BTreeMap::new());
    let take = |path: &str, bytes: &[u8]| {
        files
            .lock()
            .unwrap()
            .insert(path.to_owned(), bytes.to_vec());
        Ok(())
    };
    site.each_file(&take).unwrap();
    files.into_inner().unwrap()
}
