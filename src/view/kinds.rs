//! What a page says of a kind and a version, beside its fields.

use super::facts::{self, Fact, Level};
use super::{code, listed};
use crate::model::{Format, Keyword, Kind, Schema, Version};
use crate::prose::{self, Inline};
use crate::text::{single_spaced, visible_line};

/// Such as `served, storage`.
pub fn states(version: &Version) -> Vec<&'static str> {
    let served = if version.served {
        "served"
    } else {
        "not served"
    };
    [
        Some(served),
        version.storage.then_some("storage"),
        version.deprecated.then_some("deprecated"),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub fn summary(kind: &Kind) -> String {
    prose::summary(kind.default_version().schema.own_words())
}

/// Warnings to put before all else.
pub fn notices(kind: &Kind, version: &Version) -> Vec<Fact> {
    let mut notices = Vec::new();
    if !version.served {
        notices.push(Fact::text(
            "Not served",
            "The API server does not accept this version.",
        ));
    }
    if version.deprecated {
        let default = kind.default_version();
        let advice = if default.deprecated || !default.served {
            String::new()
        } else {
            format!(" Use {}.", default.name)
        };
        let warning = version
            .deprecation_warning
            .as_deref()
            .map(|warning| visible_line(&single_spaced(warning)).into_owned());
        notices.push(Fact::text(
            "Deprecated",
            warning.unwrap_or(format!("This version is deprecated.{advice}")),
        ));
    }
    notices
}

/// How the resource is named and served.
pub fn resource(kind: &Kind, version: &Version) -> Vec<Fact> {
    let codes = |names: &[String]| listed(names.iter().map(|name| vec![code(name)]), ", ", ", ");
    let status = version.status_subresource.then(|| vec![code("status")]);
    let scale = version.scale_subresource.as_ref().map(|scale| {
        let parts = [
            ("specReplicasPath", "replicas "),
            ("statusReplicasPath", "observed "),
            ("labelSelectorPath", "selector "),
        ];
        let paths = parts.into_iter().filter_map(|(key, label)| {
            Some(vec![Inline::text(label), code(scale.get(key)?.as_str()?)])
        });
        [
            vec![code("scale"), Inline::text(" (")],
            listed(paths, ", ", ", "),
            vec![Inline::text(")")],
        ]
        .concat()
    });
    let crossplane = match &kind.origin.format {
        Format::Composite => vec![Inline::text("composite resource")],
        Format::Claim(composite) => vec![Inline::text("claim for "), code(composite)],
        Format::Crd | Format::LegacyCrd => Vec::new(),
    };
    let singular = if kind.singular == kind.name.to_lowercase() {
        Vec::new()
    } else {
        vec![code(&kind.singular)]
    };
    let all = [
        Fact::new("Group", vec![code(&kind.group)]),
        Fact::text(
            "Version",
            format!("{} ({})", version.name, states(version).join(", ")),
        ),
        Fact::text("Scope", kind.scope.name()),
        Fact::new("Plural", vec![code(&kind.plural)]),
        Fact::new("Singular", singular),
        Fact::new("Short names", codes(&kind.short_names)),
        Fact::new("Categories", codes(&kind.categories)),
        Fact::new(
            "Subresources",
            listed(status.into_iter().chain(scale), ", ", ", "),
        ),
        Fact::new("Selectable fields", codes(&version.selectable_fields)),
        Fact::new("Crossplane", crossplane),
    ];
    all.into_iter()
        .filter(|fact| !fact.value.is_empty())
        .collect()
}

/// The description of the whole object, and the constraints on it.
pub fn about(version: &Version) -> Vec<Level> {
    let schema = &version.schema;
    let keywords = schema
        .keywords
        .iter()
        .filter(|(keyword, _)| *keyword != Keyword::PreserveUnknownFields)
        .cloned()
        .collect();
    let mut levels = facts::describe(
        &Schema {
            keywords,
            ..Schema::clone(schema)
        }
        .share(),
    );
    let openness = match () {
        () if !version.has_schema => Some("this version has no schema"),
        () if !schema.flag(&Keyword::PreserveUnknownFields) && !version.keeps_unknown_fields => {
            None
        }
        () if schema.properties.is_empty() => Some("takes any fields"),
        () => Some("takes any further fields, and keeps them"),
    };
    levels[0]
        .facts
        .splice(0..0, openness.map(|words| Fact::text("Schema", words)));
    levels
}

/// The columns of `kubectl get`: a name, and what it shows.
pub fn columns(version: &Version) -> Vec<(String, Vec<Inline>)> {
    let column = |column: &crate::model::Column| {
        let wide = if column.priority > 0 {
            "only with -o wide"
        } else {
            ""
        };
        let traits: Vec<_> = [&column.value_type, &column.format, wide]
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect();
        let words = format!(
            " ({}) {}",
            traits.join(", "),
            single_spaced(&column.description)
        );
        (
            visible_line(&column.name).into_owned(),
            vec![
                code(&column.json_path),
                Inline::text(visible_line(words.trim_end())),
            ],
        )
    };
    version.columns.iter().map(column).collect()
}
