//! Recognises YAML that stands in a description without a fence or an indent.

const LINES_TO_JUDGE_BY: usize = 40;

/// Returns the lines of YAML with which `lines` start. There are none if they start with prose.
///
/// Prose has lines such as `default: 5` too, so YAML must nest, or open as a manifest does.
pub fn leading_yaml<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    if !lines.first().is_some_and(|line| is_outer_entry(line)) {
        return &[];
    }

    let block = (1..lines.len()).take_while(|&position| continues(&lines[position..]));
    let opening: Vec<&str> = block
        .clone()
        .take(LINES_TO_JUDGE_BY)
        .map(|at| lines[at])
        .collect();

    let opens_manifest = ["apiVersion: ", "kind: "]
        .iter()
        .any(|opening| lines[0].starts_with(opening));
    let nests = opening
        .iter()
        .any(|line| line.starts_with([' ', '\t']) && is_entry(line));
    if nests || (opens_manifest && !opening.is_empty()) {
        &lines[..=block.count()]
    } else {
        &[]
    }
}

/// Whether the first of the lines belongs to the YAML above it.
fn continues(lines: &[&str]) -> bool {
    let is_indented = |line: &str| line.starts_with([' ', '\t']) && !line.trim().is_empty();
    match lines {
        [line, next, ..] if line.trim().is_empty() => is_indented(next),
        [line, ..] => {
            is_indented(line)
                || is_outer_entry(line)
                || line
                    .strip_prefix("- ")
                    .is_some_and(|item| !is_sentence(item))
                || line.starts_with("# ")
                || line.trim_end() == "..."
        }
        [] => false,
    }
}

/// Keys start in lower case, unlike the labels of prose, such as `Support: Core`.
pub fn is_outer_entry(line: &str) -> bool {
    let entry = line.strip_prefix("- ").unwrap_or(line);
    entry.starts_with(|c: char| c.is_ascii_lowercase()) && is_entry(entry)
}

/// Whether the line is a key with a colon, after any indent and dash.
fn is_entry(line: &str) -> bool {
    let Some((key, value)) = line.trim_start_matches([' ', '\t', '-']).split_once(':') else {
        return false;
    };
    let is_key = |c: char| c.is_ascii_alphanumeric() || "._/-\"".contains(c);
    !key.is_empty()
        && key.chars().all(is_key)
        && (value.is_empty() || value.starts_with(' '))
        && !is_sentence(value)
}

fn is_sentence(value: &str) -> bool {
    value.split_whitespace().count() > 3 && !value.contains(['"', '\'', '#'])
}
