// +groupName=example.com
package v1

// A Widget holds things.
type Widget struct {
	Spec   WidgetSpec   `json:"spec"`
	Status WidgetStatus `json:"status"`
}

// WidgetSpec is what it should be.
type WidgetSpec struct {
	Size   int    `json:"size"`
	Mode   Mode   `json:"mode,omitempty"`
	Secret string `json:"secret,omitempty"`
}

// WidgetStatus is what it is.
type WidgetStatus struct {
	// Phase is how far it has come.
	Phase string `json:"phase,omitempty"`
}

// A Mode trades speed for care.
type Mode string

const (
	// Fast skips the checks.
	Fast Mode = "Fast"
	// Safe makes them all.
	Safe Mode = "Safe"
)

// Settings is the file that the operator reads.
type Settings struct {
	// Workers is how many run at once.
	Workers int `json:"workers,omitempty"`
}
