// +groupName=backup.example.com
package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/backup-operator/api/backup/v1"
	"example.com/backup-operator/api/common"
)

// +kubebuilder:object:root=true
type BackupPlan struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   BackupPlanSpec   `json:"spec"`
	Status BackupPlanStatus `json:"status,omitempty"`
}

type BackupPlanSpec struct {
	Schedule       string `json:"schedule,omitempty"`
	Target         Target `json:"target"`
	RepositoryName string `json:"repositoryName"`
	Compression    string `json:"compression,omitempty"`
	Retries        *int32 `json:"retries,omitempty"`
	Paused         bool   `json:"paused,omitempty"`
}

type Target struct {
	Engine            v1.Engine            `json:"engine"`
	Host              string               `json:"host"`
	Port              *int32               `json:"port,omitempty"`
	PasswordSecretRef *common.SecretKeyRef `json:"passwordSecretRef,omitempty"`
}

type BackupPlanStatus struct {
	LastSuccessTime *metav1.Time `json:"lastSuccessTime,omitempty"`
}
