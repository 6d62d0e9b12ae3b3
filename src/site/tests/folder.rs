//! Checks that a site can stand in a folder of a larger one.

use crdbook_project::config::Config;
use crdbook_project::project::Project;

use super::{files_of, site_at};
use crate::site::Site;

fn sample_site(base_url: &str, root: &str) -> Site {
    let mut config = Config::default();
    config.site.base_url = Some(base_url.to_owned());

    let folder = crdbook_testing::project("sample-crds");
    let project = Project::new(config, &[folder.display().to_string()]).unwrap();
    site_at(&project, root)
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
