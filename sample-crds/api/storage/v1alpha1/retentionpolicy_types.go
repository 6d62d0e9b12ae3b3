// +groupName=storage.example.com
package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type RetentionPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RetentionPolicySpec   `json:"spec"`
	Status RetentionPolicyStatus `json:"status,omitempty"`
}

type RetentionPolicySpec struct {
	PlanSelector metav1.LabelSelector `json:"planSelector"`
	KeepLast     *int32               `json:"keepLast,omitempty"`
	KeepWithin   string               `json:"keepWithin,omitempty"`
	Tiers        []Tier               `json:"tiers,omitempty"`
	HoldUntil    *string              `json:"holdUntil,omitempty"`
	DryRun       bool                 `json:"dryRun,omitempty"`
}

// A Tier keeps the last snapshot of each period. A snapshot that any tier keeps is safe.
type Tier struct {
	Period string `json:"period"`
	Count  int32  `json:"count"`
}

type RetentionPolicyStatus struct {
	ExpiredSnapshots int64              `json:"expiredSnapshots,omitempty"`
	Conditions       []metav1.Condition `json:"conditions,omitempty"`
}
