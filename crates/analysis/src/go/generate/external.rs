//! Knows the schemas of some types whose source is not there to read.

use crdbook_core::known_types;
use crdbook_core::model::{Keyword, Schema, Type};

const META: &str = "k8s.io/apimachinery/pkg/apis/meta/v1";
const CORE: &str = "k8s.io/api/core/v1";

/// The strings with a name that an operator's types commonly take from Kubernetes.
const CORE_STRINGS: [&str; 16] = [
    "ConditionStatus",
    "DNSPolicy",
    "IPFamily",
    "IPFamilyPolicy",
    "PersistentVolumeAccessMode",
    "PersistentVolumeMode",
    "PodPhase",
    "Protocol",
    "PullPolicy",
    "ResourceName",
    "RestartPolicy",
    "SecretType",
    "ServiceAffinity",
    "ServiceType",
    "TaintEffect",
    "URIScheme",
];

/// A type that is not known here takes any value.
pub fn schema_of(package: &str, name: &str) -> Schema {
    match (package, name) {
        (META, "Time" | "MicroTime") | ("time", "Time") => {
            Schema::of_type(Type::String).with(Keyword::Format, "date-time")
        }
        (META, "Duration" | "ConditionStatus") | ("k8s.io/apimachinery/pkg/types", "UID") => {
            Schema::of_type(Type::String)
        }
        (CORE, _) if CORE_STRINGS.contains(&name) => Schema::of_type(Type::String),
        ("time", "Duration") => Schema::of_type(Type::Integer),
        ("k8s.io/apimachinery/pkg/api/resource", "Quantity")
        | ("k8s.io/apimachinery/pkg/util/intstr", "IntOrString") => {
            Schema::default().with(Keyword::IntOrString, true)
        }
        (CORE, "ResourceList") => {
            Schema::map_of(Schema::default().with(Keyword::IntOrString, true).share())
        }
        (META, "ObjectMeta")
        | ("k8s.io/apimachinery/pkg/runtime", "RawExtension")
        | ("k8s.io/apimachinery/pkg/apis/meta/v1/unstructured", "Unstructured") => {
            Schema::of_type(Type::Object).with(Keyword::PreserveUnknownFields, true)
        }
        _ if package.starts_with("k8s.io/") => {
            known_types::schema_of(name).unwrap_or_else(Schema::any_value)
        }
        _ => Schema::any_value(),
    }
}
