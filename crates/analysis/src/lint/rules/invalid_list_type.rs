//! Server-side apply merges by the list and map types, so the server is strict about them.

use crdbook_core::definition::{Fault, Written, WrittenSchema};
use crdbook_core::diagnostic::did_you_mean;
use crdbook_core::model::{Keyword, Schema, Type};
use foldhash::HashSet;

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};

pub static RULE: Rule = Rule {
    id: "invalid-list-type",
    level: Level::Error,
    summary: "A list type, its keys or a map type does not suit the field",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    let Written::Schema(written) = part else {
        return Vec::new();
    };
    if !written.context.has_real_schemas() {
        return Vec::new();
    }

    let mut faults = Vec::new();
    faults.extend(check_name(
        written,
        &Keyword::MapType,
        Type::Object,
        &["granular", "atomic"],
    ));
    faults.extend(check_name(
        written,
        &Keyword::ListType,
        Type::Array,
        &["atomic", "set", "map"],
    ));
    if faults.is_empty() {
        faults.extend(check_items(written));
    }
    if faults.is_empty() {
        faults.extend(check_keys(written));
    }
    faults
}

fn check_name(
    written: &WrittenSchema<'_>,
    keyword: &Keyword,
    wanted: Type,
    allowed: &[&str],
) -> Option<Fault> {
    let name = written.schema.text(keyword)?;
    let key = keyword.name();
    let position = written.position_of_key(key);

    if written.schema.declared_type != Some(wanted) {
        let predicate = format!("has `{key}`, but is not of type {}", wanted.name());
        return Some(Fault::new(position, predicate, format!("remove `{key}`")));
    }
    let hint = format!("use one of {}", allowed.join(", "));
    (!allowed.contains(&name))
        .then(|| Fault::new(position, format!("has the unknown `{key}` `{name}`"), hint))
}

fn check_items(written: &WrittenSchema<'_>) -> Option<Fault> {
    let list = written.schema;
    let list_type = list.text(&Keyword::ListType);
    let has_keys = list.has(&Keyword::ListMapKeys);
    if has_keys && list_type != Some("map") {
        return Some(Fault::new(
            written.position_of_key(Keyword::ListMapKeys.name()),
            "has `x-kubernetes-list-map-keys`, but is not a list of type map",
            "add `x-kubernetes-list-type: map`",
        ));
    }

    let items = list.items.as_ref()?;
    let (predicate, hint) = match list_type? {
        "map" if !has_keys => (
            "is a list of type map without keys",
            "name the fields that tell its items apart under `x-kubernetes-list-map-keys`",
        ),
        "map" if items.declared_type != Some(Type::Object) => (
            "is a list of type map whose items are no objects",
            "use `x-kubernetes-list-type: set`",
        ),
        "set" if !is_atomic(items) => (
            "is a set whose items are not atomic",
            "make it a list of type map, or give the items the map or list type `atomic`",
        ),
        "map" | "set" if items.flag(&Keyword::Nullable) => (
            "is a set or a map whose items are nullable",
            "remove `nullable` from the items",
        ),
        _ => return None,
    };
    Some(Fault::new(
        written.position_of_key(Keyword::ListType.name()),
        predicate,
        hint,
    ))
}

fn is_atomic(item: &Schema) -> bool {
    match item.declared_type {
        Some(Type::Object) => item.text(&Keyword::MapType) == Some("atomic"),
        Some(Type::Array) => item
            .text(&Keyword::ListType)
            .is_none_or(|name| name == "atomic"),
        _ => true,
    }
}

fn check_keys(written: &WrittenSchema<'_>) -> Vec<Fault> {
    let Some(items) = &written.schema.items else {
        return Vec::new();
    };

    let mut faults = Vec::new();
    let mut earlier = HashSet::default();
    for key in written.schema.list_map_keys() {
        let (fault, hint) = match items.property(key) {
            None => {
                let names = items.properties.iter().map(|(name, _)| name.as_str());
                let hint = did_you_mean(key, names).unwrap_or("declare it".to_owned());
                ("is no field of its items", hint)
            }
            Some(_) if !earlier.insert(key) => ("is listed twice", "list it once".to_owned()),
            Some(field) if matches!(field.declared_type, Some(Type::Object | Type::Array)) => (
                "is an object or a list",
                "choose a string, a number or a boolean".to_owned(),
            ),
            Some(field) if field.flag(&Keyword::Nullable) => {
                ("is nullable", "remove its `nullable`".to_owned())
            }
            Some(field) if !items.requires(key) && !field.has(&Keyword::Default) => (
                "may be missing",
                "require it, or give it a default".to_owned(),
            ),
            Some(_) => continue,
        };
        let position = written.position_of_key(Keyword::ListMapKeys.name());
        faults.push(Fault::new(
            position,
            format!("has the key `{key}`, which {fault}"),
            hint,
        ));
    }
    faults
}
