//! A catalog as it was at one release.

use super::Catalog;

#[derive(Clone, Debug)]
pub struct Release {
    pub name: String,
    /// The name, made safe for a folder and a URL.
    pub folder: String,
    pub version: Option<semver::Version>,
    pub catalog: Catalog,
}

impl Release {
    pub fn new(name: &str, catalog: Catalog) -> Self {
        let safe = name.replace(|c: char| !c.is_ascii_alphanumeric() && !".-_+".contains(c), "-");
        let folder = Some(safe.trim_matches(['.', '-'])).filter(|folder| !folder.is_empty()).unwrap_or("release");
        Self { name: name.to_owned(), folder: folder.to_owned(), version: Self::version_in(name), catalog }
    }

    /// The semantic version in a name such as `v1.2`, `api/v1.2.3` or `k8s-chart-1.2.3-rc.1`.
    pub fn version_in(name: &str) -> Option<semver::Version> {
        let name = name.rsplit('/').next().unwrap_or(name);
        let starts = name.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at);
        starts.filter(|&at| !name[..at].trim_end_matches(['v', 'V']).ends_with(char::is_alphanumeric)).find_map(|at| {
            let end =
                name[at..].find(|c: char| !c.is_ascii_digit() && c != '.').map_or(name.len(), |length| at + length);
            let numbers: Vec<u64> =
                name[at..end].trim_end_matches('.').split('.').map(str::parse).collect::<Result<_, _>>().ok()?;
            let number = |index| numbers.get(index).copied().unwrap_or(0);
            let suffix = &name[end..];
            let dash = if suffix.starts_with(char::is_alphabetic) { "-" } else { "" };
            format!("{}.{}.{}{dash}{suffix}", number(0), number(1), number(2))
                .parse()
                .ok()
                .filter(|_| numbers.len() <= 3)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_found_in_tag_names() {
        let version = |name| Release::version_in(name).map(|version| version.to_string());
        assert_eq!(version("v1.2").as_deref(), Some("1.2.0"));
        assert_eq!(version("api/v0.10.3").as_deref(), Some("0.10.3"));
        assert_eq!(version("k8s-chart-1.2.3-rc.1").as_deref(), Some("1.2.3-rc.1"));
        assert_eq!(version("v2.0.0rc1").as_deref(), Some("2.0.0-rc1"));
        assert_eq!(version("nightly"), None);
    }
}
