//! The kinds of one release, indexed by group and name.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::{FieldPattern, Kind, KindPattern, Schema, Shared, Version};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// In display order, with the kinds of a group next to each other.
    kinds: Vec<Arc<Kind>>,
    /// Indices into `kinds`, sorted by group and name.
    by_key: Vec<usize>,
}

impl Catalog {
    pub fn new(mut kinds: Vec<Arc<Kind>>) -> Self {
        kinds.sort_by_cached_key(|kind| {
            (
                kind.group.clone(),
                kind.name.to_lowercase(),
                kind.name.clone(),
            )
        });
        Self::in_order(kinds)
    }

    fn in_order(kinds: Vec<Arc<Kind>>) -> Self {
        let mut by_key: Vec<usize> = (0..kinds.len()).collect();
        by_key.sort_by_key(|&index| kinds[index].key());
        Self { kinds, by_key }
    }

    pub fn kinds(&self) -> &[Arc<Kind>] {
        &self.kinds
    }

    /// The kinds of each group. No slice is empty.
    pub fn groups(&self) -> impl Iterator<Item = &[Arc<Kind>]> {
        self.kinds.chunk_by(|a, b| a.group == b.group)
    }

    /// Empty if there is no such group.
    pub fn group(&self, name: &str) -> &[Arc<Kind>] {
        let start = self
            .by_key
            .partition_point(|&index| self.kinds[index].group.as_str() < name);
        let members = self.by_key[start..]
            .iter()
            .take_while(|&&index| self.kinds[index].group == name);
        let first = members.clone().min().copied().unwrap_or(0);
        &self.kinds[first..first + members.count()]
    }

    pub fn versions(&self) -> impl Iterator<Item = (&Kind, &Version)> {
        self.kinds
            .iter()
            .flat_map(|kind| kind.versions.iter().map(|version| (&**kind, version)))
    }

    pub fn get(&self, key: (&str, &str)) -> Option<&Kind> {
        let found = self
            .by_key
            .binary_search_by(|&index| self.kinds[index].key().cmp(&key))
            .ok()?;
        Some(&self.kinds[self.by_key[found]])
    }

    /// This catalog's own copy of a version from another catalog, or that version if it has none.
    pub fn counterpart<'a>(&'a self, kind: &Kind, version: &'a Version) -> &'a Version {
        self.get(kind.key())
            .and_then(|kind| kind.version(&version.name))
            .unwrap_or(version)
    }

    /// Keeps the kinds that `include` names, in that order, or all of them when it is empty.
    pub fn select(&self, include: &[KindPattern], exclude: &[KindPattern]) -> Self {
        let rank = |kind: &Kind| {
            if include.is_empty() {
                Some(0)
            } else {
                include.iter().position(|p| p.matches(kind))
            }
        };
        let wanted = self
            .kinds
            .iter()
            .filter(|kind| !exclude.iter().any(|pattern| pattern.matches(kind)));
        let mut ranked: Vec<_> = wanted
            .filter_map(|kind| Some((rank(kind)?, kind)))
            .collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let mut group_order = HashMap::default();
        for (index, (_, kind)) in ranked.iter().enumerate() {
            group_order.entry(kind.group.as_str()).or_insert(index);
        }
        ranked.sort_by_key(|(_, kind)| group_order[kind.group.as_str()]);
        Self::in_order(ranked.into_iter().map(|(_, kind)| kind.clone()).collect())
    }

    pub fn has_field(&self, pattern: &FieldPattern) -> bool {
        self.versions().any(|(kind, version)| {
            pattern.applies_to(kind)
                && without(&version.schema, &mut Vec::new(), &[pattern]) != version.schema
        })
    }

    /// The catalog without the named fields. Field positions no longer apply to it.
    pub fn hide(&self, patterns: &[FieldPattern]) -> Self {
        let hide_in = |kind: &Arc<Kind>| {
            let patterns: Vec<_> = patterns
                .iter()
                .filter(|pattern| pattern.applies_to(kind))
                .collect();
            if patterns.is_empty() {
                return kind.clone();
            }
            let mut kind = Kind::clone(kind);
            for version in &mut kind.versions {
                version.schema = without(&version.schema, &mut Vec::new(), &patterns);
                version.field_positions = Arc::default();
            }
            Arc::new(kind)
        };
        Self {
            kinds: self.kinds.iter().map(hide_in).collect(),
            by_key: self.by_key.clone(),
        }
    }

    /// As `resolve`, where no field path may follow.
    pub fn resolve_kind(&self, names: &[String], group: Option<&str>) -> Result<&Kind, Diagnostic> {
        let (kind, rest) = self.resolve(names, group)?;
        kind.refuse_path(rest).map(|()| kind)
    }

    /// Finds a kind as `kubectl` does: by any of its names in any case, with or without a group after it.
    /// `names` is the argument split at its dots; the names that remain are returned as a field path.
    pub fn resolve<'a>(
        &self,
        names: &'a [String],
        group: Option<&str>,
    ) -> Result<(&Kind, &'a [String]), Diagnostic> {
        let Some((typed, rest)) = names.split_first() else {
            return Err(Diagnostic::error("no kind was named"));
        };
        let in_group = || {
            self.kinds
                .iter()
                .filter(|kind| group.is_none_or(|group| kind.group == group))
        };
        let named: Vec<_> = in_group()
            .filter(|kind| kind.aliases().any(|name| name.eq_ignore_ascii_case(typed)))
            .collect();
        let qualified = named.iter().filter_map(|kind| {
            let length = kind.group.split('.').count();
            rest.get(..length)?
                .join(".")
                .eq_ignore_ascii_case(&kind.group)
                .then_some((length, kind))
        });
        if let Some((length, kind)) = qualified.max_by_key(|(length, _)| *length) {
            return Ok((kind, &rest[length..]));
        }
        match named[..] {
            [kind] => Ok((kind, rest)),
            [] => {
                let place = group
                    .map(|group| format!(" in the group {group}"))
                    .unwrap_or_default();
                let unknown = Diagnostic::error(format!("no kind is named `{typed}`{place}"));
                let groups: BTreeSet<_> =
                    self.kinds.iter().map(|kind| kind.group.as_str()).collect();
                Err(match group {
                    Some(group) if !groups.contains(group) => unknown.suggest(group, groups),
                    _ => unknown.suggest(typed, in_group().flat_map(|kind| kind.aliases())),
                })
            }
            _ => {
                let choices: Vec<_> = named
                    .iter()
                    .map(|kind| format!("{}.{}", kind.plural, kind.group))
                    .collect();
                Err(
                    Diagnostic::error(format!("`{typed}` names more than one kind"))
                        .hint(format!("name one of: {}", choices.join(", "))),
                )
            }
        }
    }
}

fn without<'a>(schema: &'a Shared, names: &mut Vec<&'a str>, patterns: &[&FieldPattern]) -> Shared {
    if schema.field_count() == 0 {
        return schema.clone();
    }
    let mut kept = Schema::clone(schema);
    kept.items = schema
        .items
        .as_ref()
        .map(|items| without(items, names, patterns));
    kept.values = schema
        .values
        .as_ref()
        .map(|values| without(values, names, patterns));
    kept.properties.clear();
    for (name, field) in &schema.properties {
        names.push(name);
        if patterns.iter().any(|pattern| pattern.covers(names)) {
            kept.required.retain(|required| required != name);
        } else {
            kept.properties
                .push((name.clone(), without(field, names, patterns)));
        }
        names.pop();
    }
    kept.share()
}
