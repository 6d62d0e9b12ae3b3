//! Follows links to folders in git, as a checkout would. Charts often link their `crds`.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::paths;

use super::Repository;
use super::objects::Blob;

/// This limit also ends a loop of links.
const MOST_LINKS_IN_A_ROW: usize = 2;

/// Both paths start at the root of the repository.
struct Link {
    path: String,
    target: String,
}

impl Repository {
    /// Lists the blobs at or below `path`, with those of linked folders under the links' names.
    pub(super) fn list_through_links(
        &self,
        tree: &str,
        path: &str,
    ) -> Result<Vec<Blob>, Diagnostic> {
        self.list_following(tree, path, MOST_LINKS_IN_A_ROW)
    }

    fn list_following(
        &self,
        tree: &str,
        path: &str,
        links_left: usize,
    ) -> Result<Vec<Blob>, Diagnostic> {
        let mut blobs = self.list(tree, path)?;
        if links_left == 0 {
            return Ok(blobs);
        }

        for link in self.links_among(tree, &blobs)? {
            let linked_folder = format!("{}/", link.target);
            for blob in self.list_following(tree, &link.target, links_left - 1)? {
                if let Some(below) = blob.path.strip_prefix(&linked_folder) {
                    blobs.push(Blob {
                        path: format!("{}/{below}", link.path),
                        ..blob
                    });
                }
            }
        }
        Ok(blobs)
    }

    fn links_among(&self, tree: &str, blobs: &[Blob]) -> Result<Vec<Link>, Diagnostic> {
        // Read as a plain blob, a link gives the path of its target.
        let as_plain: Vec<Blob> = blobs
            .iter()
            .filter(|blob| blob.is_link)
            .map(|link| Blob {
                is_link: false,
                ..link.clone()
            })
            .collect();

        let mut links = Vec::new();
        self.read(tree, &Vec::from_iter(&as_plain), |blob, target| {
            links.extend(link_from(&blob.path, &String::from_utf8_lossy(&target)));
            Ok(())
        })?;
        Ok(links)
    }
}

/// Returns `None` for a link that leaves the repository, or leads to a folder above itself.
fn link_from(path: &str, written_target: &str) -> Option<Link> {
    let target = paths::beside(path, written_target)?;
    if written_target.starts_with('/') || Path::new(path).starts_with(&target) {
        return None;
    }
    Some(Link {
        path: path.to_owned(),
        target,
    })
}
