// +groupName=backup.example.com
package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type BackupPlan struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec BackupPlanSpec `json:"spec"`
}

type BackupPlanSpec struct {
	Host          string `json:"host,omitempty"`
	Bucket        string `json:"bucket,omitempty"`
	IntervalHours int32  `json:"intervalHours,omitempty"`
}
