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
        Self {
            name: name.to_owned(),
            folder: Self::folder_for(name),
            version: Self::version_in(name),
            catalog,
        }
    }

    /// Makes a name safe for a folder and a URL.
    pub fn folder_for(name: &str) -> String {
        let replaced = name.replace(
            |c: char| !c.is_ascii_alphanumeric() && !".-_+".contains(c),
            "-",
        );
        match replaced.trim_matches(['.', '-']) {
            "" => "release".to_owned(),
            trimmed => trimmed.to_owned(),
        }
    }

    /// A release whose name is not a version, such as `nightly`, is a line of its own.
    pub fn is_in_minor_line_of(&self, other: &Self) -> bool {
        match (&self.version, &other.version) {
            (Some(a), Some(b)) => a.major == b.major && a.minor == b.minor,
            _ => false,
        }
    }

    /// Finds the version in a name such as `v1.2`, `api/v1.2.3` or `k8s-chart-1.2.3-rc.1`.
    ///
    /// A date counts as one too: `release-2024-01-15` is 2024.1.15.
    pub fn version_in(name: &str) -> Option<semver::Version> {
        let name = name.rsplit('/').next().unwrap_or(name);
        name.match_indices(|c: char| c.is_ascii_digit())
            .map(|(offset, _)| name.split_at(offset))
            .filter(|(before, _)| {
                !before
                    .trim_end_matches(['v', 'V'])
                    .ends_with(char::is_alphanumeric)
            })
            .find_map(|(_, rest)| leading_version(rest))
    }
}

/// Reads the version with which the text starts.
fn leading_version(text: &str) -> Option<semver::Version> {
    // Only a date has anything but dots between its numbers.
    let separator = match text.chars().find(|c| !c.is_ascii_digit()) {
        Some(dash @ ('-' | '_')) if starts_with_year(text) => dash,
        _ => '.',
    };

    let mut numbers: Vec<u64> = Vec::new();
    let mut rest = text;
    loop {
        let suffix = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        numbers.push(rest[..rest.len() - suffix.len()].parse().ok()?);
        match suffix.strip_prefix(separator) {
            Some(next) if next.starts_with(|c: char| c.is_ascii_digit()) => rest = next,
            _ => return version_from(numbers, suffix),
        }
    }
}

fn starts_with_year(text: &str) -> bool {
    text.bytes().take_while(u8::is_ascii_digit).count() == 4
}

/// Numbers past the third, as in a day's second release, become build metadata, which sorts too.
fn version_from(mut numbers: Vec<u64>, suffix: &str) -> Option<semver::Version> {
    numbers.resize(numbers.len().max(3), 0);
    let (label, stated_build) = suffix.split_once('+').unwrap_or((suffix, ""));
    let label = label.trim_start_matches(['-', '.', '_']);

    let mut build: Vec<String> = numbers[3..].iter().map(u64::to_string).collect();
    let mut version = semver::Version::new(numbers[0], numbers[1], numbers[2]);
    if suffix.starts_with('.') && label.starts_with(|c: char| c.is_ascii_digit()) {
        build.push(label.to_owned());
    } else {
        version.pre = label.parse().ok()?;
    }
    if !stated_build.is_empty() {
        build.push(stated_build.to_owned());
    }
    version.build = build.join(".").parse().ok()?;
    Some(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version_in(name: &str) -> String {
        Release::version_in(name).unwrap().to_string()
    }

    #[test]
    fn versions_are_found_in_tag_names() {
        assert_eq!(version_in("v1.2"), "1.2.0");
        assert_eq!(version_in("api/v0.10.3"), "0.10.3");
        assert_eq!(version_in("k8s-chart-1.2.3-rc.1"), "1.2.3-rc.1");
        assert_eq!(version_in("v2.0.0rc1"), "2.0.0-rc1");
        assert_eq!(Release::version_in("nightly"), None);
    }

    #[test]
    fn dates_and_further_numbers_make_no_pre_release() {
        for (name, expected) in [
            ("release-2024-01-15", "2024.1.15"),
            ("2024_01_15", "2024.1.15"),
            ("v2024.01.15", "2024.1.15"),
            ("2024-01", "2024.1.0"),
            ("release-2024-01-15-2", "2024.1.15+2"),
            ("release-2024-01-15.2", "2024.1.15+2"),
            ("release-2024-01-15-rc.1", "2024.1.15-rc.1"),
            ("pr-123-4", "123.0.0-4"),
            ("v1.2.3.4", "1.2.3+4"),
            ("v1.2.3+k3s1", "1.2.3+k3s1"),
        ] {
            assert_eq!(version_in(name), expected, "{name}");
        }
    }
}
