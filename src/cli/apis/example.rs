//! Answers `example`.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::example::Example;
use crdbook_core::known_types;
use crdbook_core::model::{FieldPath, Kind, STANDARD_FIELDS, Version, lookup};

use super::{Apis, kind_in, version_of};

const MOST_FIELDS: usize = 200;

pub struct MadeExample<'a> {
    pub example: Example,
    pub kind: &'a Kind,
    /// The version that it is valid in.
    pub version: &'a Version,
}

impl Apis {
    /// Makes the smallest manifest of a kind that sets the fields at these paths.
    pub fn example(
        &self,
        typed_kind: &str,
        api_version: Option<&str>,
        fields: &[String],
    ) -> Result<MadeExample<'_>, Diagnostic> {
        let names = lookup::names_in(typed_kind);
        let kind = kind_in(&self.shown, &names, api_version)?.only_kind()?;
        let shown = version_of(kind, api_version)?;
        let paths = self.paths_in(kind, shown, fields)?;

        // The main set lacks a field that only a channel has.
        let mut channels = paths.iter().flat_map(|path| shown.channels_of_field(path));
        let channel = channels.next();
        let set = channel.and_then(|name| self.real.channel(name));
        let version = set.unwrap_or(&self.real).counterpart(kind, shown);

        let mut example = Example::with_fields(kind, version, &paths);
        if let Some(name) = channel {
            let notice = format!("# This needs the CRDs of the {name} channel.");
            example.warnings.push(notice);
        }
        Ok(MadeExample {
            example,
            kind,
            version,
        })
    }

    /// Returns the names of each field, apart from those that every example has.
    fn paths_in(
        &self,
        kind: &Kind,
        version: &Version,
        fields: &[String],
    ) -> Result<Vec<Vec<String>>, Diagnostic> {
        if fields.len() > MOST_FIELDS {
            let message = format!("these are more than the limit of {MOST_FIELDS} fields");
            return Err(Diagnostic::error(message));
        }
        let version = Version {
            schema: known_types::with_metadata(&version.schema),
            ..version.clone()
        };

        let mut paths = Vec::new();
        for typed in fields {
            let names = self.names_after_kind(typed, kind, &version);
            check_can_be_set(kind, &version, &names)?;
            if !matches!(&names[..], [only] if STANDARD_FIELDS.contains(&only.as_str())) {
                paths.push(names);
            }
        }
        Ok(paths)
    }

    /// A path may start with its kind, as it does in what `--find` prints.
    fn names_after_kind(&self, typed: &str, kind: &Kind, version: &Version) -> Vec<String> {
        let names = lookup::names_in(typed);
        if version.schema.field_at(&names).is_none()
            && let Ok(found) = lookup::kind(&self.shown, &names, Some(&kind.group))
            && found.kind.key() == kind.key()
        {
            return found.path.to_vec();
        }
        names
    }
}

fn check_can_be_set(kind: &Kind, version: &Version, names: &[String]) -> Result<(), Diagnostic> {
    let path = FieldPath::from_names(names);
    lookup::check_field(kind, version, names).map_err(|error| {
        match path.as_str().split_once('=') {
            Some((before, _)) => Diagnostic::error("crdbook chooses the value of a field itself")
                .hint(format!("name just `{before}`, and then edit the example")),
            None => error,
        }
    })?;

    if names.first().is_some_and(|first| first == "status") {
        let error = Diagnostic::error(format!("an example cannot set `{path}`"));
        return Err(error.hint("the controller writes the status, so a manifest has none"));
    }
    Ok(())
}
