//! Checks that a site can stand in a folder of a larger one.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crdbook_project::config::Config;
use crdbook_project::load::Loader;
use crdbook_project::loaded::LoadedProject;
use crdbook_project::project::Project;

use super::Site;
use crate::{guides, theme};

fn sample_site(base_url: &str, root: &str) -> Site {
    let mut config = Config::default();
    config.site.base_url = Some(base_url.to_owned());
    let theme = Arc::new(theme::load(&config).unwrap());

    let sources = [crdbook_testing::project("sample-crds")
        .display()
        .to_string()];
    let project = Project::new(config, &sources).unwrap();
    let loaded = LoadedProject::load(&project, &Loader::default(), Vec::new()).unwrap();
    let guides = guides::render(&loaded).unwrap();
    Site::new(loaded, guides, theme, root).unwrap()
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

#[test]
fn a_site_in_a_folder_equals_one_that_is_hosted_there() {
    let alone = files_of(&sample_site("https://example.com/apis/keda/", ""));
    let in_folder = sample_site("https://example.com/apis/", "keda/");

    let files = files_of(&in_folder);

    assert!(alone.contains_key("sitemap.xml"));
    assert_eq!(files.len(), alone.len());
    for (path, bytes) in alone {
        let moved = format!("keda/{path}");
        assert!(files[&moved] == bytes, "{path} differs");
        assert!(in_folder.file(&moved).unwrap().unwrap() == bytes);
        assert!(in_folder.file(&path).is_none());
    }
    assert!(in_folder.has_page("keda/index.html"));
    assert!(!in_folder.has_page("index.html"));
}
