//! Applies kubebuilder's markers to a schema.

use serde_json::{Value, json};

use super::arguments;
use crate::go::comment::argument_of;
use crate::model::{CelRule, Expected, Keyword, Schema, Shared, Type};

/// Each of these may go before the name of a validation, as in `kubebuilder:validation:Minimum`.
const VALIDATION_PREFIXES: [&str; 2] = ["kubebuilder:validation:", "k8s:"];

/// The validations that set one keyword, by their names in lower case.
const VALIDATIONS: [(&str, Keyword); 17] = [
    ("enum", Keyword::Enum),
    ("format", Keyword::Format),
    ("pattern", Keyword::Pattern),
    ("minimum", Keyword::Minimum),
    ("maximum", Keyword::Maximum),
    ("exclusiveminimum", Keyword::ExclusiveMinimum),
    ("exclusivemaximum", Keyword::ExclusiveMaximum),
    ("multipleof", Keyword::MultipleOf),
    ("minlength", Keyword::MinLength),
    ("maxlength", Keyword::MaxLength),
    ("minitems", Keyword::MinItems),
    ("maxitems", Keyword::MaxItems),
    ("uniqueitems", Keyword::UniqueItems),
    ("minproperties", Keyword::MinProperties),
    ("maxproperties", Keyword::MaxProperties),
    ("embeddedresource", Keyword::EmbeddedResource),
    ("xpreserveunknownfields", Keyword::PreserveUnknownFields),
];

/// The other markers that set one keyword.
const OTHERS: [(&str, Keyword); 9] = [
    ("kubebuilder:default", Keyword::Default),
    ("default", Keyword::Default),
    ("kubebuilder:example", Keyword::Example),
    ("kubebuilder:title", Keyword::Title),
    (
        "kubebuilder:pruning:PreserveUnknownFields",
        Keyword::PreserveUnknownFields,
    ),
    ("nullable", Keyword::Nullable),
    ("listType", Keyword::ListType),
    ("mapType", Keyword::MapType),
    ("structType", Keyword::MapType),
];

/// A marker that crdbook does not know, or whose argument is of the wrong type, is passed over.
pub fn apply(markers: &[String], schema: &mut Schema) {
    for marker in markers {
        if let Some(validation) = VALIDATION_PREFIXES
            .iter()
            .find_map(|prefix| marker.strip_prefix(prefix))
        {
            apply_validation(validation, schema);
        } else if let Some(key) = argument_of(marker, "listMapKey") {
            let keys = [
                schema.list(&Keyword::ListMapKeys),
                &[arguments::string(key).into()],
            ]
            .concat();
            schema.set(Keyword::ListMapKeys, keys.into());
        }

        for (name, keyword) in OTHERS {
            // `+default=ref(Name)` names a constant, which only a compiler can look up.
            if let Some(argument) =
                argument_of(marker, name).filter(|argument| !argument.starts_with("ref("))
            {
                set(keyword, argument, schema);
            }
        }
    }
}

/// `validation` is a marker without its prefix, such as `Minimum=1` or `items:MaxLength=63`.
fn apply_validation(validation: &str, schema: &mut Schema) {
    let name = validation.split([':', '=']).next().unwrap_or_default();
    let argument = argument_of(validation, name).unwrap_or_default();

    match name {
        "items" => {
            if let Some(items) = &mut schema.items {
                let mut changed = Schema::clone(items);
                apply_validation(argument, &mut changed);
                *items = changed.share();
            }
        }
        "Type" => set_type(Type::named(&arguments::string(argument)), schema),
        "XIntOrString" if argument != "false" => {
            set_type(None, schema);
            schema.set(Keyword::IntOrString, true.into());
        }
        "XValidation" => schema.rules.extend(rule(argument)),
        "ExactlyOneOf" => schema.all_of.push(
            Schema {
                one_of: each_required(argument),
                ..Schema::default()
            }
            .share(),
        ),
        "AtLeastOneOf" => schema.all_of.push(
            Schema {
                any_of: each_required(argument),
                ..Schema::default()
            }
            .share(),
        ),
        "AtMostOneOf" => schema.all_of.push(at_most_one_of(argument).share()),
        _ => {
            if let Some((_, keyword)) = VALIDATIONS
                .into_iter()
                .find(|(known, _)| name.eq_ignore_ascii_case(known))
            {
                set(keyword, argument, schema);
            }
        }
    }
}

fn set(keyword: Keyword, argument: &str, schema: &mut Schema) {
    let value = match keyword.expected() {
        Expected::Flag => json!(argument != "false"),
        _ if argument.is_empty() => return,
        Expected::Text => arguments::string(argument).into(),
        Expected::List => arguments::list(argument)
            .into_iter()
            .map(|item| value_for(schema, item))
            .collect(),
        Expected::Anything => value_for(schema, argument),
        _ => arguments::value(argument),
    };

    let says_nothing = value.is_null() || (keyword.expected() == Expected::Flag && value == false);
    if keyword.expected().allows(&value) && !says_nothing {
        schema.set(keyword, value);
    }
}

/// A marker has no types: `1.10` may be meant as a string, and `{}` as an empty list.
fn value_for(schema: &Schema, written: &str) -> Value {
    match schema.declared_type {
        Some(Type::String) => arguments::string(written).into(),
        Some(Type::Array) if written.trim() == "{}" => json!([]),
        _ => arguments::value(written),
    }
}

/// A type that writes its own JSON, such as a struct that becomes a string, says so with a marker.
fn set_type(declared_type: Option<Type>, schema: &mut Schema) {
    if declared_type != schema.declared_type {
        *schema = Schema {
            declared_type,
            description: std::mem::take(&mut schema.description),
            keywords: std::mem::take(&mut schema.keywords),
            rules: std::mem::take(&mut schema.rules),
            ..Schema::default()
        };
    }
}

fn rule(argument: &str) -> Option<CelRule> {
    let mut options = arguments::named(argument);
    let rule = options.remove("rule")?.as_str()?.to_owned();
    Some(CelRule { rule, options })
}

/// Makes a branch for each of the named fields, which says that it is set.
fn each_required(argument: &str) -> Vec<Shared> {
    let names = arguments::list(argument).into_iter().map(arguments::string);
    names
        .map(|name| {
            Schema {
                required: vec![name],
                ..Schema::default()
            }
            .share()
        })
        .collect()
}

/// Exactly one must hold: one of the fields is set, or none is.
fn at_most_one_of(argument: &str) -> Schema {
    let mut one_of = each_required(argument);
    let any = Schema {
        any_of: one_of.clone(),
        ..Schema::default()
    };
    one_of.push(
        Schema {
            not: Some(any.share()),
            ..Schema::default()
        }
        .share(),
    );
    Schema {
        one_of,
        ..Schema::default()
    }
}
