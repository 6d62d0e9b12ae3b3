//! Finds the kind, version or field that someone typed, and helps them when there is none.

use std::collections::BTreeSet;

use super::{CORE_GROUP, Catalog, FieldPath, Kind, STANDARD_FIELDS, Version};
use crate::diagnostic::Diagnostic;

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
    let aliases = kinds_in(catalog, group).flat_map(Kind::aliases);
    let Some(group) = group else {
        return Diagnostic::error(format!("no kind is named `{typed}`")).suggest(typed, aliases);
    };

    let error = Diagnostic::error(format!("no kind is named `{typed}` in the group {group}"));
    let groups: BTreeSet<&str> = catalog
        .kinds()
        .iter()
        .map(|kind| kind.group.as_str())
        .collect();
    if groups.contains(group) {
        error.suggest(typed, aliases)
    } else {
        error.suggest(group, groups)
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
            let siblings = parent.fields().iter().map(|(sibling, _)| sibling.as_str());
            let message = format!("{} {} has no field `{path}`", kind.name, version.name);
            let mut error = Diagnostic::error(message).suggest(name, siblings);
            error.hints.extend(where_else_to_look(kind, version, names));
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

    if version
        .schema
        .property("spec")
        .is_some_and(|spec| spec.field_at(names).is_some())
    {
        return Some(format!(
            "did you mean `spec.{}`?",
            FieldPath::from_names(names)
        ));
    }

    let metadata_hint = "a CRD does not describe metadata, which is the same for every kind; \
        see `kubectl explain pod.metadata`";
    (names[0] == "metadata" && !kind.origin.defined_by.is_openapi())
        .then(|| metadata_hint.to_owned())
}
