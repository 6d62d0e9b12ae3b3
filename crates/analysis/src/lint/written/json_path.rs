//! Follows a path such as `.spec.size` or `.labels['a.b']` through a schema.

use crdbook_core::diagnostic::did_you_mean;
use crdbook_core::model::{Keyword, Schema};
use regex::regex;

/// Returns the schema to which the path leads, or else a hint on why it leads nowhere.
pub fn follow<'s>(path: &str, root: &'s Schema) -> Result<&'s Schema, String> {
    let next_step = regex!(r"^(?:\.([^.\[\]]+)|\['((?:[^'\\]|\\.)*)'\])");

    let mut schema = root;
    let mut rest = path;
    while !rest.is_empty() {
        let step = next_step.captures(rest);
        let (written, [name]) = step
            .ok_or("write it as in `.spec.size`, with no index")?
            .extract();
        let name = name.replace(r"\'", "'").replace(r"\\", r"\");
        rest = &rest[written.len()..];

        let takes_any_name =
            schema.properties.is_empty() && schema.has(&Keyword::AdditionalProperties);
        schema = match schema.for_key(&name) {
            Some(inner) => inner,
            None if takes_any_name && rest.is_empty() => break,
            None => return Err(no_such_field(&name, schema)),
        };
    }
    Ok(schema)
}

fn no_such_field(name: &str, holder: &Schema) -> String {
    if holder.items.is_some() {
        return "the path cannot pass through a list".to_owned();
    }
    did_you_mean(
        name,
        holder.properties.iter().map(|(known, _)| known.as_str()),
    )
    .unwrap_or_else(|| format!("the schema declares no field `{name}` there"))
}
