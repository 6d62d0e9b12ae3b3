//! Go sources for the CRD that [`widget`](super::widget) makes.

use serde_json::Value;

use super::{Sandbox, widget};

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

/// Returns a sandbox whose config names a Widget with these fields in `spec`, and its Go types.
pub fn with_go(fields: Value, declarations: &str) -> Sandbox {
    let sandbox = Sandbox::with(&widget(fields));
    sandbox.write("go.mod", "module example.com/operator\n");
    sandbox.write(GO_FILE, go_file(declarations));
    sandbox.write("crdbook.yaml", "sources: crds\ngo: {sources: api}\n");
    sandbox
}

/// Returns a sandbox in which Widget has these Go types, and no CRD.
pub fn without_crd(declarations: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "crdbook.yaml",
        "go: {sources: api, kinds: example.com/Widget}\n",
    );
    sandbox.write(GO_FILE, go_file(declarations));
    sandbox
}
