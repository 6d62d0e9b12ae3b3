// +groupName=config.example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// An OperatorConfiguration is the file that the operator reads when it starts.
type OperatorConfiguration struct {
	metav1.TypeMeta `json:",inline"`

	// How many runs may be under way at once, over all plans.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:default=4
	ConcurrentRuns int32 `json:"concurrentRuns,omitempty"`

	// How much the operator writes to its log.
	// +kubebuilder:default=Info
	LogLevel LogLevel `json:"logLevel,omitempty"`
}

// +kubebuilder:validation:Enum=Info;Debug
type LogLevel string

const (
	// One line for each run.
	LogLevelInfo LogLevel = "Info"
	// One line for each table, too.
	LogLevelDebug LogLevel = "Debug"
)
