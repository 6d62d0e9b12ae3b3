//! Go sources for the CRD that [`widget`](crate::widget) makes.

/// The file that holds the struct of Widget.
pub const GO_FILE: &str = "api/v1/types.go";

/// Writes a Go file with the struct of Widget, followed by these declarations.
///
/// A `'` in them stands for the backtick of a tag.
pub fn go_file(declarations: &str) -> String {
    let opening = r#"// +groupName=example.com
package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/operator/api/shared"
)

type Widget struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata,omitempty"'
	Spec WidgetSpec 'json:"spec"'
}
"#;
    with_backticks(&format!("{opening}{declarations}\n"))
}

pub fn with_backticks(code: &str) -> String {
    code.replace('\'', "`")
}
