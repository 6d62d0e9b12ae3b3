package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// +kubebuilder:object:root=true
type Restore struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RestoreSpec   `json:"spec"`
	Status RestoreStatus `json:"status,omitempty"`
}

type RestoreSpec struct {
	Source        Source                `json:"source"`
	Destination   Destination           `json:"destination"`
	Workers       Workers               `json:"workers,omitempty"`
	EngineOptions *runtime.RawExtension `json:"engineOptions,omitempty"`
	AfterRestore  *runtime.RawExtension `json:"afterRestore,omitempty"`
}

type Source struct {
	Plan        string       `json:"plan"`
	Snapshot    string       `json:"snapshot,omitempty"`
	PointInTime *metav1.Time `json:"pointInTime,omitempty"`
}

type Destination struct {
	Host string `json:"host"`

	Login `json:",inline"`

	Overwrite bool `json:"overwrite,omitempty"`
}

type Workers struct {
	Replicas    *int32                      `json:"replicas,omitempty"`
	BatchRows   *int32                      `json:"batchRows,omitempty"`
	Resources   corev1.ResourceRequirements `json:"resources,omitempty"`
	Tolerations []corev1.Toleration         `json:"tolerations,omitempty"`
}

type RestoreStatus struct {
	Phase         Phase              `json:"phase,omitempty"`
	ActiveWorkers int32              `json:"activeWorkers,omitempty"`
	Selector      string             `json:"selector,omitempty"`
	Conditions    []metav1.Condition `json:"conditions,omitempty"`
}

type Phase string

const (
	PhasePending   Phase = "Pending"   // The snapshot is being looked up.
	PhaseLoading   Phase = "Loading"   // Workers are writing to the destination.
	PhaseSucceeded Phase = "Succeeded" // Every table is in place.
	PhaseFailed    Phase = "Failed"    // The destination may hold some of the tables.
)
