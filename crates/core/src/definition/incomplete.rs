//! Judges an object that resembles a definition but cannot be read as one.
//!
//! A kustomize patch and a CRD with a typo both lack something. The patch must stay quiet, and the
//! CRD must not vanish in silence.

use super::layout::{self, CRD_GROUP, CRD_KIND, RequiredPart, XRD_GROUP, XRD_KIND};
use crate::diagnostic::{Diagnostic, Position};
use crate::yaml::{MapEntry, Node};

/// The keys of `spec` that every definition has.
const BODY_KEYS: [&str; 4] = ["group", "names", "versions", "version"];
/// A misplaced `spec` lies at most this deep, as in `metadata.annotations.spec`.
const DEEPEST_BODY: usize = 3;

const PATCH_HINT: &str = "the file may be cut short or wrongly indented; \
    if it is a patch or a test, list it under `excludeFiles`";

/// An object that gives no kind, and why.
#[derive(Debug)]
pub struct Incomplete {
    /// Its `metadata.name`, by which a whole copy in another file is recognised.
    pub name: Option<String>,
    pub intent: Intent,
    pub error: Diagnostic,
}

/// How sure it is that an object was meant as a whole definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// No patch looks like this: it has a typo, or a generator wrote it.
    Certain,
    /// It has most of a definition.
    Likely,
    /// It has no `spec`. It may be cut short, or a patch or a test may only name a CRD with it.
    Open,
    /// It looks like a patch, and is worth a word only if it has no base.
    Unlikely,
    /// It only names a CRD, as a test of its status does, or a patch that deletes it.
    RuledOut,
}

/// Returns `None` for a whole definition, and for an object that is plainly something else.
pub fn judge(object: &Node<'_>) -> Option<Incomplete> {
    if layout::is_definition(object) {
        judge_body(object)
    } else {
        Some(Incomplete::new(
            object,
            Intent::Certain,
            header_fault(object)?,
        ))
    }
}

impl Incomplete {
    fn new(object: &Node<'_>, intent: Intent, error: Diagnostic) -> Self {
        let name = object.text_at(&["metadata", "name"]).map(str::to_owned);
        Self {
            name,
            intent,
            error,
        }
    }
}

/// Finds the typo in the `kind` or `apiVersion` of an object that has a definition's body.
fn header_fault(object: &Node<'_>) -> Option<Diagnostic> {
    let kind = object.text_at(&["kind"]);
    let group = layout::api_group(object);

    // Crossplane has other kinds with a definition's body, so its group alone proves nothing.
    let (meant_kind, meant_group) = match (kind, group) {
        (Some(kind), _) if is_close(kind, XRD_KIND) => (XRD_KIND, XRD_GROUP),
        (Some(kind), _) if is_close(kind, CRD_KIND) => (CRD_KIND, CRD_GROUP),
        (_, Some(group)) if is_close(group, CRD_GROUP) => (CRD_KIND, CRD_GROUP),
        (None, Some(XRD_GROUP)) => (XRD_KIND, XRD_GROUP),
        _ => return None,
    };
    find_body(object, DEEPEST_BODY)?;

    if kind == Some(meant_kind) {
        Some(wrong_header(
            object,
            "apiVersion",
            &format!("{meant_group}/v1"),
        ))
    } else {
        Some(wrong_header(object, "kind", meant_kind))
    }
}

fn wrong_header(object: &Node<'_>, key: &str, meant: &str) -> Diagnostic {
    let error = if let Some(value) = object.get(key) {
        let written = value
            .as_str()
            .map_or_else(|| value.describe(), |text| format!("`{text}`"));
        Diagnostic::error(format!(
            "this looks like a definition, but its `{key}` is {written}"
        ))
        .at(value.position)
    } else if let Some(typo) = misspelt_key(object, key) {
        misspelt(typo, key)
    } else {
        Diagnostic::error(format!("this definition has no `{key}`")).at(object.position)
    };
    error.hint(format!("write `{key}: {meant}`"))
}

/// Says what is wrong with the `spec` of an object whose header is right.
fn judge_body(object: &Node<'_>) -> Option<Incomplete> {
    let missing = layout::missing_parts(object);
    if missing.is_empty() {
        return None;
    }
    if let Some(error) = misplaced_body(object).or_else(|| misspelt_part(object, &missing)) {
        return Some(Incomplete::new(object, Intent::Certain, error));
    }

    let names: Vec<String> = match object.get("spec") {
        Some(_) => missing
            .iter()
            .map(|part| format!("`{}`", part.keys().join(".")))
            .collect(),
        None => vec!["`spec`".to_owned()],
    };
    let message = format!("this definition has no {}", names.join(" and no "));
    let error = Diagnostic::error(message)
        .at(object.position)
        .hint(PATCH_HINT);
    Some(Incomplete::new(
        object,
        intent_of_fragment(object, &missing),
        error,
    ))
}

fn intent_of_fragment(object: &Node<'_>, missing: &[RequiredPart]) -> Intent {
    let has_described_schema = layout::schema_entries(object)
        .iter()
        .any(|schema| schema.value.get("description").is_some());
    let has_most_parts = match missing.len() {
        1 => true,
        2 => has_described_schema || !missing.contains(&RequiredPart::Group),
        _ => false,
    };

    match object.get("spec") {
        None if object.get("status").is_some() || object.get("$patch").is_some() => {
            Intent::RuledOut
        }
        None if layout::is_from_controller_gen(object) => Intent::Certain,
        None => Intent::Open,
        Some(_) if has_most_parts => Intent::Likely,
        Some(_) => Intent::Unlikely,
    }
}

/// The mapping that holds a definition's `group`, `names` and `versions`.
struct SpecMapping<'n, 'a> {
    /// The entries that lead to it from the object.
    way: Vec<&'n MapEntry<'a>>,
    first_key: Position,
}

fn find_body<'n, 'a>(node: &'n Node<'a>, levels_left: usize) -> Option<SpecMapping<'n, 'a>> {
    let positions: Vec<Position> = BODY_KEYS
        .iter()
        .filter_map(|key| node.entry(key))
        .map(|entry| entry.position)
        .collect();
    if positions.len() >= 2 {
        return Some(SpecMapping {
            way: Vec::new(),
            first_key: positions.into_iter().min()?,
        });
    }

    let levels_left = levels_left.checked_sub(1)?;
    for entry in node.as_map()? {
        if let Some(mut body) = find_body(&entry.value, levels_left) {
            body.way.insert(0, entry);
            return Some(body);
        }
    }
    None
}

/// Explains a body that is anywhere but under `spec`.
fn misplaced_body(object: &Node<'_>) -> Option<Diagnostic> {
    let body = find_body(object, DEEPEST_BODY)?;
    let error = match body.way[..] {
        [only] if only.key == "spec" => return None,
        [only] if only.key != "metadata" => misspelt(only, "spec").hint("write `spec:`"),
        [.., parent, last] if last.key == "spec" => indented_spec(parent, last),
        [.., last] => match last
            .value
            .as_map()?
            .iter()
            .find(|entry| entry.key == "spec")
        {
            Some(empty_spec) => indented_spec(last, empty_spec),
            None => outside_spec(&format!("inside `{}`", last.key), body.first_key),
        },
        [] => outside_spec("at its top level", body.first_key),
    };
    Some(error)
}

fn indented_spec(parent: &MapEntry<'_>, spec: &MapEntry<'_>) -> Diagnostic {
    Diagnostic::error(format!(
        "this definition has its `spec` inside `{}`",
        parent.key
    ))
    .at(spec.position)
    .hint("indent `spec:` as far as `kind:`")
}

fn outside_spec(place: &str, position: Position) -> Diagnostic {
    let message =
        format!("this definition has its group, names and versions {place}, not inside `spec`");
    Diagnostic::error(message)
        .at(position)
        .hint("put a line `spec:` above them, indented as far as `kind:`, and indent them further")
}

/// Explains a missing part by a key beside it that is spelled almost the same.
fn misspelt_part(object: &Node<'_>, missing: &[RequiredPart]) -> Option<Diagnostic> {
    for part in missing {
        let mut parent = object;
        for key in part.keys() {
            if let Some(child) = parent.get(key) {
                parent = child;
            } else if let Some(typo) = misspelt_key(parent, key) {
                return Some(misspelt(typo, key).hint(format!("write `{key}:`")));
            } else {
                break;
            }
        }
    }
    None
}

/// Finds the entry whose key is a slip for `meant`.
pub fn misspelt_key<'n, 'a>(parent: &'n Node<'a>, meant: &str) -> Option<&'n MapEntry<'a>> {
    parent
        .as_map()?
        .iter()
        .find(|entry| entry.key != meant && is_close(&entry.key, meant))
}

fn misspelt(entry: &MapEntry<'_>, meant: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "this definition has `{}` where `{meant}` belongs",
        entry.key
    ))
    .at(entry.position)
}

/// Whether `typed` is `meant` apart from case and a slip, or a few slips in a long word.
fn is_close(typed: &str, meant: &str) -> bool {
    let most_slips = if meant.len() > 10 { 3 } else { 1 };
    typed.len().abs_diff(meant.len()) <= most_slips
        && strsim::damerau_levenshtein(&typed.to_lowercase(), &meant.to_lowercase()) <= most_slips
}
