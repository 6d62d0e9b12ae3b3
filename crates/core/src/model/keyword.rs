//! Schema keywords that hold a plain value, as opposed to further schemas.

use serde_json::Value;

/// The type of value that Kubernetes demands under a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Anything,
    Text,
    Number,
    Count,
    Flag,
    List,
    Mapping,
}

impl Expected {
    pub fn allows(self, value: &Value) -> bool {
        match self {
            Self::Anything => true,
            Self::Text => value.is_string(),
            Self::Number => value.is_number(),
            Self::Count => value.is_u64(),
            Self::Flag => value.is_boolean(),
            Self::List => value.is_array(),
            Self::Mapping => value.is_object(),
        }
    }

    /// Completes the words "must be".
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Anything => "any value",
            Self::Text => "a string",
            Self::Number => "a number",
            Self::Count => "a whole number, zero or more",
            Self::Flag => "true or false",
            Self::List => "a list",
            Self::Mapping => "a mapping",
        }
    }
}

/// Defines `Keyword` from one line for each: its variant, its name, and the type of its value.
macro_rules! keywords {
    ($($variant:ident $name:literal $expected:ident,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Keyword {
            $($variant,)*
            /// Any other keyword is kept too, so that none is dropped in silence.
            Other(Box<str>),
        }

        impl Keyword {
            pub const NAMES: &[&str] = &[$($name,)*];

            pub fn named(name: &str) -> Self {
                match name {
                    $($name => Self::$variant,)*
                    _ => Self::Other(name.into()),
                }
            }

            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Other(name) => name,
                }
            }

            pub fn expected(&self) -> Expected {
                match self {
                    $(Self::$variant => Expected::$expected,)*
                    Self::Other(_) => Expected::Anything,
                }
            }
        }
    };
}

// Pages show the keywords in this order.
keywords! {
    Title "title" Text,
    Default "default" Anything,
    Enum "enum" List,
    Format "format" Text,
    Minimum "minimum" Number,
    ExclusiveMinimum "exclusiveMinimum" Flag,
    Maximum "maximum" Number,
    ExclusiveMaximum "exclusiveMaximum" Flag,
    MultipleOf "multipleOf" Number,
    MinLength "minLength" Count,
    MaxLength "maxLength" Count,
    MinItems "minItems" Count,
    MaxItems "maxItems" Count,
    UniqueItems "uniqueItems" Flag,
    MinProperties "minProperties" Count,
    MaxProperties "maxProperties" Count,
    Nullable "nullable" Flag,
    ListType "x-kubernetes-list-type" Text,
    ListMapKeys "x-kubernetes-list-map-keys" List,
    MapType "x-kubernetes-map-type" Text,
    IntOrString "x-kubernetes-int-or-string" Flag,
    PreserveUnknownFields "x-kubernetes-preserve-unknown-fields" Flag,
    AdditionalProperties "additionalProperties" Anything,
    EmbeddedResource "x-kubernetes-embedded-resource" Flag,
    Example "example" Anything,
    ExternalDocs "externalDocs" Anything,
    Pattern "pattern" Text,
}

impl Keyword {
    /// Whether this value means the same as leaving the keyword out.
    pub fn says_nothing_with(&self, value: &Value) -> bool {
        match self.expected() {
            Expected::Flag => *value == false,
            Expected::Text => *value == "",
            Expected::List => value.as_array().is_some_and(Vec::is_empty),
            _ => value.is_null(),
        }
    }
}
