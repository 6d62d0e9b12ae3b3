//! Schema keywords that hold a plain value, as opposed to further schemas.

use serde_json::Value;

/// The type of value that Kubernetes demands of a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Anything,
    Text,
    Number,
    Count,
    Flag,
    List,
}

impl Expected {
    /// What the value should have been, if it is something else.
    pub fn mismatch(self, value: &Value) -> Option<&'static str> {
        let (fits, name) = match self {
            Self::Anything => return None,
            Self::Text => (value.is_string(), "a string"),
            Self::Number => (value.is_number(), "a number"),
            Self::Count => (value.is_u64(), "a whole number, zero or more"),
            Self::Flag => (value.is_boolean(), "true or false"),
            Self::List => (value.is_array(), "a list"),
        };
        (!fits).then_some(name)
    }
}

macro_rules! keywords {
    ($($variant:ident $name:literal $expected:ident,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Keyword {
            $($variant,)*
            /// Kept so that no keyword is dropped in silence.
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

// In the order that pages show them.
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
