//! Finds the kind, version or field that someone typed, and helps them when there is none.

use std::collections::{BTreeMap, BTreeSet};

use regex::regex;

use super::{CORE_GROUP, Catalog, FieldPath, Keyword, Kind, STANDARD_FIELDS, Schema, Version};
use crate::diagnostic::{Diagnostic, did_you_mean_one_of, nearest_names};
use crate::util::text::first_few;

/// A kind, and the names that were typed after it.
pub struct KindAndPath<'c, 'n> {
    pub kind: &'c Kind,
    pub path: &'n [String],
}

impl<'c> KindAndPath<'c, '_> {
    /// Returns the kind, for an argument that must not go on with a field path.
    pub fn only_kind(&self) -> Result<&'c Kind, Diagnostic> {
        let kind = self.kind;
        if self.path.is_empty() {
            return Ok(kind);
        }

        let message = format!(
            "{} is not in the group `{}`",
            kind.name,
            self.path.join(".")
        );
        Err(Diagnostic::error(message).hint(format!("did you mean `{}`?", kind.crd_name())))
    }
}

/// Splits what someone typed into names. It passes over an index and a leading dot, which the path in an error may have.
///
/// `route.spec.rules[0].name` gives `route`, `spec`, `rules` and `name`.
pub fn names_in(typed: &str) -> Vec<String> {
    FieldPath::split(&regex!(r"\[(\d*|\*)\]").replace_all(typed.trim().trim_start_matches('.'), ""))
}

/// Finds a kind as `kubectl` does: by any of its names, in any case, and perhaps with its group.
///
/// `names` is the argument split at its dots, such as `widgets.example.com.spec.size`. `group`
/// narrows the search.
pub fn kind<'c, 'n>(
    catalog: &'c Catalog,
    names: &'n [String],
    group: Option<&str>,
) -> Result<KindAndPath<'c, 'n>, Diagnostic> {
    let Some((typed, rest)) = names.split_first() else {
        return Err(Diagnostic::error("no kind was named"));
    };
    let candidates: Vec<&Kind> = kinds_in(catalog, group)
        .filter(|kind| {
            kind.aliases()
                .any(|alias| alias.eq_ignore_ascii_case(typed))
        })
        .collect();

    // If the names spell more than one group, the longest is the one that was meant.
    let with_group = candidates
        .iter()
        .filter_map(|kind| followed_by_its_group(kind, rest))
        .min_by_key(|found| found.path.len());
    if let Some(found) = with_group {
        return Ok(found);
    }

    match candidates[..] {
        [kind] => Ok(KindAndPath { kind, path: rest }),
        [] => Err(unknown_kind(catalog, typed, group)),
        // As with kubectl, a bare `event` or `service` is the one of the core group.
        _ if let Some(kind) = candidates.iter().find(|kind| kind.group == CORE_GROUP) => {
            Ok(KindAndPath { kind, path: rest })
        }
        _ => Err(ambiguous_kind(typed, &candidates)),
    }
}

fn kinds_in<'c>(catalog: &'c Catalog, group: Option<&str>) -> impl Iterator<Item = &'c Kind> {
    let kinds = catalog.kinds().iter().map(|kind| &**kind);
    kinds.filter(move |kind| group.is_none_or(|group| kind.group == group))
}

fn followed_by_its_group<'c, 'n>(
    kind: &'c Kind,
    names: &'n [String],
) -> Option<KindAndPath<'c, 'n>> {
    let (group, path) = names.split_at_checked(kind.group.split('.').count())?;
    let is_its_group = group.join(".").eq_ignore_ascii_case(&kind.group);
    is_its_group.then_some(KindAndPath { kind, path })
}

fn unknown_kind(catalog: &Catalog, typed: &str, group: Option<&str>) -> Diagnostic {
    let Some(group) = group else {
        let error = Diagnostic::error(format!("no kind is named `{typed}`"));
        if matches!(typed, "spec" | "status" | "metadata") {
            return error.hint(format!("start with the kind, as in `KIND.{typed}`"));
        }
        return error.hint(nearest_kinds(typed, kinds_in(catalog, None)));
    };

    let error = Diagnostic::error(format!("no kind is named `{typed}` in the group {group}"));
    if catalog.group(group).is_some() {
        error.hint(nearest_kinds(typed, kinds_in(catalog, Some(group))))
    } else {
        let groups = Vec::from_iter(catalog.groups().map(|group| group.name));
        error.hint(nearest_or_first(group, &groups))
    }
}

/// Offers each kind by its own name, whichever of its names is close.
fn nearest_kinds<'c>(typed: &str, kinds: impl Iterator<Item = &'c Kind>) -> String {
    let mut names_by_alias = BTreeMap::new();
    for kind in kinds {
        names_by_alias.extend(kind.aliases().map(|alias| (alias, kind.name.as_str())));
    }

    let aliases = nearest_names(typed, names_by_alias.keys().copied());
    let mut nearest = Vec::from_iter(aliases.iter().map(|alias| names_by_alias[alias]));
    let mut seen = BTreeSet::new();
    nearest.retain(|name| seen.insert(*name));

    let all = BTreeSet::from_iter(names_by_alias.values().copied());
    did_you_mean_one_of(&nearest).unwrap_or_else(|| some_of(&Vec::from_iter(all)))
}

fn nearest_or_first(typed: &str, names: &[&str]) -> String {
    let nearest = nearest_names(typed, names.iter().copied());
    did_you_mean_one_of(&nearest).unwrap_or_else(|| some_of(names))
}

fn some_of(names: &[&str]) -> String {
    const MOST_LISTED: usize = 12;

    match names {
        [] => "there is none to choose from".to_owned(),
        _ => format!("choose from {}", first_few(names, MOST_LISTED)),
    }
}

fn ambiguous_kind(typed: &str, candidates: &[&Kind]) -> Diagnostic {
    let choices: Vec<String> = candidates.iter().map(|kind| kind.crd_name()).collect();
    Diagnostic::error(format!("`{typed}` names more than one kind"))
        .hint(format!("name one of: {}", choices.join(", ")))
}

/// Finds the version that someone named. Without a name, it is the kind's default.
pub fn version<'k>(kind: &'k Kind, name: Option<&str>) -> Result<&'k Version, Diagnostic> {
    let Some(name) = name else {
        return Ok(kind.default_version());
    };

    kind.version(name).ok_or_else(|| {
        let known: Vec<&str> = kind
            .versions
            .iter()
            .map(|version| version.name.as_str())
            .collect();
        Diagnostic::error(format!("{} has no version `{name}`", kind.name))
            .hint(format!("it has {}", known.join(", ")))
    })
}

/// Checks that the names lead to a field of the version.
pub fn check_field(kind: &Kind, version: &Version, names: &[String]) -> Result<(), Diagnostic> {
    if matches!(names, [only] if STANDARD_FIELDS.contains(&only.as_str())) {
        return Ok(());
    }

    let mut parent = &version.schema;
    let mut path = FieldPath::default();
    for name in names {
        path = path.child(name);
        let Some(field) = parent.holder().property(name) else {
            let message = format!("{} {} has no field `{path}`", kind.name, version.name);
            let mut error = Diagnostic::error(message);
            let siblings = Vec::from_iter(parent.fields().iter().map(|(own, _)| own.as_str()));
            let nearest = nearest_names(name, siblings.iter().copied());
            error.hints.extend(did_you_mean_one_of(&nearest));
            error.hints.extend(where_else_to_look(kind, version, names));
            if parent.holder().flag(&Keyword::PreserveUnknownFields) {
                error.hints.push(
                    "the object above it takes any field, so the schema does not describe this one"
                        .to_owned(),
                );
            }
            if error.hints.is_empty() {
                error.hints.push(some_of(&siblings));
            }
            return Err(error);
        };
        parent = field;
    }
    Ok(())
}

fn where_else_to_look(kind: &Kind, version: &Version, names: &[String]) -> Option<String> {
    if let Some(other) = kind
        .versions
        .iter()
        .find(|other| other.schema.field_at(names).is_some())
    {
        return Some(format!("{} has it", kind.api_version(other)));
    }

    if names[0] == "metadata" && !kind.origin.defined_by.is_openapi() {
        let hint = "a CRD does not describe metadata, which is the same for every kind; \
            see `kubectl explain pod.metadata`";
        return Some(hint.to_owned());
    }

    let namesakes = paths_most_like(names, &version.schema);
    did_you_mean_one_of(&Vec::from_iter(namesakes.iter().map(FieldPath::as_str)))
}

/// Lists the fields that have the last of the names. Of those, it keeps the ones that have the most of the others above them.
fn paths_most_like(names: &[String], root: &Schema) -> Vec<FieldPath> {
    let mut paths = Vec::new();
    if let Some(last) = names.last() {
        add_paths_to(last, root, &mut FieldPath::default(), &mut paths);
    }

    let shared_names = |path: &FieldPath| {
        let own = path.names();
        names.iter().filter(|name| own.contains(name)).count()
    };
    let most = paths.iter().map(shared_names).max();
    paths.retain(|path| Some(shared_names(path)) == most);
    paths.sort_by_cached_key(FieldPath::depth);
    paths
}

fn add_paths_to(name: &str, schema: &Schema, path: &mut FieldPath, paths: &mut Vec<FieldPath>) {
    for (own, field) in schema.fields() {
        path.within(own, |path| {
            if own.eq_ignore_ascii_case(name) {
                paths.push(path.clone());
            }
            add_paths_to(name, field, path, paths);
        });
    }
}
