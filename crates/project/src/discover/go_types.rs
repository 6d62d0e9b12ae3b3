//! Finds the Go types of the CRDs that a repository holds.

use std::collections::BTreeSet;
use std::path::Path;

use crdbook_analysis::go;
use crdbook_core::model::Kind;

use crate::load::go_code::{GoCache, GoCode};
use crate::source::go_files::GoFiles;
use crate::source::{folder, real_path};

pub struct GoTypes {
    /// The deepest folder that holds them all. The path starts at the folder that was searched.
    pub folder: String,
    /// The API groups in which any kind has a struct.
    pub groups: BTreeSet<String>,
}

impl GoTypes {
    pub fn find<'k>(kinds: impl Iterator<Item = &'k Kind>, root: &Path) -> Option<Self> {
        let files = GoFiles::on_disk(&[root.to_owned()]).ok()?;
        let cache = GoCache::default();
        let code = GoCode::new(&files, &cache);

        let mut folders = BTreeSet::new();
        let mut groups = BTreeSet::new();
        for kind in kinds {
            let versions = kind.versions.iter();
            for declared in
                versions.filter_map(|version| go::struct_of_version(kind, version, &code))
            {
                folders.extend(code.folder_of(declared.package).map(Path::new));
                groups.insert(kind.group.clone());
            }
        }

        // The folder of one version would leave out the next.
        let first = *folders.first()?;
        let real_root = real_path::of(root).ok()?;
        let mut above = first.ancestors().skip(usize::from(first != real_root));
        let common = above.find(|above| folders.iter().all(|folder| folder.starts_with(above)))?;
        Some(Self {
            folder: folder::display_below_or_dot(&real_root, common),
            groups,
        })
    }
}
