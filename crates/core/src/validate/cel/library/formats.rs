//! The named formats, as in `format.dns1123Label().validate(self)`.

use crate::validate::cel::function::{Function, Implementation, function, method};
use crate::validate::cel::stop::Evaluated;
use crate::validate::cel::types::Type::{Format, Text};
use crate::validate::cel::types::{list, optional};
use crate::validate::cel::value::Value;
use crate::validate::formats::{self, names};

/// Pairs the name of each format's function with a body that returns the format.
macro_rules! constructors {
    ($($name:literal),*) => {
        &[$((concat!("format.", $name), |_| Ok(Value::Format($name)))),*]
    };
}

const CONSTRUCTORS: &[(&str, Implementation)] = constructors![
    "dns1123Label",
    "dns1123Subdomain",
    "dns1035Label",
    "dns1123LabelPrefix",
    "dns1123SubdomainPrefix",
    "dns1035LabelPrefix",
    "qualifiedName",
    "labelValue",
    "uri",
    "uuid",
    "byte",
    "date",
    "datetime"
];

pub fn functions() -> Vec<Function> {
    let mut functions = vec![
        function("format.named", &[Text], optional(Format), named),
        method("validate", &[Format, Text], optional(list(Text)), validate),
    ];
    for (name, body) in CONSTRUCTORS {
        functions.push(function(name, &[], Format, *body));
    }
    functions
}

fn named(arguments: &[Value]) -> Evaluated {
    let wanted = format!("format.{}", arguments[0].text()?);
    let constructor = CONSTRUCTORS.iter().find(|(name, _)| *name == wanted);
    Ok(Value::optional(
        constructor.map(|(_, body)| body(&[])).transpose()?,
    ))
}

/// Returns the list of faults if there is one. Its words are not those of the server.
fn validate(arguments: &[Value]) -> Evaluated {
    let name = arguments[0].format_name()?;
    if fits(name, arguments[1].text()?) {
        return Ok(Value::optional(None));
    }
    let faults = Value::from_iter([format!("must have the format {name}")]);
    Ok(Value::optional(Some(faults)))
}

fn fits(name: &str, text: &str) -> bool {
    if let Some(whole) = name.strip_suffix("Prefix") {
        return fits(whole, &names::prefix_as_name(text));
    }
    match name {
        "dns1123Label" => names::is_label(text),
        "dns1123Subdomain" => names::is_subdomain(text),
        "dns1035Label" => names::is_label_with_letter_first(text),
        "qualifiedName" => names::is_qualified_name(text),
        "labelValue" => names::is_label_value(text),
        _ => formats::fits(name, text),
    }
}
