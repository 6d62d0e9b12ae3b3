//! A line of a comment that speaks to a generator, such as `+kubebuilder:validation:Minimum=1`.

use crdbook_core::diagnostic::Position;
use crdbook_core::util::text::outside_quotes;

/// Kubernetes wraps a young marker in one of these, as in `+k8s:beta(since: "1.34")=+k8s:required`.
const STAGES: [&str; 2] = ["k8s:alpha", "k8s:beta"];

#[derive(Clone)]
pub struct Marker {
    /// The marker without its `+`, its stage, and any remark at its end.
    pub text: String,
    pub position: Position,
}

impl Marker {
    /// `comment` is one line with its `//`.
    pub fn in_comment(comment: &str, position: Position) -> Option<Self> {
        let written = comment.strip_prefix("//")?.trim().strip_prefix('+')?;
        Some(Self {
            text: without_remark(without_stage(written)).to_owned(),
            position,
        })
    }

    /// Returns the argument, if the marker has this name.
    pub fn argument(&self, name: &str) -> Option<&str> {
        argument_of(&self.text, name)
    }
}

/// Returns the argument of a marker that has this name. A `:`, a `=` or both stand before it.
pub fn argument_of<'a>(marker: &'a str, name: &str) -> Option<&'a str> {
    let rest = marker.strip_prefix(name)?;
    if rest.is_empty() {
        return Some(rest);
    }
    [":=", ":", "="]
        .iter()
        .find_map(|separator| rest.strip_prefix(separator))
}

fn without_stage(marker: &str) -> &str {
    match marker.split_once("=+") {
        Some((stage, inner)) if STAGES.iter().any(|name| stage.starts_with(name)) => inner,
        _ => marker,
    }
}

/// A remark starts with `//` or, in Kubernetes' own markers, with `#`.
fn without_remark(marker: &str) -> &str {
    if !marker.contains(' ') {
        return marker;
    }

    let opens_remark = |rest: &str| {
        rest.starts_with(" //") || (rest.starts_with(" #") && marker.starts_with("k8s:"))
    };
    match outside_quotes(marker).find(|(offset, _)| opens_remark(&marker[*offset..])) {
        Some((offset, _)) => marker[..offset].trim_end(),
        None => marker,
    }
}
