//! Builds the example of a whole kind, and says honestly what is still wrong with it.

use serde_json::{Value, json};

use super::builder::Builder;
use super::repair::Repair;
use super::setting::Judged;
use super::value_maker::ValueMaker;
use super::{strings, wanted};
use crate::known_types;
use crate::model::{KeyedPath, Keyword, Kind, Step, Version};
use crate::util::text::{visible_line, words};
use crate::validate::formats::names;
use crate::validate::{self, Budget, Violation};
use crate::yaml::write::{self, YamlLine};

#[derive(Debug)]
pub struct Example {
    pub value: Value,
    /// Comment lines about what the manifest breaks, or what could not be checked.
    pub warnings: Vec<String>,
}

impl Example {
    pub fn of(kind: &Kind, version: &Version) -> Self {
        Self::with_fields(kind, version, &[])
    }

    /// Makes the smallest example that sets the fields and the keys at these paths.
    pub fn with_fields(kind: &Kind, version: &Version, paths: &[KeyedPath]) -> Self {
        let version = &*known_types::as_installed(kind, version);
        let builder = Builder::for_root(&version.schema);
        let draft = first_draft(kind, version, &builder);

        let repair = Repair {
            maker: &builder,
            schema: &version.schema,
            name: "",
            judge: &|value| violations_of(value, kind, version, builder.budget()),
        };
        let mut value = repair.run(draft);

        if !paths.is_empty() {
            let subject = Judged {
                schema: &known_types::with_metadata(&version.with_open_fields_shown().schema),
                name: "",
                judge: repair.judge,
            };
            value = wanted::with_fields(&builder, &subject, value, paths);
        }

        let violations = final_violations(&value, kind, version);
        Self::with_warnings(value, &violations, kind, version)
    }

    pub(super) fn with_warnings(
        value: Value,
        violations: &[Violation],
        kind: &Kind,
        version: &Version,
    ) -> Self {
        let mut warnings = warnings(violations);
        warnings.extend(outline_notice(kind, version));
        Self { warnings, value }
    }

    pub fn lines(&self) -> Vec<YamlLine> {
        write::lines(&self.value, reading_order)
    }

    pub fn to_yaml(&self) -> String {
        self.warning_lines() + &write::to_ranked_string(&self.value, reading_order)
    }

    pub(super) fn warning_lines(&self) -> String {
        self.warnings
            .iter()
            .map(|warning| format!("{warning}\n"))
            .collect()
    }
}

/// Drafts the header, `spec` and whatever else the root requires, apart from `status`.
pub fn first_draft(kind: &Kind, version: &Version, builder: &Builder) -> Value {
    let mut draft = header(kind, version, builder);
    for (name, field) in &version.schema.properties {
        let is_missing =
            version.schema.requires(name) && name != "status" && draft.get(name).is_none();
        if name == "spec" || is_missing {
            draft[name] = builder.usual_value(field, name);
        }
    }
    draft
}

pub(super) fn header(kind: &Kind, version: &Version, builder: &Builder) -> Value {
    let mut header = json!({
        "apiVersion": kind.api_version(version),
        "kind": kind.name,
        "metadata": {"name": object_name(kind, version, builder.budget())},
    });
    if let Some(fields) = header.as_object_mut() {
        fields.retain(|name, _| version.header.contains(&name.as_str()));
    }
    header
}

/// Gives `my-backup-plan` for BackupPlan, unless the schema asks for another name.
fn object_name(kind: &Kind, version: &Version, budget: &Budget) -> Value {
    let usual = Value::from(format!("my-{}", words(&kind.name).join("-")));
    let Some(schema) = version.schema.field_at(&["metadata", "name"]) else {
        return usual;
    };

    let stated = schema
        .get(&Keyword::Example)
        .into_iter()
        .chain(schema.list(&Keyword::Enum))
        .cloned();
    stated
        .chain([usual.clone()])
        .chain(strings::candidates(schema, "name"))
        .filter(|name| name.as_str().is_some_and(names::is_subdomain))
        .find(|name| validate::value(schema, name, budget).is_empty())
        .unwrap_or(usual)
}

/// A search may have used up its budget, and the verdict must not depend on that.
pub(super) fn final_violations(value: &Value, kind: &Kind, version: &Version) -> Vec<Violation> {
    violations_of(value, kind, version, &Budget::for_value(value))
}

/// Also demands the header and no `status`, so that a repair cannot trade those for a rule.
fn violations_of(value: &Value, kind: &Kind, version: &Version, budget: &Budget) -> Vec<Violation> {
    let mut violations = validate::manifest(kind, version, value, budget);
    let has_group = value["apiVersion"].as_str().is_some_and(|api_version| {
        api_version.starts_with(&kind.group) || api_version == kind.api_version(version)
    });
    let has_header = version.header.is_empty() || (has_group && value["kind"] == *kind.name);
    if !has_header || value.get("status").is_some() {
        violations.push(Violation::certain("is not a valid new object"));
    }
    violations
}

/// A server that has no CRD to go by runs checks of its own, and no schema tells which.
fn outline_notice(kind: &Kind, version: &Version) -> Option<String> {
    let notice = if version.has_verb("create") {
        "# An outline: the server may demand more than the schema says."
    } else {
        "# An outline: the server lets no client create this kind."
    };
    kind.origin
        .defined_by
        .is_openapi()
        .then(|| notice.to_owned())
}

fn warnings(violations: &[Violation]) -> Vec<String> {
    if violations.is_empty() {
        return Vec::new();
    }

    let heading = if violations.iter().any(|violation| violation.is_certain) {
        "# WARNING: crdbook could not make this example valid, \
         so expect the API server to refuse it."
    } else {
        "# WARNING: crdbook could not check all of this example, \
         so the API server may refuse it."
    };
    let mut lines = vec![heading.to_owned()];
    for violation in violations {
        lines.push(format!("#   {}", visible_line(&violation.sentence())));
    }
    lines.dedup();
    lines
}

/// Ranks the last key of `steps` among its siblings. People put what identifies a thing first.
pub fn reading_order(steps: &[Step]) -> usize {
    let Some(Step::Key(key)) = steps.last() else {
        return 0;
    };
    let first_keys = if steps.len() == 1 {
        ["apiVersion", "kind", "metadata", "spec"]
    } else {
        ["apiVersion", "name", "type", "kind"]
    };
    first_keys
        .iter()
        .position(|name| name == key)
        .unwrap_or(first_keys.len())
}
