//! The names from which an example's values and map keys are chosen.

/// `name` says little alone, but under `secretRef` it becomes `secretRefName`.
pub fn qualified(parent: &str, name: &str) -> String {
    if name == "name" && !parent.is_empty() && parent != "spec" {
        format!("{parent}Name")
    } else {
        name.to_owned()
    }
}

/// Chooses the key of a map's entry, such as `app` and then `app2` for `matchLabels`.
pub fn map_key(map_name: &str, index: usize) -> String {
    let map_name = map_name.to_lowercase();
    let key = if map_name == "limits" || map_name == "requests" {
        "cpu"
    } else if map_name.contains("label") || map_name.contains("selector") {
        "app"
    } else {
        "key"
    };
    if index == 0 {
        key.to_owned()
    } else {
        format!("{key}{}", index + 1)
    }
}
