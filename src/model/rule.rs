//! The lint rules. They live here because the loader finds some of the faults and the config names them.

macro_rules! lint_rules {
    ($($variant:ident $id:literal $is_error:literal $summary:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum LintRule {
            $(#[serde(rename = $id)] $variant,)*
        }

        impl LintRule {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }

            pub fn is_error_by_default(self) -> bool {
                match self { $(Self::$variant => $is_error,)* }
            }

            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* }
            }
        }
    };
}

lint_rules! {
    UndescribedKind "undescribed-kind" true "A version has no top-level description",
    UndescribedSection "undescribed-section" true "spec or status has no description",
    UndescribedField "undescribed-field" false "A field has no description",
    PlaceholderDescription "placeholder-description" false "A description is a TODO or scaffolding",
    TooLargeForApply "too-large-for-apply" false "Client-side kubectl apply refuses the CRD for its size",
    TooLargeToStore "too-large-to-store" true "The CRD is past etcd's default request size",
    NotStructural "not-structural" true "Kubernetes refuses the schema",
    UnknownRequired "unknown-required" false "A required name has no schema",
    DuplicateKey "duplicate-key" false "A key is written twice, and the first is lost",
    AmbiguousScalar "ambiguous-scalar" false "An unquoted word is not read as a string",
    LegacyApiVersion "legacy-api-version" false "The CRD uses a format that Kubernetes 1.22 removed",
    InvalidExample "invalid-example" true "A sample manifest does not fit its schema",
    UncheckedExample "unchecked-example" false "A rule could not be checked against a sample manifest",
}
