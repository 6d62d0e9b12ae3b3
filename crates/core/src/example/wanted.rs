//! Adds the fields that someone has asked for to an example.

use serde_json::Value;

use super::builder::Builder;
use super::edit::{Action, Edit, ValueChange};
use super::setting::{Judged, has_field, repaired, with_field};
use super::value_maker::ValueMaker;
use super::wanted_keys;
use crate::model::{KeyedPath, Shared};

/// Returns a value that has all the fields. Where they exclude each other, it is not valid.
pub fn with_fields(
    builder: &Builder,
    subject: &Judged<'_>,
    mut value: Value,
    paths: &[KeyedPath],
) -> Value {
    // A new item goes to the front of its list, so this leaves the items in the order of the paths.
    let names = Vec::from_iter(paths.iter().rev().map(as_names));
    let mut wanted = Vec::new();
    for path in &names {
        wanted.push(path.as_slice());
        if let Some(valid) = valid_with_last(builder, subject, &value, &wanted) {
            value = valid;
        } else {
            wanted.pop();
        }
    }

    // The verdict on the result then names the rule that stands in the way.
    let missing = paths
        .iter()
        .filter(|path| !has_field(subject.schema, &value, &as_names(path)));
    let edit = Edit {
        base: Vec::new(),
        changes: Vec::from_iter(missing.map(|path| ValueChange::new(&path.fields, Action::Ensure))),
    };
    edit.apply(subject.schema, &mut value, builder);

    let keys = Vec::from_iter(paths.iter().flat_map(|path| &path.keys));
    wanted_keys::set_all(builder, subject.schema, &mut value, &keys);
    value
}

fn as_names(path: &KeyedPath) -> Vec<&str> {
    path.fields.iter().map(String::as_str).collect()
}

/// Sets the last of the wanted fields in a value that has the others.
///
/// Two fields that exclude each other, such as two sorts of filter, may stand in two items of a list.
fn valid_with_last(
    builder: &Builder,
    subject: &Judged<'_>,
    value: &Value,
    wanted: &[&[&str]],
) -> Option<Value> {
    let path = wanted.last()?;
    let ways_to_lists = (1..path.len()).rev().map(|length| &path[..length]);
    let with_new_items =
        ways_to_lists.filter_map(|way| with_new_item(builder, subject.schema, value, way));

    let mut drafts = std::iter::once(value.clone()).chain(with_new_items);
    drafts.find_map(|draft| {
        let draft = with_field(builder, subject.schema, subject.name, draft, path);
        // The repair of an inner object knows only of the last field, and may have removed another.
        if !wanted
            .iter()
            .all(|path| has_field(subject.schema, &draft, path))
        {
            return None;
        }
        let mended = repaired(builder, subject, draft, wanted);
        let is_refused = (subject.judge)(&mended)
            .iter()
            .any(|fault| fault.is_certain);
        (!is_refused).then_some(mended)
    })
}

/// Returns `None` unless the names lead to a list that the value has.
fn with_new_item(builder: &Builder, root: &Shared, value: &Value, names: &[&str]) -> Option<Value> {
    let mut grown = value.clone();
    let mut field = &mut grown;
    for name in names {
        if field.is_array() {
            field = field.get_mut(0)?;
        }
        field = field.get_mut(name)?;
    }

    let items = field.as_array_mut()?;
    let list = root.field_at(names)?;
    // Without keys, the wanted field sets the item apart, and nothing else should be added for that.
    let has_keys = list.list_map_keys().next().is_some();
    let variant = if has_keys { items.len() } else { 0 };
    let item = builder.list_item(list, names.last()?, variant);
    items.insert(0, item);
    Some(grown)
}
