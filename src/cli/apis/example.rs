//! Answers `example`.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::example::Example;
use crdbook_core::known_types;
use crdbook_core::model::{
    FieldPath, FieldPattern, KeyedPath, Kind, STANDARD_FIELDS, Version, lookup,
};

use super::{Apis, kind_in, version_of};

const MOST_FIELDS: usize = 200;
/// These are fields of `metadata`.
const SET_BY_SERVER: [&str; 8] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generation",
    "managedFields",
    "resourceVersion",
    "selfLink",
    "uid",
];

pub struct MadeExample<'a> {
    pub example: Example,
    /// The version that it is valid in.
    pub version: &'a Version,
}

impl Apis {
    /// Makes the smallest manifest of a kind that sets the fields at these paths.
    ///
    /// `hide_of` gives the fields of a kind to leave out, as far as it stays valid.
    pub fn example<'h>(
        &self,
        typed_kind: &str,
        api_version: Option<&str>,
        fields: &[String],
        hide_of: impl Fn(&Kind) -> &'h [FieldPattern],
    ) -> Result<MadeExample<'_>, Diagnostic> {
        let names = lookup::names_in(typed_kind);
        let kind = kind_in(&self.shown, &names, api_version)?.only_kind()?;
        let shown = version_of(kind, api_version)?;
        let paths = self.paths_in(kind, shown, fields)?;

        // The main set lacks a field that only a channel has.
        let mut channels = paths
            .iter()
            .flat_map(|path| shown.channels_of_field(&path.fields));
        let channel = channels.next();
        let set = channel.and_then(|name| self.real.channel(name));
        let version = set.unwrap_or(&self.real).counterpart(kind, shown);

        let mut example = Example::with_fields(kind, version, &paths).without_hidden(
            kind,
            version,
            hide_of(kind),
        );
        if let Some(name) = channel {
            let notice = format!("# This needs the CRDs of the {name} channel.");
            example.warnings.push(notice);
        }
        Ok(MadeExample { example, version })
    }

    /// Reads the path of each field, apart from those that every example has.
    fn paths_in(
        &self,
        kind: &Kind,
        version: &Version,
        fields: &[String],
    ) -> Result<Vec<KeyedPath>, Diagnostic> {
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
            check_has_no_value(typed)?;
            let path = KeyedPath::read(&names, &version.schema);
            lookup::check_field(kind, &version, &path.fields)?;
            check_is_the_users(&path.fields)?;
            if !matches!(&path.fields[..], [only] if STANDARD_FIELDS.contains(&only.as_str())) {
                paths.push(path);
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

fn check_has_no_value(typed: &str) -> Result<(), Diagnostic> {
    let Some((path, _)) = typed.split_once('=') else {
        return Ok(());
    };
    let error = Diagnostic::error("crdbook chooses the value of a field itself");
    Err(error.hint(format!("name just `{path}`, and then edit the example")))
}

fn check_is_the_users(names: &[String]) -> Result<(), Diagnostic> {
    let hint = match names {
        [first, ..] if first == "status" => {
            "the controller writes the status, so a manifest has none"
        }
        [first, second, ..] if first == "metadata" && SET_BY_SERVER.contains(&second.as_str()) => {
            "the API server writes it"
        }
        _ => return Ok(()),
    };
    let path = FieldPath::from_names(names);
    Err(Diagnostic::error(format!("an example cannot set `{path}`")).hint(hint))
}
