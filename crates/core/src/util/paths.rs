//! Works on relative paths as text, without a look at the disk.

use std::path::{Component, Path};

/// Resolves `.` and `..` in a path with forward slashes. Returns `None` if it leaves its start.
pub fn normalized(path: &str) -> Option<String> {
    let mut names = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => {
                names.pop()?;
            }
            _ => names.push(name),
        }
    }
    Some(names.join("/"))
}

/// Follows a relative link: `b.md` leads to `docs/b.md`, both from `docs/a.md` and from `docs/`.
pub fn beside(file: &str, link: &str) -> Option<String> {
    let (folder, _) = folder_and_file(file);
    normalized(&format!("{folder}/{link}"))
}

/// Splits a path at its last slash. The folder is empty for a file at the top.
pub fn folder_and_file(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Whether a path, once joined to a folder, can only lead below that folder.
pub fn stays_inside(path: &str) -> bool {
    Path::new(path)
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_starts_at_the_folder_of_its_file() {
        assert_eq!(beside("docs/a.md", "./b.md").as_deref(), Some("docs/b.md"));
        assert_eq!(beside("docs/a.md", "../b.md").as_deref(), Some("b.md"));
    }

    #[test]
    fn a_link_cannot_leave_the_start() {
        assert_eq!(beside("docs/a.md", "../../b.md"), None);
    }
}
